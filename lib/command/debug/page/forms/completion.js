// What fields and the text offer while one types.

import { documents } from "../files.js";
import { localName } from "../source/edits.js";
import { namesOf } from "../source/names.js";
import { shown } from "../view.js";

const BUILT_IN = [
  "true",
  "false",
  "_event.name",
  ...["abs", "sign", "min", "max", "floor", "ceil", "round", "sqrt", "pow", "random"].map((name) => `Math.${name}`),
];
const STATE_CALL = /(?:In|timeIn|since)\(\s*['"]([^'"\s]*)$/;

/**
 * @param {NameKind} kind
 * @param {Scope | undefined} scope
 */
function names(kind, scope) {
  const { outline } = documents;
  return outline ? namesOf(outline, kind).map((name) => (kind === "variable" ? localName(scope, name) : name)) : [];
}

/**
 * Those that exist, unlike the names that are merely used.
 * @param {Scope | undefined} scope
 */
function stateNames(scope) {
  return [...new Set(documents.outline?.states.slice(1).map(({ name }) => localName(scope, name)))];
}

/**
 * @param {string[]} labels
 * @param {string} detail
 */
function options(labels, detail = "") {
  return labels.map((label) => ({ label, detail }));
}

/** @param {Scope | undefined} scope */
function wordsOfCode(scope) {
  return [
    ...options(names("variable", scope)),
    ...options(
      names("field", scope).map((name) => `_event.data.${name}`),
      "field",
    ),
    ...options(shown.status?.player?.functions ?? [], "function"),
    ...["In", "timeIn", "since"].map((name) => ({ label: name, detail: "('State')", apply: `${name}('` })),
    ...options(BUILT_IN),
  ];
}

/**
 * @param {import("@codemirror/autocomplete").CompletionContext} context
 * @param {import("./schema.js").Setting["kind"] | undefined} kind
 * @param {Scope} [scope]
 * @returns {import("@codemirror/autocomplete").CompletionResult | null}
 */
export function complete(context, kind, scope) {
  const isCode = kind === "code" || kind === "script" || kind === "time";
  const before = context.state.sliceDoc(Math.max(0, context.pos - 200), context.pos);
  const inCall = isCode ? STATE_CALL.exec(before)?.[1] : undefined;
  const typed = inCall ?? before.match(isCode ? /[\p{L}\p{N}_$.]*$/u : /[^\s"']*$/)?.[0] ?? "";
  const from = context.pos - typed.length;
  /** @param {import("@codemirror/autocomplete").Completion[]} all What is being typed is in the file already. */
  const offer = (all) => ({ from, options: all.filter(({ label }) => label !== typed) });
  if (inCall !== undefined) {
    const closing = /['"]/.test(context.state.sliceDoc(context.pos, context.pos + 1))
      ? ""
      : `${before.at(-1 - typed.length)})`;
    return { from, options: stateNames(scope).map((label) => ({ label, apply: label + closing })) };
  }
  if (kind === "states") return { from, options: options(stateNames(scope)) };
  if (kind === "events") return offer(options(names("event", scope)));
  if (Array.isArray(kind)) return offer(options(kind));
  if (kind === "time" && /^[\d.]+$/.test(typed))
    return offer(options(["ms", "s", "ticks"].map((unit) => typed + unit)));
  const isNumberOrUnit = /^\d/.test(typed) || (kind === "time" && /\d +\w+$/.test(before));
  return isCode && !isNumberOrUnit && (typed || context.explicit) ? offer(wordsOfCode(scope)) : null;
}
