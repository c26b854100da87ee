// What the server sends. Times are milliseconds. States and rows are indices into their chart's
// lists, and state 0 is the root. A place in the timeline, `at`, is a count of entries.

interface Status {
  /** The file's name, and its absolute path. */
  file: string;
  path: string;
  /** Changes whenever any answer may have changed. */
  revision: number;
  /** Changes when the timeline begins anew. */
  run: number;
  first: number;
  end: number;
  firstTime: number;
  endTime: number;
  problems: string[];
  /** For a recording. */
  recording?: { percentRead: number; isGrowing: boolean; exists: boolean };
  /** For a chart file. */
  player?: Player;
}

interface Player {
  /** The chart's own file, and then its parts, as they are on disk. */
  files: { path: string; hash: string }[];
  /** What `stateling check` prints for their texts. */
  findings: string[];
  /** With errors in the texts, the machine stays on the last chart that had none. */
  isCurrent: boolean;
  isRunning: boolean;
  steps: Step[];
  events: { name: string; outcome: "taken" | "waits" | "ignored" }[];
  /** Of all events. */
  fields: string[];
  guards: string[];
  functions: string[];
  /** The active states that hold their exit until they are ready. */
  holds: string[];
  /** The time to the next timer, or 0. */
  deadline: number;
}

/** Its entries lie between `from` and `to`, and it ends at `time`. */
interface Step {
  text: string;
  from: number;
  to: number;
  time: number;
}

/** A file on disk. The hash of one that is missing is empty. */
interface Stored {
  text: string;
  hash: string;
}

interface Chart {
  states: State[];
  rows: Row[];
}

interface RecordedChart extends Chart {
  id: number;
  events: string[];
  lanes: string[];
}

interface State {
  name: string;
  parent: number;
  kind: "plain" | "parallel" | "final" | "history" | "deep history";
  initial: number[];
  hold: string;
  /** These two are in an Outline. */
  element?: XmlElement;
  scope?: Scope;
}

interface Row {
  from: number;
  to: number[];
  /** When it is taken, and what it does. */
  label: string;
  action: string;
  /** The rows of one <transition> with several events share these. */
  line?: number;
  column?: number;
  element?: XmlElement;
  scope?: Scope;
}

interface Character {
  id: number;
  name: string;
  leaves: string;
  stay: number;
}

interface Moment {
  at: number;
  time: number;
  /** The chosen character; its chart and the row that it took last, or -1. */
  character: number;
  name: string;
  chart: number;
  lastRow: number;
  active: [state: number, stay: number][];
  variables: { name: string; value: string; isConstant: boolean; isField: boolean }[];
  /** The time of its last record, when its fields were last seen. */
  seenAt: number;
  /** The latest reason why each row was or was not taken, since its source entered. */
  verdicts: [row: number, text: string, isTrue: boolean][];
  /** The first of those that match, and how many match. */
  characters: Character[];
  matches: number;
  total: number;
  counts: Record<string, number>;
}

/** A stay in one state or, without a name, several that are too short to tell apart. */
type Span = [lane: number, from: number, to: number, name: string | null];

interface Lanes {
  spans: Span[];
  ignored: [time: number, text: string][];
  /** Where the variable of the question changes; null is no number. */
  plot: [time: number, value: number | null][];
}

interface Line {
  at: number;
  time: number;
  character?: number;
  who: string;
  style: string;
  text: string;
  /** The active leaves, for an event that was not taken. */
  during?: string;
}

interface Log {
  lines: Line[];
  hasEarlier: boolean;
  hasLater: boolean;
}

interface Answers {
  status: Status;
  chart: RecordedChart;
  moment: Moment;
  lanes: Lanes;
  log: Log;
  find: { line?: Line };
  /** It has its text if it is UTF-8, and otherwise its bytes, in hexadecimal. */
  file: { text?: string; bytes?: string; hash: string };
}

