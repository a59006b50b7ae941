// Evidence that is made of cells: a sum worked out, a grid with its odd cell, two tables side by side, and a key among
// those of its siblings.

import { cellKey, h } from "./dom.js";
import { figure, fullPlace } from "./words.js";

const workedTitles = {
  sum: "The sum, worked out",
  grid: "The cell among its neighbours",
  restatement: "The two tables, side by side",
  keys: "The key among those of its siblings",
};

/** @param {Entry} entry */
const entryText = ({ text, mark, place }) =>
  h(
    "span",
    {
      class: `entry ${mark}`,
      title: place && fullPlace(place),
      "data-cell": place && cellKey(place.path, place.offset),
    },
    text,
  );

/** @type {(headers: string[], lines: HTMLElement[]) => HTMLElement} */
function tableOf(headers, lines) {
  const heads = headers.map((header) => h("th", { scope: "col" }, header));
  return h("div", { class: "overflow" }, h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines)));
}

/** @type {(headers: string[], rows: Entry[][], remark?: Child) => HTMLElement} */
export function entryTable(headers, rows, remark) {
  const lines = rows.map(([label, ...entries]) =>
    h(
      "tr",
      { class: entries.some(({ mark }) => mark === "odd") && "suspect" },
      h("th", { scope: "row" }, label?.text),
      entries.map((entry) =>
        h(
          "td",
          {},
          entry.earlier && [h("del", {}, entry.earlier), " → "],
          entryText(entry),
          entry.mark === "odd" && remark,
        ),
      ),
    ),
  );
  return tableOf(headers, lines);
}

/** A sum is in its field's unit, which the cells beside it may not be. @type {(sum: string, unit?: string) => string} */
const inUnit = (sum, unit) => (sum && unit ? `In ${unit}: ${sum}` : sum);

/** @param {Worked} worked */
function workedSum({ headers, cells, summary, unit }) {
  const [, ...entries] = cells[0] ?? [];
  const terms = entries.map((entry, index) =>
    h("div", { class: entry.mark }, h("dt", {}, headers[index + 1]), h("dd", {}, entryText(entry))),
  );
  const odd = entries.filter(({ mark }) => mark === "odd").map(({ text }) => text);
  return [
    h("dl", { class: "terms" }, terms),
    h("p", { class: "equation" }, inUnit(summary, unit), odd.length === 1 && [", not ", h("del", {}, odd[0])]),
  ];
}

/** @param {Worked} worked */
function workedGrid({ headers, cells, reference, summary, unit }) {
  return [
    // A cell that is only out of order has no sum that predicts it.
    entryTable(headers, cells, summary && h("small", {}, `predicted ${figure(reference)} ${unit ?? ""}`.trim())),
    h("p", { class: "muted" }, inUnit(summary, unit)),
  ];
}

/** @param {Worked} worked */
function workedRestatement({ headers, cells, summary }) {
  const tables = headers.slice(1).map((file, index) =>
    entryTable(
      [file, ""],
      cells.map((row) => row.filter((_, column) => column === 0 || column === index + 1)),
    ),
  );
  return [h("div", { class: "beside" }, tables), h("p", { class: "muted" }, summary)];
}

/** A bar for each key, as long as the siblings that have it. @param {Worked} worked */
function workedKeys({ headers, cells }) {
  const counts = cells.map(([, count]) => Number(count?.text.replaceAll(",", "")));
  const lines = cells.map(([key, count, here], row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, key && entryText(key)),
      h(
        "td",
        {},
        h(
          "div",
          { class: "share" },
          h("i", { style: `width: ${(85 * (counts[row] ?? 0)) / Math.max(1, ...counts)}%` }),
          count?.text,
        ),
      ),
      h("td", { class: key?.mark && "telling" }, here?.text),
    ),
  );
  return tableOf(headers, lines);
}

/** @param {Worked} worked */
export const workedTitle = ({ kind, cells }) => [
  cells.flat().some(({ earlier }) => earlier) ? "The stale copy, beside the change" : workedTitles[kind],
  kind === "grid" && h("span", { class: "legend" }, h("span", { class: "entry used" }, "predicts it")),
];

/** @type {(worked: Worked) => Child} */
export const drawWorked = (worked) =>
  ({ sum: workedSum, grid: workedGrid, restatement: workedRestatement, keys: workedKeys })[worked.kind](worked);
