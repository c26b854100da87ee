// The editor's changes of a file's text, without a browser. CHARTS may name a folder with more files.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Documents } from "../../lib/command/debug/page/source/documents.js";
import * as edits from "../../lib/command/debug/page/source/edits.js";
import { followPrefix, namesOf, renameEvent } from "../../lib/command/debug/page/source/names.js";
import { setAttribute, setText, textOf } from "../../lib/command/debug/page/source/splice.js";
import { allIn, valueOf } from "../../lib/command/debug/page/source/xml.js";
import { findState, isInside } from "../../lib/command/debug/page/tree.js";

function opened(files) {
  const documents = new Documents();
  for (const [path, text] of Object.entries(files)) documents.open(path, { text, hash: "" });
  return documents;
}

/** The texts after one edit. `make` gets the outline, and a function that finds an element by its tag. */
function edited(files, make) {
  const documents = opened(typeof files === "string" ? { "main.scxml": files } : files);
  const elements = documents.list.flatMap(({ file }) => allIn(file.root));
  documents.apply(make(documents.outline, (tag, index = 0) => elements.filter((each) => each.tag === tag)[index]));
  return documents.list.map(({ text }) => text).join("\n");
}

test("a state's rename reaches every kind of use, and nothing else", () => {
  const text = (name) => `<scxml initial="${name}"><state id='${name}'><!-- Run -->
<transition event="Run done.state.${name}" cond="In(${name}) and since(&quot;${name}&quot;) &lt; Run" target="Runner ${name}">
<script><![CDATA[if (timeIn('${name}') < 1) play('Run') // In('Run')]]></script></transition></state><state id="Runner"/></scxml>`;
  assert.equal(
    edited(text("Run"), (outline, find) => edits.rename(outline, find("state"), "Go")),
    text("Go"),
  );
});

test("a variable's rename reaches every kind of use, and nothing else", () => {
  const text = (name) => `<scxml xmlns:x="urn:stateling:1"><datamodel><data id="${name}" expr="1"/></datamodel>
<state id="s" x:hold="${name}*2"><transition event="s" x:after="2s" cond="s()&amp;&amp;${name}&gt;_event.data.s&amp;&amp;In('s')">
<assign location="${name}" expr="'s'"/><send event="e" namelist="${name}" delayexpr="${name}"/><script>${name}++ /* s */</script></transition></state></scxml>`;
  assert.equal(
    edited(text("s"), (outline, find) => edits.rename(outline, find("data"), "span")),
    text("span"),
  );
});

test("an event's rename takes its family along", () => {
  const text = (name) =>
    `<scxml><state id="hit"><transition event="${name}.* hitch" cond="_event.name == '${name}.fire'"><raise event="${name}"/></transition></state></scxml>`;
  assert.equal(
    edited(text("hit"), (outline) => renameEvent(outline, "hit", "ouch")),
    text("ouch"),
  );
});

test("renames reach across parts", () => {
  const files = (prefix, state, variable) => ({
    "a/main.scxml": `<scxml xmlns:sling="urn:stateling:1"><state id="Fire"><transition cond="${prefix}${variable} > 0" target="${prefix}${state} R.${state}"/>
<sling:part src="../b/gun.scxml" prefix="${prefix}"><data id="${variable}" expr="2"/></sling:part><sling:part src="../b/gun.scxml" prefix="R."/></state></scxml>`,
    "b/gun.scxml": `<scxml><datamodel><data id="${variable}"/></datamodel><state id="${state}"><transition cond="${variable}" target="${state}"/></state></scxml>`,
  });
  const after = (...names) => Object.values(files(...names)).join("\n");
  const before = files("L.", "Fire", "ammo");
  assert.equal(
    edited(before, (outline, find) => edits.rename(outline, find("state", 1), "Shoot")),
    after("L.", "Shoot", "ammo"),
  );
  assert.equal(
    edited(before, (outline, find) => edits.rename(outline, find("data", 1), "shots")),
    after("L.", "Fire", "shots"),
  );
  const newPrefix = (outline, find) => [
    ...followPrefix(outline, find("sling:part"), "Left."),
    ...setAttribute(find("sling:part"), "prefix", "Left."),
  ];
  assert.equal(edited(before, newPrefix), after("Left.", "Fire", "ammo"));
});

