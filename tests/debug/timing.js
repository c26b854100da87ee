// How long an edit takes to show: make time-page. It is not one of the tests.

import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { button, drawn, field, open, scratch, shows, source } from "./browser.js";

const ROUNDS = 9;

/** Copies of the hero side by side, each with names of its own. */
function heroes(count) {
  const [, root, states] = readFileSync(source("tests/debug/hero.scxml"), "utf8").match(/(<scxml.*?>)(.*)<\/scxml>/s);
  const ids = [...states.matchAll(/<(?:state|parallel|final|history) id="(\w+)"/g)].map(([, id]) => id);
  const names = new RegExp(`\\b(${ids.join("|")})\\b`, "g");
  const copies = Array.from({ length: count }, (_, index) => {
    return `<state id="Hero${index}">${states.replace(names, `$1_${index}`)}</state>`;
  });
  return `${root}<parallel id="All">${copies.join("")}</parallel></scxml>`;
}

/** The milliseconds from a click to the frame that shows its edit, and to that with its layout. */
async function timeClick(control) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const start = performance.now();
  control.click();
  await frame();
  const first = performance.now() - start;
  while (document.querySelector("#diagram[aria-busy=true]")) await frame();
  return [first, performance.now() - start];
}

const median = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

/** Times an edit that has just been made, by undoing and redoing it. */
async function timeEdit(page) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await button(page, "Undo").click();
    await drawn(page);
    await page.waitForTimeout(400); // A person pauses between edits.
    times.push(await button(page, "Redo").evaluate(timeClick));
  }
  const [first, last] = [0, 1].map((index) => median(times.map((pair) => pair[index])));
  return `shown in ${first} ms, laid out in ${last} ms`;
}

for (const count of [2, 16]) {
  test(`${count} heroes`, async (t) => {
    const text = heroes(count);
    const states = text.match(/<(state|parallel|final|history)\b/g).length;
    writeFileSync(scratch("heroes.scxml"), text);
    const { page } = await open(t, scratch("heroes.scxml"));
    await shows(page, "#leaves b", /Idle_0/);
    await button(page, "+ State").click();
    t.diagnostic(`${states} states, a new state: ${await timeEdit(page)}`);
    await page.click("#outline [data-state=State]");
    await button(page, "Add a transition").click();
    await field(page, "Go to").fill("Idle_0");
    t.diagnostic(`${states} states, a new arrow: ${await timeEdit(page)}`);
  });
}
