// Keeps the open files in step with the disk, with the server's engine, and with the browser's
// storage, where unsaved edits outlast the page and the server.

import { forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { ask, command } from "./api.js";
import { showTransaction, textExtensions } from "./panels/text_editor.jsx";
import { Documents } from "./source/documents.js";
import { convert } from "./source/encoding.js";
import { elementAt } from "./source/xml.js";
import { fileName } from "./text.js";
import { changeView, redraw, toast, withoutFolder } from "./view.js";

export const documents = new Documents((document, transaction) => {
  if (transaction) showTransaction(document, transaction);
  if (transaction && !transaction.docChanged) return;
  keepDrafts();
  changeView();
}, textExtensions);

/**
 * The hashes of the files that cannot be decoded, and so cannot be edited, by path.
 * @type {Map<string, string>}
 */
export const unreadable = new Map();
/** @type {Finding[]} */
let placeless = [];
let storageKey = "";
let isRestoring = false;
let sentVersion = -1;
let shownFindings = "";
let isSaving = false;
/** A status that was asked for before a save has ended may have the old hashes. */
let saveCount = 0;

/** @returns {Draft[]} */
function drafts() {
  return documents.list.filter(({ isEdited }) => isEdited).map(({ path, text, stored }) => ({ path, text, stored }));
}

function keepDrafts() {
  if (isRestoring || !storageKey) return;
  try {
    const all = drafts();
    if (all.length) localStorage.setItem(storageKey, JSON.stringify(all));
    else localStorage.removeItem(storageKey);
  } catch {
    toast("The browser has no room for your unsaved edits. Save them now.");
  }
}

/** Takes the edits of an earlier page, or of another tab. Returns whether there are any. */
function restoreDrafts() {
  /** @type {Draft[]} */
  const kept = JSON.parse(localStorage.getItem(storageKey) ?? "[]");
  isRestoring = true;
  const dropped = drafts().filter(({ path }) => !kept.some((draft) => draft.path === path));
  for (const { path, stored } of dropped) documents.restore({ path, stored, text: stored.text });
  for (const draft of kept) documents.restore(draft);
  isRestoring = false;
  return kept.length > 0;
}

addEventListener("storage", ({ key }) => key === storageKey && restoreDrafts());

/** Gives the engine the texts as they are now. Returns their version. */
export async function sendDrafts() {
  const { version } = documents;
  if (version !== sentVersion && documents.all.size) {
    await command("draft", { files: Object.fromEntries(drafts().map(({ path, text }) => [path, text])) });
    sentVersion = version;
  }
  return { version, saveCount };
}

/** @param {Player["files"][number]} file */
async function followFile({ path, hash }) {
  const known = documents.at(path);
  if (known?.clash && known.stored.hash === hash) known.clash = undefined;
  if (hash === (unreadable.get(path) ?? (known?.clash ?? known?.stored)?.hash)) return;
  const { text: utf8, bytes = "", hash: newest } = await ask("file", { path });
  const text = utf8 ?? convert(bytes);
  if (text === undefined) {
    unreadable.set(path, newest);
    return;
  }
  unreadable.delete(path);
  if (!known) {
    documents.open(path, { text, hash: newest });
  } else if (!newest) {
    known.stored = { ...known.stored, hash: "" }; // Its text stays here, and counts as unsaved.
    documents.version++;
    toast(`${fileName(path)} is gone from the disk. Save to bring it back.`);
  } else {
    documents.merge(known, { text, hash: newest });
    if (!known.clash) toast(`${fileName(path)} has changed on disk, and this page has the change.`);
  }
  if (utf8 === undefined) toast(`${fileName(path)} is not in UTF-8. If you edit it, it is saved as UTF-8.`);
  keepDrafts();
  changeView();
}

/**
 * @param {string} line as the command prints it
 * @returns {Finding}
 */
function readFinding(line) {
  const [, path = "", row, column, severity, rest = line] =
    line.match(/^(.*?)(?::(\d+):(\d+))?: (error|warning): (.*)$/) ?? [];
  const text = withoutFolder(rest);
  const doc = documents.at(path)?.state.doc;
  const isError = severity !== "warning";
  if (!doc || !row || unreadable.has(path)) return { isError, text: row ? withoutFolder(line) : text };
  const place = doc.line(Math.min(Number(row), doc.lines));
  return {
    isError,
    text,
    path: documents.at(path)?.path,
    offset: place.from + [...place.text].slice(0, Number(column) - 1).join("").length,
  };
}

/**
 * CodeMirror keeps them, and moves them with the text until the next ones come.
 * @param {string[]} lines
 */
function showFindings(lines) {
  const findings = lines.map(readFinding);
  placeless = findings.filter(({ path }) => !path);
  for (const document of documents.list) {
    const diagnostics = findings
      .filter(({ path }) => path === document.path)
      .map(({ isError, text, offset = 0 }) => ({
        from: offset,
        to: offset + (document.state.sliceDoc(offset, offset + 80).match(/^<?[^\s<>"']*/)?.[0].length ?? 0),
        severity: /** @type {"error" | "warning"} */ (isError ? "error" : "warning"),
        message: text,
      }));
    documents.dispatch([document, document.state.update(setDiagnostics(document.state, diagnostics))]);
  }
  redraw();
}

export function allFindings() {
  const findings = [...placeless];
  for (const { state, path, file } of documents.list) {
    forEachDiagnostic(state, ({ severity, message }, offset) => {
      const element = file.root && elementAt(file.root, offset);
      findings.push({
        isError: severity === "error",
        text: message,
        path,
        offset,
        line: state.doc.lineAt(offset).number,
        element,
      });
    });
  }
  return findings;
}

/**
 * @param {Status} status
 * @param {Awaited<ReturnType<typeof sendDrafts>>} asked how things were before the status was asked
 */
export async function followFiles({ player, path }, asked) {
  if (!player || isSaving || asked.saveCount !== saveCount) return;
  for (const file of player.files) await followFile(file);
  if (!storageKey && documents.all.size) {
    storageKey = `drafts ${path}`;
    if (restoreDrafts()) toast("Your unsaved edits are back.");
  }
  const key = JSON.stringify([documents.version, player.findings]);
  if (asked.version !== documents.version || key === shownFindings) return;
  shownFindings = key;
  showFindings(player.findings);
}

/** @param {import("./source/documents.js").Document} document */
async function saveOne(document) {
  const { path, text, stored } = document;
  const { hash, error } = await command("save", { path, text, hash: stored.hash });
  if (hash === undefined) throw new Error(error);
  document.stored = { text, hash };
}

/** Returns what to tell the user. */
async function saveEdited() {
  await sendDrafts();
  const { files = [], isCurrent } = (await ask("status")).player ?? {};
  const edited = documents.list.filter(({ isEdited }) => isEdited);
  // The server writes a part only once the chart has named it.
  const unused = edited.filter((document) => !files.some(({ path }) => documents.at(path) === document));
  // Parts go first, so that a game that reloads the chart finds them.
  for (const document of edited.toReversed()) if (!unused.includes(document)) await saveOne(document);
  if (unused.length)
    return `Saved, except ${unused.map(({ path }) => fileName(path)).join(" and ")}, which the chart does not use.`;
  return isCurrent ? "Saved." : "Saved. It has errors, so a game cannot load it yet.";
}

export async function saveAll() {
  if (isSaving || !drafts().length) return;
  isSaving = true;
  try {
    toast(await saveEdited());
  } catch (error) {
    toast(`Not saved: ${error instanceof Error ? error.message : error}`);
  }
  isSaving = false;
  saveCount++;
  documents.version++;
  keepDrafts();
  changeView();
}

/** After the server was lost, it may not have the drafts. */
export function forgetSentDrafts() {
  sentVersion = -1;
}
