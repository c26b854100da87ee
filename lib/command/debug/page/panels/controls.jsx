// What drives the machine of a chart file: its events, time, and the steps so far.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { usesIn } from "../source/names.js";
import { allIn, childrenOf, wordsOf } from "../source/xml.js";
import { bringBack, drive, isInPast, replaced, restart, saveScenario, stepBack } from "../steps.js";
import { ancestry, rowsOf } from "../tree.js";
import { redraw } from "../view.js";
import { ValueInput } from "./values.jsx";

const OUTCOMES = {
  taken: "A transition would take it now",
  waits: "A transition would take it, after waiting for a state that holds its exit",
  ignored: "No transition would take it now",
};
const MOST_STEPS_SHOWN = 200;

/**
 * The last value of each field, by its event and name.
 * @type {Map<string, string>}
 */
const fieldValues = new Map();

/**
 * The fields that are read by an event's rows, or by the states that those leave and enter.
 * @param {Chart} chart
 * @param {string} event
 */
function fieldsRead(chart, event) {
  /** @type {(state: number) => number[]} */
  const starts = (state) => [
    state,
    ...(chart.states[state]?.initial ?? []).filter((child) => child > state).flatMap(starts),
  ];
  /** @param {number} state */
  const onEntry = (state) => {
    const { element } = chart.states[state] ?? {};
    const timers = rowsOf(chart, state)
      .flatMap((row) => chart.rows[row]?.element ?? [])
      .map((row) => ({ ...row, attributes: row.attributes.filter(({ key }) => key.startsWith("sling:")) }));
    return element ? [element, ...timers, ...childrenOf(element, "onentry").flatMap(allIn)] : [];
  };
  const rows = chart.rows.filter(({ element }) =>
    wordsOf(element, "event").some((word) => word === "*" || `${event}.`.startsWith(word.replace(/\.?\*?$/, "."))),
  );
  const elements = rows.flatMap(({ element, from, to }) => [
    ...allIn(element),
    ...childrenOf(chart.states[from]?.element, "onexit").flatMap(allIn),
    ...to
      .flatMap((target) => [
        ...ancestry(chart, target)
          .slice(1)
          .filter((state) => !ancestry(chart, from).includes(state)),
        ...starts(target),
      ])
      .flatMap(onEntry),
  ]);
  return [
    ...new Set(
      elements
        .flatMap(usesIn)
        .filter(({ kind }) => kind === "field")
        .map(({ name }) => name),
    ),
  ];
}

/** @param {{ name: string, outcome: keyof typeof OUTCOMES | undefined, fields: string[] }} props */
function EventButton({ name, outcome, fields }) {
  const valueOf = (/** @type {string} */ field) => fieldValues.get(`${name} ${field}`) ?? "1";
  const send = () =>
    drive(fields.length ? `${name}:${fields.map((field) => `${field}=${valueOf(field)}`).join(",")}` : name);
  return (
    <span class={fields.length ? "event with-fields" : "event"}>
      <button class={outcome} title={outcome && OUTCOMES[outcome]} onClick={send}>
        {name}
      </button>
      {fields.map((field) => (
        <label>
          {field}{" "}
          <ValueInput
            label={`${field} of ${name}`}
            value={valueOf(field)}
            onEnter={(value) => (fieldValues.set(`${name} ${field}`, value), redraw())}
          />
        </label>
      ))}
    </span>
  );
}

/** @param {{ player: Player }} props */
function Steps({ player: { steps } }) {
  const list = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  const text = steps
    .slice(-MOST_STEPS_SHOWN)
    .map((step) => step.text)
    .join(" ");
  useLayoutEffect(() => list.current?.scrollTo(list.current.scrollWidth, 0), [text]);
  /** @param {KeyboardEvent & { currentTarget: HTMLInputElement }} event */
  const run = async ({ key, currentTarget: input }) => {
    if (key !== "Enter") return;
    const typed = input.value;
    input.value = "";
    const rest = await drive(typed);
    input.value ||= rest;
  };
  return (
    <div class="bar">
      <p id="steps" ref={list} title="The steps so far. After an edit they are taken again, on the new chart">
        {text}
      </p>
      <input
        id="step"
        placeholder="Steps: jump @250ms hp=5"
        aria-label="Steps"
        autocomplete="off"
        spellcheck={false}
        onKeyDown={run}
      />
      <div class="group">
        <button title="Undo the last step (Z)" disabled={!steps.length} onClick={stepBack}>
          Step back
        </button>
        <button title="Forget the steps" disabled={!steps.length} onClick={restart}>
          Restart
        </button>
        {replaced.length > 0 && (
          <button title="Bring back the steps that a restart, or a step in the past, has replaced" onClick={bringBack}>
            Bring back
          </button>
        )}
      </div>
      <button title="Write the steps, and the states that they lead to, as a test" onClick={saveScenario}>
        Save as a scenario
      </button>
    </div>
  );
}

/** @param {{ player: Player, chart: Chart }} props */
export function Controls({ player, chart }) {
  const { events, holds, deadline, fields: all } = player;
  const isPast = isInPast();
  const fields = useMemo(
    () =>
      new Map(events.map(({ name }) => [name, all.length && chart.states[0]?.element ? fieldsRead(chart, name) : all])),
    [chart, events.map(({ name }) => name).join(" "), all.join(" ")],
  );
  return (
    <>
      <div id="events" class="scrolls" role="group" aria-label="Send an event, or pass time">
        <div class="group">
          <button title="One frame" onClick={() => drive("@16ms")}>
            +16 ms
          </button>
          <button onClick={() => drive("@100ms")}>+100 ms</button>
          <button onClick={() => drive("@1s")}>+1 s</button>
          <button
            title="Pass the time up to the next timer"
            disabled={!deadline || isPast}
            onClick={() => drive(`@${deadline}ms`)}
          >
            Next timer
          </button>
        </div>
        {events.map(({ name, outcome }) => (
          <EventButton key={name} name={name} outcome={isPast ? undefined : outcome} fields={fields.get(name) ?? []} />
        ))}
        {!isPast &&
          holds.map((name) => (
            <button class="waits" title="Say that it may exit now" onClick={() => drive(`${name}=ready`)}>
              {name} is ready
            </button>
          ))}
        {isPast && <span id="past">This is the past. A step here replaces the later ones.</span>}
      </div>
      <Steps player={player} />
    </>
  );
}
