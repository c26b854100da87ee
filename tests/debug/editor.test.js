// The page, while it edits a chart file.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  chartText,
  drawn,
  eventually,
  field,
  lights,
  open,
  scratch,
  serve,
  shows,
  source,
  takePicture,
  takeSteps,
  writeChart,
} from "./browser.js";

const WALKER = `  <datamodel><data id="speed" expr="0"/></datamodel>
  <state id="Idle">
    <transition cond="speed &gt; 1" target="Walk"/>
  </state>
  <!-- Slowly. -->
  <state id="Walk">
    <transition cond="speed &lt; 1 &amp;&amp; timeIn('Walk') > 5" target="Idle"/>
  </state>`;

const box = (page, name) => page.locator(`.state[data-state="${name}"]`);
const line = (page, name) => page.locator(`#outline [data-state="${name}"]`);

async function saved(page, path) {
  await shows(page, "#badge", /^Edited$/);
  await page.keyboard.press("Control+s");
  await shows(page, "#badge", /^Saved$/);
  return readFileSync(path, "utf8");
}

/** The field that has the focus has all its text selected. */
async function enterText(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await drawn(page);
}

async function drag(page, from, to, down = 0.5) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height * down, { steps: 3 });
  await page.mouse.up();
  await drawn(page);
}

test("a chart is drawn from nothing, without any XML", async (t) => {
  const path = scratch("new.scxml");
  const { page } = await open(t, path);
  await button(page, "Add the first state").click();
  await enterText(page, "Stand");
  await lights(page, "Stand");
  await page.dblclick("#diagram", { position: { x: 30, y: 30 } });
  await enterText(page, "Jump");
  await drag(page, box(page, "Stand").locator(".handle"), box(page, "Jump"));
  await enterText(page, "leap");
  await field(page, "If").pressSequentially("stamina >= COST && !In('Ju");
  await page.locator("#tooltips").getByRole("option", { name: "Jump" }).click();
  await page.getByLabel("Add to Actions").selectOption("Script");
  await page.keyboard.type("stamina -= COST");

  await box(page, "Jump").click();
  await field(page, "Animation").fill("jump");
  await button(page, "Add a transition").click();
  await page.keyboard.press("Backspace");
  await field(page, "After").fill("300ms");
  await field(page, "Go to").fill("Stnad");
  await shows(page, ".row .finding", /did you mean "Stand"/);
  await shows(page, "#diagram .state[data-state=Jump] .mark.error", /!/);
  await field(page, "Go to").fill("Stand");
  await page.getByLabel("Add to On entry").selectOption("Log");

  await button(page.locator("#inspector"), "Chart").click();
  for (const [kind, name, value] of [
    ["Variable", "stamina", "30"],
    ["Constant", "COST", "18"],
  ]) {
    await page.getByLabel("Add to Variables and constants").selectOption(kind);
    await enterText(page, name);
    await field(page, "Value").last().fill(value);
  }
  await button(page, "leap").click();
  await lights(page, "Jump");
  assert.equal(
    await saved(page, path),
    `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:sling="urn:stateling:1" version="1.0">
  <datamodel>
    <data id="stamina" expr="30"/>
    <data id="COST" expr="18" sling:constant="true"/>
  </datamodel>
  <state id="Stand">
    <transition event="leap" cond="stamina >= COST &amp;&amp; !In('Jump')" target="Jump">
      <script>stamina -= COST</script>
    </transition>
  </state>
  <state id="Jump" sling:anim="jump">
    <onentry><log label="here"/></onentry>
    <transition sling:after="300ms" target="Stand"/>
  </state>
</scxml>
`,
  );
});

test("a condition or a time replaces a suggested event, unless that was accepted", async (t) => {
  const path = writeChart(`  <state id="A"/>\n  <state id="B"/>\n  <state id="C"/>`);
  const { page } = await open(t, path);
  for (const [from, to, keys, text] of [
    ["A", "B", ["Tab"], "ok"],
    ["B", "C", ["Tab", "Tab"], "1s"],
  ]) {
    await drag(page, box(page, from).locator(".handle"), box(page, to));
    for (const key of keys) await page.keyboard.press(key);
    await enterText(page, text);
  }
  await drag(page, box(page, "C").locator(".handle"), box(page, "A"));
  await page.keyboard.press("Enter");
  await field(page, "If").fill("ok");
  await field(page, "Blend").fill("0,25s");
  await shows(page, ".setting:has([aria-label=Blend]) + .finding", /is not a time/);
  await field(page, "Blend").fill("0.25s");
  assert.deepEqual((await saved(page, path)).match(/<transition.*/g), [
    `<transition cond="ok" target="B"/>`,
    `<transition s:after="1s" target="C"/>`,
    `<transition event="a" cond="ok" s:blend="0.25s" target="A"/>`,
  ]);
  await takeSteps(page, "ok=true @1s");
  await shows(page, ".row .summary", /blend 0.25s.*it waits for the event a/);
  await button(page.locator("#inspector > .bar"), "Delete").click();
  await shows(page, ".row", /^$/);
  await lights(page, "C");
});

