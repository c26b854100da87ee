// The page, on a recording of the manual's game.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, renameSync } from "node:fs";
import { test } from "node:test";
import { button, eventually, open, run, scratch, shows, source, takePicture } from "./browser.js";

const play = (t, file, ...seconds) =>
  run(t, "doc/examples/stuck", source("doc/examples/stuck.scxml"), file, ...seconds);
const clock = async (page) => parseFloat(await page.textContent("#clock"));
const CURRENT_LINE = "#log [aria-selected=true]";
const LIT = "#leaves b";

async function record(t, seconds) {
  const file = scratch("guards.rec");
  assert.deepEqual(await once(play(t, file, String(seconds)), "exit"), [0, null]);
  return file;
}

test("the manual's steps find why a guard is stuck in Fall", async (t) => {
  const { page } = await open(t, await record(t, 30));
  await page.getByLabel("Sort characters").selectOption("Longest first");
  await shows(page, "#characters li:first-child", / Fall, \D+\d\d\.\d s$/);
  await page.click("#characters li:first-child");
  await shows(page, LIT, /^Fall\n/);
  await shows(page, "#values .stale", /^heightseen \d+\.\d s ago0\nhits/);
  await shows(page, "#lane-names", /^BodyBowIgnored$/);

  await page.keyboard.press("/");
  await page.keyboard.insertText("land ignored");
  await page.keyboard.press("Enter");
  await shows(page, "#log li", /^[^\n]*land is ignored: no active state takes it \(in Hurt, \w+\)$/);
  await shows(page, LIT, /^Hurt\n/);
  await shows(page, "#inspector", /^Hurt active for .*after 300 ms → Fall/);
  await page.getByLabel("Search the log").fill("");
  await page.keyboard.press("Escape");
  await page.keyboard.press(",");
  await shows(page, CURRENT_LINE, /take Air -> Hurt/);

  await page.keyboard.press(".");
  await shows(page, CURRENT_LINE, /land is ignored/);
  await button(page, "Plot height").click();
  await page.waitForSelector(".plot");
  await takePicture(page, "debugger.png");
});

test("the timeline scrubs and zooms, and the log scrolls on", async (t) => {
  const { page } = await open(t, await record(t, 30));
  const { x, y, width } = await page.locator("#timeline").boundingBox();
  await page.mouse.move(x + width / 4, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 10);
  await page.mouse.up();
  await shows(page, "#clock", /^15\.\d+ s$/);
  const middle = await clock(page);
  await page.keyboard.press("+");
  await shows(page, ".tick-label", /^8 s\n/);
  await page.keyboard.press("Shift+ArrowLeft");
  await eventually(async () => assert.equal((middle - (await clock(page))).toFixed(1), "1.5"));

  await page.keyboard.press("Home");
  await shows(page, "#outline .leaf", /^Idle\D*50\nRun0\n/);
  await page.keyboard.press("c");
  await page.keyboard.press("ArrowDown");
  await shows(page, "#characters [aria-selected=true]", /^guard 1 \D*0 ms/);
  await page.getByLabel("Everyone").check();
  await shows(page, "#log", /guard 49/);
  const lastLine = await page.textContent("#log li:last-child");
  await eventually(async () => {
    await page.locator("#log").evaluate((log) => log.scrollTo(0, log.scrollHeight));
    assert.notEqual(await page.textContent("#log li:last-child"), lastLine);
  });

  await page.keyboard.press("t");
  await page.keyboard.press("Space");
  await eventually(async () => assert.ok((await clock(page)) > 0.2));
});

test("a live game is followed until a chosen state enters", async (t) => {
  const file = scratch("live.rec");
  const { page } = await open(t, file);
  await shows(page, "#empty", /^Waiting for the game to write live\.rec/);
  play(t, file);
  await shows(page, "#badge", /Live/);
  const earlier = await clock(page);
  await eventually(async () => assert.ok((await clock(page)) > earlier));

  await page.getByLabel("Stop when").selectOption("Jump enters");
  await shows(page, "#play", /Play/);
  await shows(page, CURRENT_LINE, /enter Jump/);
  await shows(page, LIT, /^Jump\n/);
  const stopped = await clock(page);
  const end = async () => Number(await page.getAttribute("#timeline", "aria-valuemax")) / 1000;
  await eventually(async () => assert.ok((await end()) > stopped + 0.5));
  assert.equal(await clock(page), stopped);

  await page.getByLabel("Stop when").selectOption("land is ignored");
  await button(page, "Start").click();
  await shows(page, "#clock", /^0\.000 s$/);
  await page.click("#play");
  await shows(page, CURRENT_LINE, /land is ignored/);
  await shows(page, LIT, /^Hurt\n/);
  await page.getByLabel("Stop when").selectOption("never");
  await button(page, "Follow").click();
  await eventually(async () => assert.ok((await clock(page)) > stopped + 0.5));
});

test("a game that starts again is followed from its start, and an early match stops it", async (t) => {
  const long = await record(t, 30);
  copyFileSync(long, scratch("again.rec"));
  const { page } = await open(t, scratch("again.rec"));
  await page.getByLabel("Stop when").selectOption("land is ignored");
  await button(page, "Previous change").click();
  await shows(page, "#clock", /^2\d\./);
  renameSync(await record(t, 10), scratch("again.rec"));
  await shows(page, "#toast", /^Stopped at 1\.020 s\. guard \d+: land is ignored/);
  await shows(page, "#clock", /^1\.020 s$/);
});

test("the chosen character is scrolled to, and a reload keeps the place", async (t) => {
  const { page } = await open(t, await record(t, 30));
  await page.getByLabel("Search the log").fill("guard 47 run");
  await page.keyboard.press("Enter");
  await shows(page, "#values-panel h2", /^guard 47$/);
  const [list, chosen] = await Promise.all(
    ["#characters", "#characters [aria-selected=true]"].map((each) => page.locator(each).boundingBox()),
  );
  assert.ok(chosen.y >= list.y && chosen.y < list.y + list.height);
  await button(page, "Plot height").click();
  await shows(page, ".plot text", /^0\n\d/);

  const time = await clock(page);
  await page.reload();
  await shows(page, "#values-panel h2", /^guard 47$/);
  assert.equal(await clock(page), time);
});

test("keys do not go to the control that was clicked last, and Play has a speed", async (t) => {
  const { page } = await open(t, await record(t, 300));
  await page.getByLabel("Speed").selectOption("10×");
  await button(page, "Start").click();
  await shows(page, "#clock", /^0\.000 s$/);
  const began = performance.now();
  await page.keyboard.press("Space");
  await eventually(async () => assert.ok((await clock(page)) > 1 + (performance.now() - began) / 1000));
});

test("a million records keep the page small", async (t) => {
  const { page } = await open(t, await record(t, 14000));
  await shows(page, "#badge", /^\d,\d{3},\d{3} records$/);
  await shows(page, "#clock", /^(14000|13999)\./);
  await page.getByLabel("Everyone").check();
  await page.getByLabel("Search the log").fill("land ignored");
  await eventually(async () => assert.equal(await page.locator("#log .ignored").count(), 50));
  assert.ok((await page.locator("*").count()) < 5000);
});
