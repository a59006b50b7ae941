// The left side: search, filters and the list. Also the progress in the top bar.

import { byId, fill, h, inputById, onClick } from "./dom.js";
import { LongList } from "./list.js";
import {
  applyFilters,
  clearFilters,
  currentIndex,
  filtersOf,
  isFiltered,
  model,
  observe,
  openItems,
  passingItems,
  select,
  standingOf,
} from "./model.js";
import { counted, grouped, naturally, fileName, titled } from "./words.js";

/** @param {Item} item */
export function standingBadge(item) {
  const standing = standingOf(item);
  return standing !== "open" && h("span", { class: `badge ${standing}` }, titled(standing));
}

/** @type {WeakMap<Item, { standing: Standing, row: HTMLElement }>} */
const drawnItems = new WeakMap();

/** @param {number} index */
function queueRow(index) {
  const item = /** @type {Item} */ (model.shown[index]);
  const [drawn, standing] = [drawnItems.get(item), standingOf(item)];
  const row = drawn?.standing === standing ? drawn.row : drawItem(item);
  drawnItems.set(item, { standing, row });
  row.setAttribute("aria-selected", String(item === model.current));
  row.setAttribute("aria-posinset", String(index + 1));
  row.setAttribute("aria-setsize", String(model.shown.length));
  return row;
}

/** @param {Item} item */
function drawItem(item) {
  const attributes = {
    id: `item-${item.id}`,
    class: standingOf(item) === "open" ? "item" : "item answered",
    role: "option",
  };
  const row = h(
    "div",
    attributes,
    h(
      "div",
      { class: "item-head" },
      h("span", { class: `sign ${item.severity}`, role: "img", "aria-label": item.severity }),
      h("strong", {}, item.rule),
      standingBadge(item) ||
        h("span", { class: "muted place" }, h("span", {}, fileName(item)), `:${item.cell ?? item.line}`),
    ),
    h("div", { class: "item-message" }, item.message),
    h("div", { class: "item-subject muted" }, item.subject || item.path),
  );
  return onClick(row, () => select(item));
}

/** Each value with the number of findings that choosing it would leave. @param {HTMLSelectElement} menu */
function listChoices(menu) {
  const filter = filtersOf().find(({ name }) => name === menu.name);
  const chosen = model.chosen.get(menu.name);
  const counts = new Map(chosen ? [[chosen, 0]] : []);
  for (const item of passingItems(menu.name)) {
    for (const value of filter?.valuesOf(item) ?? []) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const options = [...counts]
    .sort(([a], [b]) => naturally(a, b))
    .map(([value, count]) => h("option", { value }, `${value} (${grouped(count)})`));
  fill(menu, h("option", { value: "" }, chosen ? `Any ${menu.name}` : titled(menu.name)), options);
  menu.value = chosen ?? "";
  menu.classList.toggle("in-use", chosen !== undefined);
}

/** @param {string} name */
function filterMenu(name) {
  const menu = /** @type {HTMLSelectElement} */ (h("select", { name, "aria-label": `Filter by ${name}` }));
  let isWalking = false;
  menu.addEventListener("keydown", (event) => (isWalking = event.key.startsWith("Arrow")));
  menu.addEventListener("pointerdown", () => (isWalking = false));
  menu.addEventListener("change", () => {
    if (menu.value) model.chosen.set(name, menu.value);
    else model.chosen.delete(name);
    applyFilters();
    // A menu that kept the focus would take the next answer's key for a choice. The arrows still walk through it.
    if (!isWalking) byId("queue").focus();
  });
  return menu;
}

/** What the counts in the menus were made for. @type {{ shown?: Item[], answers?: number }} */
let listedFor = {};

function drawFilters() {
  if (listedFor.shown === model.shown && listedFor.answers === model.answers) return;
  // An answer changes the other menus' counts only through the filter by verdict.
  const isAnswerOnly = listedFor.shown === model.shown && !model.chosen.has("verdict");
  listedFor = { shown: model.shown, answers: model.answers };
  const names = filtersOf().map(({ name }) => name);
  const menus = () => [...byId("filters").querySelectorAll("select")];
  if (
    menus()
      .map(({ name }) => name)
      .join() !== names.join()
  )
    fill(byId("filters"), names.map(filterMenu));
  for (const menu of menus()) if (!isAnswerOnly || menu.name === "verdict") listChoices(menu);
  if (inputById("search").value !== model.search) inputById("search").value = model.search;
  const total = model.view.items.length;
  const part = model.shown.length < total ? `${grouped(model.shown.length)} of ` : "";
  const open = openItems().length;
  const remark = isFiltered() ? `${grouped(model.shown.length - open)} answered` : "likeliest first";
  fill(byId("queue-count"), `${part}${counted(total, "finding")}, ${remark}`);
  byId("clear-filters").hidden = !isFiltered();
  fill(byId("open-count"), `All ${grouped(open)} open:`);
  byId("answer-all").hidden = open < 2;
}

export function countStandings() {
  const counts = { open: 0, accepted: 0, fixed: 0, confirmed: 0, deferred: 0 };
  for (const item of model.view.items) counts[standingOf(item)] += 1;
  return counts;
}

function drawProgress() {
  const { open, ...answered } = countStandings();
  const total = model.view.items.length;
  fill(byId("progress-text"), h("strong", {}, grouped(total - open)), ` of ${grouped(total)} answered`);
  const bar = byId("progress-bar");
  const parts = Object.entries(answered).filter(([, count]) => count > 0);
  fill(
    bar,
    parts.map(([name, count]) => h("span", { class: name, style: `width: ${(100 * count) / total}%` })),
  );
  bar.title = [...parts, ["open", open]].map(([name, count]) => `${count} ${name}`).join(", ");
  bar.setAttribute("aria-valuemax", String(total));
  bar.setAttribute("aria-valuenow", String(total - open));
}

export function startQueue() {
  const list = new LongList(byId("queue"), 76, queueRow);
  const search = inputById("search");
  search.addEventListener("input", () => {
    model.search = search.value;
    applyFilters();
  });
  onClick(byId("clear-filters"), clearFilters);
  observe(() => {
    drawFilters();
    drawProgress();
    if (list.length !== model.shown.length) list.resize(model.shown.length);
    list.reveal(Math.max(0, currentIndex()));
    byId("queue").setAttribute("aria-activedescendant", model.current ? `item-${model.current.id}` : "");
  });
}
