// The inside of one parent as a graph of boxes and arrows, with sizes but without places. It knows
// states by name, so an edit that changes nothing in it gives an equal graph.

import { shorten, widthOf, wrap } from "../text.js";
import { ancestry, childStates, descendants, isInside, nameOf, rowsOf } from "../tree.js";

export const LINE_HEIGHT = 15;
export const TITLE_HEIGHT = 32;
export const MARK_WIDTH = 12;
const CLOSED_HEIGHT = 48;
const FOLD_WIDTH = 22;
const LABEL_LENGTH = 18;
const MOST_LABEL_LINES = 4;
/** With more boxes or arrows than this, layout trades beauty for speed. */
const MANY = 40;

const SPACING = {
  "elk.spacing.nodeNode": "16",
  "elk.spacing.edgeNode": "10",
  "elk.spacing.edgeEdge": "7",
  "elk.spacing.edgeLabel": "2",
  "elk.spacing.nodeSelfLoop": "16",
  "elk.layered.spacing.nodeNodeBetweenLayers": "14",
  "elk.layered.spacing.edgeNodeBetweenLayers": "11",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "6",
};

/**
 * @param {GraphNode["role"]} role
 * @param {string} name
 * @param {string} title
 * @returns {GraphNode}
 */
function makeNode(role, name, title) {
  const id = `${role === "any" || role === "outside" ? role : "state"} ${name}`;
  const width = widthOf(title, role === "leaf" || role === "closed" || role === "open" ? "600 14px" : "13px") + 26;
  return { id, name, title, role, classes: "", x: 0, y: 0, width, height: TITLE_HEIGHT, children: [] };
}

/**
 * @param {Chart} chart
 * @param {number} index
 * @param {Set<string>} unfolded
 * @param {Map<number, GraphNode>} boxes gets it, and those inside it
 * @returns {GraphNode}
 */
function makeBox(chart, index, unfolded, boxes) {
  const { name = "", kind = "plain", parent = 0 } = chart.states[index] ?? {};
  const children = childStates(chart, index);
  const role = !children.length ? "leaf" : unfolded.has(name) ? "open" : "closed";
  const box = makeNode(
    role,
    name,
    shorten(name, 40) + { plain: "", final: "", parallel: " ∥", history: " Ⓗ", "deep history": " Ⓗ*" }[kind],
  );
  const isInitial = chart.states[parent]?.initial.some((state) => isInside(chart, state, index));
  box.classes = [
    kind.replace("deep ", ""),
    isInitial && "initial",
    chart.states[parent]?.kind === "parallel" && "region",
  ]
    .filter(Boolean)
    .join(" ");
  box.width += (isInitial ? MARK_WIDTH : 0) + (children.length ? FOLD_WIDTH : 0);
  boxes.set(index, box);
  if (role === "closed") {
    // Its second line names the active leaf.
    const widths = descendants(chart, index).map((state) => widthOf(shorten(nameOf(chart, state), 20), "13px") + 26);
    Object.assign(box, { height: CLOSED_HEIGHT, width: Math.max(box.width, 90, ...widths) });
  } else if (role === "open") {
    box.children = children.map((child) => makeBox(chart, child, unfolded, boxes));
    box.layoutOptions = {
      ...SPACING,
      "elk.padding": `[top=${TITLE_HEIGHT + 2},left=12,bottom=12,right=12]`,
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
    };
  }
  return box;
}

/**
 * @param {string[]} texts
 * @returns {GraphEdge["labels"]}
 */
function makeLabels(texts) {
  const distinct = [...new Set(texts)];
  const wrapped = distinct.map((text) => wrap(text, LABEL_LENGTH).map((line) => shorten(line, 2 * LABEL_LENGTH)));
  const [first = []] = wrapped;
  const rest = wrapped.length > 1 ? `and ${wrapped.length - 1} more` : "…";
  const lines =
    wrapped.flat().length > MOST_LABEL_LINES ? [...first.slice(0, MOST_LABEL_LINES - 1), rest] : wrapped.flat();
  if (!lines.length) return [];
  const width = Math.max(...lines.map((line) => widthOf(line, "13px"))) + 8;
  const layoutOptions = { "elk.edgeLabels.inline": "true" };
  return [{ x: 0, y: 0, width, height: lines.length * LINE_HEIGHT + 4, text: lines.join("\n"), layoutOptions }];
}

