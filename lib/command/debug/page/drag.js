// Dragging one thing onto another, in the diagram, the outline or a list.

const LEAST_DISTANCE = 5;

/**
 * @typedef {object} Drag
 * @property {string} targets a selector for what it can be dropped on
 * @property {(target: Element, y: number) => Zone} [zoneOf] `y` is from 0 at its top to 1
 * @property {(target: Element, zone: Zone) => void} drop
 * @property {string} [label] follows the pointer. Without one, an arrow does
 */

/** The click that ends a drag is not one. */
export function swallowClick() {
  addEventListener("click", (event) => event.stopPropagation(), {
    capture: true,
    once: true,
    signal: AbortSignal.timeout(0),
  });
}

/** @param {string | undefined} label */
function makeGhost(label) {
  const ghost = Object.assign(document.createElement("div"), {
    className: label ? "ghost" : "ghost-arrow",
    textContent: label ?? "",
  });
  document.body.append(ghost);
  return ghost;
}

/**
 * @param {PointerEvent} start
 * @param {Drag} drag
 */
export function beginDrag(start, { targets, zoneOf = () => "inside", drop, label }) {
  if (start.button) return;
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {HTMLElement | undefined} */
  let ghost;
  /** @type {Element | null | undefined} */
  let target;
  /** @type {Zone} */
  let zone = "inside";

  /** @param {PointerEvent} event */
  const follow = ({ clientX: x, clientY: y }) => {
    const [dx, dy] = [x - start.clientX, y - start.clientY];
    if (!ghost && Math.hypot(dx, dy) < LEAST_DISTANCE) return;
    ghost ??= makeGhost(label);
    const arrow = `left: ${start.clientX}px; top: ${start.clientY}px; width: ${Math.hypot(dx, dy)}px; rotate: ${Math.atan2(dy, dx)}rad`;
    ghost.style.cssText = label ? `left: ${x + 10}px; top: ${y + 8}px` : arrow;
    target?.removeAttribute("data-drop");
    target = document.elementFromPoint(x, y)?.closest(targets);
    if (!target) return;
    const { top, height } = target.getBoundingClientRect();
    zone = zoneOf(target, (y - top) / height);
    target.setAttribute("data-drop", zone);
  };
  const end = () => {
    listening.abort();
    ghost?.remove();
    target?.removeAttribute("data-drop");
  };
  const release = () => {
    end();
    if (ghost) swallowClick();
    if (target) drop(target, zone);
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", end, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
}
