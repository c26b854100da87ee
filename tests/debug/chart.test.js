// The page, while it shows and drives a chart file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  drawn,
  eventually,
  field,
  lights,
  open,
  scratch,
  shows,
  source,
  takeSteps,
  writeChart,
} from "./browser.js";

const DOOR = `<state id="Shut"><transition event="push" cond="unlocked" target="Open"/></state>
<state id="Open"><transition s:after="1s" target="Shut"/></state>`;

test("events, guards and time drive the machine, and the steps can be undone and saved", async (t) => {
  const { page } = await open(t, writeChart(DOOR));
  await lights(page, "Shut");
  await button(page, "push").click();
  await shows(page, "#log", /cannot take Shut -> Open \(line 2\): .*unlocked.* is false/);
  await page.getByLabel("unlocked").click();
  await button(page, "push").click();
  await lights(page, "Open");
  await button(page, "Next timer").click();
  await lights(page, "Shut");
  await shows(page, "#clock", /^1\.000 s$/);
  await button(page, "Step back").click();
  await lights(page, "Open");
  await button(page, "Restart").click();
  await lights(page, "Shut");
  await button(page, "Bring back").click();
  await lights(page, "Open");

  await button(page, "Save as a scenario").click();
  await shows(page, "#toast", /^Wrote chart\.scenario/);
  assert.match(readFileSync(scratch("chart.scenario"), "utf8"), /\npush\nunlocked=true\npush\nexpect In\('Open'\)\n$/);
  assert.equal(spawnSync("./stateling", ["test", scratch("chart.scxml"), scratch("chart.scenario")]).status, 0);
});

test("Play runs the clock, and a step in the past replaces the later ones", async (t) => {
  const { page } = await open(t, writeChart(DOOR));
  await takeSteps(page, "unlocked=true push");
  await lights(page, "Open");
  await page.keyboard.press("Space");
  await lights(page, "Shut");
  await page.keyboard.press("Space");
  await button(page, "Start").click();
  await shows(page, "#past", /This is the past/);
  await button(page, "+100 ms").click();
  await shows(page, "#steps", /^unlocked=true push @100ms$/);
  await lights(page, "Open");
});

test("values, fields, functions and holds have controls", async (t) => {
  const { page } = await open(
    t,
    writeChart(`<datamodel><data id="hp" expr="10"/><data id="tiny" expr="0.1 + 0.2 - 0.3"/><data id="FAR" expr="5" s:constant="true"/></datamodel>
<state id="Idle" s:hold-until-ready="true"><transition cond="distance(1) > FAR + tiny" target="Lost"/>
  <transition event="hit"><script>hp -= _event.data.damage</script></transition><transition event="go" target="Lost"/></state>
<state id="Lost"/>`),
  );
  await field(page, "damage of hit").fill("3");
  await button(page, "hit").click();
  await shows(page, "#log", /event hit with damage = 3.*hp = 7/);
  assert.equal(await button(page, "go").getAttribute("class"), "waits");
  assert.ok(
    await field(page, "tiny").evaluate(
      (input) => input.value.endsWith("e-17") && input.scrollWidth <= input.clientWidth,
    ),
  );

  await field(page, "hp").fill("99");
  await page.keyboard.press("Escape");
  await field(page, "distance()").fill("4");
  await page.keyboard.press("Enter");
  await button(page, "Idle is ready").click();
  await shows(page, "#steps", /^hit:damage=3 distance=4 Idle=ready$/);
  await page.click("#leaves button");
  await shows(page, ".verdict", /is false: .*FAR is 5/);

  await field(page, "FAR").fill("3");
  await page.keyboard.press("Enter");
  await lights(page, "Lost");
  await shows(page, "#badge", /^Edited$/);
});

test("a problem that was dismissed shows again when it comes again", async (t) => {
  const { page } = await open(t, writeChart(DOOR));
  for (let round = 0; round < 2; round++) {
    await takeSteps(page, "psuh");
    await shows(page, "#problems", /did you mean "push"/);
    await button(page, "Dismiss").click();
    await shows(page, "#problems", /^$/);
  }
});

