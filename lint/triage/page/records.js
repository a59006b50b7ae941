// The view of all records: groups on the left, counts and a sortable table on the right.

import { fetchRecords } from "./backend.js";
import { byId, fill, h, inputById, onClick, sourceLink } from "./dom.js";
import { LongList } from "./list.js";
import { recall, remember } from "./memory.js";
import { model, standingOf } from "./model.js";
import { provenanceCounts } from "./provenance.js";
import { columnNamed, groupRecords, searchRecords, sortKeyOf, sortRecords, textAt, unpackRecords } from "./table.js";
import { fullPlace, grouped, shortenApart, shortPlace, titled } from "./words.js";

/** @typedef {{ title: string, unit?: string, width: number, numeric?: boolean, frozen?: boolean, key: () => (record: number) => number, cell: (record: number) => Child }} TableColumn */

const letterWidth = 7.4;
const longestName = 28;
const mostFrozen = 2;
const widestFlags = 420;

export class RecordsPane {
  /** @param {(item: Item) => void} openFinding */
  constructor(openFinding) {
    this.openFinding = openFinding;
    /** @type {Records} */
    this.records = { all: [], lines: new Uint32Array(), columns: [] };
    /** The queue that the records were fetched for. @type {QueueView | undefined} */
    this.fetchedFor = undefined;
    /** @type {Map<number, Item[]>} */
    this.findings = new Map();
    /** @type {{ facet?: number, group?: string, search?: string, order?: { title: string, direction: number } }} */
    const last = recall("records") ?? {};
    inputById("record-search").value = last.search ?? "";
    this.facet = last.facet ?? 0;
    this.groupName = last.group;
    /** The first is all records. @type {[string, number[]][]} */
    this.groups = [];
    /** Those that are too long for the list. @type {Map<string, string>} */
    this.groupNames = new Map();
    this.group = 0;
    this.order = last.order ?? { title: "", direction: 1 };
    /** @type {TableColumn[]} */
    this.columns = [];
    /** @type {number[]} */
    this.rows = [];

    this.head = h("div", { class: "record head", role: "row" });
    byId("record-table").append(this.head);
    this.table = new LongList(byId("record-table"), 34, (index) => this.recordRow(index));
    this.groupList = new LongList(byId("groups"), 36, (index) => this.groupRow(index));
    byId("record-search").addEventListener("input", () => this.regroup());
  }

  async show() {
    if (this.fetchedFor !== model.view) {
      const view = model.view;
      this.records = unpackRecords(await fetchRecords());
      this.fetchedFor = view;
    }
    this.findings.clear();
    for (const item of model.view.items.filter((one) => !["accepted", "fixed"].includes(standingOf(one)))) {
      for (const record of new Set(item.records))
        this.findings.set(record, [...(this.findings.get(record) ?? []), item]);
    }
    const { scrollTop, scrollLeft } = byId("record-table");
    this.regroup(this.groupName);
    byId("record-table").scrollTo(scrollLeft, scrollTop);
  }

  facets() {
    return this.records.columns.filter(({ role }) => role === "facet");
  }

  /** @param {number} facet */
  groupBy(facet) {
    this.facet = facet % Math.max(1, this.facets().length);
    this.regroup();
  }

  /** @param {string} [keep] the name of the group to stay in */
  regroup(keep) {
    const buttons = this.facets().map(({ name }, facet) =>
      onClick(h("button", { "aria-pressed": String(facet === this.facet) }, titled(name)), () => this.groupBy(facet)),
    );
    replaceKeepingFocus(byId("group-by"), buttons);
    const found = searchRecords(this.records, inputById("record-search").value);
    this.groups = [["All records", found], ...groupRecords(this.facets()[this.facet], found)];
    this.groupNames = shortenApart(
      this.groups.map(([name]) => name),
      longestName - 4,
    );
    this.groupList.resize(this.groups.length);
    this.choose(this.groups.findIndex(([name]) => name === keep));
  }

