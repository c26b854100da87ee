// The smallest changes of a file's text that give an element another value, child or place. New
// lines copy the indentation around them.

import { decode, findAttribute, STATELING } from "./xml.js";

/**
 * @param {XmlElement} element
 * @param {number} from
 * @param {number} to
 * @returns {Change}
 */
function change({ file }, from, to, text = "") {
  return { path: file.path, from, to, insert: text };
}

/**
 * The part of `before` that differs from `after`, and what stands there in `after`.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (end < most - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  // Neither cut may split a surrogate pair.
  if (/[\ud800-\udbff]/.test(before[start - 1] ?? "")) start--;
  if (end && /[\udc00-\udfff]/.test(before.at(-end) ?? "")) end--;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/**
 * @param {string} text
 * @param {string} quote the one around it, if it is an attribute's value
 */
export function escape(text, quote = '"') {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("]]>", "]]&gt;");
  return quote ? escaped.replaceAll(quote, quote === '"' ? "&quot;" : "&apos;") : escaped;
}

/**
 * Makes an attribute's or an element's content say `text`. What stays the same keeps its spelling.
 * @param {XmlElement} element
 * @param {Extent} content
 * @param {string} text
 * @returns {Change[]}
 */
function rewrite(element, content, text) {
  const source = element.file.text;
  const old = decode(source, content);
  if (old.text === text) return [];
  const opening = source[content.from - 1] ?? "";
  const quote = opening === ">" ? "" : opening;
  const part = difference(old.text, text);
  const [from = 0, to = 0] = [old.offsets[part.from], old.offsets[part.to]];
  const raw = source.slice(content.from, content.to);
  if (!raw.includes("<![CDATA[") && !text.includes("]]>"))
    return [change(element, from, to, escape(part.insert, quote))];

  const [, before = "", , after = ""] = raw.match(/^(\s*)<!\[CDATA\[((?:(?!\]\]>).)*)\]\]>(\s*)$/s) ?? [];
  const keepsSection = raw.startsWith(`${before}<![CDATA[`) && raw.endsWith(`]]>${after}`) && !text.includes("]]>");
  const inside = text.slice(
    text.startsWith(before) ? before.length : 0,
    text.endsWith(after) ? text.length - after.length : undefined,
  );
  const whole = difference(raw, keepsSection ? `${before}<![CDATA[${inside}]]>${after}` : escape(text, quote));
  return [change(element, content.from + whole.from, content.from + whole.to, whole.insert)];
}

/** @param {XmlElement} element */
function attributesEnd({ attributes, from, name }) {
  return attributes.at(-1)?.to ?? from + 1 + name.length;
}

/**
 * Declares a prefix on the root, unless `element` has it already.
 * @param {XmlElement} element
 * @param {string} prefix
 * @param {string} namespace
 */
export function declare(element, prefix, namespace) {
  const { root = element } = element.file;
  const end = attributesEnd(root);
  return element.namespaces.has(prefix) ? [] : [change(root, end, end, ` xmlns:${prefix}="${namespace}"`)];
}

/**
 * How this file spells a name such as `sling:hold`, and the changes that let it.
 * @param {XmlElement} element
 * @param {string} key
 */
export function spell(element, key) {
  const [prefix = "", local] = key.split(":");
  if (!local) return { name: key, changes: [] };
  if (prefix !== "sling") return { name: key, changes: declare(element, prefix, `urn:${prefix}`) };
  const known = [...element.namespaces].find(([name, namespace]) => name && namespace === STATELING)?.[0];
  const own = known ?? (element.namespaces.has("sling") ? "stateling" : "sling");
  return { name: `${own}:${local}`, changes: declare(element, own, STATELING) };
}

/**
 * An empty value removes the attribute.
 * @param {XmlElement} element
 * @param {string} key
 * @param {string} value
 * @returns {Change[]}
 */
export function setAttribute(element, key, value) {
  const attribute = findAttribute(element, key);
  if (attribute && value) return rewrite(element, attribute.content, value);
  if (attribute) return [change(element, element.file.text.slice(0, attribute.from).trimEnd().length, attribute.to)];
  if (!value) return [];
  const { name, changes } = spell(element, key);
  // A row reads best with its target last.
  const last = element.attributes.at(-1);
  const written = `${name}="${escape(value)}"`;
  if (last?.key === "target") return [...changes, change(element, last.from, last.from, `${written} `)];
  return [...changes, change(element, attributesEnd(element), attributesEnd(element), ` ${written}`)];
}

/**
 * An element's text without the space around it, and without the indentation of its lines.
 * @param {XmlElement} element
 */
function splitText({ file, content }) {
  const whole = content ? decode(file.text, content).text : "";
  const text = whole.trim();
  const before = text ? whole.slice(0, whole.indexOf(text)) : "";
  const lines = text.split("\n").slice(1).filter(Boolean);
  let indent = before.match(/\n([ \t]*)$/)?.[1] ?? "";
  while (lines.some((line) => !line.startsWith(indent))) indent = indent.slice(0, -1);
  return {
    before,
    indent,
    text: text.replaceAll(`\n${indent}`, "\n"),
    after: text ? whole.slice(before.length + text.length) : "",
  };
}

/** @param {XmlElement} element */
export function textOf(element) {
  return splitText(element).text;
}

/**
 * Gives content to an element that is written as `<name/>`.
 * @param {XmlElement} element
 * @param {string} markup
 */
function fill(element, markup) {
  return change(element, attributesEnd(element), element.to, `>${markup}</${element.name}>`);
}

