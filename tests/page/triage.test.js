import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";

import { needsBrowser, open, useBrowser, verdictOf } from "./driver.js";

const header = "model,hardware,tps,provenance,date,source,quote,notes\n";

describe("the triage page", needsBrowser, () => {
  useBrowser();

  it("triages the whole demo by keyboard, and check reflects each answer", async (test) => {
    const { page, press, text, check, run } = await open(test);
    const queue = JSON.parse(run("triage", "list", "--format", "json")).findings.map(({ fingerprint }) => fingerprint);
    const answers = [
      [["a", ..."as published", "Enter"], "gone"],
      [["c"], "confirmed"],
      [["d"], "deferred"],
    ];
    for (const [index, id] of queue.entries()) {
      assert.equal(await press(), id);
      const [keys, verdict] = answers[index % answers.length];
      await press(...keys);
      assert.equal(verdictOf(check(), id), verdict);
      assert.deepEqual(await text("#progress-text"), [`${index + 1} of ${queue.length} answered`]);
    }
    assert.equal(check().summary.suppressed, Math.ceil(queue.length / 3));
    assert.match(run("triage", "list", "--verdict", "accepted"), /: as published\n/);
    await page.reload();
    await page.locator("#case .standing").waitFor();
    assert.deepEqual(await text("#progress-text"), [`${queue.length} of ${queue.length} answered`]);
  });

  it("moves, undoes and reopens, however fast the keys come", async (test) => {
    const { press, check } = await open(test);
    const [first, second] = [await press(), await press("j")];
    assert.equal(await press("k"), first);
    await press("c", "d", "d", "u");
    assert.equal(await press("u"), second);
    assert.deepEqual(
      check().findings.flatMap(({ verdict }) => verdict ?? []),
      ["confirmed"],
    );
    await press("k", "r");
    assert.equal(verdictOf(check(), first), "open");
    await press("u");
    assert.equal(verdictOf(check(), first), "confirmed");
    await press("n", "a", "d", "Escape");
    assert.equal(verdictOf(check(), second), "open");
  });

  it("applies a fix, and undoes it", async (test) => {
    const { file, press, search, text, check } = await open(test);
    const original = readFileSync(file("laptops.csv"), "utf8");
    const id = await search("58.8");
    assert.deepEqual(await text(".remedy :is(del, ins)"), ["58.8", "88.5"]);
    await press("f");
    assert.equal(readFileSync(file("laptops.csv"), "utf8"), original.replace("58.8", "88.5"));
    assert.equal(verdictOf(check(), id), "gone");
    assert.deepEqual(await text("#queue .badge"), ["Fixed"]);
    assert.equal(await press("u"), id);
    assert.equal(readFileSync(file("laptops.csv"), "utf8"), original);
    assert.deepEqual(await text("#queue .badge"), []);
  });

  it("makes each case with its plot, its rows and its quote", async (test) => {
    const { page, search, text } = await open(test);
    for (const [rule, plot] of [
      ["trend-break", "series"],
      ["exceeds-bandwidth", "ceiling"],
      ["outlier", "group"],
    ]) {
      await search(rule);
      assert.ok(await page.locator(`.plot.${plot}`).isVisible(), plot);
      assert.doesNotMatch(
        await page.locator(".plot").evaluate((plotted) => new XMLSerializer().serializeToString(plotted)),
        /NaN/,
      );
      assert.deepEqual(await text(".manual h2"), [`About ${rule}`]);
    }
    assert.equal(await page.locator(".plot .dot").count(), 4);
    assert.deepEqual(await text(".cell.blamed"), ["12.9"]);
    assert.ok((await text(".comparison mark")).includes("2025-04-07"));
    assert.deepEqual(await text(".suspect blockquote mark"), ["12.9"]);
    assert.equal(await page.locator(".sources .suspect a").getAttribute("href"), "https://example.org/forum/486");
  });

  it("filters by rule, severity, verdict, file, model, hardware and source", async (test) => {
    const { page, press, text, run } = await open(test);
    await press("d");
    for (const [name, value, ...words] of [
      ["rule", "unit-mismatch", "--rule", "unit-mismatch"],
      ["severity", "warning", "--severity", "warning"],
      ["verdict", "deferred", "--verdict", "deferred"],
      ["file", "laptops.csv", "--file", "laptops.csv"],
      ["model", "Llama 3.1 70B", "--where", "model=Llama 3.1 70B"],
      ["hardware", "RTX 3060", "--where", "hardware=RTX 3060"],
      ["source", "example.org", "--where", "source=example.org"],
    ]) {
      const menu = page.getByLabel(`Filter by ${name}`);
      await menu.focus();
      await menu.selectOption(value);
      const wanted = JSON.parse(run("triage", "list", "--format", "json", ...words)).findings;
      assert.deepEqual((await text(".item-message")).sort(), wanted.map(({ message }) => message).sort(), name);
      await press("Escape", "x");
    }
  });

  it("groups and sorts the records, and counts their provenance", async (test) => {
    const table =
      header +
      "Aster 8B,Kestrel,9.5,sourced,2026-02-30,https://example.org/1,9.5 tok/s,\n" +
      "Aster 8B,Merlin,100.0,estimated,2026-02-03,https://example.org/2,,\n" +
      "Aster 2B,Merlin,41.0,sourced,2026-02-03,https://example.org/3,,\n";
    const { page, press, text } = await open(test, { table });
    await press("2");
    await page.locator("#provenance h1").waitFor();
    assert.deepEqual(await text(".classes li"), ["sourced2", "estimated1"]);
    assert.deepEqual(await text(".tile:not(.classes) dd"), ["3in 1 file", "3from 1 source", "133%", "133%"]);
    const rates = () => text("[role=cell].number");
    await page.getByRole("button", { name: "decode_tps" }).press("Enter");
    assert.deepEqual(await rates(), ["9.5", "41.0", "100.0"]);
    await press("Enter");
    assert.deepEqual(await rates(), ["100.0", "41.0", "9.5"]);
    await press("j");
    assert.deepEqual([await text("#provenance h1"), await rates()], [["Aster 8B"], ["100.0", "9.5"]]);
    await press("g", "j");
    assert.deepEqual([await text("#provenance h1"), await rates()], [["Merlin"], ["100.0", "41.0"]]);
    await press("k");
    await page.getByRole("button", { name: "invalid-date" }).press("Enter");
    assert.ok(await page.locator("#case .cell.blamed").isVisible());
  });

  for (const saved of [false, true]) {
    it(`keeps markup in cells as text, ${saved ? "saved" : "served"}`, async (test) => {
      const markup = "</script><!--<img src=x onerror=document.title=1><b>";
      const rows = ["javascript:document.title=1", "data:text/html;<b>", "https://example.org/<b>"].map(
        (source, index) =>
          `${markup},<u>${markup},${[41.2, 40.9, 29.8][index]},,${markup},${source},${markup},${markup}\n`,
      );
      const { page, press, text } = await open(test, { table: header + rows.join(""), saved });
      const assertPlain = async () => {
        assert.equal(await page.locator("img, b, u, a:not([href^='https://example.org/'])").count(), 0);
        assert.match(await page.title(), /^benchlint/);
      };
      const count = await page.locator("#queue .item").count();
      for (let index = 0; index < count; index += 1) {
        assert.ok((await text("#case .cell")).includes(markup));
        await assertPlain();
        await press("j");
      }
      await press("2");
      await page.locator("#provenance h1").waitFor();
      assert.ok((await text("[role=cell]")).includes(markup));
      await assertPlain();
    });
  }

  it("is read-only when saved as a file", async (test) => {
    const { page, press, search, text } = await open(test, { saved: true });
    await search("outlier");
    await press("c", "d", "f");
    assert.deepEqual(await text("#queue .badge"), []);
    assert.ok(await page.locator(".plot.group").isVisible());
    assert.ok(await page.locator("#accept").isHidden());
  });

  it("has the evidence of every finding of a long saved page", async (test) => {
    const row = (size) =>
      `Aster ${size}B,Kestrel,9.5,,2026-02-${size === 0 ? "03" : "30"},https://example.org/${size},,\n`;
    const table = header + Array.from({ length: 251 }, (_, size) => row(size)).join("");
    const { page, press, text } = await open(test, { table, saved: true });
    await press("End");
    assert.ok((await text("#case .cell")).includes("Aster 250B"));
    assert.ok(await page.locator("#queue [aria-selected=true]").isVisible());
    assert.ok((await page.locator("#queue .item").count()) < 40);
  });

  it("takes an answer back when it cannot be saved", async (test) => {
    const { file, press, text } = await open(test);
    const first = await press();
    writeFileSync(file("benchlint.verdicts.jsonl"), "damaged\n");
    assert.equal(await press("c"), first);
    assert.match((await text("#toast"))[0], /^Not saved: benchlint.verdicts.jsonl:1: /);
    assert.deepEqual(await text("#queue .badge"), []);
  });

  it("takes a fix back when the file was edited meanwhile", async (test) => {
    const { file, press, search, text } = await open(test);
    const id = await search("58.8");
    const edited = `${readFileSync(file("laptops.csv"), "utf8")}\n`;
    writeFileSync(file("laptops.csv"), edited);
    assert.equal(await press("f"), id);
    assert.match((await text("#toast"))[0], /^Not saved: laptops.csv changed after it was read/);
    assert.deepEqual([await text("#queue .badge"), readFileSync(file("laptops.csv"), "utf8")], [[], edited]);
    await press("f");
    assert.equal(readFileSync(file("laptops.csv"), "utf8"), edited.replace("58.8", "88.5"));
  });

  it("catches up with an edit when its window gets the focus again", async (test) => {
    const table = `${header}Aster 8B,Kestrel,9.5,,2026-02-30,https://example.org/1,,\n`;
    const { page, file } = await open(test, { table });
    writeFileSync(file("a.csv"), table.replace("02-30", "02-03"));
    await page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await page.getByRole("heading", { name: "Nothing to triage" }).waitFor();
    assert.equal(await page.locator("#queue .item").count(), 0);
  });

  it("follows the system's theme, and the key", async (test) => {
    const { page, press } = await open(test);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await press("t");
    assert.equal(await background(), light);
  });
});