/** What is wrong with the diagram, as a reader would see it. */
function findFaults() {
  const boxes = [...document.querySelectorAll(".edge rect, .state .box")].map((box) => box.getBoundingClientRect());
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const sizes = [...document.querySelectorAll("#diagram text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getCTM().a,
  );
  return {
    overlapping: boxes.filter((a) => boxes.some((b) => overlap(a, b))).length,
    isReadable: Math.min(...sizes) > 10.99,
  };
}

test("every parent of a large chart is readable, and its active leaves are always listed", async (t) => {
  const { page } = await open(t, source("tests/debug/hero.scxml"));
  for (const parent of ["Alive", "Move", "Grounded", "Attack", "Air", "Climb", "Upper"]) {
    await page.getByLabel("Find a state").fill(parent);
    await page.dblclick(`#outline [data-state=${parent}] .name`);
    await shows(page, "#crumbs [aria-current=true]", new RegExp(`^${parent}$`));
    await drawn(page);
    assert.deepEqual(await page.evaluate(findFaults), { overlapping: 0, isReadable: true }, parent);
    await lights(page, "Idle", "Free", "DashReady");
  }
});

test("the diagram stays put after a fold or an edit, and works from the keyboard", async (t) => {
  const { page } = await open(t, source("tests/debug/hero.scxml"));
  const place = async (name) => {
    await drawn(page);
    const [x, y] = await page
      .locator(`.state[data-state=${name}]`)
      .evaluate((box) => [box.getScreenCTM().e, box.getScreenCTM().f]);
    return [Math.round(x), Math.round(y)];
  };
  for (const key of ["d", "+", "+", "ArrowDown"]) await page.keyboard.press(key);
  await shows(page, "#inspector h2", /^Idle active/);
  const [x, y] = await place("Idle");
  await page.keyboard.press("Shift+ArrowRight");
  assert.deepEqual(await place("Idle"), [x - 60, y]);
  await button(page, "Add a transition").click();
  await field(page, "Go to").fill("Attack");
  await shows(page, ".edge.chosen text", /^event$/);
  assert.deepEqual(await place("Idle"), [x - 60, y]);

  await page.click(".state[data-state=Moving] .name");
  const before = await place("Moving");
  await page.click(".state[data-state=Moving] .fold");
  await page.waitForSelector(".state[data-state=Sprint]");
  assert.deepEqual(await place("Moving"), before);
  await page.keyboard.press("Escape");
  await shows(page, "#crumbs", /^ChartAliveMove$/);

  await page.getByRole("separator", { name: "Resize the left panel" }).press("ArrowRight");
  assert.equal((await page.locator("#left").boundingBox()).width, 268);
});

test("an edit that has room moves no other box, and one that has none still covers nothing", async (t) => {
  const { page } = await open(t, source("tests/debug/hero.scxml"));
  const places = async () => {
    await drawn(page);
    assert.equal((await page.evaluate(findFaults)).overlapping, 0);
    return page
      .locator(".state:not([data-state=Slide])")
      .evaluateAll((all) => all.map((box) => box.getAttribute("transform")));
  };
  await shows(page, ".state.active .name", /^Idle$/);
  const before = await places();
  await button(page, "+ State").click();
  await page.keyboard.type("Slide");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".state[data-state=Slide]");
  assert.deepEqual(await places(), before);
  await page.click("#outline [data-state=Idle]");
  await page.click(".row .summary");
  await field(page, "If").fill("a");
  assert.deepEqual(await places(), before);
  await field(page, "If").fill("a_very_long_name_for_one_single_guard and another_very_long_name_for_a_guard");
  await places();
});

test("names stay text", async (t) => {
  const name = "<marquee>&amp;";
  const escaped = name.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const { page } = await open(
    t,
    writeChart(
      `<state id="__proto__"><transition event="${escaped}" target="${escaped}"/></state><state id="${escaped}"/>`,
    ),
  );
  await lights(page, "__proto__");
  await button(page, name).click();
  await lights(page, name);
  await shows(page, "#log", /enter <marquee>&amp;/);
  assert.equal(await page.locator("marquee").count(), 0);
});

test("a file whose bytes are not text says why it cannot be edited", async (t) => {
  writeFileSync(scratch("undeclared.scxml"), `<scxml><state id="Café"/></scxml>`, "latin1");
  const { page } = await open(t, scratch("undeclared.scxml"));
  await shows(page, "#problems", /Save it as UTF-8/);
  await eventually(async () => assert.equal(await button(page, "+ State").count(), 0));
});

test("if layout fails, the states are still shown, with a note", async (t) => {
  const withoutElk = (page) => page.context().route("**/elk-worker.min.js", (route) => route.fulfill({ status: 404 }));
  const { page } = await open(t, writeChart(DOOR), withoutElk);
  await shows(page, ".state.active .name", /^Shut$/);
  await shows(page, "#diagram-note", /in rows/);
});
