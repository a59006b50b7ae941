// Opens the page for a test, and presses its keys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";

import { benchlint, browserPath, launchBrowser, root, serve } from "./session.js";

export const needsBrowser = { skip: !browserPath && "needs chromium on PATH" };

let browser;

/** For a `describe` block. */
export function useBrowser() {
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());
}

async function openTab(address, faults) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));

  /** Waits until nothing is being saved, and the evidence is that of the chosen item. Gives its ID. */
  const settled = async () => {
    await page.locator("#saving", { hasNotText: "Saving" }).waitFor({ state: "attached" });
    const chosen = await page.locator("#queue").getAttribute("aria-activedescendant");
    const id = chosen.replace("item-", "");
    await page.locator(`#case[data-id="${id}"]:not([aria-busy])`).waitFor({ state: "attached" });
    return id;
  };
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return settled();
  };
  // The page looks for changes only when a test says so, so that no test depends on a timing.
  await page.addInitScript(() => (window.setInterval = (look) => (window.lookForChanges = look)));
  await page.goto(address);
  await page.locator("#case h1").waitFor();
  return {
    page,
    press,
    text: (selector) => page.locator(selector).allTextContents(),
    search: (words) => press("x", "/", ...words, "Enter"),
    /** Types over the value in the form that corrects a cell, if one is given. Gives the lines of what it would do. */
    async tryValue(value) {
      if (value !== undefined) await page.locator("#correct-value").fill(value);
      await page.locator("#effects:not([aria-busy])").waitFor();
      return page.locator("#effects :is(p, li)").allTextContents();
    },
    /** Lets the page's timer go off after a change, and waits for the new queue. */
    async tick() {
      await page.locator("#extent").evaluate((extent) => extent.replaceChildren());
      await page.evaluate(() => window.lookForChanges());
      await page.locator("#extent", { hasText: "record" }).waitFor();
      return settled();
    },
  };
}

/** A new folder with these files, or else with the demo. */
export function folderWith(files) {
  const folder = mkdtempSync(path.join(tmpdir(), "benchlint-"));
  if (files) for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content);
  else cpSync(path.join(root, "fixtures/demo"), folder, { recursive: true });
  return folder;
}

/**
 * Opens the page on the demo, on one table or on some files; with `change`, the saved report of writing those over them.
 * The test fails if it throws, or asks for anything else.
 */
export async function open(test, { table, files = table && { "a.csv": table }, saved, change } = {}) {
  const folder = folderWith(files);
  const file = (name) => path.join(folder, name);
  if (change) {
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
    const git = (...words) => execFileSync("git", words, { cwd: folder, env, stdio: "ignore" });
    git("init");
    git("add", "--all");
    git("-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "--message", "Add the data");
    for (const [name, content] of Object.entries(change)) writeFileSync(file(name), content);
  }
  if (saved) benchlint(folder, "check", "--output", "html=report.html", ...(change ? ["--since", "HEAD"] : []));
  const server = saved ? { address: pathToFileURL(file("report.html")).href, stop() {} } : await serve(folder);

  const [faults, tabs] = [[], []];
  test.after(async () => {
    for (const { page } of tabs) await page.close();
    await server.stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const newTab = async () => {
    tabs.push(await openTab(server.address, faults));
    return tabs.at(-1);
  };
  return {
    ...(await newTab()),
    newTab,
    file,
    stopServer: server.stop,
    check: () => JSON.parse(benchlint(folder, "check", "--format", "json")),
    run: (...words) => benchlint(folder, ...words),
  };
}

export const verdictOf = (report, id) => {
  const finding = report.findings.find(({ fingerprint }) => fingerprint === id);
  return finding ? (finding.verdict ?? "open") : "gone";
};
