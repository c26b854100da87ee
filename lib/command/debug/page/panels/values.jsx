// The variables at the cursor and, for a chart file, the guards and functions that a game would have.

import { useState } from "preact/hooks";
import { edit } from "../actions.js";
import { namesOf } from "../source/names.js";
import { resolve } from "../source/outline.js";
import { setAttribute } from "../source/splice.js";
import { allIn, valueOf } from "../source/xml.js";
import { drive, stepsToCursor } from "../steps.js";
import { formatDuration } from "../text.js";
import { changeView, view } from "../view.js";

/**
 * Enter, or leaving it, gives the new value. Escape does not.
 * @param {{ label: string, value: string, onEnter: (value: string) => void }} props
 */
export function ValueInput({ label, value, onEnter }) {
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  /** @param {KeyboardEvent & { currentTarget: HTMLInputElement }} event */
  const onKeyDown = ({ key, currentTarget }) => {
    if (key === "Escape") currentTarget.value = value;
    if (key === "Escape" || key === "Enter") currentTarget.blur();
  };
  /** @param {string} text */
  const finish = (text) => {
    if (typed !== undefined && text && text !== value) onEnter(text);
    setTyped(undefined);
  };
  return (
    <input
      class="value"
      aria-label={label}
      spellcheck={false}
      value={typed ?? value}
      style={`--length: ${(typed ?? value).length}`}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => finish(currentTarget.value.trim())}
    />
  );
}

/**
 * The <data> that gives each constant its value: that in a <sling:part> wins over the part's own.
 * @param {Outline | undefined} outline
 * @param {string[]} names
 */
function findDeclarations(outline, names) {
  const known = new Set(names);
  /** @type {Map<string, XmlElement>} */
  const found = new Map();
  for (const scope of names.length ? (outline?.scopes.toReversed() ?? []) : []) {
    for (const data of allIn(scope.root).filter(({ tag }) => tag === "data")) {
      const prefix = data.parent?.tag === "sling:part" ? valueOf(data.parent, "prefix") : "";
      found.set(resolve(scope, prefix + valueOf(data, "id"), known), data);
    }
  }
  return found;
}

/** @param {{ variable: Moment["variables"][number], age: number, onEnter?: (value: string) => void }} props */
function Variable({ variable: { name, value, isConstant }, age, onEnter }) {
  const isBoolean = value === "true" || value === "false";
  return (
    <li class={age ? "stale" : ""}>
      <button
        class="plot-it"
        title={`Plot ${name} under the timeline`}
        aria-label={`Plot ${name}`}
        aria-pressed={view.plotted === name}
        disabled={isConstant}
        onClick={() => changeView({ plotted: view.plotted === name ? "" : name })}
      />
      <span title={isConstant ? "A constant. A new value is an edit of the file" : ""}>{name}</span>
      {age > 0 && (
        <span class="time" title="The game may have changed this field since. sling_sample() records it">
          seen {formatDuration(age)} ago
        </span>
      )}
      {!onEnter && <output aria-live="off">{value}</output>}
      {onEnter && isBoolean && (
        <input
          type="checkbox"
          aria-label={name}
          checked={value === "true"}
          onChange={({ currentTarget }) => onEnter(String(currentTarget.checked))}
        />
      )}
      {onEnter && !isBoolean && <ValueInput label={name} value={value} onEnter={onEnter} />}
    </li>
  );
}

/** @param {{ status: Status, moment: Moment, outline: Outline | undefined }} props */
export function Values({ status: { player }, moment: { variables, name: who, time, seenAt }, outline }) {
  const steps = stepsToCursor();
  /** @param {string} name */
  const given = (name) => steps.findLast((step) => step.startsWith(`${name}=`))?.slice(name.length + 1);
  /** @param {string} name */
  const setter = (name) => (/** @type {string} */ value) => void drive(`${name}=${value}`);
  const constants = variables.filter(({ isConstant }) => isConstant);
  const declarations = findDeclarations(
    outline,
    constants.map(({ name }) => name),
  );
  /** @param {string} name */
  const tuner = (name) => {
    const data = declarations.get(name);
    return data && valueOf(data, "expr")
      ? (/** @type {string} */ value) => void edit(() => setAttribute(data, "expr", value))
      : undefined;
  };
  /**
   * While the file has errors, the machine has an older value, which would hide a mistake in this one.
   * @param {Moment["variables"][number]} constant
   */
  const asWritten = (constant) =>
    player?.isCurrent
      ? constant
      : { ...constant, value: valueOf(declarations.get(constant.name), "expr") || constant.value };
  // What a function gives matters only if something reads it.
  const read = outline && player?.functions.length ? namesOf(outline, "result") : undefined;
  const functions = player?.functions.filter((name) => !read || read.some((each) => name.endsWith(each))) ?? [];
  const isEmpty = !variables.length && !player?.guards.length && !functions.length;
  return (
    <section id="values-panel" aria-label="Values">
      <div class="bar">
        <h2>{player ? "Values" : who}</h2>
      </div>
      <ul id="values" class="scrolls">
        {variables
          .filter(({ isConstant }) => !isConstant)
          .map((variable) => (
            <Variable
              key={variable.name}
              variable={variable}
              age={!player && variable.isField ? time - seenAt : 0}
              onEnter={player && setter(variable.name)}
            />
          ))}
        {player?.guards.map((name) => (
          <li key={`guard ${name}`}>
            <label>
              <span title="A guard of the game">{name}</span>
              <input
                type="checkbox"
                checked={!/^(false|0)?$/i.test(given(name) ?? "")}
                onChange={({ currentTarget }) => drive(`${name}=${currentTarget.checked}`)}
              />
            </label>
          </li>
        ))}
        {functions.map((name) => (
          <li key={`function ${name}`}>
            <span title="What this function of the game gives">{name}()</span>
            <ValueInput label={`${name}()`} value={given(name) ?? "0"} onEnter={setter(name)} />
          </li>
        ))}
        {constants.length > 0 && <li class="note">Constants</li>}
        {constants.map((variable) => (
          <Variable key={variable.name} variable={asWritten(variable)} age={0} onEnter={tuner(variable.name)} />
        ))}
        {isEmpty && (
          <li class="note">
            {player ? "Variables and guards show here once a condition or a script uses them." : "It has no variables."}
          </li>
        )}
      </ul>
    </section>
  );
}