test("typing after Tab replaces a value, and a mistake in a constant stays in sight", async (t) => {
  const path = writeChart(`  <state id="A"/>`);
  const { page } = await open(t, path);
  await page.getByLabel("Add to Variables and constants").selectOption("Constant");
  await page.keyboard.type("FAST");
  await page.keyboard.press("Tab");
  await enterText(page, "4");
  await shows(page, ".card .summary", /^FAST = 4 /);
  await eventually(async () => assert.equal(await field(page, "FAST").inputValue(), "4"));
  await field(page, "Value").fill("0,5");
  await shows(page, "#findings", /1 error/);
  await eventually(async () => assert.equal(await field(page, "FAST").inputValue(), "0,5"));
  await field(page, "FAST").fill("0.5");
  await page.keyboard.press("Control+s");
  await shows(page, "#toast", /^Saved\.$/);
  assert.match(readFileSync(path, "utf8"), /id="FAST" expr="0.5"/);
});

test("new boxes go after the others, which keep their places, and a region joins them", async (t) => {
  const { page } = await open(t, writeChart(`  <state id="Swimming"/>\n  <state id="Up"/>`));
  const corners = () =>
    page.locator(".state").evaluateAll((all) => all.map((each) => [each.getScreenCTM().e, each.getScreenCTM().f]));
  const before = await corners();
  await button(page, "+ State").click();
  await enterText(page, "X");
  assert.deepEqual((await corners()).slice(0, 2).flat().map(Math.round), before.flat().map(Math.round));
  await button(page, "+ Region").click();
  await enterText(page, "Weapon");
  await lights(page, "Swimming", "Weapon");
});

test("a file in UTF-16 or Windows-1252 is edited, and saved as UTF-8", async (t) => {
  const text = (encoding, id) =>
    `<?xml version="1.0" encoding="${encoding}"?>\r\n<scxml><!-- 5 € --><state id="${id}"/></scxml>`;
  const path = scratch("encoded.scxml");
  writeFileSync(path, "");
  const { page } = await open(t, path);
  for (const [id, bytes] of [
    ["Café", Buffer.from(`\ufeff${text("UTF-16", "Café")}`, "utf16le")],
    ["Größe", Buffer.from(text("UTF-16", "Größe"), "utf16le").swap16()],
    ["Été", Buffer.from(text("windows-1252", "Été").replace("€", "\x80"), "latin1")],
  ]) {
    writeFileSync(`${path}.new`, bytes);
    renameSync(`${path}.new`, path);
    await lights(page, id);
    await shows(page, "#badge", /^Saved$/);
    await line(page, id).click();
    await field(page, "Name").fill(`${id}2`);
    await page.keyboard.press("Enter");
    await lights(page, `${id}2`);
    assert.equal(await saved(page, path), text("UTF-8", `${id}2`));
  }
});

test("states are nested, reordered, changed and deleted, and all of that is undone", async (t) => {
  const path = writeChart(
    `  <state id="A">\n    <transition event="b" target="B"/>\n    <transition event="c" target="C"/>\n  </state>\n  <state id="B"/>\n  <state id="C"/>\n  <state id="D"/>`,
  );
  const { page } = await open(t, path);
  await box(page, "A").click();
  await drag(page, page.locator(".row .summary").last(), page.locator(".row").first(), 0.2);
  await shows(page, ".row .summary code", /^c\nb$/);
  await drag(page, box(page, "C").locator(".name"), box(page, "B"));
  await drag(page, line(page, "D"), line(page, "C"), 0.1);
  await shows(page, "#outline .name", /^A\nB\nD\nC$/);
  await page.getByLabel("Kind").selectOption("deep history");
  await line(page, "B").click();
  await page.getByLabel("Initial: the chart").check();
  await lights(page, "C");
  await line(page, "C").click();
  await page.getByLabel("Kind").selectOption("final");
  assert.equal(
    await saved(page, path),
    chartText(`  <state id="A">
    <transition event="c" target="C"/>
    <transition event="b" target="B"/>
  </state>
  <state id="B" initial="C">
    <history id="D" type="deep">
      <transition target="C"/>
    </history>
    <final id="C"/>
  </state>`).replace('1">', '1" initial="B">'),
  );

  await line(page, "B").click();
  await page.keyboard.press("Delete");
  await lights(page, "A");
  await shows(page, "#findings", /^$/);
  for (let count = 0; count < 7; count++) await page.keyboard.press("Control+z");
  await shows(page, "#outline .name", /^A\nB\nC\nD$/);
  assert.ok(await button(page, "Undo").isDisabled());
});