  /** @param {number} group */
  choose(group) {
    this.group = Math.max(0, Math.min(this.groups.length - 1, group));
    this.groupList.reveal(this.group);
    byId("groups").setAttribute("aria-activedescendant", `group-${this.group}`);
    const [name = "", members = []] = this.groups[this.group] ?? [];
    this.groupName = name;
    // A file that only repeats records of others is among those of the top bar too.
    const files = members.length === this.records.all.length ? model.view.files.length : undefined;
    fill(
      byId("provenance"),
      h("h1", {}, name || "Not stated"),
      provenanceCounts(this.records, members, this.flagged(members), files),
    );
    this.columns = this.columnsFor(members);
    byId("record-table").style.setProperty(
      "--columns",
      this.columns.map(({ width, frozen }) => (frozen ? `${width}px` : `minmax(${width}px, ${width}fr)`)).join(" "),
    );
    byId("record-table").style.setProperty("--width", `${this.columns.reduce((sum, { width }) => sum + width, 2)}px`);
    byId("record-table").style.setProperty(
      "--frozen",
      `${this.leftOf(this.columns.filter(({ frozen }) => frozen).length)}px`,
    );
    this.sort();
  }

  /** The width of the columns before this one. @param {number} index */
  leftOf(index) {
    return this.columns.slice(0, index).reduce((sum, { width }) => sum + width, 0);
  }

  /** @type {(index: number) => Attributes} */
  cellAttributes(index) {
    const { numeric, frozen } = this.columns[index] ?? {};
    return { class: frozen ? "frozen" : numeric && "number", style: frozen && `left: ${this.leftOf(index)}px` };
  }

  /** @param {number[]} members */
  flagged(members) {
    return members.filter((record) => this.findings.has(record)).length;
  }

  /** @param {number} index */
  groupRow(index) {
    const [name = "", members = []] = this.groups[index] ?? [];
    const flagged = this.flagged(members);
    const row = h(
      "div",
      { id: `group-${index}`, class: "item group", role: "option", "aria-selected": String(index === this.group) },
      h("span", { title: name }, this.groupNames.get(name) ?? (name || "Not stated")),
      flagged > 0 && h("span", { class: "badge warning", title: "Records with a finding" }, grouped(flagged)),
      h("span", { class: "muted count" }, grouped(members.length)),
    );
    return onClick(row, () => this.choose(index));
  }

  /** Leaves out the columns that these records have nothing in. @type {(members: number[]) => TableColumn[]} */
  columnsFor(members) {
    const { records } = this;
    const used = records.columns.filter(({ cells }) => members.some((record) => cells[record]));
    const plain = (/** @type {(column: RecordColumn) => boolean} */ wanted) =>
      used.filter(wanted).map((column) => plainColumn(column, members));
    const [address, path, link, stored] = [
      columnNamed(records, "cell", "place"),
      columnNamed(records, "path", "place"),
      columnNamed(records, "source"),
      columnNamed(records, "flags"),
    ];
    const flagCount = (/** @type {number} */ record) =>
      (this.findings.get(record)?.length ?? 0) + (stored?.cells[record] ? 0.5 : 0);
    const place = (/** @type {number} */ record) => ({
      path: textAt(path, record),
      line: records.lines[record] ?? 0,
      cell: textAt(address, record) || undefined,
    });
    const grouping = this.group === 0 ? undefined : this.facets()[this.facet];
    const names = plain((column) => column.role === "facet" && column.name !== "source" && column !== grouping);
    const settings = plain(({ role }) => role === "configuration");
    const measurements = plain(({ role }) => role === "measurement");
    // A few of each kind come first, so that a row makes sense without scrolling sideways.
    return [
      ...names.map((column, index) => ({ ...column, frozen: index < mostFrozen })),
      ...settings.splice(0, grouping ? 3 : 2),
      ...measurements.splice(0, 2),
      {
        title: "flags",
        width:
          30 +
          Math.min(
            widestFlags,
            members.reduce((most, record) => Math.max(most, this.flagsWidth(record)), 140),
          ),
        key: () => (record) => -flagCount(record) || NaN,
        cell: (record) => this.flags(record, textAt(stored, record)),
      },
      ...plain(({ role, name }) => role === "provenance" && name === "provenance").map((column) => ({
        ...column,
        title: "class",
      })),
      ...used
        .filter(({ role, name }) => role === "facet" && name === "source")
        .map((column) => ({
          ...plainColumn(column, members),
          cell: (/** @type {number} */ record) => sourceLink(textAt(link, record), textAt(column, record)),
        })),
      ...measurements,
      ...settings,
      ...plain(({ role, name }) => role === "provenance" && name === "date"),
      {
        title: "place",
        width: 190,
        key: () => Number,
        cell: (record) => h("span", { class: "muted", title: fullPlace(place(record)) }, shortPlace(place(record))),
      },
    ];
  }

