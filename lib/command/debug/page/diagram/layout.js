// Giving a graph its places, with elkjs in a worker.

import { nodesOf, TITLE_HEIGHT } from "./graph.js";

/** @typedef {"DOWN" | "RIGHT"} Direction */

const LONGEST_MS = 20_000;

/** @type {Worker | undefined} */
let worker;

function startElk() {
  const started = new Worker("elk-worker.min.js");
  started.postMessage({ id: 0, cmd: "register", algorithms: ["layered"] });
  return started;
}

/**
 * @param {GraphNode} graph
 * @returns {Promise<GraphNode>}
 */
function runElk(graph) {
  const elk = (worker ??= startElk());
  return new Promise((resolve, reject) => {
    const fail = () => {
      clearTimeout(timer);
      elk.terminate();
      worker = undefined;
      reject(new Error("no layout"));
    };
    const timer = setTimeout(fail, LONGEST_MS);
    elk.onerror = fail;
    elk.onmessage = ({ data: answer }) => {
      if (!answer.id) return;
      clearTimeout(timer);
      if (answer.error) fail();
      else resolve(answer.data);
    };
    elk.postMessage({ id: 1, cmd: "layout", graph, layoutOptions: {}, options: {} });
  });
}

/**
 * Puts a box at a place, and its children in rows inside it.
 * @param {GraphNode} box
 * @param {Point} place
 */
function pack(box, { x, y }) {
  const gap = 12;
  const perRow = Math.ceil(Math.sqrt(box.children.length));
  Object.assign(box, { x, y, edges: undefined });
  let next = { x, y };
  box.children.forEach((child, index) => {
    if (index % perRow === 0) next = { x: x + gap, y: y + Math.max(box.height, TITLE_HEIGHT) };
    pack(child, next);
    next.x += child.width + gap;
    box.width = Math.max(box.width, next.x - x);
    box.height = Math.max(box.height, child.y + child.height + gap - y);
  });
  return box;
}

/**
 * Call it again only when it has finished. If elkjs fails, the result has no list of edges.
 * @param {GraphNode} graph
 * @param {Direction} direction
 */
export async function layOut(graph, direction) {
  const copy = structuredClone(graph);
  copy.layoutOptions = { ...copy.layoutOptions, "elk.direction": direction };
  for (const { layoutOptions, width, height } of nodesOf(copy)) {
    // In a downward layout, ELK swaps the two sides of a parent's least size.
    if (layoutOptions) layoutOptions["elk.nodeSize.minimum"] = direction === "DOWN" ? `(${height},${width})` : `(${width},${height})`;
  }
  return runElk(copy).catch(() => pack(copy, { x: 0, y: 0 }));
}
