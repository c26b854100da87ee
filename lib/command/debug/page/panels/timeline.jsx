// The timeline: which part of the time it shows, and scrubbing and zooming it.

import { useLayoutEffect } from "preact/hooks";
import { ask } from "../api.js";
import { onKeys } from "../keys.js";
import { formatClock } from "../text.js";
import { changeView, goToTime, view } from "../view.js";
import { LanesDrawing } from "./lanes.jsx";

const SHORTEST_MS = 20;

let whole = { from: 0, length: 1000 };
let cursor = 0;
/** @type {{ lanes: Lanes, range: import("./lanes.jsx").Range }} */
let loaded = { lanes: { spans: [], ignored: [], plot: [] }, range: { from: 0, to: 1000, width: 1 } };

function bounds() {
  return document.getElementById("timeline")?.getBoundingClientRect() ?? new DOMRect(0, 0, 800);
}

/** @param {number} fraction of the timeline's width */
function timeAt(fraction) {
  const { from, length } = view.window ?? whole;
  return from + fraction * length;
}

/** @param {number} time */
function fractionAt(time) {
  const { from, length } = view.window ?? whole;
  return (time - from) / length;
}

/**
 * @param {number} from
 * @param {number} length
 */
function setWindow(from, length) {
  const latest = whole.from + whole.length - length;
  view.window = length < whole.length ? { from: Math.max(whole.from, Math.min(from, latest)), length } : undefined;
}

/**
 * @param {number} factor
 * @param {number} time stays where it is
 */
function zoom(factor, time = cursor) {
  const length = Math.max(SHORTEST_MS, (view.window ?? whole).length / factor);
  setWindow(time - fractionAt(time) * length, length);
  changeView();
}

/**
 * @param {Status} status
 * @param {Moment} moment
 */
export async function loadLanes({ firstTime, endTime }, { time, character }) {
  // The margin keeps the newest state and the cursor in sight.
  whole = { from: firstTime, length: Math.max(1000, (endTime - firstTime) * 1.02) };
  if (view.window) {
    const isLost = time !== cursor && (fractionAt(time) < 0 || fractionAt(time) > 0.98);
    setWindow(isLost ? time - (view.place ? 0.5 : 0.98) * view.window.length : view.window.from, view.window.length);
  }
  cursor = time;
  const range = { from: timeAt(0), to: timeAt(1), width: bounds().width };
  loaded = { lanes: await ask("lanes", { ...range, character, plot: view.plotted }), range };
}

/** @param {MouseEvent} event */
function timeUnder({ clientX }) {
  return timeAt((clientX - bounds().left) / bounds().width);
}

/** @param {PointerEvent & { currentTarget: Element }} event */
function scrub(event) {
  if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
  if (event.currentTarget.hasPointerCapture(event.pointerId)) goToTime(timeUnder(event));
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const sideways = event.deltaX || (event.shiftKey ? event.deltaY : 0);
  if (view.window && sideways) setWindow(timeAt(sideways / bounds().width), view.window.length);
  zoom(sideways ? 1 : Math.exp(-event.deltaY / 300), timeUnder(event));
}

/** @param {number} direction */
const nudge = (direction) => (/** @type {KeyboardEvent} */ event) =>
  goToTime(timeAt(fractionAt(cursor) + direction * (event.shiftKey ? 0.1 : 0.01)));
const zoomIn = () => zoom(2);
const zoomOut = () => zoom(0.5);
const showAll = () => zoom(Number.EPSILON);
const onKeyDown = onKeys({
  ArrowLeft: nudge(-1),
  ArrowRight: nudge(1),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  0: showAll,
});

/** @param {{ status: Status, chart: RecordedChart, moment: Moment }} props */
export function Timeline({ status, chart, moment: { time, variables } }) {
  const { range, lanes } = loaded;
  const hasPlot = variables.some(({ name }) => name === view.plotted);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => changeView());
    observer.observe(document.getElementById("timeline") ?? document.body);
    return () => observer.disconnect();
  }, []);
  return (
    <div id="time-panel">
      <div id="lane-names">
        {(chart.lanes.length ? chart.lanes : [""]).map((name) => (
          <div>{name || "State"}</div>
        ))}
        <div>Ignored</div>
        {hasPlot && <div class="plotted">{view.plotted}</div>}
      </div>
      <div
        id="timeline"
        role="slider"
        tabindex={0}
        aria-label="Timeline"
        aria-valuemin={status.firstTime}
        aria-valuemax={status.endTime}
        aria-valuenow={time}
        aria-valuetext={formatClock(time)}
        onPointerDown={scrub}
        onPointerMove={scrub}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      >
        <LanesDrawing chart={chart} lanes={lanes} range={range} hasPlot={hasPlot} />
        <div id="cursor" style={`left: ${(100 * (time - range.from)) / (range.to - range.from)}%`} />
      </div>
      <div id="timeline-tools">
        <button aria-label="Zoom in on time" title="Zoom in on time" onClick={zoomIn}>
          +
        </button>
        <button aria-label="Zoom out of time" title="Zoom out of time" onClick={zoomOut}>
          −
        </button>
        <button title="Show all of the time" onClick={showAll}>
          All
        </button>
      </div>
    </div>
  );
}