interface Commands {
  draft: [{ files: Record<string, string> }, object];
  save: [{ path: string; hash: string; text: string }, { hash?: string; error?: string }];
  scenario: [object, { path?: string; error?: string }];
  /** `rest` has the steps that a problem kept from being taken. */
  steps: [{ steps: string }, { rest: string }];
  frame: [{ steps: string }, { rest: string }];
  replay: [{ steps: string }, object];
}

// What the page makes of a chart's text.

interface Extent {
  from: number;
  to: number;
}

interface Change extends Extent {
  path: string;
  insert: string;
}

interface XmlFile {
  path: string;
  text: string;
  root: XmlElement | undefined;
  isWellFormed: boolean;
}

interface XmlElement extends Extent {
  file: XmlFile;
  parent: XmlElement | undefined;
  /** As it is written; and as the manual writes it, whatever prefixes the file has. */
  name: string;
  tag: string;
  /** What is between its tags; absent for `<name/>`. */
  content: Extent | undefined;
  namespaces: Map<string, string>;
  attributes: XmlAttribute[];
  children: XmlElement[];
}

interface XmlAttribute extends Extent {
  /** As with an element's name and tag. */
  name: string;
  key: string;
  value: string;
  content: Extent;
}

/** The chart's own file, or one copy of a part. */
interface Scope {
  root: XmlElement;
  prefix: string;
  /** The state that it is in. */
  state: number;
  outer?: Scope;
  part?: XmlElement;
}

interface Outline extends Chart {
  scopes: Scope[];
}

/** A "result" is a function whose value is used. */
type NameKind = "state" | "variable" | "event" | "field" | "result";

interface Use {
  kind: NameKind;
  name: string;
  declares: boolean;
  element: XmlElement;
  /** The attribute's value or the script that it is in, and the place of each of its characters. */
  content: Extent;
  offsets: number[];
}

/** Unsaved edits, and the file that they were made to. */
interface Draft {
  path: string;
  text: string;
  stored: Stored;
}

interface Finding {
  isError: boolean;
  text: string;
  /** These are absent if it has no place in an open file. */
  path?: string;
  offset?: number;
  line?: number;
  element?: XmlElement;
}

/** Where something is dropped, by what is under the pointer. */
type Zone = "before" | "inside" | "after";

/** The chart that is shown, with what the machine and the checks say of its states and rows. */
interface Picture {
  chart: Chart;
  /** The same chart, if it can be edited. */
  outline: Outline | undefined;
  /** The time in each active state. */
  active: Map<number, number>;
  leaves: number[];
  lastRow: number;
  verdicts: Map<number, { text: string; isTrue: boolean }>;
  findings: Finding[];
  /** For each state with findings in or below it. */
  marks: Map<number, "error" | "warning">;
}

// The diagram.

interface Point {
  x: number;
  y: number;
}

interface Box extends Point {
  width: number;
  height: number;
}

/** A graph in the JSON format of the Eclipse Layout Kernel. Layout fills in the places. */
interface GraphNode extends Box {
  id: string;
  name: string;
  title: string;
  /** "any" stands for the parent that is entered, and "outside" for a state that is not in it. */
  role: "leaf" | "closed" | "open" | "any" | "outside";
  classes: string;
  children: GraphNode[];
  edges?: GraphEdge[];
  layoutOptions?: Record<string, string>;
}

interface GraphEdge {
  id: string;
  sources: string[];
  targets: string[];
  /** The arrow points at the source. */
  isReversed: boolean;
  /** All its rows begin deeper than the box that it leaves. */
  isIndirect: boolean;
  /** Each by its source's name, and its place among that one's rows. */
  rows: [state: string, ordinal: number][];
  labels: (Box & { text: string; layoutOptions: Record<string, string> })[];
  sections?: { startPoint: Point; bendPoints?: Point[]; endPoint: Point }[];
}

declare module "*.css";
