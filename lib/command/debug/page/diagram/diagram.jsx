// The diagram: the inside of one parent, and what the pointer and the keys do there.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { addRow, addState, deleteSelected, moveState } from "../actions.js";
import { beginDrag, swallowClick } from "../drag.js";
import { onKeys } from "../keys.js";
import { enter, select } from "../selection.js";
import { childStates, findState, nameOf } from "../tree.js";
import { changeView, redraw, toast, toggled, view } from "../view.js";
import { Camera, scaleToFit } from "./camera.js";
import { makeGraph, nodesOf } from "./graph.js";
import { layOut } from "./layout.js";
import { Edge, Ground, StateBox } from "./shapes.jsx";
import { sketch } from "./sketch.js";

/** @typedef {{ graph: GraphNode, direction: import("./layout.js").Direction }} Drawing */

const camera = new Camera();
/**
 * The last layout. Its key is the graph that it was made from, as JSON; empty if it is to be redone.
 * @type {Drawing & { key: string } | undefined}
 */
let drawn;
/**
 * What is on the screen: that graph, or a sketch of the next.
 * @type {GraphNode | undefined}
 */
let visible;
let isLayingOut = false;
/** The box that was last brought into sight. The user is free to pan away from it. */
let revealed = "";

/**
 * The box of the selected state, or else any that both have, keeps its place on the screen.
 * @param {GraphNode} old
 * @param {GraphNode} graph
 */
function holdStill(old, graph) {
  const before = new Map(nodesOf(old).map((node) => [node.id, node]));
  const common = nodesOf(graph).filter(({ id }) => before.has(id));
  const anchor = common.find(({ id }) => id === `state ${view.state}`) ?? common[0];
  const was = anchor && before.get(anchor.id);
  if (anchor && was) camera.pan((was.x - anchor.x) * camera.scale, (was.y - anchor.y) * camera.scale);
  return Boolean(anchor);
}

/**
 * @param {GraphNode} graph
 * @param {DOMRect} size
 * @returns {Promise<Drawing>} in the direction that fits better
 */
async function layOutAfresh(graph, size) {
  const down = await layOut(graph, "DOWN");
  const mayTurn = scaleToFit(down, size) < 1 && (graph.edges?.length ?? 0) < 50;
  const across = mayTurn ? await layOut(graph, "RIGHT") : down;
  return scaleToFit(across, size) > scaleToFit(down, size)
    ? { graph: across, direction: "RIGHT" }
    : { graph: down, direction: "DOWN" };
}

/**
 * A parent gets its direction as it is entered or fitted, and keeps it through edits.
 * @param {GraphNode} graph
 * @param {string} key
 * @param {Element} frame
 */
async function draw(graph, key, frame) {
  isLayingOut = true;
  const isSameScope = drawn?.graph.name === graph.name || drawn?.graph.children[0]?.id === graph.children[0]?.id;
  const old = isSameScope && drawn?.key ? drawn : undefined;
  const size = frame.getBoundingClientRect();
  const next = old
    ? { direction: old.direction, graph: await layOut(graph, old.direction, old.graph) }
    : await layOutAfresh(graph, size);
  const wasWhole = old && camera.shows(old.graph, size);
  if (!old || !holdStill(old.graph, next.graph)) camera.fit(next.graph, size);
  else if (wasWhole) camera.keepWhole(next.graph, size);
  drawn = { ...next, key };
  revealed = old && !wasWhole ? revealed : "";
  isLayingOut = false;
  redraw();
}

/**
 * What to show of a graph until it is laid out. If the old places are good for it, that is all.
 * @param {GraphNode} graph
 * @param {string} key
 * @param {Element | null} frame
 */
function drawAtOnce(graph, key, frame) {
  if (!frame || !drawn?.key || drawn.key === key || drawn.graph.name !== graph.name) return drawn?.graph;
  const quick = sketch(graph, drawn.graph, camera.sight(frame.getBoundingClientRect()));
  if (quick?.isFinal && !isLayingOut) drawn = { ...drawn, key, graph: quick.graph };
  return (quick ?? drawn).graph;
}

