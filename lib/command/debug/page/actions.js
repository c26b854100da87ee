// Edits as the panels ask for them: each is applied, and then what it made is selected.

import { documents } from "./files.js";
import { select, selectedRow } from "./selection.js";
import * as edits from "./source/edits.js";
import { setAttribute } from "./source/splice.js";
import { valueOf } from "./source/xml.js";
import { findState, nameOf, rowsOf } from "./tree.js";
import { redraw, toast, toggled, view } from "./view.js";

/**
 * Where the last added element is, until its first field has taken the focus.
 * @type {{ added?: Extent & { path: string }, wantsName?: boolean }}
 */
export const focusing = {};

/**
 * The row that was last added, until the user has chosen when it is taken.
 * @type {{ state: string, row: number, event: string } | undefined}
 */
let suggestion;

/**
 * Returns whether the edit was made. If not, the user has been told why.
 * @param {() => Change[]} make
 */
export function edit(make) {
  try {
    documents.apply(make());
    return true;
  } catch (error) {
    if (!(error instanceof edits.Refusal)) throw error;
    toast(error.message);
    return false;
  }
}

/**
 * As edit(), for changes that end with a new element, whose first field then gets the focus.
 * @param {() => Change[]} make
 */
export function add(make) {
  return edit(() => {
    const changes = make();
    const last = changes.at(-1);
    const earlier = edits
      .tidy(changes)
      .filter((each) => each !== last && each.path === last?.path && each.from <= last.from);
    const from = earlier.reduce((sum, each) => sum + each.insert.length - (each.to - each.from), last?.from ?? 0);
    focusing.added = last && { path: last.path, from, to: from + last.insert.length };
    return changes;
  });
}

/**
 * @param {string} name
 * @param {number} [row]
 */
function selectAfterEdit(name, row) {
  const { outline } = documents;
  if (outline) select(outline, findState(outline, name), row);
}

/**
 * @param {Outline} outline
 * @param {number} parent
 */
export function addState(outline, parent) {
  const [main] = documents.list;
  let name = "Idle";
  const isMade = edit(() => {
    if (main && !main.file.root) return edits.beginChart(main.file);
    const added = edits.addState(outline, parent);
    ({ name } = added);
    return added.changes;
  });
  if (!isMade) return;
  view.scope ??= "";
  view.unfolded = toggled(view.unfolded, nameOf(outline, parent), true);
  focusing.wantsName = true;
  selectAfterEdit(name);
}

/**
 * @param {Outline} outline
 * @param {number} parent
 */
export function addRegion(outline, parent) {
  const before = new Set(outline.states.map(({ name }) => name));
  if (!edit(() => edits.addRegion(outline, parent))) return;
  const added = documents.outline?.states.map(({ name }) => name).filter((name) => !before.has(name)) ?? [];
  Object.assign(view, { unfolded: [...view.unfolded, ...added], expanded: [...view.expanded, ...added] });
  focusing.wantsName = true;
  selectAfterEdit(added.findLast((name) => !name.startsWith("(")) ?? "");
}

/**
 * @param {Outline} outline
 * @param {number} source
 * @param {number} [target]
 */
export function addRow(outline, source, target) {
  if (!add(() => edits.addRow(outline, source, target))) return;
  const own = rowsOf(outline, source).findLastIndex(
    (row) => outline.rows[row]?.scope === outline.states[source]?.scope,
  );
  selectAfterEdit(nameOf(outline, source), own + 1);
  suggestion = { state: view.state, row: view.row, event: valueOf(selectedRow(documents.outline), "event") };
}

/**
 * Whether this is a new row whose event the editor has made up, and the user has not accepted.
 * @param {XmlElement} element
 */
export function hasSuggestion(element) {
  return (
    suggestion?.state === view.state &&
    suggestion.row === view.row &&
    element === selectedRow(documents.outline) &&
    suggestion.event === valueOf(element, "event")
  );
}

export function acceptSuggestion() {
  suggestion = undefined;
  redraw();
}

/**
 * A condition or a time replaces a suggested event, or the row would wait for what nobody sends.
 * @param {XmlElement} element
 * @param {string} key of the attribute that is being typed
 */
export function settleSuggestion(element, key) {
  if (!["event", "cond", "sling:after"].includes(key) || !hasSuggestion(element)) return [];
  suggestion = undefined;
  return key === "event" ? [] : setAttribute(element, "event", "");
}

/**
 * @param {Outline} outline
 * @param {number} state
 * @param {number} other
 * @param {Zone} zone
 */
export function moveState(outline, state, other, zone) {
  if (state === other || !edit(() => edits.moveState(outline, state, other, zone))) return;
  if (zone === "inside") view.unfolded = toggled(view.unfolded, nameOf(outline, other), true);
  selectAfterEdit(nameOf(outline, state));
}

/** @param {Outline | undefined} outline */
export function deleteSelected(outline) {
  if (!outline) return;
  const state = findState(outline, view.state);
  const row = selectedRow(outline);
  view.row = -1;
  if (row) edit(() => edits.removeElement(row));
  else if (state && edit(() => edits.deleteState(outline, state)))
    toast(`Deleted ${nameOf(outline, state)}, and the transitions to it. Undo brings them back.`);
}
