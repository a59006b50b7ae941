// Playwright needs a Firefox of its own making. Puppeteer drives the one that users have, over WebDriver BiDi.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { it } from "node:test";

import puppeteer from "puppeteer-core";

import { folderWith } from "./driver.js";
import { benchlint, onPath, serve } from "./session.js";

const executablePath = onPath("firefox-esr", "firefox");
const skip = !executablePath && "needs firefox-esr or firefox on PATH";

it("draws, answers, corrects, undoes and keeps its place in Firefox", { skip }, async (test) => {
  const folder = folderWith();
  const server = await serve(folder);
  test.after(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  test.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1360, height: 860 });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));

  /** Waits until some element has this text. */
  const shows = (selector, text = "") =>
    page.evaluate(
      async (wanted, words) => {
        const isThere = () => [...document.querySelectorAll(wanted)].some((one) => one.textContent.includes(words));
        while (!isThere()) await new Promise((resolve) => setTimeout(resolve, 20));
      },
      selector,
      text,
    );
  /** A line break is Enter. */
  const type = (keys) => page.keyboard.type(keys);
  const laptops = () => readFileSync(path.join(folder, "laptops.csv"), "utf8");
  const original = laptops();

  await page.goto(server.address);
  await shows("#case h1");
  await type("/outlier\n");
  await shows("#case:not([aria-busy]) .plot.group .dot.odd");
  await type("athrottled\n");
  await shows("#saving", "Saved");
  assert.match(benchlint(folder, "triage", "list", "--verdict", "accepted"), /outlier .*\n.*: throttled\n/);

  await type("x/58.8\n");
  await shows("#case:not([aria-busy]) h1", "58.8");
  await type("w88.4");
  await shows("#effects:not([aria-busy])", "Clears 1 finding");
  await type("\n");
  await shows("#toast", "Corrected");
  assert.equal(laptops(), original.replace("58.8", "88.4"));
  await type("u");
  await shows("#toast", "Undone");
  assert.equal(laptops(), original);

  await type("2");
  await shows("[role=cell]", "RTX");
  await page.reload();
  await shows("#records:not([hidden]) [role=cell]", "RTX");
  await type("1");
  await shows("#findings:not([hidden]) #case h1", "58.8");
  assert.equal(await page.$eval("#search", (input) => input.value), "58.8");
  assert.deepEqual(faults, []);
});
