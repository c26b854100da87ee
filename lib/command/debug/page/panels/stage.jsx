// The middle of the page: the diagram or the text, the way back up, and what is wrong.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addRegion, addState } from "../actions.js";
import { Diagram } from "../diagram/diagram.jsx";
import { documents, unreadable } from "../files.js";
import { ownersOf } from "../picture.js";
import { enter, select, selectedRow } from "../selection.js";
import { allIn, elementAt } from "../source/xml.js";
import { counted, fileName } from "../text.js";
import { ancestry, findState, nameOf, rowsOf } from "../tree.js";
import { changeView, shown, toast, view, withoutFolder } from "../view.js";
import { goToOffset, TextEditor } from "./text_editor.jsx";

/**
 * The element of the selected row or state.
 * @param {Chart} chart
 */
function selectedElement(chart) {
  return selectedRow(chart) ?? chart.states[findState(chart, view.state)]?.element;
}

/**
 * Selects the state and the row that an element is in. In a part, the copy that is selected wins.
 * @param {Chart} chart
 * @param {XmlElement} element
 */
function selectElement(chart, element) {
  const owners = ownersOf(chart, element);
  const state =
    owners.find((owner) => chart.states[owner]?.scope === chart.states[findState(chart, view.state)]?.scope) ??
    owners[0] ??
    0;
  select(
    chart,
    state,
    rowsOf(chart, state).findIndex((row) => allIn(chart.rows[row]?.element).includes(element)),
  );
}

/**
 * @param {string} path
 * @param {number | undefined} offset
 */
function showText(path, offset) {
  goToOffset(offset);
  changeView({ textPath: path });
}

/** @param {Chart} chart */
export function toggleText(chart) {
  const element = selectedElement(chart);
  const path = element?.file.path ?? documents.list[0]?.path;
  if (view.textPath) changeView({ textPath: "" });
  else if (path && !unreadable.size) showText(path, element?.from);
}

/**
 * The cursor in the text and the selection follow each other.
 * @param {{ document: import("../source/documents.js").Document, chart: Chart }} props
 */
function Text({ document, chart }) {
  const followed = useRef(`${view.state} ${view.row}`);
  useLayoutEffect(() => {
    const element = selectedElement(chart);
    const isNew = followed.current !== `${view.state} ${view.row}`;
    followed.current = `${view.state} ${view.row}`;
    if (isNew && element && !window.document.activeElement?.closest("#text")) showText(element.file.path, element.from);
  });
  /** @param {import("@codemirror/state").Transaction} transaction */
  const dispatch = (transaction) => {
    documents.dispatch([document, transaction]);
    const { root } = document.file;
    if (transaction.isUserEvent("select") && root && documents.outline)
      selectElement(documents.outline, elementAt(root, transaction.newSelection.main.head));
  };
  return <TextEditor document={document} dispatch={dispatch} />;
}

/** @param {{ picture: Picture, isText: boolean }} props */
function StageBar({ picture: { chart, outline }, isText }) {
  const scope = findState(chart, view.scope ?? "");
  const canEdit = documents.all.size > 0 && !unreadable.size;
  return (
    <div class="bar">
      <nav id="crumbs" aria-label={isText ? "Files" : "Parents"}>
        {isText
          ? documents.list.map(({ path }) => (
              <button aria-current={path === view.textPath} onClick={() => changeView({ textPath: path })}>
                {fileName(path)}
              </button>
            ))
          : ancestry(chart, scope)
              .reverse()
              .map((state) => (
                <button
                  class="crumb"
                  aria-current={state === scope}
                  data-state={nameOf(chart, state)}
                  onClick={() => enter(chart, state)}
                >
                  {nameOf(chart, state) || "Chart"}
                </button>
              ))}
      </nav>
      {outline && !isText && (
        <div class="group">
          <button title="Add a state here (A, or double-click the background)" onClick={() => addState(outline, scope)}>
            + State
          </button>
          <button
            title="Add a region: a layer that runs at the same time as the states here"
            onClick={() => addRegion(outline, scope)}
          >
            + Region
          </button>
        </div>
      )}
      {!isText && (
        <button
          title="Let the diagram go where the machine goes"
          aria-pressed={view.isTracking}
          onClick={() => changeView({ isTracking: !view.isTracking })}
        >
          Track
        </button>
      )}
      {canEdit && (
        <div class="group">
          <button aria-pressed={!isText} onClick={() => isText && toggleText(chart)}>
            Diagram
          </button>
          <button aria-pressed={isText} title="The file's XML (X)" onClick={() => isText || toggleText(chart)}>
            Text
          </button>
        </div>
      )}
    </div>
  );
}

/**
 * It can be dismissed, and comes back if its cause does.
 * @param {{ text: string }} props
 */
