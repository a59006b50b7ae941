// The queue as the page holds it: the items, which of them the filters let through, and the current one.

import { recall, remember } from "./memory.js";
import { fullPlace } from "./words.js";

/** Where this tab was before it was reloaded. @type {{ search?: string, chosen?: [string, string][], id?: string }} */
const lastPlace = recall("findings") ?? {};

export const model = {
  /** @type {QueueView} */
  view: { verdictFile: "", revision: 0, files: [], records: 0, notices: [], rules: {}, items: [], facets: [] },
  /** An answered item stays here until the filters change, so that it can be looked at again. @type {Item[]} */
  shown: [],
  /** @type {Item | undefined} */
  current: undefined,
  search: lastPlace.search ?? "",
  /** The chosen value of each filter in use. @type {Map<string, string>} */
  chosen: new Map(lastPlace.chosen),
  /** Counts the changes to the items' answers. */
  answers: 0,
};

export const hasQueue = () => model.view.verdictFile !== "";

/** @type {(() => void)[]} */
const observers = [];
/** @param {() => void} observer */
export const observe = (observer) => observers.push(observer);

export function announceChange() {
  // Nothing is drawn, or forgotten, before the first queue has come.
  if (!hasQueue()) return;
  remember("findings", { search: model.search, chosen: [...model.chosen], id: model.current?.id });
  for (const observer of observers) observer();
}

/** @type {(item: Item) => Standing} */
export const standingOf = (item) => (item.fixed ? "fixed" : (item.verdict?.verdict ?? "open"));

/** @returns {{ name: string, valuesOf: (item: Item) => string[] }[]} */
export const filtersOf = () => [
  { name: "rule", valuesOf: (item) => [item.rule] },
  { name: "severity", valuesOf: (item) => [item.severity] },
  { name: "verdict", valuesOf: (item) => [standingOf(item)] },
  { name: "file", valuesOf: (item) => [item.path, ...(item.otherPaths ?? [])] },
  ...model.view.facets.map(({ name, values }, facet) => ({
    name,
    valuesOf: (/** @type {Item} */ item) => (item.facets[facet] ?? []).map((value) => values[value] ?? ""),
  })),
];

/** @param {string} search */
export const searchWords = (search) => search.toLowerCase().split(/\s+/).filter(Boolean);

/** The items that pass the search and every filter but the one named. @param {string} [except] */
export function passingItems(except) {
  const words = searchWords(model.search);
  const filters = filtersOf();
  const active = filters.filter(({ name }) => name !== except && model.chosen.has(name));
  return model.view.items.filter((item) => {
    if (!active.every(({ name, valuesOf }) => valuesOf(item).includes(model.chosen.get(name) ?? ""))) return false;
    if (words.length === 0) return true;
    const own = [item.message, item.subject, fullPlace(item), item.verdict?.reason];
    const text = [...own, ...filters.flatMap(({ valuesOf }) => valuesOf(item))].join("\n").toLowerCase();
    return words.every((word) => text.includes(word) || (word.length >= 6 && item.id.startsWith(word)));
  });
}

export const isFiltered = () => model.chosen.size > 0 || model.search !== "";

export const openItems = () => model.shown.filter((item) => standingOf(item) === "open");

export function applyFilters() {
  model.shown = passingItems();
  model.current = model.shown[0];
  announceChange();
}

export function clearFilters() {
  model.search = "";
  model.chosen.clear();
  applyFilters();
}

/** Makes an item current, clearing filters that hide it. @param {Item | undefined} item */
export function select(item) {
  if (item && !model.shown.includes(item)) {
    model.shown = passingItems();
    if (!model.shown.includes(item)) clearFilters();
  }
  model.current = item;
  announceChange();
}

export const currentIndex = () => (model.current ? model.shown.indexOf(model.current) : -1);

/** @param {number} steps */
export const moveBy = (steps) =>
  select(model.shown[Math.max(0, Math.min(model.shown.length - 1, currentIndex() + steps))]);

/** The next item with no answer, going round to the first; nothing when all are answered. */
export function nextOpenItem() {
  const after = currentIndex() + 1;
  return [...model.shown.slice(after), ...model.shown.slice(0, after)].find((item) => standingOf(item) === "open");
}

/** `added` has its open items first, by their priority. @type {(kept: Item[], added: Item[]) => Item[]} */
function mergeByUrgency(kept, added) {
  const open = added.filter((item) => standingOf(item) === "open").reverse();
  const lastOpen = kept.findLastIndex((item) => standingOf(item) === "open");
  const merged = [];
  for (const [index, item] of kept.entries()) {
    for (let next; (next = open.at(-1)) && (index > lastOpen || next.priority > item.priority); open.pop())
      merged.push(next);
    merged.push(item);
  }
  return [...merged, ...open.reverse(), ...added.filter((item) => standingOf(item) !== "open")];
}

/**
 * Finds an item of an earlier queue among these: by its ID or, where that has changed, by its rows and its verdict.
 * @type {(items: Item[]) => (old: Item) => Item | undefined}
 */
export function successorsIn(items) {
  const withId = new Map(items.map((item) => [item.id, item]));
  /** @type {Map<string | undefined, Item | undefined>} */
  const withStamp = new Map();
  for (const item of items) withStamp.set(item.stamp, withStamp.has(item.stamp) ? undefined : item);
  return (old) => withId.get(old.id) ?? (old.stamp && !old.fixed ? withStamp.get(old.stamp) : undefined);
}

/**
 * Takes the queue of a new check. Items that were fixed here stay, and the rest keep their order, so that the list
 * does not move under the hand. A new one goes before the first that is less urgent.
 * @param {QueueView} view
 */
export function adoptQueue(view) {
  const successorOf = successorsIn(view.items);
  const idNow = (/** @type {Item} */ old) => (successorOf(old) ?? old).id;
  const fresh = new Set(view.items);
  const wasShown = new Set(model.shown.map(idNow));
  const [currentId, index] = [model.current ? idNow(model.current) : lastPlace.id, currentIndex()];
  const kept = model.view.items.flatMap((old) => {
    const item = successorOf(old);
    if (item) return fresh.delete(item) ? item : [];
    return old.fixed ? { ...old, records: [], facets: [] } : [];
  });
  model.view = { ...view, items: mergeByUrgency(kept, [...fresh]) };
  for (const name of model.chosen.keys()) if (!filtersOf().some((one) => one.name === name)) model.chosen.delete(name);
  const passing = new Set(passingItems());
  model.shown = model.view.items.filter((item) => passing.has(item) || wasShown.has(item.id));
  model.current =
    model.shown.find((item) => item.id === currentId) ?? model.shown[Math.max(0, index)] ?? model.shown.at(-1);
  announceChange();
}
