// A list to pick from with the pointer or the arrow keys. The list itself holds the focus, so its
// items can be replaced many times a second.

import { onKeys } from "../keys.js";

/**
 * @template Item
 * @param {object} props
 * @param {string} props.id
 * @param {string} props.label
 * @param {Item[]} props.items
 * @param {number} props.current an index, or -1
 * @param {string} props.note goes below the items
 * @param {(item: Item, index: number) => import("preact").ComponentChildren} props.render
 * @param {(item: Item) => void} props.onPick
 * @param {(event: Event) => void} [props.onScroll]
 */
export function Listbox({ id, label, items, current, note, render, onPick, onScroll }) {
  /** @param {number} step */
  const move = (step) => () => {
    const item = items[Math.max(0, Math.min(current + step, items.length - 1))];
    if (item) onPick(item);
  };
  const onKeyDown = onKeys({
    ArrowUp: move(-1),
    ArrowDown: move(1),
    PageUp: move(-10),
    PageDown: move(10),
    Enter: move(0),
  });
  return (
    <ul
      id={id}
      class="list"
      role="listbox"
      tabindex={0}
      aria-label={label}
      aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
      onKeyDown={onKeyDown}
      onScroll={onScroll}
    >
      {items.map((item, index) => (
        <li id={`${id}-${index}`} role="option" aria-selected={index === current} onPointerDown={() => onPick(item)}>
          {render(item, index)}
        </li>
      ))}
      {note && (
        <li class="note" role="presentation">
          {note}
        </li>
      )}
    </ul>
  );
}
