// Where the files name their states, variables and events, and renaming those.

import { resolve, STATE_TAGS } from "./outline.js";
import { escape } from "./splice.js";
import { allIn, decode, valueOf } from "./xml.js";

const EXPRESSIONS = /^(cond|expr|location|namelist|(event|delay|sendid)expr|sling:(after|until|hold))$/;
const TIME = /^\s*[\d.]+\s*(ms|s|m|h|d|ticks?)\s*$/;
const TOKENS =
  /\/\/.*|\/\*[^]*?\*\/|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\d[\w.]*|[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}\p{N}_$]+)*/gu;
const DONE = "done.state.";
const FIELD = "_event.data.";

/** @typedef {{ kind: NameKind, name: string, index: number, declares?: boolean }} Mention */

/**
 * @param {string} name
 * @param {number} index
 * @returns {Mention}
 */
function mentionOfEvent(name, index) {
  if (name.startsWith(DONE)) return { kind: "state", name: name.slice(DONE.length), index: index + DONE.length };
  return { kind: "event", name: name.replace(/\.\*?$/, ""), index };
}

/**
 * @param {string} code
 * @param {string} key of its attribute; empty for a script
 * @returns {Mention[]}
 */
function mentionsInCode(code, key) {
  return [...code.matchAll(TOKENS)].flatMap(({ 0: token, index }) => {
    const [before, after] = [code.slice(Math.max(0, index - 40), index), code.slice(index + token.length)];
    const isText = /^['"]/.test(token);
    const [name, start] = isText ? [token.slice(1, -1), index + 1] : [token, index];
    if (/^[/\d]/.test(token)) return [];
    if (/(?<![\w$.])(In|timeIn|since)\s*\(\s*$/.test(before)) return { kind: "state", name, index: start };
    const isCompared = /_event\.name\s*[!=]==?\s*$/.test(before) || /^\s*[!=]==?\s*_event\.name/.test(after);
    if (isText) return key === "eventexpr" || isCompared ? mentionOfEvent(name, start) : [];
    if (name.startsWith(FIELD)) return { kind: "field", name: name.slice(FIELD.length), index: index + FIELD.length };
    const isStatement =
      !key &&
      /(^|[;{}\n]|\belse)\s*$/.test(before) &&
      !/[-+*/%=<>&|?:(,]\s*$/.test(before) &&
      /^[^\n;]*\)\s*($|[;}\n])/.test(after);
    if (/^\s*\(/.test(after)) return isStatement ? [] : { kind: "result", name, index };
    return { kind: "variable", name, index, declares: /\bvar\s+$/.test(before) };
  });
}

/**
 * @param {XmlElement} element
 * @param {string} key an attribute's, or empty for the element's text
 * @param {string} text
 * @returns {Mention[]}
 */
function mentionsIn({ tag, parent }, key, text) {
  const words = [...text.matchAll(/\S+/g)].map(({ 0: name, index }) => ({ name, index }));
  if (!key || EXPRESSIONS.test(key)) return TIME.test(text) ? [] : mentionsInCode(text, key);
  if (key === "event") return words.map(({ name, index }) => mentionOfEvent(name, index));
  if (key === "id" && tag === "data")
    return words.map((word) => ({ ...word, kind: "variable", declares: parent?.tag !== "sling:part" }));
  const isState =
    key === "id" ? STATE_TAGS.includes(tag) : key === "initial" || (key === "target" && tag === "transition");
  return isState ? words.map((word) => ({ ...word, kind: "state", declares: key === "id" })) : [];
}

/**
 * The names that one element has, in its attributes and its script.
 * @param {XmlElement} element
 * @returns {Use[]}
 */
export function usesIn(element) {
  if (element.tag.includes(":") && element.tag !== "sling:part") return [];
  const script = element.tag === "script" && element.content ? [{ key: "", content: element.content }] : [];
  return [...element.attributes, ...script].flatMap(({ key, content }) => {
    const { text, offsets } = decode(element.file.text, content);
    return mentionsIn(element, key, text).map(({ kind, name, index, declares = false }) => ({
      kind,
      name,
      declares,
      element,
      content,
      offsets: offsets.slice(index, index + name.length + 1),
    }));
  });
}

/** @type {WeakMap<Outline, (Use & { scope: Scope, fullName: string })[]>} */
const cache = new WeakMap();

/**
 * Every use of a name. One in a part is listed for each copy of that part.
 * @param {Outline} outline
 */
function usesOf(outline) {
  const known = cache.get(outline);
  if (known) return known;
  const uses = outline.scopes.flatMap((scope) =>
    allIn(scope.root)
      .flatMap(usesIn)
      .map((use) => {
        // A <data> inside <sling:part> names a variable of the part.
        const isOverride =
          use.element.tag === "data" && use.content === use.element.attributes.find(({ key }) => key === "id")?.content;
        const inner = isOverride
          ? outline.scopes.find(({ part, outer }) => outer === scope && part === use.element.parent)
          : undefined;
        return { ...use, scope: inner ?? scope, fullName: use.name };
      }),
  );
  for (const kind of ["state", "variable"]) {
    const ofKind = uses.filter((use) => use.kind === kind);
    const declared = new Set(ofKind.filter(({ declares }) => declares).map(({ scope, name }) => scope.prefix + name));
    for (const use of ofKind) use.fullName = resolve(use.scope, use.name, declared);
  }
  cache.set(outline, uses);
  return uses;
}

/**
 * @param {Outline} outline
 * @param {NameKind} kind
 */
export function namesOf(outline, kind) {
  const uses = usesOf(outline).filter((use) => use.kind === kind && use.name && use.name !== "*");
  return [...new Set(uses.map(({ fullName }) => fullName))];
}

/**
 * Replaces the characters of a use from `start` to `end`.
 * @param {Use} use
 * @param {number} start
 * @param {number} end
 * @param {string} text
 * @returns {Change}
 */
function replaceIn({ element, content, offsets }, start, end, text) {
  const { path, text: source } = element.file;
  const from = offsets[start] ?? 0;
  const before = source.slice(content.from, from);
  const isLiteral = before.lastIndexOf("<![CDATA[") > before.lastIndexOf("]]>");
  const last = offsets[end - 1] ?? from;
  const to = end === start ? from : !isLiteral && source[last] === "&" ? source.indexOf(";", last) + 1 : last + 1;
  return { path, from, to, insert: isLiteral ? text : escape(text, source[content.from - 1] === "'" ? "'" : '"') };
}

/**
 * Renames the state or the variable that an element declares, in every copy of its file.
 * @param {Outline} outline
 * @param {XmlElement} element
 * @param {string} id
 */
export function renameDeclared(outline, element, id) {
  const old = valueOf(element, "id");
  const kind = element.tag === "data" ? "variable" : "state";
  const copies = outline.scopes.filter(({ root }) => root === element.file.root).map(({ prefix }) => prefix + old);
  const uses = usesOf(outline).filter(
    (use) => use.kind === kind && copies.includes(use.fullName) && use.name.endsWith(old),
  );
  // Of two that have one name by mistake, only this one changes.
  const isTwin = uses.some(
    (use) =>
      use.declares && use.element !== element && use.element.tag !== "script" && use.element.file === element.file,
  );
  return uses
    .filter((use) => !isTwin || (use.declares && use.element === element))
    .map((use) => replaceIn(use, use.name.length - old.length, use.name.length, id));
}

/**
 * Renames an event, and with it those of its family: `hit` takes `hit.fire` along.
 * @param {Outline} outline
 * @param {string} old
 * @param {string} name
 */
export function renameEvent(outline, old, name) {
  return usesOf(outline)
    .filter((use) => use.kind === "event" && `${use.name}.`.startsWith(`${old}.`))
    .map((use) => replaceIn(use, 0, old.length, name));
}

/**
 * The changes outside a part that a new prefix for it needs.
 * @param {Outline} outline
 * @param {XmlElement} part
 * @param {string} prefix
 */
export function followPrefix(outline, part, prefix) {
  const old = valueOf(part, "prefix");
  /** @type {(scope: Scope | undefined) => Scope | undefined} */
  const copyAround = (scope) => (!scope || scope.part === part ? scope : copyAround(scope.outer));
  const uses = usesOf(outline);
  const inside = new Map(
    uses
      .filter((use) => use.declares && copyAround(use.scope))
      .map((use) => [`${use.kind} ${use.fullName}`, copyAround(use.scope)]),
  );
  return uses.flatMap((use) => {
    const copy = copyAround(use.scope) ? undefined : inside.get(`${use.kind} ${use.fullName}`);
    const end = copy ? use.name.length - (use.fullName.length - copy.prefix.length) : -1;
    return end >= old.length ? replaceIn(use, end - old.length, end, prefix) : [];
  });
}
