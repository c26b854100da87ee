// What the page's tests share: one browser for a file, and a server and a page for each test.
// They run in the build folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 40_000);
const folder = mkdtempSync(join(tmpdir(), "stateling-"));
let browser;

export const source = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const scratch = (name) => join(folder, name);

before(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    chromiumSandbox: process.getuid() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Starts a program, which ends with the test at the latest. */
export function run(t, program, ...words) {
  const child = spawn(program, words, { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill());
  return child;
}

/** Starts the command, and gives its address. */
export async function serve(t, file) {
  const server = run(t, "./stateling", file.endsWith(".rec") ? "debug" : "edit", "--no-open", file);
  const [address] = String(await once(server.stdout, "data")).match(/http:\S+/);
  return { server, address };
}

/** The test fails if the page throws, or asks anyone but its own server. */
export async function open(t, file, prepare = () => {}) {
  const { server, address } = await serve(t, file);
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 } });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith(new URL(address).origin) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare(page);
  await page.goto(address);
  await page.waitForSelector("#timeline");
  await drawn(page);
  return { page, server };
}

export const chartText = (states) =>
  `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:s="urn:stateling:1">\n${states}\n</scxml>\n`;

export function writeChart(states, name = "chart.scxml") {
  writeFileSync(scratch(name), chartText(states));
  return scratch(name);
}

export const drawn = (page) => page.waitForSelector("#diagram[aria-busy=true]", { state: "detached" });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const field = (within, name) => within.getByRole("textbox", { name, exact: true });

export async function takeSteps(page, steps) {
  await field(page, "Steps").fill(steps);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

/** For the manual: make update-screenshot */
export async function takePicture(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await drawn(page);
  await button(page, "Fit").click();
  await drawn(page);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, name) });
}

/** Runs assertions again and again, until they pass or time is up. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof assert.AssertionError)) throw error;
    }
  }
  return check();
}

export const shows = (page, selector, pattern) =>
  eventually(async () => assert.match((await page.locator(selector).allTextContents()).join("\n"), pattern));

/** The active leaves, as the outline lists them. */
export const lights = (page, ...names) =>
  eventually(async () => assert.deepEqual(await page.locator("#leaves b").allTextContents(), names));
