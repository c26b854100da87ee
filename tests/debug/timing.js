// How long an edit takes to show: make time-page. It is not one of the tests.

import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { button, drawn, open, scratch, shows, source } from "./browser.js";

const ROUNDS = 11;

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

/** The milliseconds from a click to the frame that has the new state, and to that with its layout. */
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

for (const count of [2, 20]) {
  test(`${count} heroes`, async (t) => {
    const text = heroes(count);
    writeFileSync(scratch("heroes.scxml"), text);
    const { page } = await open(t, scratch("heroes.scxml"));
    await shows(page, "#leaves b", /Idle_0/);
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await page.waitForTimeout(500); // A person pauses between edits.
      times.push(await button(page, "+ State").evaluate(timeClick));
      await button(page, "Undo").click();
      await drawn(page);
    }
    const [first, last] = [0, 1].map((index) => median(times.map((pair) => pair[index])));
    const states = text.match(/<(state|parallel|final|history)\b/g).length;
    t.diagnostic(`${states} states: shown in ${first} ms, laid out in ${last} ms`);
  });
}