/**
 * Rows between the same two boxes share an arrow. Only those that begin at a box have labels: the
 * others get theirs when their own parent is entered.
 * @param {Chart} chart
 * @param {number} scope the parent that is entered
 * @param {Set<string>} unfolded
 */
export function makeGraph(chart, scope, unfolded) {
  /** @type {Map<number, GraphNode>} */
  const boxes = new Map();
  const root = makeNode("open", nameOf(chart, scope), "");
  root.children = childStates(chart, scope).map((child) => makeBox(chart, child, unfolded, boxes));
  /** @type {Map<string, number>} */
  const ranks = new Map([...boxes].map(([index, { id }]) => [id, index]));

  /** @type {(role: "any" | "outside", state: number, title: string, rank: number) => GraphNode} */
  const standIn = (role, state, title, rank) => {
    const node = makeNode(role, nameOf(chart, state), title);
    if (!ranks.has(node.id)) root.children.push({ ...node, height: 26 });
    ranks.set(node.id, rank);
    return node;
  };
  /** @param {number} state */
  const boxOf = (state) => {
    const path = ancestry(chart, state);
    const outer = path.findLast((each) => !isInside(chart, scope, each)) ?? state;
    return (
      path.map((each) => boxes.get(each)).find(Boolean) ??
      standIn("outside", outer, `↗ ${shorten(nameOf(chart, outer), 30)}`, Infinity)
    );
  };

  /** @type {Map<string, GraphEdge & { texts: string[] }>} */
  const edges = new Map();
  for (const from of [scope, ...descendants(chart, scope)]) {
    for (const [ordinal, row] of rowsOf(chart, from).entries()) {
      for (const to of chart.rows[row]?.to ?? []) {
        const source =
          from === scope
            ? standIn("any", scope, scope ? `Anywhere in ${shorten(root.name, 30)}` : "Any state", -1)
            : boxOf(from);
        const target = boxOf(to);
        const isDirect = from === scope || boxes.has(from);
        if (source === target && !(isDirect && from === to)) continue; // It shows once that box is entered.
        // With all edges leading one way, the boxes keep the chart's order, and no arrow loops round them.
        const isReversed = (ranks.get(target.id) ?? 0) < (ranks.get(source.id) ?? 0);
        const [first, last] = isReversed ? [target.id, source.id] : [source.id, target.id];
        const id = `${source.id} to ${target.id}`;
        const edge = edges.get(id) ?? {
          id,
          sources: [first],
          targets: [last],
          isReversed,
          isIndirect: true,
          rows: [],
          labels: [],
          texts: [],
        };
        edges.set(id, edge);
        edge.isIndirect &&= !isDirect;
        edge.rows[isDirect && !edge.texts.length ? "unshift" : "push"]([nameOf(chart, from), ordinal]);
        if (isDirect)
          edge.texts.push(
            (chart.rows[row]?.label ?? "") + (target.name === nameOf(chart, to) ? "" : ` → ${nameOf(chart, to)}`),
          );
      }
    }
  }
  root.edges = [...edges.values()].map(({ texts, ...edge }) => ({ ...edge, labels: makeLabels(texts) }));
  const isLarge = boxes.size > MANY || edges.size > MANY;
  root.layoutOptions = {
    ...SPACING,
    "elk.algorithm": "layered",
    "elk.hierarchyHandling": root.children.some(({ role }) => role === "open")
      ? "INCLUDE_CHILDREN"
      : "SEPARATE_CHILDREN",
    "elk.layered.nodePlacement.strategy": isLarge ? "SIMPLE" : "NETWORK_SIMPLEX",
    "elk.layered.layering.strategy": isLarge ? "LONGEST_PATH_SOURCE" : "NETWORK_SIMPLEX",
    "elk.layered.thoroughness": isLarge ? "1" : "4",
    "elk.layered.crossingMinimization.greedySwitch.type": isLarge ? "OFF" : "TWO_SIDED",
    "elk.layered.considerModelOrder.components": "MODEL_ORDER",
    "elk.json.shapeCoords": "ROOT",
    "elk.json.edgeCoords": "ROOT",
  };
  return root;
}

/**
 * @param {GraphNode} graph
 * @returns {GraphNode[]} parents first
 */
export function nodesOf(graph) {
  return graph.children.flatMap((node) => [node, ...nodesOf(node)]);
}