  /** @param {number} record */
  flagsWidth(record) {
    return (this.findings.get(record) ?? []).reduce((sum, { rule }) => sum + 20 + letterWidth * rule.length, 0);
  }

  /** Each finding, the worst first, and the flags that the file stores. @type {(record: number, stored: string) => Child} */
  flags(record, stored) {
    const buttons = (this.findings.get(record) ?? []).map((item) =>
      onClick(h("button", { class: `badge ${item.severity}`, title: item.message }, item.rule), () =>
        this.openFinding(item),
      ),
    );
    const own = stored && h("span", { class: "badge", title: `Stored in the file: ${stored}` }, stored);
    return h("span", { class: "flags" }, buttons, own);
  }

  /** @param {string} [title] the column to sort by; again, it reverses the order */
  sort(title) {
    if (title) this.order = { title, direction: this.order.title === title ? -this.order.direction : 1 };
    const search = inputById("record-search").value;
    remember("records", { facet: this.facet, group: this.groupName, search, order: this.order });
    const members = this.groups[this.group]?.[1] ?? [];
    const sorted = this.columns.find((column) => column.title === this.order.title);
    this.rows = sorted ? sortRecords(members, sorted.key(), this.order.direction) : members;
    const heads = this.columns.map((column, index) => {
      const order = column !== sorted ? "none" : this.order.direction > 0 ? "ascending" : "descending";
      const button = h("button", {}, column.title, column.unit && h("small", {}, column.unit));
      const attributes = { role: "columnheader", "aria-sort": order, ...this.cellAttributes(index) };
      return h(
        "div",
        attributes,
        onClick(button, () => this.sort(column.title)),
      );
    });
    replaceKeepingFocus(this.head, heads);
    byId("record-table").scrollTop = 0;
    byId("record-table").setAttribute("aria-rowcount", String(this.rows.length + 1));
    this.table.resize(this.rows.length);
    if (sorted && !sorted.frozen)
      heads[this.columns.indexOf(sorted)]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} index */
  recordRow(index) {
    const record = this.rows[index] ?? 0;
    const cells = this.columns.map(({ cell }, column) =>
      h("div", { role: "cell", ...this.cellAttributes(column) }, cell(record)),
    );
    return h("div", { class: "record", role: "row", "aria-rowindex": index + 2 }, cells);
  }
}

/** @type {(column: RecordColumn, members: number[]) => TableColumn} */
function plainColumn(column, members) {
  const texts = [...new Set(members.map((record) => column.cells[record] ?? 0))].map(
    (text) => column.texts[text] ?? "",
  );
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
  const letters = Math.max(Math.min(longest, column.role === "facet" ? longestName : 18), column.name.length + 2);
  const short = shortenApart(texts, letters);
  const cell = (/** @type {number} */ record) =>
    h("span", { title: textAt(column, record) }, short.get(textAt(column, record)) ?? textAt(column, record));
  return {
    title: column.name,
    unit: column.unit,
    width: 24 + Math.ceil(letterWidth * letters),
    numeric: column.numeric,
    key: () => sortKeyOf(column),
    cell,
  };
}

/** @type {(parent: HTMLElement, children: HTMLElement[]) => void} */
function replaceKeepingFocus(parent, children) {
  const focused = [...parent.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
  fill(parent, children);
  parent.querySelectorAll("button")[focused]?.focus();
}
