// A finding's records side by side, with what differs marked.

import { cellKey, h, sourceLink, webAddress } from "./dom.js";
import { fullPlace, nearPlace, shortPlace } from "./words.js";

/** @type {(row: Row, field: string) => RowCell | undefined} */
export const cellOf = (row, field) => row.cells.find(([name]) => name === field);

/** @param {string} text */
const tokensOf = (text) => text.split(/([\s,;()]+)/);

/** Marks the words that not every row has. @type {(text: string, texts: string[]) => Child} */
function markDifferences(text, texts) {
  const others = texts.map((other) => new Set(tokensOf(other)));
  const tokens = tokensOf(text);
  const isCommon = tokens.map((token, index) => index % 2 === 1 || others.every((other) => other.has(token)));
  if (isCommon.every((common, index) => index % 2 === 1 || !common)) return text && h("mark", {}, text);
  return tokens.map((token, index) => (isCommon[index] ? token : token && h("mark", {}, token)));
}

/** @type {(field: string, row: Row, texts?: string[]) => HTMLElement} */
function cellValue(field, row, texts) {
  const [, text = "", mark = "", , offset] = cellOf(row, field) ?? [];
  const key = offset !== undefined && cellKey(row.path, offset);
  if (!text) return h("span", { class: `cell empty ${mark}`, "data-cell": key }, "empty");
  const isLink = field === "source" && webAddress(text) !== undefined;
  const content = isLink ? sourceLink(text) : texts && !mark ? markDifferences(text, texts) : text;
  return h(
    "span",
    {
      class: `cell ${mark} ${isLink ? "address" : text.length <= 24 ? "short" : ""}`,
      title: text.length > 40 && text,
      "data-cell": key,
    },
    content,
  );
}

/** The header as the file has it. @type {(field: string, rows: Row[]) => string} */
const headerOf = (field, rows) => rows.map((row) => cellOf(row, field)?.[3]).find(Boolean) ?? field;

/** @type {(fields: string[], rows: Row[]) => HTMLElement} */
function comparison(fields, rows) {
  const inOneFile = rows.every(({ path }) => path === rows[0]?.path);
  // Records that only share a fault are not being compared.
  const areRivals = !rows.every(({ blamed }) => blamed);
  const heads = rows.map((row) =>
    h(
      "th",
      { scope: "col", class: areRivals && row.blamed && "suspect", title: fullPlace(row) },
      inOneFile ? nearPlace(row) : shortPlace(row),
    ),
  );
  const lines = fields.map((field) => {
    const texts = rows.map((row) => cellOf(row, field)?.[1] ?? "");
    const cells = rows.map((row) =>
      h(
        "td",
        { class: areRivals && row.blamed && "suspect" },
        cellValue(field, row, areRivals && field !== "id" ? texts : undefined),
      ),
    );
    return h("tr", {}, h("th", { scope: "row" }, headerOf(field, rows)), cells);
  });
  const table = h("table", { class: "comparison" }, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, lines));
  return h("div", { class: "overflow" }, table);
}

/** @type {(fields: string[], row: Row) => HTMLElement} */
function fieldList(fields, row) {
  const entries = fields.map((field) =>
    h("div", {}, h("dt", {}, headerOf(field, [row])), h("dd", {}, cellValue(field, row))),
  );
  return h("dl", { class: "fields" }, entries);
}

/** @param {CaseView} view with at least one row */
export function rowsSideBySide({ rows, differing, isSample }) {
  const first = /** @type {Row} */ (rows[0]);
  const isMarked = (/** @type {string} */ field) => rows.some((row) => cellOf(row, field)?.[2]);
  const differs = (/** @type {string} */ field) =>
    differing.includes(field) || rows.some((row) => cellOf(row, field)?.[1] !== cellOf(first, field)?.[1]);
  const all = [...new Set(rows.flatMap((row) => row.cells.map(([field]) => field)))];
  // Ids always differ, which tells nothing.
  all.sort((a, b) => Number(a === "id") - Number(b === "id"));
  // Quotes have a card of their own.
  const fields = all.filter((field) => field !== "quote");
  if (rows.length === 1) return fieldList(fields, first);

  const telling = [...fields.filter(isMarked), ...fields.filter((field) => !isMarked(field) && differs(field))];
  const shared = fields.filter((field) => !telling.includes(field));
  if (telling.length === 0) return comparison(fields, rows);
  return [
    comparison(telling, rows),
    shared.length > 0 && [
      h("h3", {}, isSample ? "The same in those shown" : rows.length === 2 ? "The same in both" : "The same in all"),
      fieldList(shared, first),
    ],
  ];
}
