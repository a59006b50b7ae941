import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";

import { needsBrowser, open, useBrowser } from "./driver.js";
import { lines } from "./samples.js";

const header = "model,hardware,tps,date,source\n";
const row = (size, rate, date) => `Aster ${size}B,Kestrel,${rate},${date},https://example.org/${size}`;
const answered = (run) => JSON.parse(run("triage", "list", "--format", "json")).summary;

describe("steps that must not go astray", needsBrowser, () => {
  useBrowser();

  it("acts on one finding at a double click", async (test) => {
    const { page, press, search, text, run } = await open(test);
    await search("unit-mismatch");
    assert.ok((await text("#queue .item")).length > 1);
    for (const button of ["#fix", "#confirm"]) {
      // Between the two clicks the next finding has come, as it does under a slow hand.
      await page.locator(button).hover();
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await press();
      }
      assert.equal((await text("#queue .badge")).length, 1, button);
      assert.equal(answered(run).confirmed, button === "#confirm" ? 1 : 0);
      await press("u");
    }
  });

  for (const isNoticed of [true, false]) {
    it(`saves a reason though another file got a row, ${isNoticed ? "noticed" : "unnoticed"}`, async (test) => {
      const { file, press, search, tick, run } = await open(test);
      const id = await search("copied-measurement");
      await press("a", ..."one ");
      const valid =
        "c-099,Gemma 2 2B,RTX 4090,Q4_K_M,llama.cpp,512,243.7,,2025-03-02,https://example.org/forum/9,243.7 tok/s\n";
      appendFileSync(file("community.csv"), valid);
      if (isNoticed) await tick();
      await press(..."run", "Enter");
      const accepted = JSON.parse(run("triage", "list", "--format", "json", "--verdict", "accepted")).findings;
      assert.deepEqual(
        accepted.map(({ fingerprint, reason }) => [fingerprint, reason]),
        [[id, "one run"]],
      );
    });
  }

  it("saves a reason for a finding whose twin has given it another ID", async (test) => {
    const table = `${header}${row(1, "9.5", "2026-02-03")}\n${row(2, "-2", "2026-02-03")}\n`;
    const { file, press, tick, run } = await open(test, { table });
    const id = await press("a", ..."time");
    writeFileSync(file("b.csv"), `${header}${row(2, "-2", "2026-02-04")}\n`);
    assert.notEqual(await tick(), id);
    await press(..."out", "Enter");
    assert.match(run("triage", "list", "--verdict", "accepted"), /^\w+ +accepted .* a.csv:3: .*\n.*: timeout\n\n/);
  });

  it("keeps a step whose undoing was refused, until it can be undone or is passed over", async (test) => {
    const table = `${header}${row(99, "9.5", "2026-02-03")}\n${lines(61, (size) => row(size, "9.5", "2026-02-30"))}`;
    const first = await open(test, { table });
    await first.press("a", ..."older", "Enter");
    await first.press("D", "Enter");
    const second = await first.newTab();
    const confirmInSecond = async () => {
      await second.press("c");
      await first.press("u");
      assert.match((await first.text("#toast"))[0], /^Not undone: someone has answered/);
      assert.deepEqual(answered(first.run), { open: 0, confirmed: 1, deferred: 59, accepted: 1 });
    };
    await confirmInSecond();
    await second.press("u");
    await first.press("u");
    assert.deepEqual(answered(first.run), { open: 60, confirmed: 0, deferred: 0, accepted: 1 });

    await first.press("D", "Enter");
    await second.tick();
    await confirmInSecond();
    await first.press("U", "u");
    assert.deepEqual(answered(first.run), { open: 1, confirmed: 1, deferred: 59, accepted: 0 });
  });

  it("keeps the place, the filters and the theme through Records, a reload and Back", async (test) => {
    const { page, press, text } = await open(test);
    await page.getByLabel("Filter by severity").selectOption("warning");
    await press("/", "e", "Enter", "j", "j", "t");
    const state = async () => ({
      id: await press(),
      search: await page.locator("#search").inputValue(),
      severity: await page.getByLabel("Filter by severity").inputValue(),
      count: await text("#queue-count"),
      theme: await page.locator("html").getAttribute("data-theme"),
    });
    const before = await state();
    const reload = async (selector) => {
      await page.reload();
      await page.locator(selector).waitFor();
    };
    await press("2", "1");
    assert.deepEqual(await state(), before);
    await reload("#case h1");
    assert.deepEqual(await state(), before);

    await press("2");
    await page.locator("#provenance h1").waitFor();
    await press("g", "j");
    const group = await text("#provenance h1");
    await reload("#provenance h1");
    assert.deepEqual(await text("#provenance h1"), group);
    await page.goBack();
    await page.locator("#case h1").waitFor();
    assert.deepEqual(await state(), before);
  });

  it("warns of a broken config until it is repaired, and then of a server that has stopped", async (test) => {
    const { page, file, press, text, stopServer } = await open(test, {
      table: `${header}${row(1, "-1", "2026-02-03")}\n`,
    });
    const look = async (selector, options) => {
      await page.evaluate(() => window.lookForChanges());
      await page.locator(selector, options).waitFor({ state: "attached" });
    };
    writeFileSync(file("benchlint.toml"), "[rules\n");
    await look("#trouble", { hasText: "benchlint.toml:1" });
    await press("d");
    assert.match((await text("#toast"))[0], /^Not saved: benchlint.toml:1/);
    writeFileSync(file("benchlint.toml"), "[rules]\n");
    await look("#trouble[hidden]");
    assert.doesNotMatch(await page.locator("body").innerText(), /benchlint.toml:1/);
    await stopServer();
    await page.waitForFunction(() => (window.lookForChanges(), !document.querySelector("#trouble").hidden));
    assert.match((await text("#trouble"))[0], /benchlint has stopped/);
  });

  it("answers the findings that have one cause as one entry", async (test) => {
    const runs = lines(
      6,
      (size) => `Aster ${size}B,Kestrel,${size}1.48213907,${size}13.7702913,https://example.org/${size}`,
    );
    const { press, text, run, check } = await open(test, {
      table: `model,hardware,tps,ttft_ms,source\n${runs}${runs}`,
    });
    assert.match(
      (await text(".item-message")).join("\n"),
      /^6 findings in this file have one cause; on line 8, [^\n]*$/,
    );
    await press("d");
    assert.deepEqual(
      check().findings.map(({ verdict }) => verdict),
      Array(6).fill("deferred"),
    );
    await press("u");
    assert.equal(answered(run).open, 1);
  });
});
