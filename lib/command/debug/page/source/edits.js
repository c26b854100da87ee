// What a user does to a chart, each as changes of its text.

import { ancestry, childStates, isInside } from "../tree.js";
import { namesOf, renameDeclared } from "./names.js";
import { initialNames, resolve, STATE_TAGS } from "./outline.js";
import {
  around,
  escape,
  insert,
  lift,
  move,
  remove,
  removeAndClose,
  setAttribute,
  setName,
  spell,
  spellTag,
} from "./splice.js";
import { allIn, childrenOf, SCXML, STATELING, valueOf, wordsOf } from "./xml.js";

/** An edit that cannot be made. Its message says why. */
export class Refusal extends Error {}

/** The order in which new children go into a state. */
const ORDER = ["datamodel", "script", "onentry", "onexit", "initial", "transition"];
/** These are there only for their children. */
const WRAPPERS = ["datamodel", "onentry", "onexit", "donedata", "initial"];

/**
 * @param {Change[]} changes
 * @returns {Change[]} in order, without those that repeat another or lie inside one
 */
export function tidy(changes) {
  /** @type {Change[]} */
  const kept = [];
  for (const next of changes.toSorted(
    (a, b) =>
      a.path.localeCompare(b.path) ||
      a.from - b.from ||
      Math.sign(a.to - a.from) - Math.sign(b.to - b.from) ||
      b.to - a.to,
  )) {
    const last = kept.at(-1);
    const isCovered =
      last?.path === next.path &&
      (next.from < last.to || (next.from === last.from && next.to === last.to && next.insert === last.insert));
    if (!isCovered) kept.push(next);
  }
  return kept;
}

/**
 * @param {string} stem
 * @param {string[]} taken
 */
function freeName(stem, taken) {
  let number = 1;
  while (taken.includes(number > 1 ? stem + number : stem)) number++;
  return number > 1 ? stem + number : stem;
}

/**
 * @param {Chart} chart
 * @param {number} index
 */
function elementOf({ states }, index) {
  const element = states[index]?.element;
  if (!element) throw new Refusal("Add a state first.");
  return element;
}

/**
 * The shortest name that stands for a state where `scope` is.
 * @param {Scope | undefined} scope
 * @param {string} name
 * @returns {string}
 */
export function localName(scope, name) {
  if (!scope) return name;
  return name.startsWith(scope.prefix) ? name.slice(scope.prefix.length) : localName(scope.outer, name);
}

/**
 * The name by which `scope` knows a state. One without an id gets one.
 * @param {Outline} outline
 * @param {number} index
 * @param {Scope | undefined} scope
 */
function nameFor(outline, index, scope) {
  const element = elementOf(outline, index);
  const id = valueOf(element, "id") || freeName("State", namesOf(outline, "state"));
  return {
    name: localName(scope, outline.states[index]?.scope?.prefix + id),
    changes: valueOf(element, "id") ? [] : setAttribute(element, "id", id),
  };
}

/**
 * Adds elements, each inside the one before it, at the usual place in `parent`.
 * @param {XmlElement} parent
 * @param {[tag: string, attributes?: Record<string, string>][]} nest
 */
export function addElement(parent, ...nest) {
  /** @type {Change[]} */
  const changes = [];
  /** @param {{ name: string, changes: Change[] }} spelling */
  const use = (spelling) => (changes.push(...spelling.changes), spelling.name);
  const markup = nest.reduceRight((inner, [tag, attributes = {}]) => {
    const name = use(spellTag(parent, tag));
    const written = Object.entries(attributes).map(([key, value]) => ` ${use(spell(parent, key))}="${escape(value)}"`);
    if (!inner) return `<${name}${written.join("")}/>`;
    return `<${name}${written.join("")}>${tag === "datamodel" ? `\n  ${inner}\n` : inner}</${name}>`;
  }, "");
  const rank = (tag = "") => (ORDER.includes(tag) ? ORDER.indexOf(tag) : ORDER.length);
  const isState = !parent.parent || STATE_TAGS.includes(parent.tag);
  const previous = parent.children.findLast(({ tag }) => !isState || rank(tag) <= rank(nest[0]?.[0]));
  return [...changes, insert(parent, previous, markup)];
}

/**
 * Removes an element, and a wrapper such as <onentry> that has nothing else.
 * @param {XmlElement} element
 * @returns {Change[]}
 */
export function removeElement(element) {
  const { parent } = element;
  const change = removeAndClose(element);
  return parent && WRAPPERS.includes(parent.tag) && change.insert === "/>" ? removeElement(parent) : [change];
}

