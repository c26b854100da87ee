// Moving in time: play, pause, follow, step, and stop when something happens.

import { ask, command } from "./api.js";
import { formatClock } from "./text.js";
import { changeView, goToLine, shown, toast, view } from "./view.js";

/** A page that was asleep goes on from where it was. */
const LONGEST_FRAME_MS = 250;

/** While playing: the page's clock when the time was last moved. */
let playedAt = 0;
/** Less than a millisecond that the machine has not had yet. */
let spare = 0;
/** The entries up to here have been searched for a reason to stop. */
let searchedTo = 0;
/** @type {number | undefined} */
let run;

/** Whether the cursor moves by itself. At the end of a recording it follows the game. */
export function isMoving() {
  return view.isPlaying || (!view.place && Boolean(shown.status?.recording));
}

function timePassed() {
  const now = performance.now();
  const passed = Math.min(now - playedAt, LONGEST_FRAME_MS) * view.speed;
  playedAt = now;
  return passed;
}

/** Gives a chart file's machine its next frame, if it is playing and the cursor is at the end. */
export async function playFrame() {
  if (!view.isPlaying || view.place || !shown.status?.player) return;
  spare += timePassed();
  const whole = Math.floor(spare);
  spare -= whole;
  if (whole && (await command("frame", { steps: `@${whole}ms` })).rest) changeView({ isPlaying: false });
}

/** @param {Status} status */
function noteRestart(status) {
  if (run !== undefined && run !== status.run) {
    searchedTo = status.recording ? 0 : status.end;
    view.place = status.recording || !view.place ? undefined : { time: view.place.time };
    if (status.recording) Object.assign(view, { isPlaying: false, window: undefined });
    if (status.recording) toast("The game has begun its recording again.");
  }
  if (run === undefined) searchedTo = status.end;
  ({ run } = status);
}

/**
 * Moves the cursor on, unless it is paused, and stops it at the first match on the way.
 * @param {Status} status
 */
export async function advance(status) {
  noteRestart(status);
  if (!isMoving()) return;
  const { place } = view;
  const time = place ? (place.time ?? 0) + timePassed() : status.endTime;
  const { line } = view.stop ? await ask("find", { ...JSON.parse(view.stop), at: searchedTo }) : {};
  if (view.place !== place || !isMoving()) return;
  if (line && line.time <= time) {
    goToLine(line);
    toast(`Stopped at ${formatClock(line.time)}. ${status.recording ? `${line.who}: ` : ""}${line.text}`);
    return;
  }
  searchedTo = line ? line.at - 1 : status.end;
  if (place)
    changeView(time < status.endTime ? { place: { time } } : { place: undefined, isPlaying: !status.recording });
}

/** Whether the cursor is at the end of a recording that no game adds to. */
export function isOver() {
  return !view.place && shown.status?.recording?.isGrowing === false;
}

export function playOrPause() {
  const { at = 0, time = 0 } = (!isOver() && shown.moment) || {};
  playedAt = performance.now();
  searchedTo = at;
  const staysAtEnd = !view.place && shown.status?.player;
  changeView({ isPlaying: isOver() || !isMoving(), place: staysAtEnd ? undefined : { at, time } });
}

export function goToEnd() {
  searchedTo = shown.status?.end ?? 0;
  changeView({ isPlaying: false, place: undefined });
}

export function goToStart() {
  changeView({ isPlaying: false, place: { time: 0 } });
}

/** @param {string} stop */
export function chooseStop(stop) {
  searchedTo = shown.moment?.at ?? 0;
  changeView({ stop });
}

/**
 * @param {import("./api.js").Query} query
 * @param {"earlier" | "later"} direction
 */
async function jump(query, direction) {
  // The view is ahead of what is shown if the key is pressed again at once.
  const { at, time } = view.place?.at === undefined ? (shown.moment ?? {}) : view.place;
  const { line } = await ask("find", { ...query, at, time, direction });
  if (line) goToLine(line);
  else toast(`There is no ${direction} one.`);
}

/** @param {"earlier" | "later"} direction */
export function jumpToChange(direction) {
  return jump({ character: shown.moment?.character }, direction);
}

/** @param {"earlier" | "later"} direction */
export function jumpToStop(direction) {
  return view.stop && jump(JSON.parse(view.stop), direction);
}