/**
 * @param {Picture} picture
 * @param {Element} frame
 */
function revealInteresting({ chart, active }, frame) {
  const nodes = drawn ? nodesOf(drawn.graph).filter(({ id }) => id.startsWith("state ")) : [];
  const lit =
    view.isTracking || !revealed
      ? nodes.find(({ name, role }) => role !== "open" && active.has(findState(chart, name)))
      : undefined;
  const node = (view.isTracking && lit) || nodes.find(({ name }) => name === view.state) || lit;
  if (!node || node.id === revealed || frame.matches(":active")) return;
  revealed = node.id;
  camera.reveal(node, frame.getBoundingClientRect());
  redraw();
}

/** @param {PointerEvent} start */
function beginPan(start) {
  const listening = new AbortController();
  let last = start;
  let distance = 0;
  addEventListener(
    "pointermove",
    (event) => {
      camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      distance += Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
      redraw();
    },
    listening,
  );
  addEventListener(
    "pointerup",
    () => {
      listening.abort();
      if (distance > 4) swallowClick();
    },
    listening,
  );
}

/**
 * What the pointer is on.
 * @param {Chart} chart
 * @param {EventTarget | null} target
 */
function hit(chart, target) {
  const element = target instanceof Element ? target : document.body;
  const box = element.closest("[data-state]");
  const edge = element.closest("[data-edge]");
  return {
    is: (/** @type {string} */ selector) => Boolean(element.closest(selector)),
    state: findState(chart, box?.getAttribute("data-state") ?? view.scope ?? ""),
    rows: edge ? visible?.edges?.[Number(edge.getAttribute("data-edge"))]?.rows : undefined,
  };
}

/**
 * @param {PointerEvent} event
 * @param {Picture} picture
 */
function onPointerDown(event, { chart, outline }) {
  const { is, state } = hit(chart, event.target);
  if (outline && is(".handle") && !event.button) {
    beginDrag(event, {
      targets: "[data-state]:not([data-state=''])",
      drop: (target) => addRow(outline, state, hit(chart, target).state),
    });
  } else if (outline && is(".state:not(.any, .outside)") && !event.button) {
    beginDrag(event, {
      label: `Move ${nameOf(chart, state)} into…`,
      targets: "[data-state], #diagram",
      drop(target) {
        const parent = hit(chart, target).state;
        if (parent !== chart.states[state]?.parent) moveState(outline, state, parent, "inside");
        else toast("States are placed for you. To put one inside another, drop it there.");
      },
    });
  } else {
    beginPan(event);
  }
}

/**
 * @param {MouseEvent} event
 * @param {Picture} picture
 */
function onClick(event, { chart, outline }) {
  const { is, state, rows } = hit(chart, event.target);
  const name = nameOf(chart, state);
  // A second click on an arrow goes on to its next row.
  const row =
    rows?.[(rows.findIndex(([source, ordinal]) => source === view.state && ordinal === view.row) + 1) % rows.length];
  if (row) changeView({ state: row[0], row: row[1] });
  else if (is(".fold")) changeView({ state: name, row: -1, unfolded: toggled(view.unfolded, name), isTracking: false });
  else if (event.detail < 2) changeView({ state: name, row: -1 });
  else if (outline && !is("[data-state]")) addState(outline, state);
  else if (childStates(chart, state).length) enter(chart, state);
  else select(chart, state);
}

/**
 * @param {Picture} picture
 * @param {(factor: number) => void} zoom
 */
