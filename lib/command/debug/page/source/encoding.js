// The editor writes UTF-8. A file in another encoding is converted as it is opened, and stays as it
// is on disk until an edit is saved.

import { EditorState } from "@codemirror/state";

const OTHER_DECLARED = /^(<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8)([\w-]+)/i;

/**
 * As XML tells it: by the first character, or else by the declaration.
 * @param {Uint8Array} bytes
 */
function encodingOf(bytes) {
  if (bytes[0] === 0xfe || bytes[0] === 0) return "utf-16be";
  if (bytes[0] === 0xff || bytes[1] === 0) return "utf-16le";
  const declared = OTHER_DECLARED.exec(String.fromCharCode(...bytes.subarray(0, 200)))?.[2] ?? "utf-8";
  return /^latin-1$/i.test(declared) ? "latin1" : declared; // The loader knows this name too.
}

/**
 * A file's text, declared as UTF-8; nothing if any of it would be lost.
 * @param {string} hexadecimal its bytes
 */
export function convert(hexadecimal) {
  const bytes = Uint8Array.from(hexadecimal.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text.replace(OTHER_DECLARED, "$1UTF-8");
  } catch {
    return undefined;
  }
}

/** An ASCII file may declare any encoding. Once it has other characters, it must say UTF-8. */
export const declareUtf8 = EditorState.transactionFilter.of((transaction) => {
  const declared = transaction.docChanged && OTHER_DECLARED.exec(transaction.newDoc.sliceString(0, 200));
  if (!declared || !/\P{ASCII}/u.test(transaction.newDoc.toString())) return transaction;
  return [
    transaction,
    { changes: { from: declared[1]?.length ?? 0, to: declared[0].length, insert: "UTF-8" }, sequential: true },
  ];
});
