import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { needsBrowser, open, useBrowser } from "./driver.js";
import { lines } from "./samples.js";

/** One result in each file, with keys that benchlint does not know. */
function submission(number) {
  const measured = (base) => Number((base * (1 + ((number * 37) % 23) / 11.3)).toFixed(3));
  return JSON.stringify({ rig: `Kestrel ${number}`, avgFlux: measured(21.7), wobble: measured(311.9) }, null, 2);
}

describe("the pictures of the evidence", needsBrowser, () => {
  useBrowser();

  it("works out a sum, marks a grid's odd cell, and sets two tables side by side", async (test) => {
    const { search, text } = await open(test);
    await search("derived-mismatch");
    assert.deepEqual(await text(".worked .equation"), ["57.5 / 39.4 = 1.46x, not 1.64x"]);
    await search("unexpected-value");
    assert.deepEqual(await text(".worked td .odd"), ["15.83"]);
    assert.deepEqual(await text(".worked td small"), ["predicted 53.03"]);
    await search("summary-mismatch");
    assert.deepEqual(await text(".worked .beside .odd"), ["41.7", "47.12"]);
  });

  it("sets a stale copy beside the change that left it behind", async (test) => {
    const rates = ["107.52", "86.14", "71.89", "58.27", "47.31", "39.46"];
    const data = `model,hardware,tps\n${lines(6, (size) => `Aster ${size}B,Kestrel,${rates[size - 1]}`)}`;
    const page = `| Model | tok/s |\n|---|---|\n${lines(6, (size) => `| Aster ${size}B | ${rates[size - 1]} |`)}`;
    const change = { "a.csv": data.replace("71.89", "74.03") };
    const { search, text } = await open(test, { files: { "a.csv": data, "README.md": page }, change, saved: true });
    await search("summary-mismatch");
    assert.deepEqual(await text(".restatement h2"), ["The stale copy, beside the change"]);
    assert.deepEqual(await text(".restatement td:has(.odd)"), ["71.89", "71.89 → 74.03"]);
  });

  it("sets a key among its siblings and a value against their range, and corrects both", async (test) => {
    const files = Object.fromEntries(Array.from({ length: 14 }, (_, at) => [`result-${at}.json`, submission(at)]));
    const flux = String(JSON.parse(submission(5)).avgFlux);
    files["result-3.json"] = submission(3).replace("wobble", "wobbel");
    files["result-5.json"] = submission(5).replace(flux, "51234.5");
    const { page, file, press, search, text, tryValue } = await open(test, { files });

    await search("wobbel");
    assert.deepEqual(await text(".keys tr:has(.odd, .used) > *"), ["wobbel", "0", "yes", "wobble", "13", "no"]);
    await page.locator(".keys .odd").click();
    assert.match((await tryValue())[0], /^Clears 1 finding/);
    await press("Enter");
    assert.equal(readFileSync(file("result-3.json"), "utf8"), submission(3));

    await search("51234");
    assert.equal(await page.locator(".plot.range .dot:not(.odd)").count(), 13);
    const [band, odd] = [await page.locator(".plot .band").boundingBox(), await page.locator(".dot.odd").boundingBox()];
    assert.ok(odd.x > band.x + band.width);
    assert.match((await text(".plot text.odd"))[0], /^51,235 \(\d+×\)$/);
    await press("w");
    await tryValue(flux);
    await press("Enter");
    assert.equal(readFileSync(file("result-5.json"), "utf8"), submission(5));
  });
});
