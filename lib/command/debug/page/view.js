// What the user has chosen to look at, and what the server last said about it. The panels change
// the first and show both, and main.jsx keeps the second up to date.

const FIRST_VIEW = {
  /**
   * Where the cursor is. Without a place, it stays at the end.
   * @type {{ at?: number, time?: number } | undefined}
   */
  place: undefined,
  isPlaying: false,
  speed: 1,
  /** The question that finds a reason to stop, as JSON. */
  stop: "",
  /**
   * The part of the time that the timeline is zoomed to.
   * @type {{ from: number, length: number } | undefined}
   */
  window: undefined,
  /** The variable under the timeline. */
  plotted: "",
  /** @type {number | undefined} */
  character: undefined,
  /** Which characters are listed, and in what order. */
  filter: { name: "", state: "", order: "first" },
  search: "",
  showsEveryone: false,

  // States go by name, which outlasts an edit. The root's is empty.
  /** The selected state, and which of its rows is, or -1. */
  state: "",
  row: -1,
  /**
   * The parent that the diagram has entered.
   * @type {string | undefined}
   */
  scope: undefined,
  /**
   * The parents that show their inside in the diagram.
   * @type {string[]}
   */
  unfolded: [],
  /**
   * Those that do so in the outline.
   * @type {string[]}
   */
  expanded: [],
  /** The diagram goes where the machine goes. */
  isTracking: false,
  /** The file whose text is shown in place of the diagram. */
  textPath: "",
};

/** @type {typeof FIRST_VIEW} */
export const view = { ...FIRST_VIEW, ...JSON.parse(sessionStorage.getItem("view") ?? "{}"), isPlaying: false };
addEventListener("pagehide", () => sessionStorage.setItem("view", JSON.stringify(view)));

export const shown = {
  /** @type {Status | undefined} */
  status: undefined,
  /** @type {RecordedChart} */
  chart: { id: -1, states: [], rows: [], events: [], lanes: [] },
  /** @type {Moment | undefined} */
  moment: undefined,
  /** Why the server does not answer; empty while it does. */
  lost: "",
  toast: "",
};

/**
 * The server names files by their whole paths.
 * @param {string} text
 */
export function withoutFolder(text) {
  const { path = "", file = "" } = shown.status ?? {};
  const folder = path.slice(0, -file.length);
  return folder.length > 1 ? text.replaceAll(folder, "") : text;
}

const changes = new EventTarget();

/**
 * @param {"draw" | "ask"} need
 * @param {() => void} listener
 */
export function onNeed(need, listener) {
  changes.addEventListener(need, listener);
}

export function redraw() {
  changes.dispatchEvent(new Event("draw"));
}

/** @param {Partial<typeof view>} change */
export function changeView(change = {}) {
  Object.assign(view, change);
  changes.dispatchEvent(new Event("ask"));
  redraw();
}

/** @param {Line} line */
export function goToLine(line) {
  changeView({
    isPlaying: false,
    place: { at: line.at, time: line.time },
    character: line.character ?? view.character,
  });
}

/** @param {number} time */
export function goToTime(time) {
  const isPastEnd = shown.status?.player && time >= shown.status.endTime;
  changeView({ isPlaying: false, place: isPastEnd ? undefined : { time } });
}

/**
 * A list with a name in it, or without.
 * @param {string[]} names
 * @param {string} name
 * @param {boolean} isIn
 */
export function toggled(names, name, isIn = !names.includes(name)) {
  return [...names.filter((other) => other !== name), ...(isIn ? [name] : [])];
}

const TOAST_MS = 6000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  shown.toast = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, TOAST_MS, "");
  redraw();
}
