import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";

import { needsBrowser, open, useBrowser } from "./driver.js";
import { noSourcesWanted, speedUps } from "./samples.js";

const files = { ...noSourcesWanted, "README.md": speedUps };

describe("correcting a cell", needsBrowser, () => {
  useBrowser();

  it("starts from the worked value, says what a value would do, writes it and undoes it", async (test) => {
    const { page, file, press, text, tryValue, check } = await open(test, { files });
    const written = () => readFileSync(file("README.md"), "utf8");
    const id = await press("w");
    assert.equal(await page.locator("#correct-value").inputValue(), "2.50x");
    assert.match(
      (await tryValue()).join("\n"),
      /^Clears 1 finding, and causes none.*\nClearsderived-mismatchREADME.md:7/,
    );
    assert.match((await tryValue("2.90x")).join("\n"), /^Clears no finding.*\nLeavesderived-mismatch.*is 2.90x/);
    assert.match((await tryValue("fast"))[0], /"fast" is not a number/);
    await press("Enter");
    assert.deepEqual([written(), await page.locator("#correct-form").isVisible()], [speedUps, true]);

    await tryValue("2.50x");
    await press("Enter");
    assert.equal(written(), speedUps.replace("**2.05x**", "**2.50x**"));
    assert.deepEqual([await text("#queue .badge"), check().findings], [["Fixed"], []]);
    assert.equal(await press("u"), id);
    assert.deepEqual([written(), await text("#queue .badge")], [speedUps, []]);
  });

  it("corrects an operand that is clicked, and names the finding that a value would cause", async (test) => {
    const { page, file, press, tryValue, check } = await open(test, { files });
    await page.locator(".terms .used .entry", { hasText: "59.00" }).click();
    assert.equal(await page.locator("#correct-value").inputValue(), "59.00");
    assert.match((await tryValue("-48.38")).join("\n"), /\nCausesout-of-rangeREADME.md:7/);
    await tryValue("48.38");
    await press("Enter");
    assert.equal(readFileSync(file("README.md"), "utf8"), speedUps.replace("59.00", "48.38"));
    assert.deepEqual(check().findings, []);
  });

  it("stays with a finding that the value leaves", async (test) => {
    const { press, text, tryValue } = await open(test, { files });
    await press("w");
    await tryValue("2.90x");
    await press("Enter");
    assert.match((await text("#case h1"))[0], /is 2.90x/);
    assert.deepEqual(await text("#progress-text"), ["0 of 1 answered"]);
  });

  it("writes nothing into a file that has changed meanwhile, and keeps what was typed", async (test) => {
    const { page, file, press, text, tryValue } = await open(test, { files });
    await press("w");
    await tryValue();
    const edited = `${speedUps}\nMeasured on one card.\n`;
    writeFileSync(file("README.md"), edited);
    await press("Enter");
    assert.match((await text("#effects"))[0], /README.md changed after it was read/);
    assert.equal(readFileSync(file("README.md"), "utf8"), edited);
    assert.equal(await page.locator("#correct-value").inputValue(), "2.50x");
    await press("Enter");
    assert.equal(readFileSync(file("README.md"), "utf8"), edited.replace("2.05x", "2.50x"));
  });

  it("shows, answers and corrects a cell that is in no record", async (test) => {
    const table = `${speedUps.replace("2.05x", "2.50x")}| Average | 42.46 | 98.17 | 2.29x |\n`;
    const { file, press, text, tryValue, check } = await open(test, {
      files: { ...noSourcesWanted, "README.md": table },
    });
    assert.deepEqual(await text(".written .odd"), ["98.17"]);
    await press("d");
    assert.equal(check().findings[0].verdict, "deferred");
    await press("w");
    assert.match((await tryValue())[0], /^Clears 1 finding/);
    await press("Enter");
    assert.equal(readFileSync(file("README.md"), "utf8"), table.replace("98.17", "89.17"));
  });
});
