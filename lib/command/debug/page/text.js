// Times as text, and the size of text in the diagram.

/** @param {number} ms */
export function formatClock(ms) {
  return `${(ms / 1000).toFixed(3)} s`;
}

/** @param {number} ms */
export function formatDuration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 600_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

/** @param {string} path */
export function fileName(path) {
  return path.replace(/.*[/\\]/, "");
}

/**
 * `3 states`
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const ruler = document.createElement("canvas").getContext("2d");
const family = getComputedStyle(document.body).fontFamily;
/** @type {Map<string, number>} */
const widths = new Map();

/**
 * @param {string} text
 * @param {string} font without its family, such as "600 14px"
 */
export function widthOf(text, font) {
  const key = `${font} ${text}`;
  if (ruler && !widths.has(key)) {
    ruler.font = `${font} ${family}`;
    widths.set(key, Math.ceil(ruler.measureText(text).width));
  }
  return widths.get(key) ?? 8 * text.length;
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shorten(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/**
 * Breaks text at spaces into lines of about this many characters.
 * @param {string} text
 * @param {number} length
 */
export function wrap(text, length) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last && last.length + word.length < length) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
