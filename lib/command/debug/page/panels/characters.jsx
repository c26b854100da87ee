// The characters of a recording.

import { useLayoutEffect } from "preact/hooks";
import { formatDuration } from "../text.js";
import { changeView, view } from "../view.js";
import { Listbox } from "./listbox.jsx";

/** @param {Partial<typeof view.filter>} change */
function changeFilter(change) {
  changeView({ filter: { ...view.filter, ...change } });
}

/** @param {Moment} moment */
function noteOn({ characters, matches, total }) {
  if (!total) return "No character is there at this moment.";
  if (!matches) return "No character matches at this moment.";
  return matches > characters.length ? `And ${matches - characters.length} more. Sort, or type a name.` : "";
}

/** @param {{ chart: Chart, moment: Moment }} props */
export function Characters({ chart, moment }) {
  const { total, matches, characters, character } = moment;
  const { name, state, order } = view.filter;
  const current = characters.findIndex(({ id }) => id === character);
  // A sorted list changes with the time. While that runs, the user is free to scroll.
  useLayoutEffect(
    () => document.getElementById(`characters-${current}`)?.scrollIntoView({ block: "nearest" }),
    [character, view.place && !view.isPlaying && current],
  );
  const states = new Set([
    ...chart.states.slice(1).map((each) => each.name),
    ...Object.keys(moment.counts),
    ...(state ? [state] : []),
  ]);
  return (
    <section id="characters-panel" aria-label="Characters">
      <div class="bar">
        <h2>
          Characters <span class="quiet">{matches === total ? total : `${matches} of ${total}`}</span>
        </h2>
        <input
          type="search"
          placeholder="Name"
          aria-label="Find a character"
          value={name}
          onInput={({ currentTarget }) => changeFilter({ name: currentTarget.value })}
        />
      </div>
      <div class="bar">
        <select
          aria-label="Only the characters in"
          value={state}
          onChange={({ currentTarget }) => changeFilter({ state: currentTarget.value })}
        >
          <option value="">In any state</option>
          {[...states].sort().map((each) => (
            <option value={each}>In {each}</option>
          ))}
        </select>
        <select
          aria-label="Sort characters"
          value={order}
          onChange={({ currentTarget }) => changeFilter({ order: currentTarget.value })}
        >
          <option value="first">In order</option>
          <option value="stay">Longest first</option>
        </select>
      </div>
      <Listbox
        id="characters"
        label="Characters"
        items={characters}
        current={current}
        note={noteOn(moment)}
        onPick={({ id }) => changeView({ character: id })}
        render={(item) => (
          <>
            <span>
              <b>{item.name}</b> <span class="quiet">{item.leaves || "not running"}</span>
            </span>
            <span class="time">{item.leaves ? formatDuration(item.stay) : ""}</span>
          </>
        )}
      />
    </section>
  );
}
