// Which state is selected, and which parent the diagram has entered.

import { ancestry, childStates, descendants, findState, isInside, nameOf, rowsOf } from "./tree.js";
import { changeView, shown, view } from "./view.js";

/** A parent with at most so many states and rows inside is shown whole. */
const SMALL = { states: 14, rows: 16 };
const SMALL_REGION = { states: 5, rows: 6 };

/**
 * @param {Chart} chart
 * @param {number} state
 * @param {typeof SMALL} most
 */
function isSmall(chart, state, most = SMALL) {
  const inside = descendants(chart, state);
  return inside.length <= most.states && inside.flatMap((each) => rowsOf(chart, each)).length <= most.rows;
}

/**
 * @param {Chart} chart
 * @param {number} scope
 */
function entering(chart, scope) {
  const regions = chart.states[scope]?.kind === "parallel" ? childStates(chart, scope) : [];
  const whole = isSmall(chart, scope)
    ? childStates(chart, scope)
    : regions.filter((region) => isSmall(chart, region, SMALL_REGION));
  const unfolded = whole.flatMap((state) => [state, ...descendants(chart, state)]).map((state) => nameOf(chart, state));
  return { scope: nameOf(chart, scope), unfolded };
}

/**
 * What the view needs so that a state has a box in the diagram, and a line in the outline.
 * @param {Chart} chart
 * @param {number} state
 */
function revealing(chart, state) {
  const scope = findState(chart, view.scope ?? "");
  const parents = ancestry(chart, state).slice(1);
  const expanded = [...new Set([...view.expanded, ...parents.map((parent) => nameOf(chart, parent))])];
  const isShown =
    isInside(chart, state, scope) &&
    parents.every((parent) => parent <= scope || view.unfolded.includes(nameOf(chart, parent)));
  if (view.scope !== undefined && (isShown || !state)) return { expanded };
  return { expanded, ...entering(chart, parents.findLast((parent) => isSmall(chart, parent)) ?? parents[0] ?? 0) };
}

/**
 * @param {Chart} chart
 * @param {number} scope
 */
export function enter(chart, scope) {
  const expanded = [...new Set([...view.expanded, ...ancestry(chart, scope).map((state) => nameOf(chart, state))])];
  changeView({ ...entering(chart, scope), expanded, state: nameOf(chart, scope), row: -1, isTracking: false });
}

/**
 * @param {Chart} chart
 * @param {number} state
 * @param {number} row which of its rows
 */
export function select(chart, state, row = -1) {
  changeView({ ...revealing(chart, state), state: nameOf(chart, state), row });
}

/**
 * The element of the row that is selected, if one is.
 * @param {Chart | undefined} chart
 */
export function selectedRow(chart) {
  return chart?.rows[rowsOf(chart, findState(chart, view.state))[view.row] ?? -1]?.element;
}

/** @type {Chart | undefined} */
let lastChart;
let lastLeaves = "";

/**
 * A state that an edit has renamed keeps its place in the view. One that is gone hands it to its
 * parent.
 * @param {Chart} old
 * @param {Chart} chart
 */
function followEdit(old, chart) {
  /** @type {(name: string) => string | undefined} */
  const renamed = (name) => {
    const index = findState(old, name);
    if (!index || findState(chart, name)) return name;
    const candidate = old.states.length === chart.states.length ? nameOf(chart, index) : "";
    return candidate && !findState(old, candidate) ? candidate : undefined;
  };
  /** @type {(name: string) => string} */
  const surviving = (name) => renamed(name) ?? surviving(nameOf(old, old.states[findState(old, name)]?.parent ?? 0));
  view.row = renamed(view.state) === undefined ? -1 : view.row;
  view.state = surviving(view.state);
  view.scope &&= surviving(view.scope);
  view.unfolded = view.unfolded.map((name) => renamed(name) ?? name);
  view.expanded = view.expanded.map((name) => renamed(name) ?? name);
}

/**
 * Keeps the view on states that exist and, while it tracks the machine, on an active one.
 * @param {Picture} picture
 */
export function settleView({ chart, leaves }) {
  if (lastChart && lastChart !== chart && chart.states.length > 1) followEdit(lastChart, chart);
  if (chart.states.length > 1) lastChart = chart;
  if (chart.states.length < 2 || !shown.moment) return;

  const scope = findState(chart, view.scope ?? "");
  const [leaf] = ancestry(chart, scope).flatMap((parent) => leaves.filter((each) => isInside(chart, each, parent)));
  const key = view.isTracking ? leaves.map((each) => nameOf(chart, each)).join(" ") : "";
  if (view.scope === undefined) {
    Object.assign(view, revealing(chart, leaf ?? 0), { isTracking: Boolean(shown.status?.recording) });
    if (chart.states.length < 25) view.expanded = chart.states.map(({ name }) => name);
  } else if (key && key !== lastLeaves && leaf) {
    Object.assign(view, revealing(chart, leaf), { expanded: view.expanded });
  }
  lastLeaves = key;
}