test("a state of a part is made initial in the file that decides that", () => {
  const files = (first) => ({
    "main.scxml": `<scxml xmlns:sling="urn:stateling:1"><state id="P">${first}<sling:part src="p.scxml" prefix="L."/></state></scxml>`,
    "p.scxml": `<scxml><state id="A"/><state id="B"/></scxml>`,
  });
  const choose = (outline) => edits.makeInitial(outline, findState(outline, "L.B"));
  assert.match(edited(files(""), choose), /<state id="P">.*<scxml initial="B">/s);
  assert.match(edited(files(`<state id="Own"/>`), choose), /<state id="P" initial="L.B">.*<scxml>/s);
});

test("a script keeps its indentation, its entities and its CDATA", () => {
  for (const [before, after] of [
    ["\n    a &gt; 1\n\n      b\n  ", "\n    a &gt; 1\n\n      b\n    c &lt; 2\n  "],
    ["\n  <![CDATA[\n    a > 1\n  ]]>\n", "\n  <![CDATA[\n    a > 1\n    c < 2\n  ]]>\n"],
  ]) {
    const text = (script) => `<scxml><script>${script}</script></scxml>`;
    assert.equal(
      edited(text(before), (_, find) => setText(find("script"), `${textOf(find("script"))}\nc < 2`)),
      text(after),
    );
  }
});

test("a state takes its comments along, and new markup has the file's prefixes and tabs", () => {
  const text = `<s:scxml xmlns:s="http://www.w3.org/2005/07/scxml">\n\t<s:state id="A"/>\n\t<!-- Above. -->\n\t<s:state id="B"/> <!-- After. -->\n</s:scxml>`;
  assert.equal(
    edited(text, (outline) => edits.moveState(outline, 2, 1, "inside")),
    `<s:scxml xmlns:s="http://www.w3.org/2005/07/scxml">\n\t<s:state id="A">\n\t\t<!-- Above. -->\n\t\t<s:state id="B"/> <!-- After. -->\n\t</s:state>\n</s:scxml>`,
  );
  assert.match(
    edited(text, (outline) => edits.addRow(outline, 1, 2)),
    /\n\t\t<s:transition event="b" target="B"\/>\n/,
  );
  assert.match(
    edited(text, (_, find) => setAttribute(find("state"), "sling:hold", "1s")),
    /scxml" xmlns:sling="urn:stateling:1">\n\t<s:state id="A" sling:hold="1s"\/>/,
  );
});

test("a declaration of another encoding changes once that matters", () => {
  const text = (encoding, id) => `<?xml version="1.0" encoding="${encoding}"?><scxml><state id="${id}"/></scxml>`;
  const renamed = (id) => edited(text("ISO-8859-1", "a"), (outline, find) => edits.rename(outline, find("state"), id));
  assert.equal(renamed("b"), text("ISO-8859-1", "b"));
  assert.equal(renamed("é"), text("UTF-8", "é"));
});

test("a first region takes in the states with their comments and their start, but not a final one", () => {
  const text = `<scxml initial="B">\n\t<!-- First. -->\n\t<state id="A"/>\n\t<final id="End"/>\n\t<state id="B"/>\n</scxml>`;
  const once = edited(text, (outline) => edits.addRegion(outline, 0));
  assert.equal(
    once,
    `<scxml>
\t<parallel id="Regions">
\t\t<state id="Main" initial="B">
\t\t\t<!-- First. -->
\t\t\t<state id="A"/>
\t\t\t<state id="B"/>
\t\t</state>
\t\t<state id="Region"/>
\t</parallel>
\t<final id="End"/>
</scxml>`,
  );
  for (const parent of ["", "Regions", "Main"]) {
    assert.equal(
      edited(once, (outline) => edits.addRegion(outline, findState(outline, parent))),
      once.replace(`"Region"/>`, `"Region"/>\n\t\t<state id="Region2"/>`),
    );
  }
  assert.match(
    edited(once, (outline) => edits.addRow(outline, findState(outline, "Main"), findState(outline, "A"))),
    /<transition event="a" type="internal" target="A"\/>/,
  );
});

