// Giving a graph its places, with elkjs in a worker.

import { nodesOf } from "./graph.js";
import { inRows } from "./sketch.js";

/** @typedef {"DOWN" | "RIGHT"} Direction */

const LONGEST_MS = 20_000;
/** With more boxes and arrows than this, elkjs needs seconds. */
const MOST_ITEMS = 250;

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
 * A new box goes after the others, unless it takes the place of one that is gone, as after a rename.
 * @param {GraphNode} graph
 * @param {GraphNode} old
 */
function keepOrder(graph, old) {
  const places = new Map(nodesOf(old).map((node) => [node.id, node]));
  for (const parent of [graph, ...nodesOf(graph)]) {
    const before = (parent === graph ? old : places.get(parent.id))?.children ?? [];
    parent.layoutOptions = { ...parent.layoutOptions, "elk.layered.crossingMinimization.semiInteractive": "true" };
    parent.children.forEach((node, index) => {
      const last = { x: old.width + index, y: old.height + index };
      const place =
        before.find(({ id }) => id === node.id) ?? (before.length === parent.children.length ? before[index] : last);
      node.layoutOptions = { ...node.layoutOptions, "elk.position": `(${place?.x},${place?.y})` };
    });
  }
}

/**
 * Call it again only when it has finished.
 * @param {GraphNode} graph
 * @param {Direction} direction
 * @param {GraphNode} [old] boxes that are side by side keep the order that they had in it
 */
export async function layOut(graph, direction, old) {
  const copy = structuredClone(graph);
  if (nodesOf(copy).length + (copy.edges?.length ?? 0) > MOST_ITEMS) return inRows(copy);
  copy.layoutOptions = { ...copy.layoutOptions, "elk.direction": direction };
  for (const { layoutOptions, width, height } of nodesOf(copy)) {
    // In a downward layout, ELK swaps the two sides of a parent's least size.
    if (layoutOptions)
      layoutOptions["elk.nodeSize.minimum"] = direction === "DOWN" ? `(${height},${width})` : `(${width},${height})`;
  }
  if (old) keepOrder(copy, old);
  return runElk(copy).catch(() => inRows(copy));
}