/**
 * Puts an element just before or just after a sibling.
 * @param {XmlElement} element
 * @param {XmlElement} other
 * @param {boolean} isAfter
 */
export function moveBeside(element, other, isAfter) {
  const { parent } = other;
  if (!parent || element.file !== other.file) throw new Refusal("These are in different files. Move it in the text.");
  return move(element, parent, isAfter ? other : parent.children[parent.children.indexOf(other) - 1]);
}

/**
 * The text of a new chart with one state.
 * @param {XmlFile} file one without elements
 */
export function beginChart({ path, text }) {
  const insertion = `<scxml xmlns="${SCXML}" xmlns:sling="${STATELING}" version="1.0">\n  <state id="Idle"/>\n</scxml>\n`;
  return [{ path, from: 0, to: text.length, insert: insertion }];
}

/**
 * An id for a new state inside `parent`.
 * @param {Outline} outline
 * @param {number} parent
 * @param {string} stem
 */
function freeId(outline, parent, stem) {
  const taken = namesOf(outline, "state").map((name) => localName(outline.states[parent]?.scope, name));
  return freeName(stem, taken);
}

/**
 * @param {Outline} outline
 * @param {number} parent
 */
export function addState(outline, parent, stem = "State") {
  checkParent(outline, parent);
  const prefix = outline.states[parent]?.scope?.prefix ?? "";
  const id = freeId(outline, parent, stem);
  return { name: prefix + id, changes: addElement(elementOf(outline, parent), ["state", { id }]) };
}

/**
 * Adds a region that is active together with the states in `parent`. Unless they are in regions
 * already, they become the first. Final states stay outside, so that they still end `parent`.
 * @param {Outline} outline
 * @param {number} parent
 */
export function addRegion(outline, parent) {
  const { initial = [], parent: outer = 0 } = outline.states[parent] ?? {};
  const parallel = [parent, outer, ...initial].find((state) => outline.states[state]?.kind === "parallel");
  if (parallel) return addState(outline, parallel, "Region").changes;
  const element = elementOf(outline, parent);
  const moved = childrenOf(element, "initial", "state", "parallel", "history");
  if (childrenOf(element, "sling:part").length)
    throw new Refusal("A part cannot become a region here. Go up one parent, and add the region there.");
  if (!moved[0]) throw new Refusal("Add a state first.");
  const lifted = moved.map(lift);
  const id = (/** @type {string} */ stem) => `id="${freeId(outline, parent, stem)}"`;
  const starts = valueOf(element, "initial") && ` initial="${escape(valueOf(element, "initial"))}"`;
  const states = lifted.map(({ markup }) => markup);
  const regions = [around(element, "state", id("Main") + starts, states), around(element, "state", id("Region"), [])];
  const previous = element.children[element.children.indexOf(moved[0]) - 1];
  return [
    ...setAttribute(element, "initial", ""),
    insert(element, previous, around(element, "parallel", id("Regions"), regions)),
    ...lifted.map(({ removal }) => removal),
  ];
}

/**
 * @param {Outline} outline
 * @param {XmlElement} parent a state, or a file's root
 * @param {Record<string, string>} attributes
 */
export function addVariable(outline, parent, attributes = {}) {
  const id = freeName(attributes["sling:constant"] ? "CONSTANT" : "value", namesOf(outline, "variable"));
  return addInside(parent, "datamodel", "data", { id, expr: "0", ...attributes });
}

/**
 * Adds an element to the last wrapper of a kind, or to a new one.
 * @param {XmlElement} parent
 * @param {string} wrapper
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function addInside(parent, wrapper, tag, attributes) {
  const known = wrapper ? childrenOf(parent, wrapper).at(-1) : parent;
  return known ? addElement(known, [tag, attributes]) : addElement(parent, [wrapper], [tag, attributes]);
}

/**
 * A new row has an event, since one without would be taken at once.
 * @param {Outline} outline
 * @param {number} source
 * @param {number} [target]
 */
export function addRow(outline, source, target) {
  const { kind, scope, parent = 0 } = outline.states[source] ?? {};
  if (kind === "final") throw new Refusal("No transition leaves a final state. Start it from the parent.");
  const { name, changes } = target ? nameFor(outline, target, scope) : { name: "", changes: [] };
  // By SCXML's rules, it would otherwise start all the other regions again.
  const staysInRegion =
    outline.states[parent]?.kind === "parallel" && target && target !== source && isInside(outline, target, source);
  const attributes = {
    ...(kind?.endsWith("history") ? {} : { event: name.toLowerCase() || "event" }),
    ...(staysInRegion ? { type: "internal" } : {}),
    ...(name ? { target: name } : {}),
  };
  return [...changes, ...addElement(elementOf(outline, source), ["transition", attributes])];
}

