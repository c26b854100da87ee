// A file's text, in CodeMirror.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { xml, xmlLanguage } from "@codemirror/lang-xml";
import { foldGutter, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import { complete } from "../forms/completion.js";
import { SETTINGS } from "../forms/schema.js";

/** @typedef {import("../source/documents.js").Document} Document */

/** @type {{ document: Document, editor: EditorView } | undefined} */
let open;
/** @type {number | undefined} */
let wantedOffset;

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
function completeValue(context) {
  const before = context.state.sliceDoc(Math.max(0, context.pos - 2000), context.pos);
  const [, tag = "", key] = /<([\w:]+)[^<]*\s([\w:-]+)="[^"]*$/.exec(before) ?? /<(script)>[^<]*()$/.exec(before) ?? [];
  return complete(
    context,
    Object.hasOwn(SETTINGS, tag) ? SETTINGS[tag]?.find((setting) => setting.key === key)?.kind : undefined,
  );
}

const elements = Object.entries({ ...SETTINGS, datamodel: [], onentry: [], onexit: [], initial: [], donedata: [] }).map(
  ([name, settings]) => ({
    name,
    attributes: settings.map(({ key }) => key).filter(Boolean),
  }),
);

export const textExtensions = [
  xml({ elements }),
  xmlLanguage.data.of({ autocomplete: completeValue }),
  syntaxHighlighting(classHighlighter),
  autocompletion({ icons: false }),
  indentOnInput(),
  lineNumbers(),
  foldGutter(),
  lintGutter(),
  highlightActiveLine(),
  highlightSelectionMatches(),
  search({ top: true }),
  EditorView.lineWrapping,
  EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
  EditorView.contentAttributes.of({ "aria-label": "Text" }),
  keymap.of([...defaultKeymap, ...searchKeymap]),
];

/**
 * @param {Document} document
 * @param {import("@codemirror/state").Transaction} transaction
 */
export function showTransaction(document, transaction) {
  if (open?.document === document) open.editor.update([transaction]);
}

/**
 * Puts the cursor there, once the text is shown.
 * @param {number | undefined} offset
 */
export function goToOffset(offset) {
  wantedOffset = offset;
}

/** @param {{ document: Document, dispatch: (transaction: import("@codemirror/state").Transaction) => void }} props */
export function TextEditor({ document, dispatch }) {
  const holder = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const editor = new EditorView({
      state: document.state,
      parent: holder.current ?? undefined,
      dispatchTransactions: (all) => all.forEach(dispatch),
    });
    open = { document, editor };
    editor.focus();
    return () => {
      open = undefined;
      editor.destroy();
    };
  }, [document]);
  useLayoutEffect(() => {
    if (wantedOffset === undefined) return;
    const anchor = Math.min(wantedOffset, document.state.doc.length);
    wantedOffset = undefined;
    open?.editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  });
  return <div id="text" ref={holder} />;
}
