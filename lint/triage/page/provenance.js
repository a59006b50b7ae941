// The counts above the table of records: how many are sourced, quoted and flagged, and their classes.

import { h } from "./dom.js";
import { columnNamed, groupRecords } from "./table.js";
import { counted, grouped } from "./words.js";

const classColours = 5;

/** @type {(name: string, count: number, total: number, remark?: string) => HTMLElement} */
function tile(name, count, total, remark = `${Math.floor((100 * count) / Math.max(1, total))}%`) {
  return h("div", { class: "tile" }, h("dt", {}, name), h("dd", {}, grouped(count), h("small", {}, remark)));
}

/** @type {(records: Records, among: number[]) => Child} */
function classShares(records, among) {
  const column = columnNamed(records, "provenance");
  if (!column) return null;
  // A class has one colour in every group.
  const commonest = groupRecords(column, records.all)
    .map(([name]) => name)
    .filter(Boolean)
    .slice(0, classColours);
  const counts = new Map([...commonest, "other", "unstated"].map((name) => [name, 0]));
  for (const [text, members] of groupRecords(column, among)) {
    const name = commonest.includes(text) ? text : text ? "other" : "unstated";
    counts.set(name, (counts.get(name) ?? 0) + members.length);
  }
  const classes = [...counts]
    .map(([name, count], rank) => ({ name, count, colour: rank < commonest.length ? `class-${rank}` : "" }))
    .filter(({ count }) => count > 0);
  const shares = classes.map(({ count, colour }) => h("span", { class: colour, style: `flex: ${count}` }));
  const names = classes.map(({ name, count, colour }) =>
    h("li", {}, h("i", { class: colour }), name, h("strong", {}, grouped(count))),
  );
  return h(
    "div",
    { class: "tile classes" },
    h("dt", {}, "Class"),
    h("dd", {}, h("div", { class: "shares" }, shares), h("ul", {}, names)),
  );
}

/** @type {(records: Records, among: number[], flagged: number, allFiles?: number) => HTMLElement} */
export function provenanceCounts(records, among, flagged, allFiles) {
  const present = (/** @type {RecordColumn | undefined} */ column) => among.filter((record) => column?.cells[record]);
  const sources = columnNamed(records, "source", "facet");
  const sourced = present(columnNamed(records, "sourced"));
  const files = allFiles ?? groupRecords(columnNamed(records, "path", "place"), among).length;
  return h(
    "dl",
    { class: "tiles" },
    tile("Records", among.length, among.length, `in ${counted(files, "file")}`),
    tile(
      "With a source",
      sourced.length,
      among.length,
      `from ${counted(groupRecords(sources, sourced).length, "source")}`,
    ),
    tile("With a quote", present(columnNamed(records, "quote")).length, among.length),
    tile("With a finding", flagged, among.length),
    classShares(records, among),
  );
}
