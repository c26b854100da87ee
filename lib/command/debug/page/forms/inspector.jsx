// Everything about the selected state, or about the chart as a whole.

import { add, addState, deleteSelected, edit, moveState } from "../actions.js";
import { documents } from "../files.js";
import { selectedRow } from "../selection.js";
import {
  addInitialRow,
  addInside,
  addVariable,
  beginChart,
  makeInitial,
  obstacleTo,
  setKind,
} from "../source/edits.js";
import { namesOf, renameEvent } from "../source/names.js";
import { pathOfPart } from "../source/outline.js";
import { childrenOf } from "../source/xml.js";
import { fileName, formatDuration } from "../text.js";
import { childStates, findState, isInside, nameOf } from "../tree.js";
import { changeView, shown, view } from "../view.js";
import { AddMenu, Cards, Findings, Settings } from "./element_form.jsx";
import { Field } from "./field.jsx";
import { OtherRows, OwnRows } from "./rows.jsx";
import { ACTIONS, DATA } from "./schema.js";

/** @typedef {import("./element_form.jsx").Context} Context */

/** @type {[State["kind"], string][]} */
const KINDS = [
  ["plain", "State"],
  ["parallel", "Parallel: all inside are active"],
  ["final", "Final: its parent is done"],
  ["history", "History: go back"],
  ["deep history", "Deep history: go back at all depths"],
];
/** @type {import("./schema.js").Menu} */
const VARIABLES = [
  ["data", "Variable", {}],
  ["data", "Constant", { "sling:constant": "true" }],
];

/**
 * The children of an element's wrappers of one kind, such as <onentry>.
 * @param {{ title: string, element: XmlElement, wrapper: string, menu: import("./schema.js").Menu, context: Context }} props
 */
function Wrapped({ title, element, wrapper, menu, context }) {
  const wrappers = childrenOf(element, wrapper);
  /** @type {(tag: string, attributes: Record<string, string>) => Change[]} */
  const onPick = (tag, attributes) =>
    tag === "data" ? addVariable(context.outline, element, attributes) : addInside(element, wrapper, tag, attributes);
  return (
    <section aria-label={title}>
      <h3>
        {title}
        <AddMenu title={`Add to ${title}`} menu={menu} onPick={onPick} />
      </h3>
      <Findings
        findings={context.findings.filter((finding) => finding.element && wrappers.includes(finding.element))}
      />
      <Cards elements={wrappers.flatMap(({ children }) => children)} context={context} />
    </section>
  );
}

/** @param {{ title: string, elements: XmlElement[], onAdd?: () => Change[], context: Context, children?: import("preact").ComponentChildren }} props */
function Listed({ title, elements, onAdd, context, children }) {
  return (
    <section aria-label={title}>
      <h3>
        {title}
        {onAdd && (
          <button class="add" aria-label={`Add to ${title}`} onClick={() => add(onAdd)}>
            + Add
          </button>
        )}
      </h3>
      <Cards elements={elements} context={context} />
      {children}
    </section>
  );
}

/** @param {{ element: XmlElement, context: Context }} props */
function Parts({ element, context }) {
  const parts = childrenOf(element, "sling:part");
  const files = [...new Set(parts.flatMap((part) => documents.at(pathOfPart(part))?.file ?? []))];
  return (
    <Listed
      title="Parts from other files"
      elements={parts}
      context={context}
      onAdd={() => addInside(element, "", "sling:part", { src: "part.scxml" })}
    >
      {files
        .filter(({ text }) => !text.trim())
        .map((file) => (
          <button onClick={() => edit(() => beginChart(file))}>Create {fileName(file.path)}</button>
        ))}
      {files.flatMap(({ root, path }) =>
        root ? (
          <Wrapped
            title={`Variables in ${fileName(path)}`}
            element={root}
            wrapper="datamodel"
            menu={VARIABLES}
            context={{ ...context, scope: context.outline.scopes.find((scope) => scope.root === root) }}
          />
        ) : (
          []
        ),
      )}
    </Listed>
  );
}

/**
 * What kind of state it is, and where.
 * @param {{ outline: Outline, state: number }} props
 */
function Placing({ outline, state }) {
  const { kind = "plain", parent = 0, scope } = outline.states[state] ?? {};
  const canHold = (/** @type {State} */ other, /** @type {number} */ index) =>
    index === parent ||
    (other.scope === scope &&
      (other.kind === "plain" || other.kind === "parallel") &&
      !isInside(outline, index, state));
  const isInitial = outline.states[parent]?.initial.includes(state);
  return (
    <>
      <label class="setting">
        <span>Kind</span>
        <select
          value={kind}
          onChange={({ currentTarget }) =>
            edit(() => setKind(outline, state, KINDS[currentTarget.selectedIndex]?.[0] ?? kind))
          }
        >
          {KINDS.map(([value, title]) => {
            const obstacle = obstacleTo(outline, state, value);
            return (
              <option value={value} disabled={Boolean(obstacle)}>
                {obstacle ? `${title.split(":")[0]} (${obstacle})` : title}
              </option>
            );
          })}
        </select>
      </label>
      <label class="setting">
        <span>Inside</span>
        <select
          value={parent}
          onChange={({ currentTarget }) => moveState(outline, state, Number(currentTarget.value), "inside")}
        >
          {outline.states.map(
            (other, index) => canHold(other, index) && <option value={index}>{other.name || "The chart"}</option>,
          )}
        </select>
      </label>
      {outline.states[parent]?.kind !== "parallel" && (
        <label class="flag" title={isInitial ? "To change that, tick this on another state" : ""}>
          <input
            type="checkbox"
            checked={isInitial}
            disabled={isInitial}
            onChange={() => edit(() => makeInitial(outline, state))}
          />{" "}
          Initial: {nameOf(outline, parent) || "the chart"} starts here
        </label>
      )}
    </>
  );
}

