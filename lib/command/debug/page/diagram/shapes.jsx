// A graph that has been laid out, as SVG.

import { counted, shorten } from "../text.js";
import { descendants, findState, isInside, nameOf, rowsOf } from "../tree.js";
import { view } from "../view.js";
import { LINE_HEIGHT, MARK_WIDTH, TITLE_HEIGHT } from "./graph.js";

/**
 * A line through the points, with round corners.
 * @param {Point[]} points
 */
function pathThrough(points) {
  /** @type {(corner: Point, other: Point) => string} */
  const near = (corner, other) => {
    const part = Math.min(0.5, 7 / Math.hypot(other.x - corner.x, other.y - corner.y));
    return `${corner.x + (other.x - corner.x) * part} ${corner.y + (other.y - corner.y) * part}`;
  };
  const pieces = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    return `L${near(point, before)}Q${point.x} ${point.y} ${near(point, after)}`;
  });
  return pieces.join("");
}

/** @param {{ edge: GraphEdge, index: number, picture: Picture }} props */
export function Edge({ edge, index, picture: { chart, lastRow } }) {
  const rows = edge.rows.map(([state, ordinal]) => rowsOf(chart, findState(chart, state))[ordinal] ?? -2);
  const isChosen = edge.rows.some(
    ([state, ordinal]) => state === view.state && (view.row < 0 ? state !== view.scope : view.row === ordinal),
  );
  const path = (edge.sections ?? []).map(({ startPoint, bendPoints = [], endPoint }) => {
    const points = [startPoint, ...bendPoints, endPoint];
    return pathThrough(edge.isReversed ? points.reverse() : points);
  });
  const lines = rows
    .flatMap((row) => chart.rows[row] ?? [])
    .map(
      ({ from, to, label }) =>
        `${nameOf(chart, from) || "Any state"} → ${to.map((state) => nameOf(chart, state))}: ${label}`,
    );
  const classes = ["edge", edge.isIndirect && "indirect", isChosen && "chosen", rows.includes(lastRow) && "taken"];
  return (
    <g class={classes.filter(Boolean).join(" ")} data-edge={index} aria-hidden="true">
      <title>{lines.join("\n")}</title>
      <path class="reach" d={path.join("")} />
      <path class="line" d={path.join("")} />
      {edge.labels.map(({ x, y, width, height, text }) => (
        <>
          <rect x={x} y={y} width={width} height={height} rx="4" />
          {text.split("\n").map((line, number) => (
            <text x={x + width / 2} y={y + 2 + (number + 0.5) * LINE_HEIGHT}>
              {line}
            </text>
          ))}
        </>
      ))}
    </g>
  );
}

/**
 * @param {GraphNode} node
 * @param {Picture} picture
 */
function classesOf({ name, role, classes }, { chart, active }) {
  const isActive = role !== "any" && role !== "outside" && active.has(findState(chart, name));
  return `${role} ${classes}${isActive ? " active" : ""}${name === view.state && role !== "any" && view.row < 0 ? " chosen" : ""}`;
}

/**
 * What lies behind the arrows of an open parent.
 * @param {{ node: GraphNode, picture: Picture }} props
 */
export function Ground({ node, picture }) {
  const { x, y, width, height, name } = node;
  return (
    <rect
      class={`ground ${classesOf(node, picture)}`}
      data-state={name}
      x={x}
      y={y}
      width={width}
      height={height}
      rx="8"
    />
  );
}

/**
 * All of a box, or the title of an open parent.
 * @param {{ node: GraphNode, picture: Picture }} props
 */
export function StateBox({ node, picture }) {
  const { x, y, width, height, name, title, role, classes } = node;
  const { chart, leaves, marks, outline } = picture;
  const state = findState(chart, name);
  const isState = role !== "any" && role !== "outside";
  const middle = isState ? TITLE_HEIGHT / 2 : height / 2;
  const isInitial = classes.includes("initial");
  const inside =
    role === "closed" ? leaves.filter((leaf) => isInside(chart, leaf, state)).map((leaf) => nameOf(chart, leaf)) : [];
  const mark = isState && marks.get(state);
  return (
    <g
      class={`state ${classesOf(node, picture)}`}
      data-state={name}
      data-role={role}
      transform={`translate(${x} ${y})`}
      role="img"
      aria-label={name}
    >
      {role === "closed" && <title>Double-click to enter</title>}
      {role === "open" ? (
        <rect class="title" x="6" y="6" width={width - 12} height="20" />
      ) : (
        <rect class="box" width={width} height={height} rx={isState && !classes.includes("history") ? 8 : middle} />
      )}
      {classes.includes("final") && <rect class="inner" x="3" y="3" width={width - 6} height={height - 6} rx="5" />}
      {isInitial && (
        <path class="start" d={`M11 ${middle - 5}l8 5-8 5z`}>
          <title>Its parent starts here</title>
        </path>
      )}
      <text class="name" x={13 + (isInitial ? MARK_WIDTH : 0)} y={middle}>
        {title}
      </text>
      {role === "closed" && (
        <text class="inside" x="13" y="35">
          {shorten(inside.join(", "), Math.floor(width / 6.5)) || counted(descendants(chart, state).length, "state")}
        </text>
      )}
      {(role === "closed" || role === "open") && (
        <g class="fold" transform={`translate(${width - 24} ${middle - 8})`}>
          <title>{role === "open" ? "Fold" : "Unfold here"}</title>
          <rect width="16" height="16" rx="4" />
          <path d={`M4 8h8${role === "open" ? "" : "m-4-4v8"}`} />
        </g>
      )}
      {mark && (
        <g class={`mark ${mark}`}>
          <circle r="8" />
          <text>!</text>
        </g>
      )}
      {outline && role !== "outside" && !classes.includes("final") && (
        <g class="handle" transform={`translate(${width} ${role === "open" ? middle : height / 2})`}>
          <title>Drag to a state, to add a transition</title>
          <circle r="9" />
          <path d="M-4 0h8m-3.5-3.5L4 0l-3.5 3.5" />
        </g>
      )}
    </g>
  );
}
