// A form for any element: its settings, what is wrong with it, and cards for its children.

import { useRef, useState } from "preact/hooks";
import { acceptSuggestion, add, edit, focusing, hasSuggestion, settleSuggestion } from "../actions.js";
import { beginDrag } from "../drag.js";
import { documents } from "../files.js";
import { addElement, faultInId, moveBeside, removeElement, rename } from "../source/edits.js";
import { followPrefix } from "../source/names.js";
import { STATE_TAGS } from "../source/outline.js";
import { setAttribute, setText, textOf } from "../source/splice.js";
import { findAttribute, valueOf } from "../source/xml.js";
import { redraw, toast } from "../view.js";
import { Field } from "./field.jsx";
import { ACTIONS, CHILDREN, DATA, settingsOf } from "./schema.js";

/**
 * What all forms of one state share.
 * @typedef {{ outline: Outline, scope: Scope | undefined, findings: Finding[] }} Context
 */
/** @typedef {import("./schema.js").Setting} Setting */

/** @param {{ findings: Finding[] }} props */
export function Findings({ findings }) {
  return findings.map(({ isError, text }) => <p class={isError ? "finding error" : "finding warning"}>{text}</p>);
}

/**
 * @param {XmlElement} element
 * @param {Setting} setting
 */
function read(element, { key }) {
  return key ? valueOf(element, key) : element.children.length ? "" : textOf(element);
}

/**
 * @param {XmlElement} element
 * @param {Setting} setting
 * @param {Outline} outline
 * @returns {Pick<import("./field.jsx").FieldProps, "onChange" | "findFault">}
 */