const ODD = `<?xml version="1.0"?>
<!DOCTYPE scxml [ <!ENTITY far "5"> ]>
<sc:scxml xmlns:sc='http://www.w3.org/2005/07/scxml' xmlns:q="urn:other"   version = '1.0' >
\t<q:notes>😀 <q:state id="not"/></q:notes>
\t<sc:datamodel><sc:data id="n" expr="&far;"/></sc:datamodel>
\t<sc:state
\t    id="é"
\t    initial="B" ><sc:state id="A"></sc:state>

\t\t<sc:state id="B" /> <!-- <state id="C"/> -->
\t\t<sc:transition event="go" cond="n &#62; 1"
\t\t               target="End"><sc:script><![CDATA[ n = n < 2 ]]></sc:script></sc:transition>
\t</sc:state><sc:state><sc:initial><sc:transition target="In"/></sc:initial><sc:state id="In"/></sc:state>
\t<sc:final id="End"/>
</sc:scxml>`;

function findCharts() {
  const folders = [
    ...["doc", "tests/examples"].map((path) => fileURLToPath(new URL(`../../${path}`, import.meta.url))),
    process.env.CHARTS ?? [],
  ].flat();
  const paths = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".scxml"))
      .map((name) => join(folder, name)),
  );
  const texts = [fileURLToPath(new URL("hero.scxml", import.meta.url)), ...paths].map((path) =>
    readFileSync(path, "utf8"),
  );
  return [
    ODD,
    `\ufeff${ODD.replaceAll("\n", "\r\n")}`,
    ODD.replaceAll("\n", "\r"),
    ODD.replace(/\n(?=\t\t)/g, "\r\n"),
    ...texts.filter((text) => !text.includes(":part ")),
  ];
}

/** Each gives an edit, the elements whose lines it may change, and what must be true after it. */
const RANDOM_EDITS = [
  (outline, pick) => {
    const { element } = outline.states[pick.state()];
    const value = pick.from(["run", `a<b & "c" 'd' ]]> 😀`]);
    return {
      changes: setAttribute(element, "sling:anim", value),
      own: [tagOf(element), tagOf(element.file.root)],
      holds: (after) => after.states.some((state) => valueOf(state.element, "sling:anim") === value),
    };
  },
  (outline, pick) => {
    const parent = pick.from([0, pick.state()]);
    const { name, changes } = edits.addState(outline, parent);
    return {
      changes,
      own: [placeIn(outline.states[parent].element)],
      holds: (after) => after.states[findState(after, name)].parent === parent,
    };
  },
  (outline, pick) => {
    const parent = pick.from([0, pick.state()]);
    const { element } = outline.states[outline.states[parent].parent];
    const names = ({ states }) => states.map(({ name }) => name).filter((name) => name && !name.startsWith("("));
    const holds = (after) =>
      after.rows.length === outline.rows.length &&
      names(outline).every((name) => findState(after, name)) &&
      [1, 3].includes(after.states.length - outline.states.length);
    return { changes: edits.addRegion(outline, parent), own: [element], holds, mustLoad: true };
  },
  (outline, pick) => {
    const [from, to] = [pick.state(), pick.state()];
    const { element, kind } = outline.states[from];
    if (kind.endsWith("history")) return undefined;
    const holds = (after) =>
      after.rows.length === outline.rows.length + 1 && after.rows.some((row) => row.from === from && row.to[0] === to);
    return {
      changes: edits.addRow(outline, from, to),
      own: [tagOf(element), ...element.children.map(endOf), tagOf(outline.states[to].element)],
      holds,
    };
  },
  (outline, pick) => {
    const state = pick.state();
    const { element, name } = outline.states[state];
    const id = `N${pick.below(1e9)}`;
    const holds = (after) =>
      after.states[state].name === id &&
      String(after.rows.map(({ to }) => to)) === String(outline.rows.map(({ to }) => to));
    return { changes: edits.rename(outline, element, id), own: [tagOf(element)], words: [name], holds, mustLoad: true };
  },
  (outline, pick) => {
    const data = pick.from(allIn(outline.states[0].element).filter(({ tag }) => tag === "data"));
    const id = `v${pick.below(1e9)}`;
    const old = valueOf(data, "id");
    return (
      data && {
        changes: edits.rename(outline, data, id),
        words: [old],
        holds: (after) => namesOf(after, "variable").includes(id),
        mustLoad: true,
      }
    );
  },
  (outline, pick) => {
    const state = pick.state();
    const gone = outline.states.filter((_, index) => isInside(outline, index, state));
    const { element } = gone[0];
    const own = [
      element,
      ...outline.rows
        .filter(({ to }) => to.some((target) => isInside(outline, target, state)))
        .map((row) => row.element),
      ...initials(outline),
    ];
    return {
      changes: edits.deleteState(outline, state),
      own: [...own, element.parent.children.length === 1 ? element.parent : element],
      holds: (after) => after.states.length === outline.states.length - gone.length,
    };
  },
  (outline, pick) => {
    const [state, other, zone] = [pick.state(), pick.state(), pick.from(["before", "inside", "after"])];
    const [{ element, name }, beside] = [outline.states[state], outline.states[other]];
    const parent = zone === "inside" ? beside : outline.states[beside.parent];
    const holds = (after) =>
      after.states.length === outline.states.length &&
      after.rows.length === outline.rows.length &&
      (`${name}${parent.name}`.includes("(") ||
        after.states[after.states[findState(after, name)].parent].name === parent.name);
    const own = [
      element,
      tagOf(parent.element),
      ...parent.element.children.flatMap((child) => [endOf(child), tagOf(child)]),
      ...initials(outline),
    ];
    return {
      changes: edits.moveState(outline, state, other, zone),
      own,
      words: ["<!--", "-->"],
      holds,
      movesComments: true,
    };
  },
  (outline, pick) => {
    const [state, kind] = [pick.state(), pick.from(["plain", "parallel", "final", "history", "deep history"])];
    if (edits.obstacleTo(outline, state, kind)) return undefined;
    const { element } = outline.states[state];
    return {
      changes: edits.setKind(outline, state, kind),
      own: [element, ...element.parent.children.map(tagOf)],
      holds: (after) => after.states[state].kind === kind,
    };
  },
];

