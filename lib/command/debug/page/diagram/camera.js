// Which part of the drawing is in sight.

const MARGIN = 12;
/** At this scale the smallest text in the drawing has 11 pixels. */
const READABLE = 11 / 13;
const LARGEST_FIT = 1.15;

/** @typedef {{ width: number, height: number }} Size */

/**
 * The scale at which all of a drawing would be in sight.
 * @param {Size} drawing
 * @param {Size} frame
 */
export function scaleToFit(drawing, frame) {
  return Math.min((frame.width - MARGIN) / drawing.width, (frame.height - MARGIN) / drawing.height, LARGEST_FIT);
}

/**
 * Along one axis: the least shift that brings a span into sight.
 * @param {number} start
 * @param {number} length
 * @param {number} room
 */
function shiftToReveal(start, length, room) {
  if (length > room - 2 * MARGIN) return start > room - 4 * MARGIN || start + length < 4 * MARGIN ? MARGIN - start : 0;
  return Math.max(MARGIN - start, Math.min(0, room - MARGIN - start - length));
}

export class Camera {
  x = 0;
  y = 0;
  scale = 1;

  get transform() {
    return `translate(${this.x} ${this.y}) scale(${this.scale})`;
  }

  /**
   * The part of the drawing that is well inside the frame.
   * @param {Size} frame
   * @returns {Box}
   */
  sight({ width, height }) {
    const { x, y, scale } = this;
    return {
      x: (MARGIN - x) / scale,
      y: (MARGIN - y) / scale,
      width: (width - 2 * MARGIN) / scale,
      height: (height - 2 * MARGIN) / scale,
    };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
  }

  /**
   * @param {number} factor
   * @param {Point} fixed in the frame
   */
  zoom(factor, fixed) {
    const change = Math.max(0.05, Math.min(this.scale * factor, 3)) / this.scale;
    this.scale *= change;
    this.pan((this.x - fixed.x) * (change - 1), (this.y - fixed.y) * (change - 1));
  }

  /**
   * Shows as much of a drawing as stays readable.
   * @param {Size} drawing
   * @param {Size} frame
   */
  fit(drawing, frame) {
    this.scale = Math.max(READABLE, scaleToFit(drawing, frame));
    this.x = Math.max(0, (frame.width - drawing.width * this.scale) / 2);
    this.y = Math.max(0, (frame.height - drawing.height * this.scale) / 2);
  }

  /**
   * Moves and shrinks no more than a drawing that has grown needs, and only if that shows all of it.
   * @param {Size} drawing
   * @param {Size} frame
   */
  keepWhole(drawing, frame) {
    const scale = scaleToFit(drawing, frame);
    if (scale >= this.scale) this.reveal({ ...drawing, x: 0, y: 0 }, frame);
    else if (scale >= READABLE) this.fit(drawing, frame);
  }

  /**
   * Whether all of a drawing is in sight.
   * @param {Size} drawing
   * @param {Size} frame
   */
  shows({ width, height }, frame) {
    const { x, y, scale } = this;
    return x >= 0 && y >= 0 && x + width * scale <= frame.width && y + height * scale <= frame.height;
  }

  /**
   * @param {Box} box
   * @param {Size} frame
   */
  reveal({ x, y, width, height }, frame) {
    const { scale } = this;
    this.pan(
      shiftToReveal(this.x + x * scale, width * scale, frame.width),
      shiftToReveal(this.y + y * scale, height * scale, frame.height),
    );
  }
}
