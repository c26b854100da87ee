// Driving the machine of a chart file. Every control sends steps, as `stateling run` takes them.

import { command } from "./api.js";
import { documents } from "./files.js";
import { fileName } from "./text.js";
import { changeView, shown, toast, view } from "./view.js";

/**
 * The lists of steps that a restart, or a step in the past, has replaced.
 * @type {string[][]}
 */
export const replaced = [];

function allSteps() {
  return shown.status?.player?.steps.map(({ text }) => text) ?? [];
}

/** The steps that lead to the cursor. */
export function stepsToCursor() {
  const steps = shown.status?.player?.steps ?? [];
  if (!view.place || !shown.moment) return allSteps();
  const { at, time } = shown.moment;
  const next = steps.findIndex((step) => step.time > time || (step.to > at && step.from >= at));
  const kept = steps.slice(0, next < 0 ? undefined : next);
  const rest = Math.floor(time - (kept.at(-1)?.time ?? 0));
  return [...kept.map(({ text }) => text), ...(rest > 0 ? [`@${rest}ms`] : [])];
}

export function isInPast() {
  return stepsToCursor().join(" ") !== allSteps().join(" ");
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
async function finish(answer) {
  try {
    return await answer;
  } catch (error) {
    toast(`The command did not answer: ${error}`);
    return undefined;
  } finally {
    changeView({ place: undefined });
  }
}

/** @param {string[]} steps */
function replay(steps) {
  return finish(command("replay", { steps: steps.join(" ") }));
}

/**
 * Takes steps at the cursor. Gives those that were not taken.
 * @param {string} steps
 */
export async function drive(steps) {
  if (steps.split(/\s+/).includes("@start")) {
    replaced.push(allSteps());
    await replay(steps.split(/\s+/));
    return "";
  }
  if (isInPast()) {
    replaced.push(allSteps());
    replay(stepsToCursor());
    view.place = undefined;
  }
  return (await finish(command("steps", { steps })))?.rest ?? steps;
}

export function stepBack() {
  view.isPlaying = false;
  if (isInPast()) replaced.push(allSteps());
  const steps = stepsToCursor().slice(0, -1);
  shown.status?.player?.steps.splice(steps.length); // for a second press before the answer
  replay(steps);
}

export function restart() {
  replaced.push(allSteps());
  replay([]);
}

export function bringBack() {
  replay(replaced.pop() ?? allSteps());
}

export async function saveScenario() {
  view.isPlaying = false;
  const { path, error } = (await finish(command("scenario", {}))) ?? {};
  const advice = documents.list.some(({ isEdited }) => isEdited) ? "Save the chart too, then run" : "Run";
  if (path)
    toast(
      `Wrote ${fileName(path)} beside the chart. ${advice}: stateling test ${shown.status?.file} ${fileName(path)}`,
    );
  else if (error) toast(`No scenario was written: ${error}`);
}
