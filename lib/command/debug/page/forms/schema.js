// The elements and attributes that the forms offer. doc/scxml.md says what they mean.

/**
 * @typedef {object} Setting
 * @property {string} key the attribute; empty for the element's text
 * @property {string} label
 * @property {"text" | "code" | "script" | "time" | "events" | "states" | "flag" | "name" | "prefix" | string[]} kind a list is of choices
 * @property {string} help
 * @property {string} [hint] shown in the field while it is empty
 * @property {boolean} [isRare] it is shown only on request, or if it is set
 */

/** @type {(key: string, label: string, kind: Setting["kind"], help: string) => Setting} */
const usual = (key, label, kind, help) => ({ key, label, kind, help });
/** @type {typeof usual} */
const rare = (...details) => ({ ...usual(...details), isRare: true });

const NAME = usual("id", "Name", "name", "A new name is also written wherever the old one is used");
const CONDITION = { ...usual("cond", "If", "code", "A condition that must be true"), hint: "such as speed > 0.1" };
const ANIMATION = usual("sling:anim", "Animation", "text", "The tag anim, which the game asks for");
const HOLDS = [
  rare("sling:hold", "Hold", "time", "Transitions that would leave it wait for this long, such as 200ms"),
  rare(
    "sling:hold-until-ready",
    "Hold until ready",
    "flag",
    "Transitions that would leave it wait until the game says that it is ready",
  ),
];
const UPDATES = ["", 1, 2, 3, 4, 5, 6, 7].map((phase) =>
  rare(
    `sling:update${phase}`,
    `Update ${phase}`.trim(),
    "text",
    `The game's function to call in each update of phase ${phase || 0}`,
  ),
);
const INITIAL = rare(
  "initial",
  "Starts in",
  "states",
  "The states inside it that are entered first. Without any, the first one is",
);
const VALUE = usual("expr", "Value", "code", "A number, true, false, a 'text' or an expression");
const CONTENT = rare("", "As content", "script", "A number or a text, in place of the value");
const FIELD_TYPES = ["float", "double", "bool", "int8", "uint8", "int16", "uint16", "int32", "uint32"];

/** @type {Record<string, Setting[]>} */
export const SETTINGS = {
  scxml: [
    rare("name", "Name", "text", "Only for people to read"),
    INITIAL,
    rare(
      "binding",
      "Binding",
      ["early", "late"],
      "With late, a state's variables get their values when it first enters",
    ),
    rare(
      "sling:poll",
      "Poll",
      ["always", "once"],
      "With once, transitions that have only a condition are checked once in each update",
    ),
    rare("sling:queue", "Queue", "text", "How many events can wait in one step"),
    rare("sling:store", "Store", "text", "How many delayed, buffered or deferred events a machine can keep"),
  ],
  state: [NAME, ANIMATION, ...HOLDS, INITIAL, ...UPDATES],
  parallel: [NAME, ANIMATION, ...HOLDS, ...UPDATES],
  final: [NAME, ANIMATION, ...UPDATES],
  history: [
    NAME,
    usual(
      "sling:resume",
      "Resume clocks",
      "flag",
      "The timers of the states that it remembers go on from where they were",
    ),
  ],
  transition: [
    {
      ...usual(
        "event",
        "Event",
        "events",
        "One or more events. Without any, it is taken as soon as its condition is true",
      ),
      hint: "none is needed",
    },
    CONDITION,
    {
      ...usual(
        "sling:after",
        "After",
        "time",
        "Without an event it is a timer. With one, the event counts only from then on",
      ),
      hint: "such as 500ms",
    },
    usual("target", "Go to", "states", "Without a target, it only runs its actions"),
    { ...usual("sling:blend", "Blend", "time", "How long the animations cross-fade"), hint: "such as 150ms" },
    rare("sling:until", "Until", "time", "The event counts only so long after the state entered"),
    rare(
      "type",
      "Type",
      ["external", "internal"],
      "With internal and a target inside the source, the source does not exit",
    ),
    rare(
      "sling:scope",
      "Scope",
      ["least", "reenter"],
      "For a target inside the source: do the least that makes it active, or enter it again too",
    ),
    rare("sling:force", "Go through holds", "flag", "It does not wait for a state that holds its exit"),
    rare("sling:first", "Try first", "flag", "It is tried before the transitions of the states inside its source"),
    rare(
      "sling:defer",
      "Defer the event",
      "flag",
      "Keep the event for a later state. It then has no target and no actions",
    ),
    rare("sling:skip-exit", "Skip the exit", "flag", "The state that is left does not run its exit actions"),
  ],
  data: [
    NAME,
    VALUE,
    usual(
      "sling:constant",
      "Constant",
      "flag",
      "It cannot be assigned, and a running game gets a new value when you save",
    ),
    rare("sling:local", "Reset on entry", "flag", "It gets this value each time that its state enters"),
    rare("sling:field", "Game's field", FIELD_TYPES, "It is a field of this type in the game's own struct"),
    CONTENT,
  ],
  "sling:part": [
    usual("src", "File", "text", "Another chart's file, relative to this one. Its states go here"),
    usual("prefix", "Prefix", "prefix", "Goes before the names of its states and variables, such as Left."),
  ],
  script: [{ ...usual("", "Script", "script", "Assignments, and calls of the game"), hint: "hp -= 10; play('hit')" }],
  assign: [usual("location", "Set", "code", "A variable"), { ...VALUE, label: "To" }, CONTENT],
  raise: [usual("event", "Event", "events", "The machine gets it before the step ends")],
  send: [
    usual("event", "Event", "events", "The event to send"),
    usual("delay", "Delay", "time", "Such as 250ms"),
    rare("id", "Id", "text", "A name by which it can be cancelled"),
    rare("sling:buffer", "Buffer", "time", "If nothing takes it, keep trying for this long"),
    rare("target", "Target", ["#_internal", "#_parent"], "#_parent is the game"),
    rare("eventexpr", "Event from", "code", "An expression that gives the event"),
    rare("delayexpr", "Delay from", "code", "An expression that gives the delay"),
    rare("namelist", "Variables", "code", "These go along as fields"),
  ],
  cancel: [
    usual("sendid", "Id", "text", "The id of a delayed event"),
    rare("sendidexpr", "Id from", "code", "An expression that gives the id"),
  ],
  log: [usual("label", "Label", "text", "Any text"), VALUE],
  if: [CONDITION],
  elseif: [CONDITION],
  else: [],
  param: [
    usual("name", "Field", "text", "Read as _event.data.NAME"),
    VALUE,
    rare("location", "Variable", "code", "In place of the value"),
  ],
  content: [VALUE, CONTENT],
};