/**
 * @param {XmlElement} element a state, or a file's root
 * @param {string[]} names
 */
function setInitialNames(element, names) {
  const [wrapper] = childrenOf(element, "initial");
  const [row] = childrenOf(wrapper, "transition");
  if (wrapper && !names.length) return [remove(wrapper)];
  return setAttribute(row ?? element, row ? "target" : "initial", names.join(" "));
}

/**
 * @param {Outline} outline
 * @param {number} index
 */
export function makeInitial(outline, index) {
  const { parent = 0, scope } = outline.states[index] ?? {};
  const owner = outline.states[parent];
  // A part's own `initial` counts only if its state starts in it by default.
  const isPartsOwn = !initialNames(owner?.element).length && outline.states[owner?.initial[0] ?? 0]?.scope === scope;
  const element = isPartsOwn ? elementOf(outline, index).parent : owner?.element;
  const { name, changes } = nameFor(outline, index, isPartsOwn ? scope : owner?.scope);
  return element ? [...changes, ...setInitialNames(element, [name])] : [];
}

/**
 * Turns a state's `initial` into an element, which can have actions.
 * @param {Outline} outline
 * @param {number} index
 */
export function addInitialRow(outline, index) {
  const { initial = [], scope } = outline.states[index] ?? {};
  const names = initial.map((state) => nameFor(outline, state, scope));
  const element = elementOf(outline, index);
  return [
    ...names.flatMap(({ changes }) => changes),
    ...setAttribute(element, "initial", ""),
    ...addElement(element, ["initial"], ["transition", { target: names.map(({ name }) => name).join(" ") }]),
  ];
}

/**
 * @param {Outline} outline
 * @param {Scope | undefined} scope
 * @param {string[]} names
 * @param {number} gone
 * @returns {string[]} the names that are not of that state, or of one inside it
 */
function namesOutside(outline, scope, names, gone) {
  const indices = new Map(names.length ? outline.states.map(({ name }, index) => [name, index]) : []);
  return names.filter((name) => !isInside(outline, indices.get(resolve(scope, name, indices)) ?? 0, gone));
}

/**
 * Takes a state out of the `initial` of these others.
 * @param {Outline} outline
 * @param {number} index
 * @param {number[]} owners
 */
function dropFromInitial(outline, index, owners) {
  const roots = outline.scopes
    .filter(({ part, state }) => part && owners.includes(state))
    .map((scope) => ({ element: scope.root, scope }));
  return [...owners.map((owner) => outline.states[owner]), ...roots].flatMap((owner) => {
    const names = initialNames(owner?.element);
    const kept = namesOutside(outline, owner?.scope, names, index);
    return owner?.element && kept.length < names.length ? setInitialNames(owner.element, kept) : [];
  });
}

/**
 * Removes a state, and the rows that lead only to it.
 * @param {Outline} outline
 * @param {number} index
 */
export function deleteState(outline, index) {
  const element = elementOf(outline, index);
  const copies = outline.states.flatMap((state, copy) => (state.element === element ? copy : []));
  const others = copies.flatMap((copy) => [
    ...dropFromInitial(outline, copy, ancestry(outline, copy).slice(1)),
    ...outline.rows.flatMap(({ element: row, to, scope }) => {
      if (!row || !to.some((target) => isInside(outline, target, copy))) return [];
      const kept = namesOutside(outline, scope, wordsOf(row, "target"), copy);
      return kept.length ? setAttribute(row, "target", kept.join(" ")) : remove(row);
    }),
  ]);
  return [...others, ...removeElement(element)];
}

/**
 * @param {Outline} outline
 * @param {number} index
 */
function checkParent({ states }, index) {
  const { kind, name } = states[index] ?? {};
  if (kind !== "plain" && kind !== "parallel")
    throw new Refusal(`${name} is a ${kind} state, so it cannot have states inside it.`);
}

/**
 * Puts a state inside another, or beside it. A parent that keeps the state that it starts in goes
 * on starting there.
 * @param {Outline} outline
 * @param {number} index
 * @param {number} other
 * @param {Zone} zone
 */