test("a rename reaches every use and the steps, and Escape takes typing back", async (t) => {
  const path = writeChart(WALKER);
  const { page } = await open(t, path);
  await takeSteps(page, "speed=2");
  await lights(page, "Walk");
  await button(page, "speed = 0").click();
  await field(page, "Name").fill("pace");
  await page.keyboard.press("Enter");
  await shows(page, "#steps", /^pace=2$/);
  await box(page, "Walk").click();
  await field(page, "Name").fill("Idle");
  await shows(page, "#inspector .finding", /There is already a state Idle/);
  await field(page, "Name").fill("Stroll");
  await page.keyboard.press("Enter");
  await lights(page, "Stroll");
  await page.click(".row .summary");
  await field(page, "If").fill("1 +");
  await shows(page, ".row .finding.error", /./);
  await page.keyboard.press("Escape");
  assert.equal(await saved(page, path), chartText(WALKER.replaceAll("speed", "pace").replaceAll("Walk", "Stroll")));
});

test("the text and the diagram share one undo, and a broken file is mended in the text", async (t) => {
  const path = scratch("broken.scxml");
  const original = `\ufeff${chartText(WALKER).replaceAll("\n", "\r\n")}`;
  writeFileSync(path, original.replace("</scxml>\r\n", ""));
  const { page } = await open(t, path);
  await shows(page, "#findings", /1 error/);
  await button(page, "Show the text").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("</scxml>\n");
  await lights(page, "Idle");
  assert.equal(await saved(page, path), original);

  await line(page, "Walk").click();
  await field(page, "Animation").fill("walk");
  await shows(page, "#text", /<state id="Walk" s:anim="walk">/);
  await page.click("#text");
  await page.keyboard.press("Control+z");
  await shows(page, "#badge", /^Saved$/);
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await saved(page, path), original.replace('id="Walk"', 'id="Walk" s:anim="walk"'));
});

test("a change from outside is merged with unsaved edits, or asked about", async (t) => {
  const path = writeChart(WALKER);
  const { page } = await open(t, path);
  await button(page, "speed = 0").click();
  await field(page, "Value").fill("5");
  await lights(page, "Walk");
  writeChart(WALKER.replace("> 5", "> 6"));
  await shows(page, "#toast", /has changed on disk/);
  const merged = WALKER.replace("> 5", "> 6").replace('"0"', '"5"');
  assert.equal(await saved(page, path), chartText(merged));

  rmSync(path);
  await shows(page, "#toast", /is gone from the disk/);
  writeChart(merged);
  await shows(page, "#badge", /^Saved$/);

  await field(page, "Value").fill("7");
  await shows(page, "#badge", /^Edited$/);
  const theirs = merged.replace('"5"', '"8"').replace("Slowly", "Gently");
  writeChart(theirs);
  await shows(page, "#problems", /in lines that you have edited too/);
  await page.keyboard.press("Control+s");
  await shows(page, "#toast", /^Not saved/);
  assert.equal(readFileSync(path, "utf8"), chartText(theirs));
  await button(page, "Use my lines").click();
  assert.equal(await saved(page, path), chartText(theirs.replace('"8"', '"7"')));
});

test("unsaved edits outlast the page and the server", async (t) => {
  const path = writeChart(WALKER, "kept.scxml");
  const { page, server } = await open(t, path);
  await button(page, "speed = 0").click();
  await field(page, "Value").fill("5");
  await page.reload();
  await lights(page, "Walk");

  server.kill();
  await once(server, "exit");
  await shows(page, "#badge", /^Not connected$/);
  await button(page, "speed = 5").click();
  await field(page, "Value").fill("6");
  await page.goto((await serve(t, path)).address);
  await eventually(async () => assert.equal(await field(page, "speed").inputValue(), "6"));
  assert.equal(await saved(page, path), chartText(WALKER.replace('"0"', '"6"')));
});

