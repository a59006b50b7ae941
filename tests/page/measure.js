// measure.js FOLDER: times the page on the data in a folder, and prints JSON. tests/benchmark/page.py runs it.

import path from "node:path";
import { pathToFileURL } from "node:url";

import { benchlint, launchBrowser, serve } from "./session.js";

const [folder] = process.argv.slice(2);
const loads = 5;
const moves = 100;

/** In the page, before its own script: notes when each new case has been painted, and when each key went down. */
function watchCases() {
  const painted = () => requestAnimationFrame(() => setTimeout(() => window.casePainted(performance.now() - start)));
  let start = 0;
  let shown = "";
  addEventListener("keydown", (event) => (start = event.timeStamp), true);
  new MutationObserver(([{ target }]) => {
    if (target.dataset.id !== shown) painted();
    shown = target.dataset.id;
  }).observe(document, { subtree: true, attributeFilter: ["data-id"] });
}

/** `start` gives an address and a way to stop what stands behind it. */
async function measure(browser, start, keys) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  let report;
  const timed = (action) => new Promise((resolve, reject) => ((report = resolve), action().catch(reject)));
  await page.exposeFunction("casePainted", (milliseconds) => report(milliseconds));
  await page.addInitScript(watchCases);
  const times = { load: [] };
  let source;
  try {
    for (let load = 0; load <= loads; load += 1) {
      await page.goto("about:blank");
      await source?.stop();
      const began = performance.now();
      source = await start();
      const starting = performance.now() - began;
      const loading = await timed(() => page.goto(source.address));
      await page.waitForLoadState();
      // The first also starts the browser's own processes.
      if (load > 0) times.load.push(starting + loading);
    }
    for (const key of keys) {
      times[key] = [];
      for (let move = 0; move < moves; move += 1) times[key].push(await timed(() => page.keyboard.press(key)));
    }
  } finally {
    await page.close();
    await source?.stop();
  }
  return times;
}

const browser = await launchBrowser();
try {
  benchlint(folder, "check", "a.csv", "--output", "html=report.html");
  const file = { address: pathToFileURL(path.join(folder, "report.html")).href, stop() {} };
  const served = await measure(browser, () => serve(folder, "a.csv"), ["j", "d"]);
  const saved = await measure(browser, () => file, ["j"]);
  console.log(JSON.stringify({ served, saved }));
} finally {
  await browser.close();
}