function Notice({ text }) {
  const [isDismissed, setDismissed] = useState(false);
  return (
    !isDismissed && (
      <li>
        {text}
        <button aria-label="Dismiss" class="dismiss" onClick={() => setDismissed(true)} />
      </li>
    )
  );
}

/** @param {{ status: Status }} props */
function Notices({ status: { problems, player, run, revision } }) {
  const advice = player
    ? "Your edits are kept in this browser. Run the same command again, and they are in the page that it opens."
    : "Run the same command again.";
  return (
    <ul id="problems" aria-live="polite">
      {shown.lost && <li>Stateling has stopped. {advice}</li>}
      {[...unreadable.keys()].map((path) => (
        <Notice
          key={path}
          text={`${fileName(path)} has bytes that are not text in its encoding, so it cannot be edited here. Save it as UTF-8 in a text editor.`}
        />
      ))}
      {documents.list.map((document) => {
        const { clash, path } = document;
        return (
          clash && (
            <li>
              {fileName(path)} has changed on disk, in lines that you have edited too. The other lines will have both
              changes.
              <button onClick={() => documents.merge(document, clash, "theirs")}>Use the disk's lines</button>
              <button onClick={() => documents.merge(document, clash, "mine")}>Use my lines</button>
            </li>
          )
        );
      })}
      {problems.map((text) => (
        <Notice key={player ? `${run} ${revision} ${text}` : text.replace(/\d+/g, "")} text={withoutFolder(text)} />
      ))}
    </ul>
  );
}

/** @param {{ picture: Picture, player: Player }} props */
function FindingList({ picture: { chart, outline, findings }, player }) {
  const errors = findings.filter(({ isError }) => isError).length;
  /** @param {Finding} finding */
  const goTo = ({ element, path, offset }) => {
    if (outline && element && !view.textPath) selectElement(chart, element);
    else if (path) showText(path, offset);
  };
  const totals = [
    errors && counted(errors, "error"),
    findings.length > errors && counted(findings.length - errors, "warning"),
  ];
  return (
    findings.length > 0 && (
      <details id="findings" class={errors ? "error" : "warning"} open={errors > 0}>
        <summary>
          <b>{totals.filter(Boolean).join(", ")}</b>
          <span>
            {errors && player.isRunning && !player.isCurrent
              ? "The machine stays on the last chart that had none."
              : errors
                ? ""
                : findings[0]?.text}
          </span>
        </summary>
        {findings
          .toSorted((a, b) => Number(b.isError) - Number(a.isError))
          .slice(0, 100)
          .map((finding) => (
            <button class={finding.isError ? "finding error" : "finding warning"} onClick={() => goTo(finding)}>
              {finding.line && (
                <b>
                  {nameOf(chart, ownersOf(chart, finding.element)[0] ?? 0) || "Chart"}, line {finding.line}:{" "}
                </b>
              )}
              {finding.text}
            </button>
          ))}
      </details>
    )
  );
}

/** @param {{ status: Status, picture: Picture }} props */
function Empty({ status: { recording, file }, picture: { chart, outline } }) {
  if (recording)
    return (
      <div id="empty">
        <p>{recording.exists ? "Nothing is recorded yet." : `Waiting for the game to write ${file}.`}</p>
      </div>
    );
  return (
    <div id="empty">
      <p>{outline ? `${file} has no states yet.` : `${file} cannot be drawn until its text is mended.`}</p>
      {outline ? (
        <button class="primary" onClick={() => addState(outline, 0)}>
          Add the first state
        </button>
      ) : (
        <button class="primary" onClick={() => toggleText(chart)}>
          Show the text
        </button>
      )}
    </div>
  );
}

/** @param {{ status: Status, picture: Picture }} props */
export function Stage({ status, picture }) {
  const { chart, outline } = picture;
  const document = view.textPath ? documents.at(view.textPath) : undefined;
  const isEmpty = chart.states.length < 2;
  const isMalformed = documents.all.size > 0 && !unreadable.size && !outline;
  return (
    <main class="grows">
      <StageBar picture={picture} isText={Boolean(document)} />
      <Notices status={status} />
      <div id="stage" class="grows">
        {document ? (
          <Text document={document} chart={chart} />
        ) : isEmpty ? (
          <Empty status={status} picture={picture} />
        ) : (
          <Diagram picture={picture} />
        )}
        {outline && !isEmpty && !document && !chart.rows.length && (
          <p id="hint">
            Double-click the background to add a state. Drag a state's round handle onto another to add a transition.
          </p>
        )}
        {isMalformed && !isEmpty && !document && (
          <p id="diagram-note">
            The XML is broken, so only the text can be edited.{" "}
            <button onClick={() => toggleText(chart)}>Show the text</button>
          </p>
        )}
        <p id="toast" role="status" onClick={() => toast("")}>
          {shown.toast}
        </p>
      </div>
      {status.player && !(isEmpty && outline) && <FindingList picture={picture} player={status.player} />}
    </main>
  );
}
