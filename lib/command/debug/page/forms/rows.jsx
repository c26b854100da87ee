// The rows that apply in a state, with why each was or was not taken.

import { addRow } from "../actions.js";
import { select } from "../selection.js";
import { ancestry, nameOf, rowsOf } from "../tree.js";
import { changeView, view } from "../view.js";
import { allIn, valueOf, wordsOf } from "../source/xml.js";
import { CardTools, dragCard, ElementForm, Findings } from "./element_form.jsx";

/**
 * A row with a condition or a time looks as if it could be taken without its event.
 * @param {XmlElement | undefined} row
 */
function waitingOf(row) {
  const events = wordsOf(row, "event");
  if (!events.length || !(valueOf(row, "cond") || valueOf(row, "sling:after"))) return undefined;
  return { text: `it waits for the event ${events.join(" or ")}`, isTrue: false };
}

/** @param {{ picture: Picture, row: number, showsSource?: boolean }} props */
function Summary({ picture: { chart, active, verdicts }, row, showsSource }) {
  const { from = 0, to = [], label, action, element } = chart.rows[row] ?? {};
  const verdict = verdicts.get(row) ?? (active.has(from) ? waitingOf(element) : undefined);
  const blend = valueOf(element, "sling:blend");
  const targets = to.length ? `→ ${to.map((state) => nameOf(chart, state)).join(", ")}` : "";
  return (
    <>
      <code>{label}</code> <b>{showsSource ? `from ${nameOf(chart, from) || "any state"}` : targets}</b>
      {blend && <span class="quiet"> blend {blend}</span>}
      {action && <code class="quiet"> / {action}</code>}
      {verdict && !showsSource && <span class={verdict.isTrue ? "verdict true" : "verdict"}>{verdict.text}</span>}
    </>
  );
}

/** @param {{ picture: Picture, state: number }} props */
export function OwnRows({ picture, state }) {
  const { chart, outline, findings, lastRow } = picture;
  const rows = rowsOf(chart, state);
  const siblings = rows.flatMap((row) => chart.rows[row]?.element ?? []);
  const onMove = (/** @type {number} */ row) => changeView({ row });
  const isHistory = chart.states[state]?.kind.endsWith("history");
  return (
    <section aria-label="Transitions">
      <h3 title="They are tried from the top">
        {isHistory ? "Until it has been left once" : state ? "Transitions" : "Transitions from any state"}
        {outline && !(isHistory && rows.length) && (
          <button class="add" aria-label="Add a transition" onClick={() => addRow(outline, state)}>
            + Add
          </button>
        )}
      </h3>
      <div class="cards">
        {rows.map((row, ordinal) => {
          const { element, scope, label = "" } = chart.rows[row] ?? {};
          const isOpen = ordinal === view.row;
          const inside = allIn(element);
          return (
            <div class={`card row${isOpen ? " open" : ""}${row === lastRow ? " taken" : ""}`} data-card={ordinal}>
              <div
                class="card-title"
                onPointerDown={(event) =>
                  outline &&
                  element &&
                  dragCard(event, { element, siblings, label, onMove: isOpen ? onMove : () => onMove(-1) })
                }
              >
                <button class="summary" aria-expanded={isOpen} onClick={() => onMove(isOpen ? -1 : ordinal)}>
                  <Summary picture={picture} row={row} />
                </button>
                {outline && element && (
                  <CardTools element={element} siblings={siblings} onMove={isOpen ? onMove : () => onMove(-1)} />
                )}
              </div>
              {isOpen && outline && element ? (
                <ElementForm element={element} context={{ outline, scope, findings }} />
              ) : (
                <Findings findings={findings.filter((each) => each.element && inside.includes(each.element))} />
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}

/**
 * Rows of other states. A click goes there.
 * @param {{ picture: Picture, title: string, rows: number[], showsSource?: boolean }} props
 */
function RowLinks({ picture, title, rows, showsSource }) {
  const { chart, lastRow } = picture;
  /** @param {number} row */
  const goTo = (row) => {
    const from = chart.rows[row]?.from ?? 0;
    select(chart, from, rowsOf(chart, from).indexOf(row));
  };
  return (
    rows.length > 0 && (
      <section aria-label={title}>
        <h3 class="quiet">{title}</h3>
        {rows.map((row) => (
          <button class={row === lastRow ? "summary taken" : "summary"} onClick={() => goTo(row)}>
            <Summary picture={picture} row={row} showsSource={showsSource} />
          </button>
        ))}
      </section>
    )
  );
}

/**
 * Those of its ancestors, in the order in which an event meets them; and those that lead to it.
 * @param {{ picture: Picture, state: number }} props
 */
export function OtherRows({ picture, state }) {
  const { chart } = picture;
  const incoming = chart.rows.flatMap(({ from, to }, row) => (from !== state && to.includes(state) ? row : []));
  return (
    <>
      {ancestry(chart, state)
        .slice(1)
        .map((owner) => (
          <RowLinks
            picture={picture}
            title={owner ? `Also, as it is in ${nameOf(chart, owner)}` : "Also, from any state"}
            rows={rowsOf(chart, owner)}
          />
        ))}
      <RowLinks picture={picture} title="Leading here" rows={incoming} showsSource />
    </>
  );
}
