import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { needsBrowser, open, useBrowser } from "./driver.js";
import { lines, speedUps } from "./samples.js";

describe("what the page says of the records", needsBrowser, () => {
  useBrowser();

  it("calls a field the same in all only if it is in the rows that are not shown too", async (test) => {
    const row = (size) =>
      `Aster ${size}B,${size < 20 ? "Kestrel" : "Merlin"},Q4_0,${size}.5,2026-02-30,https://example.org/1`;
    const { text } = await open(test, { table: `model,hardware,quant,tps,date,source\n${lines(20, row)}` });
    assert.deepEqual(await text(".rows h3"), ["The same in all"]);
    assert.deepEqual(await text(".rows .fields dt"), ["quant", "source"]);
  });

  it("gives each number its unit under a header in seconds", async (test) => {
    const row = (size) =>
      `| Aster ${size}B | ${[1, 2, 3, 5].map((factor) => ((size * factor * (size === 3 && factor === 3 ? 4.1 : 1)) / 34.4).toFixed(3)).join(" | ")} |`;
    const heads = ["RTX 4090", "RTX 3090", "RTX 3060", "Jetson Orin"].map((card) => `${card} TTFT (s)`);
    const table = `| Model | ${heads.join(" | ")} |\n|---|---|---|---|---|\n${lines(6, row)}`;
    const { search, text } = await open(test, { files: { "README.md": table } });
    await search("unexpected-value");
    assert.deepEqual(await text(".worked td .odd, .cell.blamed"), ["1.073 s", "1.073 s"]);
    assert.match((await text(".worked td small"))[0], /^predicted 26\d.\d ms$/);
    assert.match((await text(".worked > p"))[0], /^In ms: /);
  });

  it("gives each number its unit, and one count, where a page in seconds restates a file in ms", async (test) => {
    const times = [1075.2, 2261.4, 3318.9, 4402.7, 5871.3, 6954.6];
    const page = (size) =>
      `| Aster ${size}B | Kestrel | ${size === 3 ? "3.139" : (times[size - 1] / 1000).toFixed(3)} |`;
    const files = {
      "a.csv": `model,hardware,ttft (ms)\n${lines(6, (size) => `Aster ${size}B,Kestrel,${times[size - 1]}`)}`,
      "README.md": `| Model | Hardware | TTFT (s) |\n|---|---|---|\n${lines(6, page)}`,
    };
    const tab = await open(test, { files });
    assert.deepEqual(await tab.text(".worked .odd"), ["3.139 s", "3318.9 ms"]);
    assert.deepEqual(await tab.text(".cell.blamed, .cell.cited"), ["3.139 s", "3318.9 ms"]);
    await tab.press("2");
    await tab.page.locator("#record-table").getByRole("button", { name: "summary-mismatch" }).waitFor();
    const { records } = tab.check().summary;
    assert.ok(records < 12);
    assert.deepEqual(await tab.text("#extent"), [`${records} records in 2 files`]);
    assert.equal((await tab.text(".tile dd"))[0], `${records}in 2 files`);
  });

  it("has the suspect row of a long series in view, among its neighbours", async (test) => {
    const row = (step) =>
      `Aster 8B,Kestrel,${step * 1024},${((step === 27 ? 3 : 1) * (90 - step)).toFixed(2)},the run of that afternoon no. ${step}`;
    const { page, search, text } = await open(test, { table: `model,hardware,context,tps,notes\n${lines(30, row)}` });
    await search("trend-break");
    const heads = await text(".comparison thead th");
    assert.deepEqual(heads.slice(heads.indexOf("line 28") - 1).slice(0, 3), ["line 27", "line 28", "line 29"]);
    const [frame, cell] = [
      await page.locator(".rows .overflow").boundingBox(),
      await page.locator(".cell.blamed").boundingBox(),
    ];
    assert.ok(await page.locator(".rows .overflow").evaluate((own) => own.scrollWidth > own.clientWidth));
    assert.ok(cell.x > frame.x + 100 && cell.x + cell.width < frame.x + frame.width);
  });

  it("shows the row of a wrong sum in a wide table as it is written", async (test) => {
    const { text } = await open(test, { files: { "README.md": speedUps } });
    assert.deepEqual(await text(".written thead th"), ["", "Model", "FP16 (tok/s)", "INT4 (tok/s)", "Speedup"]);
    assert.deepEqual(await text(".written tbody :is(th, td)"), ["line 7", "Cedar 13B", "23.60", "59.00", "2.05x"]);
    assert.deepEqual([await text(".written .odd"), await text(".cell.empty")], [["2.05x"], []]);
  });

  it("counts no placeholder as a source, and opens each finding of a record", async (test) => {
    const table =
      "model,hardware,tps,date,source\nAster 8B,Kestrel,-3,2026-02-30,TODO\nAster 3B,Kestrel,9.5,2026-02-03,https://example.org/1\n";
    const { page, press, text } = await open(test, { table });
    for (const rule of ["out-of-range", "invalid-date", "missing-source"]) {
      await press("2");
      await page.locator("#record-table").getByRole("button", { name: rule }).click();
      await press();
      assert.deepEqual(await text(".manual h2"), [`About ${rule}`]);
    }
    assert.equal((await text(".tile dd"))[1], "1from 1 source");
  });

  it("keeps the line of a long name in sight, and draws a manual's table", async (test) => {
    const rows = ["base,2.00,1.00x", "a,1.00,2.00x", "b,0.50,4.00x", "c,0.40,5.00x", "d,0.25,3.00x"];
    const name = `${"results-".repeat(9)}.csv`;
    const { page, text } = await open(test, { files: { [name]: `method,latency (s),speedup\n${rows.join("\n")}\n` } });
    const place = page.locator("#queue .place").first();
    assert.equal(await place.textContent(), `${name}:6`);
    assert.ok(await place.evaluate((own) => own.scrollWidth <= own.clientWidth));
    assert.deepEqual(await text(".manual h2, .manual pre"), ["About derived-mismatch"]);
    assert.equal((await text(".manual th")).length, 2);
  });

  it("keeps the names and the sorted column in sight, and cuts no name where it differs", async (test) => {
    const settings = Array.from({ length: 12 }, (_, index) => `setting_${String.fromCharCode(97 + index)}`);
    const model = (size) => `Aster-Vision-Instruct-Preview-${size}B-Abliterated-Extended-Context`;
    const row = (size) => `${model(size)},Kestrel ${size % 2},${size}.5,${settings.map(() => `mode${size % 2}`)}`;
    const { page, press, text } = await open(test, { table: `model,hardware,tps,${settings}\n${lines(6, row)}` });
    await press("2");
    const inSight = async (cell) => {
      const { x, y, width, height } = await cell.boundingBox();
      const isOnTop = (own, point) => own.contains(document.elementFromPoint(...point));
      return cell.evaluate(isOnTop, [x + width / 2, y + height / 2]);
    };
    const [sorted, names] = [page.locator("[aria-sort=ascending]"), ".record:not(.head) > :first-child"];
    await page.getByRole("button", { name: "place" }).click();
    assert.ok(await page.locator("#record-table").evaluate((table) => table.scrollLeft > 0));
    assert.ok(await inSight(page.locator(names).first()));
    assert.equal(new Set(await text(names)).size, 6);
    assert.ok(
      await page
        .locator(`${names} span`)
        .first()
        .evaluate((name) => name.offsetWidth <= name.parentElement.clientWidth - 20),
    );
    await page.locator("#record-table").evaluate((table) => (table.scrollLeft = 0));
    await press("j");
    assert.ok(await inSight(sorted));
  });
});
