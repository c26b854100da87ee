// The log. Only the lines around one place are on the page; scrolling to their end moves that place.

import { useLayoutEffect } from "preact/hooks";
import { ask } from "../api.js";
import { formatClock } from "../text.js";
import { changeView, goToLine, redraw, shown, view, withoutFolder } from "../view.js";
import { Listbox } from "./listbox.jsx";

/** Some of what follows the cursor stays in sight too. */
const CONTEXT_HEIGHT = 60;
const SCROLL_MARGIN = 100;

/** @type {Log} */
let log = { lines: [], hasEarlier: false, hasLater: false };
let asked = "";
/** The place that the lines were asked for. */
let middle = 0;
let requests = 0;
/**
 * How to scroll once the new lines are on the page.
 * @type {((list: HTMLElement) => void) | undefined}
 */
let scroll;

/** @param {number} at */
function topOf(at) {
  return document.getElementById(`log-${log.lines.findIndex((line) => line.at === at)}`)?.offsetTop ?? NaN;
}

/** @param {HTMLElement} list */
function revealCursor(list) {
  const top = list.querySelector("[aria-selected=true]")?.getBoundingClientRect().top ?? 0;
  const { top: listTop, bottom, height } = list.getBoundingClientRect();
  if (top < listTop || bottom - top < CONTEXT_HEIGHT) list.scrollTop += top - listTop - height / 2;
}

/** @param {number} character */
function question(character) {
  return { search: view.search, character: view.showsEveryone ? undefined : character };
}

/**
 * Gets the lines around a place. The line there, if it is on the page already, does not move.
 * @param {number} character
 * @param {number} at
 * @param {boolean} showsCursor
 */
async function load(character, at, showsCursor) {
  const request = ++requests;
  middle = at;
  const answer = await ask("log", { ...question(character), at });
  if (request !== requests) return;
  const offset = topOf(at) - (document.getElementById("log")?.scrollTop ?? 0);
  log = answer;
  scroll = (list) => {
    if (!Number.isNaN(topOf(at) - offset)) list.scrollTop = topOf(at) - offset;
    if (showsCursor) revealCursor(list);
  };
}

/** @param {Moment} moment */
export function loadLog({ at, character }) {
  const key = JSON.stringify([at, question(character)]);
  const hasMoved = key !== asked;
  asked = key;
  return load(character, hasMoved ? at : middle, hasMoved);
}

/** @param {Event} event */
function onScroll({ currentTarget: list }) {
  if (!(list instanceof HTMLElement)) return;
  const isAtTop = log.hasEarlier && list.scrollTop < SCROLL_MARGIN;
  const isAtBottom = log.hasLater && list.scrollTop + list.clientHeight > list.scrollHeight - SCROLL_MARGIN;
  const edge = log.lines.at(isAtTop ? 0 : -1);
  // If the server is gone, the next refresh says so.
  if ((isAtTop || isAtBottom) && edge && edge.at !== middle)
    load(shown.moment?.character ?? 0, edge.at, false).then(redraw, () => changeView());
}

/**
 * Goes to the nearest line that matches. It asks again, as the lines on the page may be those of
 * an earlier search.
 * @param {Moment} moment
 */
async function goToMatch({ at, character }) {
  const { lines } = await ask("log", { ...question(character), at });
  const line = lines.findLast((each) => each.at <= at) ?? lines[0];
  if (!line) return;
  goToLine(line);
  document.getElementById("log")?.focus();
}

/** @param {{ status: Status, moment: Moment }} props */
export function LogPanel({ status, moment }) {
  useLayoutEffect(() => {
    const list = document.getElementById("log");
    if (list) scroll?.(list);
    scroll = undefined;
  });
  const current = log.lines.findLastIndex((line) => line.at <= moment.at);
  const ifEmpty = view.search
    ? `No line matches${view.showsEveryone || status.player ? "" : " for this character"}.`
    : "Nothing yet.";
  return (
    <section id="log-panel" aria-label="Log">
      <div class="bar">
        <h2>Log</h2>
        <input
          id="search"
          type="search"
          placeholder="Search, such as: ignored"
          aria-label="Search the log"
          value={view.search}
          onInput={({ currentTarget }) => changeView({ search: currentTarget.value })}
          onKeyDown={({ key }) => key === "Enter" && goToMatch(moment)}
        />
        {status.recording && (
          <label>
            <input
              type="checkbox"
              checked={view.showsEveryone}
              onChange={({ currentTarget }) => changeView({ showsEveryone: currentTarget.checked })}
            />{" "}
            Everyone
          </label>
        )}
      </div>
      <Listbox
        id="log"
        label="Log"
        items={log.lines}
        current={current}
        note={log.lines.length ? "" : ifEmpty}
        onPick={goToLine}
        onScroll={onScroll}
        render={({ time, who, character, style, text, during }, index) => (
          <>
            <span class="time">{formatClock(time)}</span>
            <span class={index > current ? "later" : ""}>
              {(view.showsEveryone || character !== moment.character) && <span class="who">{who}</span>}
              <span class={style}>{withoutFolder(text)}</span>
              {during && <span class="quiet"> (in {during})</span>}
            </span>
          </>
        )}
      />
    </section>
  );
}