const tagOf = ({ from, to, content }) => ({ from, to: content?.from ?? to });
const endOf = ({ to }) => ({ from: to, to });
const placeIn = (parent) =>
  parent.children.length ? { from: tagOf(parent).from, to: parent.children.at(-1).to } : tagOf(parent);
const initials = ({ states }) =>
  states.flatMap(({ element }) =>
    [valueOf(element, "initial") ? tagOf(element) : [], element.children.filter(({ tag }) => tag === "initial")].flat(),
  );

/** The lines that an edit has no business with. */
function otherLines(text, { own = [], words = [], movesComments }) {
  let from = 0;
  const comments = movesComments
    ? [...text.matchAll(/<!--.*?-->/gs)].map(({ 0: all, index }) => ({ from: index, to: index + all.length }))
    : [];
  return text.split("\n").filter((line) => {
    const [start, end] = [from, (from += line.length + 1) - 1];
    return (
      ![...own, ...comments].some((extent) => extent.from <= end && extent.to >= start) &&
      !words.some((word) => line.includes(word))
    );
  });
}

test("opening changes no byte, an edit changes only its own lines, and undo brings every byte back", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "stateling-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const errorsIn = (text) => {
    writeFileSync(join(folder, "chart.scxml"), text);
    return String(spawnSync("./stateling", ["check", join(folder, "chart.scxml")]).stderr).match(/.* error: .*/g) ?? [];
  };
  let seed = Number(process.env.STATELING_SEED ?? 1);
  let made = 0;
  for (const original of findCharts()) {
    const documents = opened({ "chart.scxml": original });
    const [document] = documents.list;
    assert.equal(document.text, original);
    const below = (count) => (seed = (seed * 48271) % 0x7fffffff) % count;
    const pick = {
      below,
      from: (items) => items[below(items.length)],
      state: () => 1 + below(documents.outline.states.length - 1),
    };
    for (let round = 0; round < 40 && documents.outline.states.length > 1; round++) {
      const { outline } = documents;
      const [before, stored] = [document.file.text, document.text];
      let edit;
      try {
        edit = pick.from(RANDOM_EDITS)(outline, pick);
      } catch (error) {
        if (!(error instanceof edits.Refusal)) throw error;
      }
      if (!edit) continue;
      documents.apply(edit.changes);
      made++;
      const story = `${JSON.stringify(edit.changes)} in:\n${before}`;
      assert.ok(document.file.isWellFormed && edit.holds(documents.outline), story);
      const lines = document.file.text.split("\n");
      let next = 0;
      for (const line of otherLines(before, edit))
        assert.ok((next = lines.indexOf(line, next) + 1), `"${line}" is lost to ${story}`);
      if (edit.mustLoad && round < 10 && !errorsIn(stored).length) assert.deepEqual(errorsIn(document.text), [], story);
    }
    while (documents.canUndo) documents.travel("undo");
    assert.equal(document.text, original);
  }
  t.diagnostic(`${made} edits`);
  assert.ok(made > 200);
});
