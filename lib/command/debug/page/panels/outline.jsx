// Every region's active leaf, and all the states as a tree that can be searched and rearranged.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { deleteSelected, moveState } from "../actions.js";
import { beginDrag } from "../drag.js";
import { onKeys } from "../keys.js";
import { enter, select } from "../selection.js";
import { ancestry, childStates, findState, nameOf, rowsOf } from "../tree.js";
import { changeView, shown, toggled, view } from "../view.js";

/** @param {{ picture: Picture }} props */
function ActiveLeaves({ picture: { chart, leaves } }) {
  /** @param {number} leaf */
  const regionOf = (leaf) =>
    ancestry(chart, leaf).find((state) => state && chart.states[chart.states[state]?.parent ?? 0]?.kind === "parallel");
  return (
    <div id="leaves" role="group" aria-label="Active states">
      {leaves.map((leaf) => (
        <button
          title={ancestry(chart, leaf)
            .slice(0, -1)
            .reverse()
            .map((state) => nameOf(chart, state))
            .join(" › ")}
          onClick={() => select(chart, leaf)}
        >
          <b>{nameOf(chart, leaf)}</b>
          <span class="region">{regionOf(leaf) === leaf ? "" : nameOf(chart, regionOf(leaf) ?? 0)}</span>
        </button>
      ))}
      {!leaves.length && <p class="quiet">No state is active.</p>}
    </div>
  );
}

/**
 * The states to list. A search finds names, and the words of rows.
 * @param {Chart} chart
 * @param {string} search
 */
function listStates(chart, search) {
  const wanted = search.trim().toLowerCase();
  const has = (text = "") => text.toLowerCase().includes(wanted);
  const byName = wanted ? chart.states.flatMap(({ name }, state) => (state && has(name) ? state : [])) : [];
  const byRow = wanted
    ? chart.states.flatMap((_, state) =>
        state && rowsOf(chart, state).some((row) => has(chart.rows[row]?.label) || has(chart.rows[row]?.action))
          ? state
          : [],
      )
    : [];
  const found = new Set([...byName, ...byRow].flatMap((state) => ancestry(chart, state)));
  const expanded = new Set(view.expanded);
  /** @type {(parent: number, depth: number) => { state: number, depth: number, isOpen: boolean }[]} */
  const below = (parent, depth) =>
    childStates(chart, parent)
      .filter((state) => !wanted || found.has(state))
      .flatMap((state) => {
        const isOpen = Boolean(wanted) || expanded.has(nameOf(chart, state));
        return [{ state, depth, isOpen }, ...(isOpen ? below(state, depth + 1) : [])];
      });
  return { lines: below(0, 0), matches: [...byName, ...byRow] };
}

/**
 * @param {Picture} picture
 * @param {number[]} order the states that are listed
 */
function keysFor({ chart, outline }, order) {
  const state = findState(chart, view.state);
  const { parent = 0 } = chart.states[state] ?? {};
  const isOpen = view.expanded.includes(view.state) && childStates(chart, state).length > 0;
  const step = (/** @type {number} */ by) => () => select(chart, order[order.indexOf(state) + by] ?? state);
  /** @type {(by: number, zone: Zone) => () => void} */
  const shift = (by, zone) => () => {
    const other = childStates(chart, parent)[childStates(chart, parent).indexOf(state) + by];
    if (outline && state && other) moveState(outline, state, other, zone);
  };
  return onKeys({
    ArrowUp: step(-1),
    ArrowDown: step(1),
    ArrowLeft: () =>
      isOpen ? changeView({ expanded: toggled(view.expanded, view.state) }) : select(chart, parent || state),
    ArrowRight: () => changeView({ expanded: toggled(view.expanded, view.state, true) }),
    "Alt+ArrowUp": shift(-1, "before"),
    "Alt+ArrowDown": shift(1, "after"),
    Enter: () => childStates(chart, state).length && enter(chart, state),
    Delete: () => deleteSelected(outline),
    Backspace: () => deleteSelected(outline),
  });
}

