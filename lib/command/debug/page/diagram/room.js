// Where a graph that has been laid out has room for a box.

import { nodesOf, TITLE_HEIGHT } from "./graph.js";

/** The empty space that elkjs leaves around a drawing. */
export const BORDER = 12;
const NEW_BOX_GAP = 16;
const LEAST_GAP = 3;

/**
 * @param {Box} a
 * @param {Box} b
 * @param {number} gap
 */
function isNear(a, b, gap) {
  return (
    a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}

/**
 * The label of an edge, and the straight pieces of its line.
 * @param {GraphEdge} edge
 * @returns {Box[]}
 */
function piecesOf({ sections = [], labels }) {
  const lines = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) =>
    [...bendPoints, endPoint].map((to, index) => {
      const from = bendPoints[index - 1] ?? startPoint;
      const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
    }),
  );
  return [...labels, ...lines];
}

/**
 * The title and the sides of an open parent.
 * @param {Box} box
 * @returns {Box[]}
 */
function frameOf({ x, y, width, height }) {
  return [
    { x, y, width, height: TITLE_HEIGHT },
    { x, y, width: 0, height },
    { x: x + width, y, width: 0, height },
    { x, y: y + height, width, height: 0 },
  ];
}

/**
 * Whether one of a graph's boxes or labels is clear of everything else.
 * @param {GraphNode} graph
 * @param {Box} box
 * @param {GraphEdge} [own] the edge that a label lies on
 */
export function hasRoom(graph, box, own) {
  const others = [
    ...nodesOf(graph).flatMap((node) => (node.role === "open" ? frameOf(node) : node)),
    ...(graph.edges ?? []).filter((edge) => edge !== own).flatMap(piecesOf),
  ];
  // A label must not cover the head of its arrow either.
  const isTooNear = (/** @type {Box} */ other) =>
    other !== box && isNear(box, other, own && "role" in other ? BORDER : LEAST_GAP);
  return box.x >= 0 && box.y >= 0 && !others.some(isTooNear);
}

/**
 * The first free place for a new box outside all others, row by row from the top of what is in sight.
 * @param {GraphNode} graph
 * @param {Box} box
 * @param {Box} sight
 * @returns {Point}
 */
export function findRoom(graph, { width, height }, sight) {
  const others = [...graph.children, ...(graph.edges ?? []).flatMap(piecesOf)];
  const left = Math.max(BORDER, sight.x);
  for (let y = Math.max(BORDER, sight.y); ; y += NEW_BOX_GAP) {
    const inRow = others.filter((other) => isNear({ ...other, y, height }, other, NEW_BOX_GAP));
    const starts = [left, ...inRow.map((other) => other.x + other.width + NEW_BOX_GAP)];
    const x = starts
      .filter((start) => start === left || (start > left && start + width <= sight.x + sight.width))
      .toSorted((a, b) => a - b)
      .find((start) => !inRow.some((other) => isNear({ x: start, y, width, height }, other, NEW_BOX_GAP)));
    if (x !== undefined) return { x, y };
  }
}