/** A <data> inside a part only gives a new value to a variable of that part. */
const OVERRIDE = [usual("id", "Name", "code", "A variable or a constant of the part"), VALUE];
/** The row of an <initial> or a <history>. */
const DEFAULT_ROW = [usual("target", "Go to", "states", "Where it leads")];

/**
 * What can be added, each with a title and its first attributes.
 * @typedef {[tag: string, title: string, attributes: Record<string, string>][]} Menu
 */

/** @type {Menu} */
export const ACTIONS = [
  ["script", "Script", {}],
  ["assign", "Set a variable", { location: "value", expr: "0" }],
  ["raise", "Raise an event", { event: "event" }],
  ["send", "Send an event later", { event: "event", delay: "1s" }],
  ["cancel", "Cancel a sent event", { sendid: "id" }],
  ["log", "Log", { label: "here" }],
  ["if", "If", { cond: "true" }],
  ["game:", "An action of the game's own…", {}],
];

/** @type {Menu} */
export const DATA = [
  ["param", "Field", { name: "field", expr: "0" }],
  ["content", "Single value", { expr: "0" }],
];

/** @type {Record<string, Menu>} */
export const CHILDREN = {
  transition: ACTIONS,
  if: [...ACTIONS, ["elseif", "Else if", { cond: "true" }], ["else", "Else", {}]],
  send: DATA,
  "sling:part": [["data", "Another value for a variable", { id: "name", expr: "0" }]],
};

/** @param {XmlElement} element */
function knownSettings({ tag, parent }) {
  if (tag === "transition" && (parent?.tag === "initial" || parent?.tag === "history")) return DEFAULT_ROW;
  if (tag === "data" && parent?.tag === "sling:part") return OVERRIDE;
  return (Object.hasOwn(SETTINGS, tag) && SETTINGS[tag]) || [];
}

/**
 * @param {XmlElement} element
 * @returns {Setting[]} with any attributes that are set but not known, such as a state's tags
 */
export function settingsOf(element) {
  const { tag, attributes } = element;
  const known = knownSettings(element);
  const others = attributes.filter(
    ({ key }) =>
      !known.some((setting) => setting.key === key) &&
      !/^(xmlns|version$)/.test(key) &&
      !(tag === "history" && key === "type"),
  );
  // A file that has its own namespace for tags keeps its animations there.
  const animation = known.includes(ANIMATION) ? others.find(({ key }) => key.endsWith(":anim")) : undefined;
  return [
    ...known.map((setting) => (setting === ANIMATION && animation ? { ...setting, key: animation.key } : setting)),
    ...others.filter((other) => other !== animation).map(({ key }) => usual(key, key, "text", "Empty it to remove it")),
  ];
}