function writing(element, { key, kind }, outline) {
  if (kind === "name")
    return {
      findFault: (id) => faultInId(outline, element, id),
      onChange: (id) => edit(() => rename(outline, element, id)),
    };
  if (kind === "prefix") {
    return {
      findFault: (prefix) => (/[\s'"\\]/.test(prefix) ? "Give a prefix without spaces, quotes or backslashes." : ""),
      onChange: (prefix) =>
        edit(() => [...followPrefix(outline, element, prefix), ...setAttribute(element, key, prefix)]),
    };
  }
  if (!key) return { onChange: (text) => documents.apply(setText(element, text), true) };
  return {
    onChange: (value) =>
      documents.apply([...settleSuggestion(element, key), ...setAttribute(element, key, value)], true),
  };
}

/**
 * Whether the element has only just been added, so that its first field should get the focus.
 * @param {XmlElement} element
 */
function isNew({ tag, from, file }) {
  const { added, wantsName } = focusing;
  return Boolean(
    STATE_TAGS.includes(tag) ? wantsName : added?.path === file.path && added.from <= from && from < added.to,
  );
}

/** @param {XmlElement} element */
function takeFocus(element) {
  if (!isNew(element)) return false;
  Object.assign(focusing, { added: undefined, wantsName: false });
  return true;
}

/** @param {{ element: XmlElement, setting: Setting, context: Context, isFirst: boolean }} props */
function Control({ element, setting, context: { outline, scope }, isFirst }) {
  const { key, label, kind, help } = setting;
  const value = read(element, setting);
  /** @param {string} next */
  const set = (next) => edit(() => setAttribute(element, key, next));
  if (kind === "flag") {
    return (
      <label class="flag" title={help}>
        <input
          type="checkbox"
          checked={value === "true"}
          onChange={({ currentTarget }) => set(currentTarget.checked ? "true" : "")}
        />{" "}
        {label}
      </label>
    );
  }
  const isSuggested = key === "event" && hasSuggestion(element);
  return (
    <div
      class={element.tag === "script" ? "setting wide" : "setting"}
      title={help}
      onKeyDown={(event) => isSuggested && event.key === "Enter" && acceptSuggestion()}
    >
      <span>{label}</span>
      {Array.isArray(kind) ? (
        <select aria-label={label} value={value} onChange={({ currentTarget }) => set(currentTarget.value)}>
          {[...new Set(["", ...kind, value])].map((choice) => (
            <option value={choice}>{choice || "–"}</option>
          ))}
        </select>
      ) : (
        <Field
          setting={setting}
          value={value}
          scope={scope}
          wantsFocus={() => isFirst && takeFocus(element)}
          {...writing(element, setting, outline)}
        />
      )}
      {isSuggested && <p class="finding quiet">Enter keeps this event. Typing in If or After removes it.</p>}
    </div>
  );
}

/**
 * The setting whose text a finding points into, or else the one that it begins by naming.
 * @param {XmlElement} element
 * @param {Finding} finding
 */
function keyOf({ attributes }, { offset = 0, text }) {
  const pointed = attributes.find(({ from, to }) => from <= offset && offset < to);
  return (pointed ?? attributes.find(({ key }) => text.startsWith(`${key} `)))?.key;
}

/** @param {{ element: XmlElement, context: Context, children?: import("preact").ComponentChildren }} props children go after the first setting */
export function Settings({ element, context, children }) {
  const [showsAll, setShowsAll] = useState(false);
  const [touched, setTouched] = useState("\n");
  const all = settingsOf(element);
  /** A rare one stays while it is being emptied. */
  const isShown = (/** @type {Setting} */ { isRare, key }) =>
    showsAll ||
    !isRare ||
    key === touched ||
    (key ? findAttribute(element, key) : !element.children.length && textOf(element));
  const shown = all.filter(isShown);
  const findings = context.findings.filter((finding) => finding.element === element);
  return (
    <div class="settings">
      {shown.map((setting, index) => (
        <div key={`${element.tag} ${setting.key}`} onFocusIn={() => setTouched(setting.key)}>
          <Control element={element} setting={setting} context={context} isFirst={!index} />
          <Findings findings={findings.filter((finding) => keyOf(element, finding) === setting.key)} />
          {!index && children}
        </div>
      ))}
      <Findings findings={findings.filter((finding) => !shown.some(({ key }) => key === keyOf(element, finding)))} />
      {(showsAll || shown.length < all.length) && (
        <button class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Fewer settings" : "More settings"}
        </button>
      )}
      {showsAll && STATE_TAGS.includes(element.tag) && <NewTag element={element} />}
      {element.tag.includes(":") && <NewTag element={element} />}
    </div>
  );
}

/**
 * Adds a tag to a state or a part, or an argument to one of the game's own actions.
 * @param {{ element: XmlElement }} props
 */
function NewTag({ element }) {
  const isTag = STATE_TAGS.includes(element.tag) || element.tag === "sling:part";
  /** @param {HTMLInputElement} input */
  const addTag = (input) => {
    const [name = "", ...value] = input.value.split("=").map((part) => part.trim());
    if (
      input.reportValidity() &&
      name &&
      edit(() => setAttribute(element, isTag ? `game:${name}` : name, value.join("=") || "true"))
    )
      input.value = "";
  };
  return (
    <label class="setting" title="Type it, and press Enter">
      <span>{isTag ? "New tag" : "Argument"}</span>
      <input
        placeholder="name = value"
        pattern="\s*[A-Za-z_][\w.\-]*\s*(=.*)?"
        onKeyDown={({ key, currentTarget }) => key === "Enter" && addTag(currentTarget)}
      />
    </label>
  );
}

/** The tag for one of the game's own actions. */
function askForAction() {
  const name = prompt("The name of the game's action, such as play:")?.trim();
  if (name && /^[A-Za-z_][\w.-]*$/.test(name)) return `game:${name}`;
  if (name) toast("Nothing was added. Name it with letters, digits and _, and begin with a letter.");
  return undefined;
}

/** @param {{ title: string, menu: import("./schema.js").Menu, onPick: (tag: string, attributes: Record<string, string>) => Change[] }} props */
export function AddMenu({ title, menu, onPick }) {
  /** @param {HTMLSelectElement} select */
  const pick = (select) => {
    const [tag, , attributes = {}] = menu[select.selectedIndex - 1] ?? [];
    select.selectedIndex = 0;
    const whole = tag === "game:" ? askForAction() : tag;
    if (whole) add(() => onPick(whole, attributes));
  };
  return (
    <select class="add" aria-label={title} title={title} onChange={({ currentTarget }) => pick(currentTarget)}>
      <option hidden>+ Add</option>
      {menu.map(([, name]) => (
        <option>{name}</option>
      ))}
    </select>
  );
}

/**
 * The buttons that reorder or delete an element.
 * @param {{ element: XmlElement, siblings: XmlElement[], onMove?: (index: number) => void }} props
 */
export function CardTools({ element, siblings, onMove }) {
  const index = siblings.indexOf(element);
  /** @param {number} to */
  const moveTo = (to) => {
    const other = siblings[to];
    if (other && edit(() => moveBeside(element, other, to > index))) onMove?.(to);
  };
  return (
    <span class="card-tools" onClick={(event) => event.stopPropagation()}>
      {siblings.length > 1 && (
        <button title="Move up" aria-label="Move up" disabled={!index} onClick={() => moveTo(index - 1)}>
          ↑
        </button>
      )}
      {siblings.length > 1 && (
        <button
          title="Move down"
          aria-label="Move down"
          disabled={index === siblings.length - 1}
          onClick={() => moveTo(index + 1)}
        >
          ↓
        </button>
      )}
      <button title="Delete" aria-label="Delete" onClick={() => edit(() => removeElement(element)) && onMove?.(-1)}>
        ×
      </button>
    </span>
  );
}

/**
 * Lets a card be dragged among its siblings, which have `data-card` with their index.
 * @param {PointerEvent} event
 * @param {{ element: XmlElement, siblings: XmlElement[], label: string, onMove?: (index: number) => void }} card
 */
export function dragCard(event, { element, siblings, label, onMove }) {
  const list = event.target instanceof Element ? event.target.closest("[data-card]")?.parentElement : undefined;
  beginDrag(event, {
    label,
    targets: "[data-card]",
    zoneOf: (_, y) => (y < 0.5 ? "before" : "after"),
    drop(target, zone) {
      const to = Number(target.getAttribute("data-card"));
      const other = target.parentElement === list ? siblings[to] : undefined;
      if (!other || other === element || !edit(() => moveBeside(element, other, zone === "after"))) return;
      onMove?.(to + Number(zone === "after") - Number(siblings.indexOf(element) < to));
    },
  });
}

/**
 * The settings of an element, and its children.
 * @param {{ element: XmlElement, context: Context }} props
 */
export function ElementForm({ element, context }) {
  const menu = Object.hasOwn(CHILDREN, element.tag) ? CHILDREN[element.tag] : undefined;
  const title = { send: "Fields", "sling:part": "Values", if: "Then" }[element.tag] ?? "Actions";
  return (
    <>
      <Settings element={element} context={context} />
      {menu && (
        <div class="inner">
          <h4>
            {title}
            <AddMenu
              title={`Add to ${title}`}
              menu={menu}
              onPick={(tag, attributes) => addElement(element, [tag, attributes])}
            />
          </h4>
          <Cards elements={element.children} context={context} />
        </div>
      )}
    </>
  );
}

const TITLES = new Map(
  [...ACTIONS, ...DATA, ...(CHILDREN.if ?? []), ["transition", "Default"], ["sling:part", "Part"]].map(
    ([tag, title]) => [tag, title],
  ),
);

/**
 * A variable's card is one line until it is opened, as there may be many.
 * @param {{ element: XmlElement, siblings: XmlElement[], context: Context }} props
 */
function Card({ element, siblings, context }) {
  const choice = useRef(false);
  const isVariable = element.tag === "data";
  choice.current ||= isVariable && isNew(element);
  const isOpen = !isVariable || choice.current;
  const title = isVariable ? valueOf(element, "id") : (TITLES.get(element.tag) ?? element.name);
  const traits = [valueOf(element, "sling:constant") === "true" && "constant", valueOf(element, "sling:field")].filter(
    Boolean,
  );
  const toggle = () => {
    choice.current = !isOpen;
    redraw();
  };
  return (
    <div class="card" data-card={siblings.indexOf(element)}>
      <div class="card-title" onPointerDown={(event) => dragCard(event, { element, siblings, label: title })}>
        {isVariable ? (
          <button class="summary" aria-expanded={isOpen} onClick={toggle}>
            <b>{title}</b> <code>= {valueOf(element, "expr") || textOf(element) || "undefined"}</code>{" "}
            <span class="quiet">{traits.join(", ")}</span>
          </button>
        ) : (
          <b>{title}</b>
        )}
        <CardTools element={element} siblings={siblings} />
      </div>
      {isOpen ? (
        <ElementForm element={element} context={context} />
      ) : (
        <Findings findings={context.findings.filter((finding) => finding.element === element)} />
      )}
    </div>
  );
}

/** @param {{ elements: XmlElement[], context: Context }} props */
export function Cards({ elements, context }) {
  return (
    <div class="cards">
      {elements.map((element) => (
        <Card element={element} siblings={elements} context={context} />
      ))}
    </div>
  );
}
