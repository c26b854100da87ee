// The states and rows that the files' texts describe, with those of parts in their places. It shows
// what is written, even if that has errors. What it means is for the engine to say.

import { textOf } from "./splice.js";
import { childrenOf, valueOf, wordsOf } from "./xml.js";

export const STATE_TAGS = ["state", "parallel", "final", "history"];
/** Parts that use each other many times could hang the page before the loader refuses them. */
const MOST_STATES = 65535;
const MOST_PARTS = 5000;

/**
 * A part's path, as the loader spells it.
 * @param {XmlElement} part
 */
export function pathOfPart(part) {
  const source = valueOf(part, "src");
  return normalPath(/^([/\\]|\w:)/.test(source) ? source : part.file.path.replace(/[^/\\]*$/, "") + source);
}

/** @param {string} path */
export function normalPath(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === ".." && names.at(-1) && names.at(-1) !== "..") names.pop();
    else if (name !== "." && (name || !names.length)) names.push(name);
  }
  return names.join("/");
}

/** @param {XmlElement} element */
function kindOf(element) {
  if (element.tag === "history" && valueOf(element, "type") === "deep") return "deep history";
  return /** @type {State["kind"]} */ (element.tag === "state" ? "plain" : element.tag);
}

/** @param {XmlElement} action */
function describeAction(action) {
  if (action.tag === "script") return textOf(action);
  if (action.tag === "assign") return `${valueOf(action, "location")} = ${valueOf(action, "expr")}`;
  return `${action.tag} ${valueOf(action, "event")}`.trim();
}

/** @param {XmlElement} row */
function labelOf(row) {
  /** @type {(key: string, before: string, after?: string) => string} */
  const term = (key, before, after = "") => valueOf(row, key) && before + valueOf(row, key) + after;
  const trigger = [
    term("event", ""),
    term("sling:after", "after "),
    term("sling:until", "until "),
    term("cond", "[", "]"),
  ];
  const actions = [...row.children.map(describeAction), valueOf(row, "sling:defer") === "true" ? "defer" : ""].filter(
    Boolean,
  );
  const label = trigger.filter(Boolean).join(" ") || (row.parent?.tag === "history" ? "default" : "always");
  return { label: label.replace(/\s+/g, " "), action: actions.join("; ").replace(/\s+/g, " ") };
}

/**
 * The full name that a name stands for where it is written: in a part, the one with the prefix.
 * @param {Scope | undefined} scope
 * @param {string} name
 * @param {{ has(name: string): boolean }} known
 * @returns {string}
 */
export function resolve(scope, name, known) {
  if (!scope) return name;
  return known.has(scope.prefix + name) ? scope.prefix + name : resolve(scope.outer, name, known);
}

/**
 * Adds the states that an element has, and those of its parts.
 * @param {Outline} outline
 * @param {(path: string) => XmlFile | undefined} fileAt
 * @param {XmlElement} element
 * @param {{ parent: number, scope: Scope }} place
 */
function addContents(outline, fileAt, element, { parent, scope }) {
  const { states, scopes } = outline;
  for (const child of element.children) {
    if (child.tag === "transition") {
      outline.rows.push({ from: parent, to: [], ...labelOf(child), element: child, scope });
    } else if (STATE_TAGS.includes(child.tag) && states.length <= MOST_STATES) {
      const id = valueOf(child, "id");
      const name = id ? scope.prefix + id : `(${child.tag} ${states.length})`;
      states.push({ name, parent, kind: kindOf(child), initial: [], hold: "", element: child, scope });
      addContents(outline, fileAt, child, { parent: states.length - 1, scope });
    } else if (child.tag === "sling:part" && scopes.length < MOST_PARTS) {
      const root = fileAt(pathOfPart(child))?.root;
      let user = /** @type {Scope | undefined} */ (scope);
      while (user && user.root !== root) user = user.outer;
      if (!root || user) continue;
      const inner = { root, prefix: scope.prefix + valueOf(child, "prefix"), outer: scope, part: child, state: parent };
      scopes.push(inner);
      addContents(outline, fileAt, root, { parent, scope: inner });
    }
  }
}

/** @param {XmlElement | undefined} element a state, or a file's root */
export function initialNames(element) {
  const [row] = childrenOf(childrenOf(element, "initial")[0], "transition");
  return row ? wordsOf(row, "target") : wordsOf(element, "initial");
}

/** @param {Outline} outline */
function link({ states, rows, scopes }) {
  const indices = new Map(states.map(({ name }, index) => [name, index]));
  /** @type {(scope: Scope | undefined, names: string[]) => number[]} */
  const find = (scope, names) => names.flatMap((name) => indices.get(resolve(scope, name, indices)) || []);
  for (const row of rows) row.to = find(row.scope, wordsOf(row.element, "target"));
  for (const state of states) state.initial = find(state.scope, initialNames(state.element));
  states.forEach((state, index) => {
    const parent = states[state.parent];
    if (!index || !parent || parent.initial.length || parent.kind === "parallel" || state.kind.endsWith("history"))
      return;
    const part = state.scope === parent.scope ? undefined : scopes.find((scope) => scope === state.scope);
    const ofPart = find(part, initialNames(part?.root));
    parent.initial = ofPart.length ? ofPart : [index];
  });
}

/**
 * @param {XmlFile} main
 * @param {(path: string) => XmlFile | undefined} fileAt
 */
export function outlineOf({ root }, fileAt) {
  const scope = root && { root, prefix: "", state: 0 };
  /** @type {Outline} */
  const outline = {
    states: [{ name: "", parent: 0, kind: "plain", initial: [], hold: "", element: root, scope }],
    rows: [],
    scopes: scope ? [scope] : [],
  };
  if (scope) addContents(outline, fileAt, scope.root, { parent: 0, scope });
  link(outline);
  return outline;
}
