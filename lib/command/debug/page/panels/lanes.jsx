// Drawing the timeline: a ruler, a lane for each region, one for ignored events, and a plot.

import { formatDuration, widthOf } from "../text.js";
import { findState } from "../tree.js";

const RULER_HEIGHT = 20;
const LANE_HEIGHT = 20;
const PLOT_HEIGHT = 48;

/** @typedef {{ from: number, to: number, width: number }} Range */

/**
 * @param {Range} range
 * @param {number} time
 */
function xOf({ from, to, width }, time) {
  return ((time - from) / (to - from)) * width;
}

/** @param {{ range: Range, height: number }} props */
function Ruler({ range, height }) {
  const least = Math.max(1, ((range.to - range.from) * 80) / Math.max(1, range.width));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const marks = [];
  for (let time = Math.ceil(range.from / step) * step; time < range.to; time += step) {
    const x = Math.round(xOf(range, time)) + 0.5;
    const label = `${time / 1000} s`;
    marks.push(<line class="tick" x1={x} x2={x} y1="6" y2={height} />);
    if (x + 4 + widthOf(label, "11px") < range.width)
      marks.push(
        <text class="tick-label" x={x + 4} y="15">
          {label}
        </text>,
      );
  }
  return marks;
}

/**
 * The golden angle keeps the colours of neighbouring states far apart.
 * @param {{ chart: Chart, range: Range, span: Span }} props
 */
function Stay({ chart, range, span: [lane, from, to, name] }) {
  const x = Math.max(0, xOf(range, from));
  const width = Math.max(1, Math.min(range.width, xOf(range, to)) - x - 1);
  const y = RULER_HEIGHT + lane * LANE_HEIGHT + 1;
  const box = { x, y, width, height: LANE_HEIGHT - 2, rx: width > 6 ? 3 : 0 };
  if (name === null)
    return (
      <rect {...box} class="many">
        <title>Several states: zoom in</title>
      </rect>
    );
  return (
    <>
      <rect {...box} fill={`oklch(0.87 0.08 ${(findState(chart, name) * 137.5) % 360})`}>
        <title>{x > 0 && to < range.to ? `${name}, ${formatDuration(to - from)}` : name}</title>
      </rect>
      {width > 20 && widthOf(name, "11px") + 6 < width && (
        <text class="span-label" x={x + 4} y={y + 13}>
          {name}
        </text>
      )}
    </>
  );
}

/** @param {{ range: Range, points: Lanes["plot"], top: number }} props */
function Plot({ range, points, top }) {
  const values = points.flatMap(([, value]) => value ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const yOf = (/** @type {number} */ value) =>
    top + 5 + (PLOT_HEIGHT - 10) * (most > least ? (most - value) / (most - least) : 0.5);
  const pieces = points.map(([time, value], index) => {
    const x = xOf(range, time);
    if (typeof points[index - 1]?.[1] !== "number") return value === null ? "" : `M${x} ${yOf(value)}`;
    return value === null ? `H${x}` : `H${x}V${yOf(value)}`;
  });
  return (
    <g class="plot">
      <path d={pieces.join("")} />
      {[...new Set(values.length ? [least, most] : [])].map((value) => (
        <text x="4" y={yOf(value) + 4}>
          {Number(value.toPrecision(6))}
        </text>
      ))}
    </g>
  );
}

/** @param {{ chart: RecordedChart, lanes: Lanes, range: Range, hasPlot: boolean }} props */
export function LanesDrawing({ chart, lanes: { spans, ignored, plot }, range, hasPlot }) {
  const count = Math.max(1, chart.lanes.length);
  const ignoredTop = RULER_HEIGHT + count * LANE_HEIGHT;
  const height = ignoredTop + LANE_HEIGHT + (hasPlot ? PLOT_HEIGHT : 0) + 2;
  return (
    <svg id="lanes" aria-hidden="true" height={height}>
      <Ruler range={range} height={height} />
      {spans
        .filter(([lane]) => lane < count)
        .map((span) => (
          <Stay chart={chart} range={range} span={span} />
        ))}
      {ignored.map(([time, text]) => (
        <path class="ignored" d={`M${xOf(range, time)} ${ignoredTop + 3}l4 7-4 7-4-7z`}>
          <title>{text}</title>
        </path>
      ))}
      {hasPlot && <Plot range={range} points={plot} top={ignoredTop + LANE_HEIGHT} />}
    </svg>
  );
}
