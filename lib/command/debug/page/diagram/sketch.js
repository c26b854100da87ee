// Places without elkjs: after an edit, and for a graph that it cannot handle.

import { nodesOf, TITLE_HEIGHT } from "./graph.js";
import { BORDER, findRoom, hasRoom } from "./room.js";

const GAP = 36;

/**
 * Where a line from the middle of a box to that of another leaves the first.
 * @param {Box} box
 * @param {Box} other
 */
function borderTowards({ x, y, width, height }, other) {
  const [dx, dy] = [other.x + other.width / 2 - x - width / 2, other.y + other.height / 2 - y - height / 2];
  const part = dx || dy ? Math.min(width / 2 / Math.abs(dx), height / 2 / Math.abs(dy)) : 0;
  return { x: x + width / 2 + dx * part, y: y + height / 2 + dy * part };
}

/**
 * Gives a straight line to each edge that has none.
 * @param {GraphNode} graph
 */
function connect(graph) {
  const boxes = new Map(nodesOf(graph).map((node) => [node.id, node]));
  for (const edge of graph.edges ?? []) {
    const [source, target] = [boxes.get(edge.sources[0] ?? ""), boxes.get(edge.targets[0] ?? "")];
    if (edge.sections || !source || !target) continue;
    const [startPoint, endPoint] = [borderTowards(source, target), borderTowards(target, source)];
    edge.sections = [{ startPoint, endPoint }];
    for (const label of edge.labels) {
      Object.assign(label, {
        x: (startPoint.x + endPoint.x - label.width) / 2,
        y: (startPoint.y + endPoint.y - label.height) / 2,
      });
    }
  }
  return graph;
}

/**
 * Puts a box at a place, and its children in rows inside it.
 * @param {GraphNode} box
 * @param {Point} place
 */
function pack(box, { x, y }) {
  const perRow = Math.ceil(Math.sqrt(box.children.length / 2));
  Object.assign(box, { x, y });
  let next = { x, y };
  box.children.forEach((child, index) => {
    if (index % perRow === 0) next = { x: x + GAP, y: y + Math.max(box.height, TITLE_HEIGHT) };
    pack(child, next);
    next.x += child.width + GAP;
    box.width = Math.max(box.width, next.x - x);
    box.height = Math.max(box.height, child.y + child.height + GAP - y);
  });
}

/**
 * @param {GraphNode} graph
 * @returns {GraphNode}
 */
export function inRows(graph) {
  pack(graph, { x: 0, y: 0 });
  return { ...connect(graph), classes: "in-rows" };
}

/**
 * Gives each edge its old line, if it had one, and its label the old middle.
 * @param {GraphNode} graph
 * @param {GraphNode} old
 */
function keepRoutes(graph, old) {
  const routes = new Map(old.edges?.map((edge) => [edge.id, edge]));
  for (const edge of graph.edges ?? []) {
    const route = routes.get(edge.id);
    const [[label], oldLabel] = [edge.labels, route?.labels[0]];
    if (route?.isReversed !== edge.isReversed || (label && !oldLabel)) continue;
    edge.sections = route.sections;
    if (!label || !oldLabel) continue;
    label.x = oldLabel.x + (oldLabel.width - label.width) / 2;
    label.y = oldLabel.y + (oldLabel.height - label.height) / 2;
  }
}

/**
 * Whether the old places are good for an edited graph: its arrows still meet their boxes, and what
 * is new or has grown touches nothing.
 * @param {GraphNode} graph
 * @param {GraphNode} old
 */
function isTidy(graph, old) {
  /** @type {(root: GraphNode) => Map<string, string>} */
  const parentsIn = (root) =>
    new Map(nodesOf(root).flatMap(({ id, children }) => children.map((child) => [child.id, id])));
  const [parents, oldParents] = [parentsIn(graph), parentsIn(old)];
  const places = new Map(nodesOf(old).map((node) => [node.id, node]));
  const oldLabels = new Map(old.edges?.map(({ id, labels }) => [id, labels[0]]));
  const ends = new Set(graph.edges?.flatMap(({ sources, targets }) => [...sources, ...targets]));
  /** @type {(box: Box, was: Box | undefined) => boolean} */
  const isSameSize = (box, was) => box.width === was?.width && box.height === was.height;
  /** @type {typeof isSameSize} */
  const isNoLarger = (box, was) => Boolean(was && box.width <= was.width && box.height <= was.height);
  return (
    nodesOf(graph).every(
      (node) =>
        parents.get(node.id) === oldParents.get(node.id) &&
        (isSameSize(node, places.get(node.id)) || (!ends.has(node.id) && node.role !== "open" && hasRoom(graph, node))),
    ) &&
    (graph.edges ?? []).every(
      (edge) =>
        edge.sections &&
        edge.labels.every((label) => isNoLarger(label, oldLabels.get(edge.id)) || hasRoom(graph, label, edge)),
    )
  );
}

/**
 * An edited graph, with all that it had before in the old places. A new box takes the place of one
 * that is gone, as after a rename, or else a free one.
 * @param {GraphNode} graph
 * @param {GraphNode} old
 * @param {Box} sight the part of the drawing that the user sees
 * @returns {{ graph: GraphNode, isFinal: boolean } | undefined} nothing if more than one box is new,
 *   or one was folded or unfolded
 */
export function sketch(graph, old, sight) {
  const copy = { ...structuredClone(graph), classes: old.classes };
  const nodes = nodesOf(copy);
  const places = new Map(nodesOf(old).map((node) => [node.id, node]));
  const ids = new Set(nodes.map(({ id }) => id));
  const gone = [...places.values()].find(({ id }) => !ids.has(id));
  const isRefolded = nodes.some(
    ({ id, role }) => places.has(id) && (places.get(id)?.role === "open") !== (role === "open"),
  );
  if (isRefolded || nodes.filter(({ id }) => !places.has(id)).length > 1) return undefined;
  for (const node of nodes) {
    const was = places.get(node.id) ?? gone ?? { ...node, ...findRoom(old, node, sight) };
    Object.assign(node, { x: was.x, y: was.y });
    // Its own size is only the least that its title needs.
    if (node.role === "open") Object.assign(node, { width: Math.max(node.width, was.width), height: was.height });
  }
  keepRoutes(copy, old);
  const isFinal = !old.classes && isTidy(copy, old);
  const boxes = [...copy.children, ...(copy.edges ?? []).flatMap(({ labels }) => labels)];
  copy.width = Math.max(old.width, ...boxes.map(({ x, width }) => x + width + BORDER));
  copy.height = Math.max(old.height, ...boxes.map(({ y, height }) => y + height + BORDER));
  return { graph: connect(copy), isFinal };
}
