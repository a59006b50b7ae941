import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";

import { open, useBrowser, verdictOf } from "./driver.js";
import { firefoxPath, launchFirefox } from "./session.js";

describe("the page in Firefox", { skip: !firefoxPath && "needs firefox-esr or firefox on PATH" }, () => {
  useBrowser(launchFirefox);

  it("draws, answers, corrects and undoes, and keeps its place", async (test) => {
    const { page, file, press, search, text, tryValue, check } = await open(test);
    const outlier = await search("outlier");
    assert.ok(await page.locator(".plot.group").isVisible());
    await press("a", ..."throttled", "Enter");
    assert.equal(verdictOf(check(), outlier), "gone");

    const original = readFileSync(file("laptops.csv"), "utf8");
    const swapped = await search("58.8");
    await press("w");
    assert.match((await tryValue("88.4"))[0], /^Clears 1 finding/);
    await press("Enter");
    assert.equal(readFileSync(file("laptops.csv"), "utf8"), original.replace("58.8", "88.4"));
    await press("u");
    assert.equal(readFileSync(file("laptops.csv"), "utf8"), original);

    await press("2");
    await page.locator("#provenance h1").waitFor();
    assert.ok((await text("[role=cell]")).length > 0);
    await page.reload();
    await page.locator("#provenance h1").waitFor();
    assert.deepEqual([await press("1"), await page.locator("#search").inputValue()], [swapped, "58.8"]);
  });
});