/**
 * @param {XmlElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (!element.content) return text ? [fill(element, escape(text, ""))] : [];
  const { before, indent, after, text: old } = splitText(element);
  return text === old
    ? []
    : rewrite(element, element.content, before + text.replace(/\n(?=.)/g, `\n${indent}`) + after);
}

/**
 * An SCXML tag, with the prefix that the file gives to those.
 * @param {XmlElement} element
 * @param {string} tag
 */
export function spellTag(element, tag) {
  const { name } = element.file.root ?? element;
  return tag.includes(":") ? spell(element, tag) : { name: name.slice(0, name.indexOf(":") + 1) + tag, changes: [] };
}

/**
 * @param {XmlElement} element
 * @param {string} name
 */
export function setName(element, name) {
  const starts = element.content ? [element.from + 1, element.content.to + 2] : [element.from + 1];
  return starts.map((start) => change(element, start, start + element.name.length, name));
}

/** @param {XmlElement} element */
function lineStart({ file, from }) {
  return from ? file.text.lastIndexOf("\n", from - 1) + 1 : 0;
}

/** @param {XmlElement} element */
function indentOf(element) {
  return element.file.text.slice(lineStart(element), element.from).match(/^[ \t]*/)?.[0] ?? "";
}

/** @param {XmlElement} element */
function startsLine(element) {
  return lineStart(element) + indentOf(element).length === element.from;
}

/** @param {XmlFile} file */
function indentStep({ root }) {
  const sample = root?.children.find((child) => startsLine(child) && indentOf(child));
  return sample ? indentOf(sample) : "  ";
}

/** @param {XmlElement} parent */
function indentInside(parent) {
  const sibling = parent.children.find(startsLine);
  return sibling ? indentOf(sibling) : indentOf(parent) + indentStep(parent.file);
}

/**
 * The end of the line, if only a comment follows `offset` there.
 * @param {string} text
 * @param {number} offset
 */
function endOfLine(text, offset) {
  const rest = /[ \t]*(<!--((?!-->).)*-->[ \t]*)?(?=\r?\n)/y;
  rest.lastIndex = offset;
  return rest.test(text) ? rest.lastIndex : undefined;
}

/**
 * Puts markup on a line of its own: after `previous`, or else as the first child.
 * @param {XmlElement} parent
 * @param {XmlElement | undefined} previous
 * @param {string} markup
 */
export function insert(parent, previous, markup) {
  const { text } = parent.file;
  const lines = `\n${markup}`.replace(/\n(?=.)/g, `\n${indentInside(parent)}`);
  const closing = `\n${indentOf(parent)}`;
  if (!parent.content) return fill(parent, lines + closing);
  const offset = previous?.to ?? parent.content.from;
  const end = endOfLine(text, offset);
  const place = end === undefined ? offset : end + Number(text[end] === "\r");
  return change(parent, place, place, parent.content.from === parent.content.to ? lines + closing : lines);
}

/**
 * An extent, with its line if nothing else is on that.
 * @param {XmlElement} element
 * @param {Extent} extent
 */
function cut(element, { from, to }) {
  const { text } = element.file;
  const start = text.lastIndexOf("\n", from);
  const isFirst = start >= 0 && !text.slice(start, from).trim();
  const rest = text.slice(to, to + 200).match(/^[ \t]*\r?(?=\n)/)?.[0];
  if (isFirst && rest !== undefined) return change(element, start, to + rest.length);
  if (!isFirst || !element.parent || !text.startsWith("</", to)) return change(element, from, to);
  return change(element, start + 1, to, indentOf(element.parent));
}

/** @param {XmlElement} element */
export function remove(element) {
  return cut(element, element);
}

/**
 * As remove(), but a parent that has nothing else becomes `<name/>`.
 * @param {XmlElement} element
 */
export function removeAndClose(element) {
  const { parent, file } = element;
  if (!parent?.content) return remove(element);
  const rest = file.text.slice(parent.content.from, element.from) + file.text.slice(element.to, parent.content.to);
  return rest.trim() ? remove(element) : change(parent, attributesEnd(parent), parent.to, "/>");
}

/**
 * An element with the comments that are about it: those on the lines above, and one after it.
 * @param {XmlElement} element
 */
function withComments(element) {
  if (!startsLine(element)) return element;
  const { text } = element.file;
  let { from } = element;
  while (/-->[ \t]*\r?\n[ \t]*$/.test(text.slice(Math.max(0, from - 200), from))) {
    const start = text.lastIndexOf("<!--", from);
    if (!startsLine({ ...element, from: start })) break;
    from = start;
  }
  return { from, to: endOfLine(text, element.to) ?? element.to };
}

/**
 * An element's text, with its comments and without its indentation, and the change that removes it.
 * @param {XmlElement} element
 */
export function lift(element) {
  const extent = withComments(element);
  const markup = element.file.text.slice(extent.from, extent.to).replaceAll(`\n${indentOf(element)}`, "\n");
  return { markup, removal: cut(element, extent) };
}

/**
 * @param {XmlElement} element
 * @param {XmlElement} parent in the same file, and not inside `element`
 * @param {XmlElement | undefined} previous
 */
export function move(element, parent, previous) {
  if (previous === element) return [];
  const { markup, removal } = lift(element);
  return [insert(parent, previous, markup), removal];
}

/**
 * Markup for an element around some lines, which are indented as the file's are.
 * @param {XmlElement} parent any element of the file
 * @param {string} tag
 * @param {string} attributes
 * @param {string[]} lines
 */
export function around(parent, tag, attributes, lines) {
  const { name } = spellTag(parent, tag);
  const inside = ["", ...lines].join("\n").replace(/\n(?=.)/g, `\n${indentStep(parent.file)}`);
  return lines.length ? `<${name} ${attributes}>${inside}\n</${name}>` : `<${name} ${attributes}/>`;
}
