// One text field of a form. It is a small CodeMirror, for the sake of completion.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
  currentCompletions,
} from "@codemirror/autocomplete";
import { insertNewline, standardKeymap } from "@codemirror/commands";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { documents } from "../files.js";
import { isTabbing } from "../keys.js";
import { toast } from "../view.js";
import { complete } from "./completion.js";

/**
 * @typedef {object} FieldProps
 * @property {import("./schema.js").Setting} setting
 * @property {string} value
 * @property {(value: string) => void} onChange
 * @property {(value: string) => string} [findFault] With this, a value counts only once it is
 *   entered, and only if it has no fault. Without it, each keystroke counts.
 * @property {Scope} [scope]
 * @property {() => boolean} [wantsFocus]
 */

class Editing {
  /** The files' texts as the field got the focus, which Escape brings back. */
  before = new Map();
  /** The version of the files that the last keystroke made. */
  version = -1;
  /** The value that was last put into the field. */
  given = "";

  /**
   * @param {FieldProps} props
   * @param {(fault: string) => void} showFault
   */
  constructor(props, showFault) {
    this.props = props;
    this.showFault = showFault;
    this.view = new EditorView({ extensions: this.#extensions() });
  }

  get text() {
    return this.view.state.doc.toString().trim();
  }

  /** @returns {import("@codemirror/state").Extension} */
  #extensions() {
    const { label, kind, hint = "" } = this.props.setting;
    const leave = () => (this.view.contentDOM.blur(), true);
    return [
      autocompletion({
        override: [(context) => complete(context, this.props.setting.kind, this.props.scope)],
        icons: false,
        selectOnOpen: false,
        defaultKeymap: false,
      }),
      keymap.of([
        {
          key: "Escape",
          run: (view) => (currentCompletions(view.state).length ? closeCompletion(view) : (this.#cancel(), leave())),
        },
        ...completionKeymap,
        {
          key: "Enter",
          run: kind === "script" ? insertNewline : () => Boolean(this.props.findFault?.(this.text)) || leave(),
        },
        { key: "Tab", run: acceptCompletion },
        { key: "Mod-z", run: () => this.text !== this.props.value && (this.#show(), true) },
        ...standardKeymap,
      ]),
      EditorState.transactionFilter.of((change) =>
        kind !== "script" && change.isUserEvent("input") && change.newDoc.lines > change.startState.doc.lines
          ? []
          : change,
      ),
      EditorView.clipboardInputFilter.of((text) => (kind === "script" ? text : text.replace(/\s*[\r\n]\s*/g, " "))),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      placeholder(hint),
      tooltips({ parent: document.getElementById("tooltips") ?? undefined }),
      EditorView.updateListener.of(
        ({ docChanged, transactions }) =>
          docChanged && !transactions[0]?.annotation(Transaction.remote) && this.#type(),
      ),
      EditorView.domEventHandlers({
        focus: () => this.#begin(),
        blur: () => this.#commit(),
      }),
    ];
  }

  /** As in the browser's own fields, what is typed after a Tab replaces the value. */
  #begin() {
    this.before = new Map(documents.list.map((each) => [each, each.file.text]));
    if (isTabbing() && this.props.setting.kind !== "script") this.#selectAll();
  }

  #selectAll() {
    this.view.dispatch({ selection: { anchor: 0, head: this.view.state.doc.length }, scrollIntoView: true });
  }

  #type() {
    const { findFault, onChange } = this.props;
    if (findFault) return this.showFault(findFault(this.text));
    onChange(this.text);
    this.version = documents.version;
  }

  #commit() {
    const { findFault, onChange, value } = this.props;
    if (!findFault || this.text === value) return;
    const [text, fault] = [this.text, findFault(this.text)];
    this.#show();
    if (fault) toast(`It keeps its name. ${fault}`);
    else onChange(text);
  }

  #cancel() {
    if (this.version === documents.version) for (const [each, text] of this.before) documents.replace(each, text);
    this.#show();
  }

  #show() {
    this.given = this.props.value;
    this.showFault("");
    if (this.view.state.doc.toString() === this.given) return;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: this.given },
      annotations: Transaction.remote.of(true),
    });
  }

  /** @param {FieldProps} props */
  update(props) {
    this.props = props;
    const isTyping =
      this.view.hasFocus && (props.findFault ? props.value === this.given : this.version === documents.version);
    if (!isTyping && this.text !== props.value) this.#show();
    if (!props.wantsFocus?.()) return;
    this.#show();
    this.view.focus();
    this.#selectAll();
  }
}

/** @param {FieldProps} props */
export function Field(props) {
  const holder = useRef(/** @type {HTMLDivElement | null} */ (null));
  const editing = useRef(/** @type {Editing | undefined} */ (undefined));
  const [fault, setFault] = useState("");
  useLayoutEffect(() => {
    const { view } = (editing.current = new Editing(props, setFault));
    holder.current?.append(view.dom);
    return () => view.destroy();
  }, []);
  useLayoutEffect(() => editing.current?.update(props));
  return (
    <>
      <div ref={holder} class={fault ? "field faulty" : "field"} />
      {fault && <p class="finding error">{fault}</p>}
    </>
  );
}
