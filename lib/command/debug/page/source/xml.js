// A file's text as elements that know their places in it. Nothing is ever written from this tree:
// it only says where to edit.

import { xmlLanguage } from "@codemirror/lang-xml";

export const SCXML = "http://www.w3.org/2005/07/scxml";
export const STATELING = "urn:stateling:1";

const ENTITIES = new Map(Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" }));
const MARKUP = /<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|&(#?\w+);/gs;

/** @param {string} name of an entity or a character reference */
function expand(name) {
  const code = name.startsWith("#") ? Number(`0${name.slice(1)}`) : NaN;
  return code <= 0x10ffff ? String.fromCodePoint(code) : ENTITIES.get(name);
}

/**
 * What a piece of XML says. `offsets` has the place in `source` of each character, and of the end.
 * @param {string} source
 * @param {Extent} extent
 */
export function decode(source, { from, to }) {
  let text = "";
  /** @type {number[]} */
  const offsets = [];
  /** @type {(start: number, end: number) => void} */
  const copy = (start, end) => {
    text += source.slice(start, end);
    for (let offset = start; offset < end; offset++) offsets.push(offset);
  };
  let next = from;
  for (const { 0: whole, 1: literal, 2: entity, index } of source.slice(from, to).matchAll(MARKUP)) {
    const start = from + index;
    const expanded = entity ? expand(entity) : "";
    if (expanded === undefined) continue;
    copy(next, start);
    next = start + whole.length;
    if (literal) copy(start + "<![CDATA[".length, next - "]]>".length);
    text += expanded;
    offsets.push(...Array(expanded.length).fill(start));
  }
  copy(next, to);
  offsets.push(to);
  return { text, offsets };
}

/**
 * The name that this editor uses, whatever prefixes the file has chosen.
 * @param {string} name
 * @param {Map<string, string>} namespaces by prefix
 * @param {string | undefined} unprefixed the namespace of a name without a prefix
 */
function usualName(name, namespaces, unprefixed) {
  const colon = name.indexOf(":");
  const namespace = colon < 0 ? unprefixed : namespaces.get(name.slice(0, colon));
  const local = name.slice(colon + 1);
  if (namespace === STATELING) return `sling:${local}`;
  if (namespace === SCXML || (colon < 0 && !namespace)) return local;
  return colon < 0 ? `:${name}` : name;
}

/**
 * @param {string} source
 * @param {import("@lezer/common").SyntaxNode} node
 * @returns {XmlAttribute[]}
 */
function readAttribute(source, node) {
  const { firstChild: nameNode, lastChild: valueNode } = node;
  if (!nameNode || valueNode?.name !== "AttributeValue") return [];
  const name = source.slice(nameNode.from, nameNode.to);
  const content = { from: valueNode.from + 1, to: Math.max(valueNode.from + 1, valueNode.to - 1) };
  const raw = source.slice(content.from, content.to);
  const value = raw.includes("&") ? decode(source, content).text : raw;
  return [{ name, key: name, value, from: node.from, to: node.to, content }];
}

/**
 * @param {XmlFile} file
 * @param {import("@lezer/common").SyntaxNode} node
 * @param {XmlElement} [parent]
 * @returns {XmlElement}
 */
function readElement(file, node, parent) {
  const opening = node.firstChild ?? node;
  const nameNode = opening.getChild("TagName") ?? { from: node.from + 1, to: node.from + 1 };
  const name = file.text.slice(nameNode.from, nameNode.to);
  const attributes = opening.getChildren("Attribute").flatMap((each) => readAttribute(file.text, each));
  const declared = attributes.filter((each) => /^xmlns(:|$)/.test(each.name));
  const namespaces = declared.length || !parent ? new Map(parent?.namespaces) : parent.namespaces;
  for (const each of declared) namespaces.set(each.name.slice("xmlns:".length), each.value);
  for (const each of attributes) each.key = usualName(each.name, namespaces, undefined);

  const closing = node.lastChild?.name === "CloseTag" ? node.lastChild.from : node.to;
  /** @type {XmlElement} */
  const element = {
    file,
    parent,
    name,
    tag: usualName(name, namespaces, namespaces.get("")),
    from: node.from,
    to: node.to,
    content: opening.name === "OpenTag" ? { from: opening.to, to: closing } : undefined,
    namespaces,
    attributes,
    children: [],
  };
  element.children = node.getChildren("Element").map((child) => readElement(file, child, element));
  return element;
}

/**
 * @param {string} path
 * @param {string} text
 */
export function parse(path, text) {
  // The parser does not know the declarations inside a DOCTYPE.
  const plain = text.replace(/<!DOCTYPE[^[>]*\[.*?\]\s*>/s, (doctype) => " ".repeat(doctype.length));
  const tree = xmlLanguage.parser.parse(plain);
  /** @type {XmlFile} */
  const file = { path, text, root: undefined, isWellFormed: true };
  const top = tree.topNode.getChild("Element");
  if (!top) return { ...file, isWellFormed: !text.trim() };
  tree.iterate({
    enter({ type }) {
      if (type.isError || /^(Missing|Mismatched)CloseTag$/.test(type.name)) file.isWellFormed = false;
    },
  });
  file.root = readElement(file, top);
  return file;
}

/**
 * @param {XmlElement | undefined} element
 * @param {string} key
 */
export function findAttribute(element, key) {
  return element?.attributes.find((attribute) => attribute.key === key);
}

/**
 * An attribute's value; empty if there is none.
 * @param {XmlElement | undefined} element
 * @param {string} key
 */
export function valueOf(element, key) {
  return findAttribute(element, key)?.value.trim() ?? "";
}

/**
 * @param {XmlElement | undefined} element
 * @param {string} key
 * @returns {string[]}
 */
export function wordsOf(element, key) {
  return valueOf(element, key).match(/\S+/g) ?? [];
}

/**
 * @param {XmlElement | undefined} element
 * @param {string[]} tags
 */
export function childrenOf(element, ...tags) {
  return element?.children.filter(({ tag }) => tags.includes(tag)) ?? [];
}

/**
 * The element, and all that is inside it.
 * @param {XmlElement | undefined} element
 * @returns {XmlElement[]}
 */
export function allIn(element) {
  return element ? [element, ...element.children.flatMap(allIn)] : [];
}

/**
 * The innermost element that has this offset in it.
 * @param {XmlElement} element
 * @param {number} offset
 * @returns {XmlElement}
 */
export function elementAt(element, offset) {
  const child = element.children.find(({ from, to }) => from <= offset && offset < to);
  return child ? elementAt(child, offset) : element;
}