/** @param {{ picture: Picture, state: number, element: XmlElement, context: Context }} props */
function StateForm({ picture, state, element, context }) {
  const { outline } = context;
  const canHold = element.tag === "state" || element.tag === "parallel";
  const starts = childrenOf(element, "initial").flatMap(({ children }) => children);
  return (
    <>
      <Settings element={element} context={context}>
        <Placing outline={outline} state={state} />
      </Settings>
      {element.tag !== "final" && <OwnRows picture={picture} state={state} />}
      {element.tag !== "history" && (
        <Wrapped title="On entry" element={element} wrapper="onentry" menu={ACTIONS} context={context} />
      )}
      {element.tag !== "history" && (
        <Wrapped title="On exit" element={element} wrapper="onexit" menu={ACTIONS} context={context} />
      )}
      {element.tag === "final" && (
        <Wrapped title="Data when done" element={element} wrapper="donedata" menu={DATA} context={context} />
      )}
      {element.tag === "state" && childStates(outline, state).length > 0 && (
        <Listed
          title="On starting inside"
          elements={starts}
          context={context}
          onAdd={starts.length ? undefined : () => addInitialRow(outline, state)}
        />
      )}
      {canHold && (
        <Wrapped title="Variables" element={element} wrapper="datamodel" menu={VARIABLES} context={context} />
      )}
      {canHold && <Parts element={element} context={context} />}
      <OtherRows picture={picture} state={state} />
    </>
  );
}

/** @param {{ outline: Outline }} props */
function Events({ outline }) {
  const names = namesOf(outline, "event");
  const findFault = (/** @type {string} */ name) =>
    /^[^\s'"\\*]+$/.test(name) ? "" : "Give a name without spaces, quotes, * or backslashes.";
  return (
    names.length > 0 && (
      <details>
        <summary>Rename events</summary>
        {names.map((name) => (
          <Field
            setting={{ key: "", label: `Event ${name}`, kind: "name", help: "" }}
            key={name}
            value={name}
            findFault={findFault}
            onChange={(next) => edit(() => renameEvent(outline, name, next))}
          />
        ))}
      </details>
    )
  );
}

/** @param {{ picture: Picture, element: XmlElement, context: Context }} props */
function ChartForm({ picture, element, context }) {
  const scripts = childrenOf(element, "script");
  return (
    <>
      <Wrapped
        title="Variables and constants"
        element={element}
        wrapper="datamodel"
        menu={VARIABLES}
        context={context}
      />
      <OwnRows picture={picture} state={0} />
      <Listed
        title="Script at the start"
        elements={scripts}
        context={context}
        onAdd={scripts.length ? undefined : () => addInside(element, "", "script", {})}
      />
      <Parts element={element} context={context} />
      <Settings element={element} context={context} />
      <Events outline={context.outline} />
    </>
  );
}

/** @param {{ picture: Picture }} props */
export function Inspector({ picture }) {
  const { chart, outline, findings, active, leaves } = picture;
  const isRecording = Boolean(shown.status?.recording);
  const state = findState(chart, view.state) || (isRecording ? (leaves[0] ?? 0) : 0);
  const { element, scope, kind, hold } = chart.states[state] ?? {};
  const stay = active.get(state);
  const facts = [
    stay === undefined ? "not active" : `active for ${formatDuration(stay)}`,
    !outline && kind !== "plain" && kind,
    hold,
    scope?.part && `in ${fileName(element?.file.path ?? "")}`,
  ];
  const context = outline && { outline, scope, findings };
  return (
    <section id="inspector" class="grows" aria-label="Inspector">
      <div class="bar">
        <h2>
          {nameOf(chart, state) || "The chart"}{" "}
          <span class="quiet">{state ? facts.filter(Boolean).join(" · ") : ""}</span>
        </h2>
        {outline && state > 0 && (
          <div class="group">
            <button
              title="The chart's variables, constants and settings"
              onClick={() => changeView({ state: "", row: -1 })}
            >
              Chart
            </button>
            <button
              title="Add a state inside it"
              disabled={kind !== "plain" && kind !== "parallel"}
              onClick={() => addState(outline, state)}
            >
              + Inside
            </button>
            <button
              title={`Delete the ${selectedRow(outline) ? "transition that is selected" : "state"} (Delete)`}
              onClick={() => deleteSelected(outline)}
            >
              Delete
            </button>
          </div>
        )}
      </div>
      <div class="scrolls form">
        {context && element ? (
          state ? (
            <StateForm picture={picture} state={state} element={element} context={context} />
          ) : (
            <ChartForm picture={picture} element={element} context={context} />
          )
        ) : (
          chart.states.length > 1 && (
            <>
              <OwnRows picture={picture} state={state} />
              <OtherRows picture={picture} state={state} />
            </>
          )
        )}
      </div>
    </section>
  );
}
