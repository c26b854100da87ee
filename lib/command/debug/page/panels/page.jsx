// The panels in their places, and the keys that work anywhere.

import { useLayoutEffect } from "preact/hooks";
import { addState, focusing } from "../actions.js";
import { documents } from "../files.js";
import { Inspector } from "../forms/inspector.jsx";
import { onKeys } from "../keys.js";
import { goToEnd, goToStart, jumpToChange, jumpToStop, playOrPause } from "../playback.js";
import { stepBack } from "../steps.js";
import { findState } from "../tree.js";
import { redraw, shown, view } from "../view.js";
import { Characters } from "./characters.jsx";
import { Controls } from "./controls.jsx";
import { Header, save } from "./header.jsx";
import { Help, showHelp } from "./help.jsx";
import { LogPanel } from "./log.jsx";
import { OutlinePanel } from "./outline.jsx";
import { Splitter } from "./splitter.jsx";
import { Stage, toggleText } from "./stage.jsx";
import { Timeline } from "./timeline.jsx";
import { Values } from "./values.jsx";

/** @param {string} id */
const focus = (id) => () => document.getElementById(id)?.focus();

/** @param {Picture} picture */
function keysFor({ chart, outline }) {
  return onKeys({
    " ": playOrPause,
    ",": () => jumpToChange("earlier"),
    ".": () => jumpToChange("later"),
    p: () => jumpToStop("earlier"),
    n: () => jumpToStop("later"),
    Home: goToStart,
    End: goToEnd,
    z: () => shown.status?.player && stepBack(),
    a: () => outline && addState(outline, findState(chart, view.scope ?? "")),
    F2: () => ((focusing.wantsName = Boolean(outline && view.state)), redraw()),
    x: () => toggleText(chart),
    "?": showHelp,
    "/": focus("search"),
    f: focus("find"),
    s: focus("step"),
    o: focus("outline"),
    c: focus("characters"),
    d: focus("diagram"),
    l: focus("log"),
    t: focus("timeline"),
    "Ctrl+s": save,
    "Ctrl+z": ({ shiftKey }) => documents.travel(shiftKey ? "redo" : "undo"),
    "Ctrl+y": () => documents.travel("redo"),
  });
}

/** @param {{ status: Status, picture: Picture }} props */
export function Page({ status, picture }) {
  const { chart, moment } = shown;
  useLayoutEffect(() => {
    const act = keysFor(picture);
    window.onkeydown = (event) => {
      if (event.key === "Escape" && event.target instanceof HTMLElement && !event.defaultPrevented) event.target.blur();
      act(event);
    };
  });
  return (
    <>
      <Header status={status} onHelp={showHelp} />
      <div id="panels" class={status.recording ? "recording" : ""}>
        <aside id="left">
          {status.recording && moment && (
            <>
              <Characters chart={chart} moment={moment} />
              <Splitter name="characters" panel="above" />
            </>
          )}
          <OutlinePanel picture={picture} />
          {status.player && moment && (
            <>
              <Splitter name="values" panel="below" />
              <Values status={status} moment={moment} outline={picture.outline} />
            </>
          )}
        </aside>
        <Splitter name="left" panel="left" />
        <div id="middle" class="grows">
          <Stage status={status} picture={picture} />
          <Splitter name="bottom" panel="below" />
          <footer>
            {status.player?.isRunning && <Controls player={status.player} chart={picture.chart} />}
            {moment && <Timeline status={status} chart={chart} moment={moment} />}
          </footer>
        </div>
        <Splitter name="right" panel="right" />
        <aside id="right">
          {status.recording && moment && (
            <>
              <Values status={status} moment={moment} outline={undefined} />
              <Splitter name="values" panel="above" />
            </>
          )}
          <Inspector picture={picture} />
          <Splitter name="log" panel="below" />
          {moment && <LogPanel status={status} moment={moment} />}
        </aside>
      </div>
      <div id="tooltips" />
      <Help />
    </>
  );
}