function keysFor({ chart, outline }, zoom) {
  const selected = findState(chart, view.state);
  /** @type {(dx: number, dy: number) => (event: KeyboardEvent) => void} */
  const arrow =
    (dx, dy) =>
    ({ shiftKey }) => {
      const names = drawn
        ? nodesOf(drawn.graph)
            .filter(({ id }) => id.startsWith("state "))
            .map(({ name }) => name)
        : [];
      if (shiftKey) camera.pan(-60 * dx, -60 * dy);
      changeView(
        shiftKey ? {} : { state: names[Math.max(0, names.indexOf(view.state) + dx + dy)] ?? view.state, row: -1 },
      );
    };
  // A click on the background selects the parent that is entered, which a stray key must not delete.
  const remove = () => (view.state !== view.scope || view.row >= 0) && deleteSelected(outline);
  return onKeys({
    ArrowUp: arrow(0, -1),
    ArrowDown: arrow(0, 1),
    ArrowLeft: arrow(-1, 0),
    ArrowRight: arrow(1, 0),
    Enter: () => childStates(chart, selected).length && enter(chart, selected),
    Escape: () => enter(chart, chart.states[findState(chart, view.scope ?? "")]?.parent ?? 0),
    Delete: remove,
    Backspace: remove,
    "+": () => zoom(1.25),
    "=": () => zoom(1.25),
    "-": () => zoom(0.8),
    0: () => zoom(0),
  });
}

/** @param {{ picture: Picture }} props */
export function Diagram({ picture }) {
  const { chart } = picture;
  const frame = useRef(/** @type {SVGSVGElement | null} */ (null));
  const { graph, key } = useMemo(() => {
    const made = makeGraph(chart, findState(chart, view.scope ?? ""), new Set(view.unfolded));
    return { graph: made, key: JSON.stringify(made) };
  }, [chart, view.scope, view.unfolded]);
  useLayoutEffect(() => {
    if (!frame.current || isLayingOut || view.scope === undefined) return;
    if (drawn?.key === key) revealInteresting(picture, frame.current);
    else draw(graph, key, frame.current);
  });

  /** @type {(factor: number, at?: Point) => void} a factor of 0 lays the graph out afresh, to fit */
  const zoom = (factor, at) => {
    const size = frame.current?.getBoundingClientRect() ?? new DOMRect();
    if (factor)
      camera.zoom(factor, at ? { x: at.x - size.x, y: at.y - size.y } : { x: size.width / 2, y: size.height / 2 });
    else if (drawn) drawn = { ...drawn, key: "" };
    redraw();
  };
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event);
  };
  visible = useMemo(() => drawAtOnce(graph, key, frame.current), [key, drawn]);
  const nodes = visible ? nodesOf(visible) : [];
  return (
    <>
      <svg
        id="diagram"
        ref={frame}
        role="application"
        tabindex={0}
        aria-label="Diagram"
        aria-busy={drawn?.key !== key}
        onWheel={onWheel}
        onKeyDown={keysFor(picture, zoom)}
        onPointerDown={(event) => onPointerDown(event, picture)}
        onClick={(event) => onClick(event, picture)}
      >
        <defs>
          <marker
            id="arrow"
            viewBox="0 0 10 10"
            refX="9"
            refY="5"
            markerWidth="10"
            markerHeight="10"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 1 10 5 0 9z" fill="context-stroke" />
          </marker>
        </defs>
        <g id="scene" class={visible?.classes} transform={camera.transform}>
          {nodes
            .filter(({ role }) => role === "open")
            .map((node) => (
              <Ground key={node.id} node={node} picture={picture} />
            ))}
          {visible?.edges?.map((edge, index) => (
            <Edge key={edge.id} edge={edge} index={index} picture={picture} />
          ))}
          {nodes.map((node) => (
            <StateBox key={node.id} node={node} picture={picture} />
          ))}
        </g>
      </svg>
      {visible?.classes && (
        <p id="diagram-note">
          There is too much here to lay out, so the states are in rows. Select one to see its labels, or put some into
          parents.
        </p>
      )}
      <div id="zoom" class="group">
        <button title="Zoom out (-)" aria-label="Zoom out" onClick={() => zoom(0.8)}>
          −
        </button>
        <button title="Tidy the diagram, and show as much as stays readable (0)" onClick={() => zoom(0)}>
          Fit
        </button>
        <button title="Zoom in (+)" aria-label="Zoom in" onClick={() => zoom(1.25)}>
          +
        </button>
      </div>
    </>
  );
}
