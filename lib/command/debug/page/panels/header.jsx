// The file and its condition, and the controls that move in time.

import { documents, saveAll } from "../files.js";
import {
  chooseStop,
  goToEnd,
  goToStart,
  isMoving,
  isOver,
  jumpToChange,
  jumpToStop,
  playOrPause,
} from "../playback.js";
import { counted, formatClock } from "../text.js";
import { changeView, shown, view } from "../view.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10];

/**
 * @param {Status} status
 * @returns {[text: string, style: string]}
 */
function badgeOf({ recording, first, end }) {
  if (shown.lost) return ["Not connected", "lost"];
  if (!recording)
    return documents.list.some(({ isEdited }) => isEdited)
      ? ["Edited", "edited"]
      : [documents.list[0]?.stored.hash === "" ? "New" : "Saved", ""];
  if (!recording.exists) return ["Waiting", ""];
  if (recording.percentRead < 100) return [`Reading: ${recording.percentRead}%`, ""];
  return recording.isGrowing ? ["● Live", "live"] : [counted(end - first, "record"), ""];
}

/** A field that counts only once it is entered is entered first. */
export function save() {
  const field = document.activeElement;
  if (field instanceof HTMLElement && !field.closest("#text")) field.blur();
  saveAll();
}

/** @param {{ chart: RecordedChart }} props */
function StopChoice({ chart: { states, events } }) {
  /** @type {(text: string, query: object) => [string, string]} */
  const choice = (text, query) => [JSON.stringify(query), text];
  const choices = new Map([
    ["", "never"],
    choice("any event is ignored", { ignored: "" }),
    ...events.map((name) => choice(`${name} is ignored`, { ignored: name })),
    ...states
      .filter(({ kind }, index) => index && !kind.endsWith("history"))
      .map(({ name }) => choice(`${name} enters`, { enters: name })),
  ]);
  // The choice holds for all characters, also for those on another chart.
  const { enters, ignored } = JSON.parse(view.stop || "{}");
  if (!choices.has(view.stop)) choices.set(view.stop, enters ? `${enters} enters` : `${ignored} is ignored`);
  return (
    <select id="stop" value={view.stop} onChange={({ currentTarget }) => chooseStop(currentTarget.value)}>
      {[...choices].map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
}

/** @param {{ status: Status, onHelp: () => void }} props */
export function Header({ status, onHelp }) {
  const [badge, style] = badgeOf(status);
  const isEdited = documents.list.some((each) => each.isEdited);
  document.title = `${isEdited ? "• " : ""}${status.file} – Stateling`;
  return (
    <header>
      <img src="icon.svg" alt="Stateling" width="22" height="22" />
      <h1 title={status.path}>{status.file}</h1>
      <span id="badge" class={`badge ${style}`} role="status">
        {badge}
      </span>
      {status.player && (
        <>
          <button class={isEdited ? "primary" : ""} title="Write the file (Ctrl+S)" disabled={!isEdited} onClick={save}>
            Save
          </button>
          <div class="group">
            <button title="Ctrl+Z" disabled={!documents.canUndo} onClick={() => documents.travel("undo")}>
              Undo
            </button>
            <button title="Ctrl+Shift+Z" disabled={!documents.canRedo} onClick={() => documents.travel("redo")}>
              Redo
            </button>
          </div>
        </>
      )}
      <span class="spacer" />
      <div class="group" role="group" aria-label="Move in time">
        <button title="Go to the start (Home)" onClick={goToStart}>
          Start
        </button>
        <button
          title="Previous transition or ignored event (,)"
          aria-label="Previous change"
          onClick={() => jumpToChange("earlier")}
        >
          ‹
        </button>
        <button id="play" title="Play or pause (Space)" onClick={playOrPause}>
          {isMoving() && !isOver() ? "Pause" : "Play"}
        </button>
        <button
          title="Next transition or ignored event (.)"
          aria-label="Next change"
          onClick={() => jumpToChange("later")}
        >
          ›
        </button>
        <button title="Go to the end, and stay there (End)" aria-pressed={!view.place} onClick={goToEnd}>
          {status.player ? "Now" : "Follow"}
        </button>
      </div>
      <select
        aria-label="Speed"
        title="The speed of Play"
        value={view.speed}
        onChange={({ currentTarget }) => changeView({ speed: Number(currentTarget.value) })}
      >
        {SPEEDS.map((speed) => (
          <option value={speed}>{speed}×</option>
        ))}
      </select>
      <output id="clock" aria-label="Time" aria-live="off">
        {formatClock(shown.moment?.time ?? 0)}
      </output>
      <span class="spacer" />
      <label for="stop">Stop when</label>
      <div class="group">
        <StopChoice chart={shown.chart} />
        <button
          title="The previous time that it happened (P)"
          aria-label="Previous stop"
          disabled={!view.stop}
          onClick={() => jumpToStop("earlier")}
        >
          ‹
        </button>
        <button
          title="The next time that it happened (N)"
          aria-label="Next stop"
          disabled={!view.stop}
          onClick={() => jumpToStop("later")}
        >
          ›
        </button>
      </div>
      <button title="The pointer and the keys (?)" onClick={onHelp}>
        Help
      </button>
    </header>
  );
}