test("the edits of a part that is no longer used do not keep the chart from being saved", async (t) => {
  writeChart(`<state id="In"/>`, "dropped.scxml");
  const path = writeChart(`<state id="A"><s:part src="dropped.scxml"/></state>`, "user.scxml");
  const { page, server } = await open(t, path);
  await line(page, "In").click();
  await field(page, "Animation").fill("in");
  await line(page, "A").click();
  await field(page, "File").fill("other.scxml");
  server.kill();
  await once(server, "exit");
  writeChart(`<state id="A"/>`, "user.scxml");
  await page.goto((await serve(t, path)).address);
  await button(page, "Use my lines").click();
  await page.keyboard.press("Control+s");
  await shows(page, "#toast", /^Saved, except dropped.scxml/);
  assert.match(readFileSync(path, "utf8"), /other.scxml/);
});

test("the manual's fix frees the guard", async (t) => {
  copyFileSync(source("doc/examples/stuck.scxml"), scratch("stuck.scxml"));
  const { page } = await open(t, scratch("stuck.scxml"));
  await takeSteps(page, "jump hit land @300ms");
  await lights(page, "Fall", "Loaded");
  await button(page, "Fit").click();
  await drawn(page);
  await line(page, "Hurt").click();
  await drawn(page);
  await drag(page, box(page, "Hurt").locator(".handle"), line(page, "Grounded"));
  await enterText(page, "land");
  await lights(page, "Idle", "Loaded");
});

test("the manual's picture shows why the hero does not dash", async (t) => {
  copyFileSync(source("doc/examples/hero.scxml"), scratch("hero.scxml"));
  const { page } = await open(t, scratch("hero.scxml"));
  await takeSteps(
    page,
    "@300ms speed=4 @500ms dash @400ms aim @300ms jump @400ms vy=-1 @300ms land @200ms fire @300ms dash @300ms dash speed=0 @200ms",
  );
  await button(page, "Plot stamina").click();
  await page.click("#crumbs [aria-current=true]");
  await page.click(".row .summary");
  await shows(page, ".row.open .verdict", /In\('DashReady'\) is false/);
  await page.waitForSelector(".plot");
  await takePicture(page, "editor.png");
});

test("a part is made, edited in its place, and used twice with its own values", async (t) => {
  const path = writeChart(`  <parallel id="Hands">\n    <state id="Left"/>\n    <state id="Right"/>\n  </parallel>`);
  const { page } = await open(t, path);
  for (const hand of ["Left", "Right"]) {
    await line(page, hand).click();
    await button(page, "Add to Parts from other files").click();
    await enterText(page, "gun.scxml");
    await field(page, "Prefix").fill(`${hand[0]}.`);
    await page.keyboard.press("Enter");
    if (hand === "Left") await shows(page, "#findings", /cannot read the part "gun.scxml"/);
    if (hand === "Left") await button(page, "Create gun.scxml").click();
  }
  await lights(page, "L.Idle", "R.Idle");
  await page.getByLabel("Add to Variables in gun.scxml").selectOption("Constant");
  await enterText(page, "RELOAD");
  await field(page, "Value").fill("100");
  await page.getByLabel("Add to Values").selectOption({ index: 1 });
  await enterText(page, "RELOAD");
  await field(page, "Value").first().fill("300");

  await button(page, "R.Idle Right").click();
  await field(page, "Name").fill("Ready");
  await page.keyboard.press("Enter");
  await button(page, "Add a transition").click();
  await page.keyboard.press("Backspace");
  await field(page, "After").fill("RELAOD +");
  await shows(page, ".row .finding.error", /./);
  await field(page, "After").fill("RELOAD");
  await field(page, "Go to").fill("Ready");
  await eventually(async () => assert.equal(await field(page, "R.RELOAD").inputValue(), "300"));
  await lights(page, "L.Ready", "R.Ready");
  await field(page, "R.RELOAD").fill("250");
  await page.keyboard.press("Enter");

  assert.match(await saved(page, path), /<s:part src="gun.scxml" prefix="R.">\n {8}<data id="RELOAD" expr="250"\/>\n/);
  assert.match(
    readFileSync(scratch("gun.scxml"), "utf8"),
    /expr="100" sling:constant.*<transition sling:after="RELOAD" target="Ready"\/>/s,
  );
});
