// The open files: their texts, one undo for all of them, and how each differs from what is on disk.

import { history, isolateHistory, redo, undo, undoDepth } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { diff3Merge } from "node-diff3";
import { tidy } from "./edits.js";
import { declareUtf8 } from "./encoding.js";
import { normalPath, outlineOf } from "./outline.js";
import { difference } from "./splice.js";
import { parse } from "./xml.js";

/** @typedef {import("@codemirror/state").Transaction} Transaction */

const BYTE_ORDER_MARK = "\ufeff";

/**
 * The editor's text has no byte order mark, and "\n" for the file's line ends. Mixed ones stay.
 * @param {string} stored
 */
function unwrap(stored) {
  const mark = stored.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const [lineEnd = "\n", other] = new Set(stored.match(/\r\n?|\n/g));
  const style = { mark, lineEnd: other ? "\n" : lineEnd };
  return { style, text: stored.slice(mark.length).replaceAll(style.lineEnd, "\n") };
}

export class Document {
  /**
   * What the file has become on disk, while that clashes with the unsaved edits.
   * @type {Stored | undefined}
   */
  clash;
  /** @type {{ doc: unknown, file: XmlFile } | undefined} */
  #parsed;

  /**
   * @param {string} path
   * @param {Stored} stored
   * @param {import("@codemirror/state").Extension} extensions
   */
  constructor(path, stored, extensions) {
    const { style, text } = unwrap(stored.text);
    this.path = path;
    this.stored = stored;
    this.style = style;
    const own = [EditorState.lineSeparator.of("\n"), history({ minDepth: 1e6 }), declareUtf8];
    this.state = EditorState.create({ doc: text, extensions: [own, extensions] });
  }

  get file() {
    const { doc } = this.state;
    if (this.#parsed?.doc !== doc) this.#parsed = { doc, file: parse(this.path, doc.toString()) };
    return this.#parsed.file;
  }

  /** As it would be saved. */
  get text() {
    return this.style.mark + this.file.text.replaceAll("\n", this.style.lineEnd);
  }

  get isEdited() {
    return this.text !== (this.stored.hash ? this.stored.text : "");
  }
}

export class Documents {
  /**
   * By normal path. The first is the chart's own, and the others are its parts.
   * @type {Map<string, Document>}
   */
  all = new Map();
  /** Grows with each change of a text. */
  version = 0;
  /** @type {Document[][]} */
  #undone = [];
  /** @type {Document[][]} */
  #done = [];
  /** @type {{ version: number, outline: Outline } | undefined} */
  #cached;

  /**
   * @param {(document: Document, transaction?: Transaction) => void} onChange
   * @param {import("@codemirror/state").Extension} extensions
   */
  constructor(onChange = () => {}, extensions = []) {
    this.onChange = onChange;
    this.extensions = extensions;
  }

  get list() {
    return [...this.all.values()];
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {string} path */
  at(path) {
    return this.all.get(normalPath(path));
  }

  get outline() {
    const [main] = this.all.values();
    if (main && this.#cached?.version !== this.version) {
      this.#cached = { version: this.version, outline: outlineOf(main.file, (path) => this.at(path)?.file) };
    }
    return this.#cached?.outline;
  }

  /**
   * @param {string} path
   * @param {Stored} stored
   */
  open(path, stored) {
    const document = new Document(path, stored, this.extensions);
    this.all.set(normalPath(path), document);
    this.version++;
    return document;
  }

  /**
   * @param {Document} document
   * @param {Transaction} transaction
   */
  #take(document, transaction) {
    document.state = transaction.state;
    if (transaction.docChanged) this.version++;
    this.onChange(document, transaction);
  }

  /**
   * Applies transactions, each to its document, as one step to undo.
   * @param {[Document, Transaction][]} step
   */
  dispatch(...step) {
    const deeper = step.filter(([, { state, startState }]) => undoDepth(state) > undoDepth(startState));
    if (deeper.length) this.#done.push(deeper.map(([document]) => document));
    if (step.some(([, { docChanged }]) => docChanged)) this.#undone = [];
    for (const [document, transaction] of step) this.#take(document, transaction);
  }

  /**
   * @param {Change[]} changes
   * @param {boolean} isTyping keystrokes that follow each other closely are undone together
   */
  apply(changes, isTyping = false) {
    const all = tidy(changes);
    const touched = this.list.filter((document) => all.some(({ path }) => path === document.path));
    const how =
      isTyping && touched.length === 1 ? { userEvent: "input.type" } : { annotations: isolateHistory.of("full") };
    /** @type {(document: Document) => [Document, Transaction]} */
    const step = (document) => [
      document,
      document.state.update({ changes: all.filter(({ path }) => path === document.path), ...how }),
    ];
    this.dispatch(...touched.map(step));
  }

  /**
   * @param {Document} document
   * @param {string} text
   */
  replace(document, text) {
    const { file, path } = document;
    if (text !== file.text) this.apply([{ path, ...difference(file.text, text) }]);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const [from, to, command] =
      direction === "undo" ? [this.#done, this.#undone, undo] : [this.#undone, this.#done, redo];
    const step = from.pop();
    if (step) to.push(step);
    for (const document of step ?? [])
      command({ state: document.state, dispatch: (transaction) => this.#take(document, transaction) });
  }

  /**
   * Takes in what a file has become on disk, and keeps the unsaved edits of other lines. If both
   * have changed the same lines, it waits until `winner` says whose to keep.
   * @param {Document} document
   * @param {Stored} stored
   * @param {"mine" | "theirs"} [winner]
   */
  merge(document, stored, winner) {
    const theirs = unwrap(stored.text);
    const [mine, base] = [document.file.text, unwrap(document.stored.text).text];
    const regions =
      mine === base ? [{ ok: [theirs.text] }] : diff3Merge(mine.split("\n"), base.split("\n"), theirs.text.split("\n"));
    document.clash = !winner && regions.some((region) => "conflict" in region) ? stored : undefined;
    if (!document.clash) {
      const lines = regions.flatMap(
        (region) => ("conflict" in region && region.conflict?.[winner === "mine" ? "a" : "b"]) || region.ok || [],
      );
      Object.assign(document, { stored, style: theirs.style });
      this.replace(document, lines.join("\n"));
    }
    this.version++;
    this.onChange(document);
  }

  /**
   * Brings back unsaved edits, which were made when the file was `stored`.
   * @param {Draft} draft
   */
  restore({ path, stored, text }) {
    const document = this.at(path) ?? this.open(path, stored);
    Object.assign(document, { stored, style: unwrap(stored.text).style });
    this.replace(document, unwrap(text).text);
  }
}