/** @param {{ picture: Picture, state: number, depth: number, isOpen: boolean, isMatch: boolean }} props */
function Item({ picture: { chart, outline, active, marks }, state, depth, isOpen, isMatch }) {
  const { name = "", kind, parent = 0 } = chart.states[state] ?? {};
  const isParent = childStates(chart, state).length > 0;
  const { total = 0, counts = {} } = shown.moment ?? {};
  /** @param {PointerEvent} event */
  const drag = (event) =>
    outline &&
    beginDrag(event, {
      label: name,
      targets: "[data-state]",
      zoneOf: (target, y) =>
        target.tagName !== "LI"
          ? "inside"
          : y < 0.28
            ? "before"
            : y > 0.72 && target.ariaExpanded !== "true"
              ? "after"
              : "inside",
      drop: (target, zone) =>
        moveState(outline, state, findState(chart, target.getAttribute("data-state") ?? ""), zone),
    });
  /** @param {MouseEvent} event */
  const fold = (event) => {
    event.stopPropagation();
    changeView({ expanded: toggled(view.expanded, name) });
  };
  return (
    <li
      id={`outline-${state}`}
      role="treeitem"
      data-state={name}
      class={`${active.has(state) ? "active" : ""} ${isParent ? "" : "leaf"} ${isMatch ? "match" : ""}`}
      style={`--depth: ${depth}`}
      aria-level={depth + 1}
      aria-expanded={isParent ? isOpen : undefined}
      aria-selected={name === view.state}
      onPointerDown={drag}
      onClick={({ detail }) => (detail > 1 && isParent ? enter(chart, state) : select(chart, state))}
    >
      <span class="twisty" onClick={isParent ? fold : undefined} />
      <span class="name">{name}</span>
      <span class="quiet">
        {[chart.states[parent]?.initial.includes(state) && "initial", kind !== "plain" && kind]
          .filter(Boolean)
          .join(", ")}
      </span>
      {marks.has(state) && (
        <span class={`mark ${marks.get(state)}`} title={`It has ${marks.get(state)}s`}>
          !
        </span>
      )}
      {total > 1 && (
        <span class="time" title="Characters in it">
          {Object.hasOwn(counts, name) ? counts[name] : 0}
        </span>
      )}
    </li>
  );
}

/** @param {{ picture: Picture }} props */
export function OutlinePanel({ picture }) {
  const { chart } = picture;
  const [search, setSearch] = useState("");
  const tree = useRef(/** @type {HTMLUListElement | null} */ (null));
  const { lines, matches } = listStates(chart, search);
  const selected = findState(chart, view.state);
  useLayoutEffect(
    () => tree.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }),
    [view.state, search],
  );
  /** @param {KeyboardEvent & { currentTarget: HTMLInputElement }} event */
  const onKeyDown = ({ key, currentTarget }) => {
    const now = [...new Set(listStates(chart, currentTarget.value).matches)];
    if (key === "Enter" && now.length) select(chart, now[(now.indexOf(selected) + 1) % now.length] ?? 0);
    if (key === "Escape") setSearch("");
  };
  return (
    <section class="grows" aria-label="Outline">
      <ActiveLeaves picture={picture} />
      <div class="bar">
        <input
          id="find"
          type="search"
          placeholder="Find a state, event or variable"
          aria-label="Find a state"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <ul
        id="outline"
        ref={tree}
        class="list"
        role="tree"
        tabindex={0}
        aria-label="States"
        aria-activedescendant={selected ? `outline-${selected}` : undefined}
        onKeyDown={keysFor(
          picture,
          lines.map(({ state }) => state),
        )}
      >
        {lines.map((line) => (
          <Item key={nameOf(chart, line.state)} picture={picture} isMatch={matches.includes(line.state)} {...line} />
        ))}
        {search && !lines.length && (
          <li class="note" role="presentation">
            Nothing matches.
          </li>
        )}
      </ul>
    </section>
  );
}
