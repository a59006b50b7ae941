// The records as columns of numbers into lists of texts, and the questions that the records view asks of them.

import { searchWords } from "./model.js";
import { naturally } from "./words.js";

/** @type {(runs: Run[], size: number) => Uint32Array} */
function expand(runs, size) {
  const cells = new Uint32Array(size);
  for (const [first, run] of runs) cells.set(run, first);
  return cells;
}

/** @type {(view: RecordsView) => Records} */
export function unpackRecords({ size, lines: lineRuns, columns }) {
  const lines = expand(lineRuns, size);
  return {
    all: [...lines.keys()].filter((record) => lines[record] !== 0),
    lines,
    columns: columns.map((column) => ({ ...column, cells: expand(column.runs, size) })),
  };
}

/** @type {(column: RecordColumn | undefined, record: number) => string} */
export const textAt = (column, record) => column?.texts[column.cells[record] ?? 0] ?? "";

/** @type {(records: Records, name: string, role?: string) => RecordColumn | undefined} */
export const columnNamed = (records, name, role = "provenance") =>
  records.columns.find((column) => column.name === name && column.role === role);

/** The records that have each word in some cell. @type {(records: Records, search: string) => number[]} */
export function searchRecords(records, search) {
  return searchWords(search).reduce((found, word) => {
    const hits = records.columns
      .map(({ cells, texts }) => ({ cells, has: texts.map((text) => text.toLowerCase().includes(word)) }))
      .filter(({ has }) => has.includes(true));
    return found.filter((record) => hits.some(({ cells, has }) => has[cells[record] ?? 0]));
  }, records.all);
}

/** By a column's text, the largest first. @type {(column: RecordColumn | undefined, among: number[]) => [string, number[]][]} */
export function groupRecords(column, among) {
  /** @type {Map<string, number[]>} */
  const groups = new Map();
  for (const record of among) {
    const text = textAt(column, record);
    if (!groups.get(text)?.push(record)) groups.set(text, [record]);
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length || naturally(a[0], b[0]));
}

/** A number for each record to sort by; NaN where there is nothing. @type {(column: RecordColumn) => (record: number) => number} */
export function sortKeyOf({ texts, cells, numeric }) {
  const keys = texts.map((text) => parseFloat(text));
  if (!numeric) {
    const order = [...texts.keys()].sort((a, b) => naturally(texts[a] ?? "", texts[b] ?? ""));
    order.forEach((text, rank) => (keys[text] = text === 0 ? NaN : rank));
  }
  return (record) => keys[cells[record] ?? 0] ?? NaN;
}

/** Records with nothing go last either way. @type {(among: number[], key: (record: number) => number, direction: number) => number[]} */
export function sortRecords(among, key, direction) {
  const known = among.filter((record) => !Number.isNaN(key(record)));
  known.sort((a, b) => direction * (key(a) - key(b)));
  return known.concat(among.filter((record) => Number.isNaN(key(record))));
}
