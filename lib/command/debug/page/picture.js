// Joins the chart that is shown with what is known of it. For a file that chart comes from the
// text, and the machine's may be an older one, so the two are matched by name.

import { allFindings, documents, unreadable } from "./files.js";
import { ancestry, childStates, findState, rowsOf } from "./tree.js";
import { shown } from "./view.js";

/**
 * @param {Chart} chart
 * @param {Chart} running
 * @param {number} state of `running`
 * @returns {number} the same state of `chart`, or -1
 */
function matchState(chart, running, state) {
  if (!state || chart === running) return state;
  const isUnnamed = chart.states.length === running.states.length && chart.states[state]?.name.startsWith("(");
  return findState(chart, running.states[state]?.name ?? "") || (isUnnamed ? state : -1);
}

/**
 * @param {Chart} chart
 * @param {Chart} running
 * @param {number} row of `running`
 * @returns {number} the same row of `chart`, or -1
 */
function matchRow(chart, running, row) {
  const from = running.rows[row]?.from;
  if (chart === running || from === undefined) return row;
  const placeOf = (/** @type {number} */ each) => `${running.rows[each]?.line}:${running.rows[each]?.column}`;
  const places = [...new Set(rowsOf(running, from).map(placeOf))];
  return rowsOf(chart, matchState(chart, running, from))[places.indexOf(placeOf(row))] ?? -1;
}

/**
 * The state that an element is in, in each copy of its file.
 * @param {Chart} chart
 * @param {XmlElement | undefined} element
 * @returns {number[]}
 */
export function ownersOf(chart, element) {
  if (!element) return [];
  const owners = chart.states.flatMap((state, index) => (state.element === element ? index : []));
  return owners.length ? owners : ownersOf(chart, element.parent);
}

/**
 * @param {Chart} chart
 * @param {Finding[]} findings
 */
function markStates(chart, findings) {
  /** @type {Picture["marks"]} */
  const marks = new Map();
  const owners = Map.groupBy(chart.states.keys(), (index) => chart.states[index]?.element);
  for (const { element, isError } of findings) {
    let owner = element;
    while (owner && !owners.has(owner)) owner = owner.parent;
    const states = (owner && owners.get(owner)) ?? [];
    for (const state of states.flatMap((index) => ancestry(chart, index))) {
      if (isError || !marks.has(state)) marks.set(state, isError ? "error" : "warning");
    }
  }
  return marks;
}

/** @returns {Picture} */
export function makePicture() {
  const { chart: running, moment } = shown;
  const outline = unreadable.size ? undefined : documents.outline;
  const chart = outline ?? running;
  const active = new Map(moment?.active.map(([state, stay]) => [matchState(chart, running, state), stay]));
  active.delete(-1);
  const findings = allFindings();
  const isCurrent = shown.status?.player?.isCurrent ?? true;
  return {
    chart,
    outline: documents.list.every(({ file }) => file.isWellFormed) ? outline : undefined,
    active,
    leaves: [...active.keys()].filter((state) => !childStates(chart, state).some((child) => active.has(child))),
    lastRow: isCurrent ? matchRow(chart, running, moment?.lastRow ?? -1) : -1,
    verdicts: new Map(
      isCurrent ? moment?.verdicts.map(([row, text, isTrue]) => [matchRow(chart, running, row), { text, isTrue }]) : [],
    ),
    findings,
    marks: markStates(chart, findings),
  };
}
