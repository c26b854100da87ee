// The states of a chart as a tree. State 0 is the root, and each state comes after its parent.

/**
 * A state, its parent, and so on up to the root.
 * @param {Chart} chart
 * @param {number} state
 * @returns {number[]}
 */
export function ancestry(chart, state) {
  return state ? [state, ...ancestry(chart, chart.states[state]?.parent ?? 0)] : [0];
}

/**
 * Whether a state is `outer`, or is inside it.
 * @param {Chart} chart
 * @param {number} state
 * @param {number} outer
 */
export function isInside({ states }, state, outer) {
  while (state > outer) state = states[state]?.parent ?? 0;
  return state === outer;
}

/** @type {WeakMap<Chart, { byName: Map<string, number>, children: number[][], rows: number[][] }>} */
const indices = new WeakMap();

/** @param {Chart} chart */
function indexOf(chart) {
  let index = indices.get(chart);
  if (index) return index;
  const { states, rows } = chart;
  index = { byName: new Map(), children: states.map(() => []), rows: states.map(() => []) };
  for (const [state, { name, parent }] of states.entries()) {
    if (state) index.byName.set(name, state);
    if (state) index.children[parent]?.push(state);
  }
  for (const [row, { from }] of rows.entries()) index.rows[from]?.push(row);
  indices.set(chart, index);
  return index;
}

/**
 * The state with this name, or 0.
 * @param {Chart} chart
 * @param {string} name
 */
export function findState(chart, name) {
  return indexOf(chart).byName.get(name) ?? 0;
}

/**
 * Empty for the root.
 * @param {Chart} chart
 * @param {number} state
 */
export function nameOf(chart, state) {
  return (state && chart.states[state]?.name) || "";
}

/**
 * @param {Chart} chart
 * @param {number} state
 */
export function childStates(chart, state) {
  return indexOf(chart).children[state] ?? [];
}

/**
 * @param {Chart} chart
 * @param {number} state
 * @returns {number[]}
 */
export function descendants(chart, state) {
  return childStates(chart, state).flatMap((child) => [child, ...descendants(chart, child)]);
}

/**
 * @param {Chart} chart
 * @param {number} state
 */
export function rowsOf(chart, state) {
  return indexOf(chart).rows[state] ?? [];
}
