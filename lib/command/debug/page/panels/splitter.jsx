// The line between two panels, which resizes one of them.

import { onKeys } from "../keys.js";

const LEAST = 60;
const KEY_STEP = 20;

for (const [name, size] of Object.entries(JSON.parse(localStorage.getItem("sizes") ?? "{}")))
  document.body.style.setProperty(name, size);

/**
 * @param {object} props
 * @param {string} props.name the CSS variable that has the panel's size
 * @param {"left" | "right" | "above" | "below"} props.panel where the panel is
 */
export function Splitter({ name, panel }) {
  const isUpright = panel === "left" || panel === "right";
  const isFirst = panel === "left" || panel === "above";
  /**
   * @param {EventTarget | null} line
   * @param {(box: DOMRect) => number} edge where the panel should end
   */
  const resize = (line, edge) => {
    if (!(line instanceof Element)) return;
    const box =
      (isFirst ? line.previousElementSibling : line.nextElementSibling)?.getBoundingClientRect() ?? new DOMRect();
    const far = { left: box.left, right: box.right, above: box.top, below: box.bottom }[panel];
    const size = `${Math.max(LEAST, (edge(line.getBoundingClientRect()) - far) * (isFirst ? 1 : -1))}px`;
    document.body.style.setProperty(`--${name}`, size);
    localStorage.setItem(
      "sizes",
      JSON.stringify({ ...JSON.parse(localStorage.getItem("sizes") ?? "{}"), [`--${name}`]: size }),
    );
  };
  const nudge =
    (/** @type {number} */ by) =>
    (/** @type {KeyboardEvent} */ { target }) =>
      resize(target, ({ x, y }) => (isUpright ? x : y) + by);
  return (
    <div
      class="splitter"
      role="separator"
      tabindex={0}
      aria-label={`Resize the ${name} panel`}
      aria-orientation={isUpright ? "vertical" : "horizontal"}
      onKeyDown={onKeys({
        ArrowLeft: nudge(-KEY_STEP),
        ArrowUp: nudge(-KEY_STEP),
        ArrowRight: nudge(KEY_STEP),
        ArrowDown: nudge(KEY_STEP),
      })}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(currentTarget, () => (isUpright ? clientX : clientY))
      }
    />
  );
}