export function moveState(outline, index, other, zone) {
  const parent = zone === "inside" ? other : (outline.states[other]?.parent ?? 0);
  const [element, beside] = [elementOf(outline, index), elementOf(outline, other)];
  if (isInside(outline, other, index)) throw new Refusal("A state cannot go inside itself.");
  if (outline.states[index]?.scope !== outline.states[other]?.scope)
    throw new Refusal("These are in different files. Move it in the text.");
  checkParent(outline, parent);
  const owner = zone === "inside" ? beside : beside.parent;
  const [start] = outline.states[parent]?.initial ?? [];
  const changesFirst =
    (zone === "before" && other === start) || (index === start && parent === outline.states[index]?.parent);
  return [
    ...(start && changesFirst && !initialNames(owner).length ? makeInitial(outline, start) : []),
    ...dropFromInitial(
      outline,
      index,
      ancestry(outline, index)
        .slice(1)
        .filter((left) => !isInside(outline, parent, left)),
    ),
    ...(zone === "inside"
      ? move(element, beside, beside.children.at(-1))
      : moveBeside(element, beside, zone === "after")),
  ];
}

/**
 * Why a state cannot become one of this kind; empty if it can.
 * @param {Outline} outline
 * @param {number} index
 * @param {State["kind"]} kind
 */
export function obstacleTo(outline, index, kind) {
  const state = outline.states[index];
  if (
    kind === "plain" ||
    kind === "parallel" ||
    state?.kind === kind ||
    (kind !== "final" && state?.kind.endsWith("history"))
  )
    return "";
  const allowed = kind === "final" ? ["onentry", "onexit", "donedata"] : [];
  if (state?.element?.children.some(({ tag }) => !allowed.includes(tag))) return "empty it first";
  if (kind === "final") return outline.states[state?.parent ?? 0]?.kind === "parallel" ? "not as a region" : "";
  return state?.parent ? "" : "only inside a state";
}

/**
 * @param {Outline} outline
 * @param {number} index
 * @param {State["kind"]} kind
 */
export function setKind(outline, index, kind) {
  const element = elementOf(outline, index);
  const tag = { plain: "state", parallel: "parallel", final: "final", history: "history", "deep history": "history" }[
    kind
  ];
  const { parent = 0, scope } = outline.states[index] ?? {};
  const dropped = element.attributes.filter(({ key }) =>
    (tag === "history" ? /^sling:(?!resume)/ : tag === "final" ? /^sling:(hold|resume)/ : /^sling:resume/).test(key),
  );
  const changes = [
    ...setName(element, spellTag(element, tag).name),
    ...(tag === "state" ? [] : setInitialNames(element, [])),
    ...dropped.flatMap(({ key }) => setAttribute(element, key, "")),
    ...setAttribute(element, "type", kind === "deep history" ? "deep" : ""),
  ];
  if (element.tag === "history" && tag !== "history")
    return [...changes, ...childrenOf(element, "transition").map(remove)];
  if (tag !== "history" || element.tag === "history") return changes;
  const siblings = childStates(outline, parent).filter(
    (other) => other !== index && !outline.states[other]?.kind.endsWith("history"),
  );
  const start = siblings.find((other) => outline.states[parent]?.initial.includes(other)) ?? siblings[0];
  if (!start) return changes;
  const target = nameFor(outline, start, scope);
  return [
    ...changes,
    ...target.changes,
    ...addElement({ ...element, name: spellTag(element, tag).name }, ["transition", { target: target.name }]),
  ];
}

/**
 * What is wrong with a new id for a state or a variable; empty if nothing is.
 * @param {Outline} outline
 * @param {XmlElement} element
 * @param {string} id
 */
export function faultInId(outline, element, id) {
  if (id === valueOf(element, "id")) return "";
  const isVariable = element.tag === "data";
  if (isVariable && !/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(id))
    return "Use letters, digits and _, and begin with a letter.";
  if (!/^[^\s'"\\]+$/.test(id)) return "Give a name without spaces, quotes or backslashes.";
  const prefixes = outline.scopes.filter(({ root }) => root === element.file.root).map(({ prefix }) => prefix);
  const taken = isVariable
    ? childrenOf({ ...element, children: allIn(element.file.root) }, "data")
        .filter(({ parent }) => parent?.tag !== "sling:part")
        .map((data) => prefixes[0] + valueOf(data, "id"))
    : outline.states.map(({ name }) => name);
  return prefixes.some((prefix) => taken.includes(prefix + id))
    ? `There is already a ${isVariable ? "variable" : "state"} ${id}.`
    : "";
}

/**
 * @param {Outline} outline
 * @param {XmlElement} element a state or a <data>
 * @param {string} id
 */
export function rename(outline, element, id) {
  const fault = faultInId(outline, element, id);
  if (fault) throw new Refusal(fault);
  return valueOf(element, "id") ? renameDeclared(outline, element, id) : setAttribute(element, "id", id);
}
