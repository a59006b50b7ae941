// The form that writes a value into a cell. While the value is typed, it says which findings that would clear or cause.

import { writeCorrection } from "./answers.js";
import { callServer, isSaved } from "./backend.js";
import { leaveForm, showBar, toast } from "./bar.js";
import { onShow } from "./case.js";
import { byId, cellKey, fill, h, inputById, onClick } from "./dom.js";
import { model, observe } from "./model.js";
import { counted, grouped, inline, nearPlace, shortPlace } from "./words.js";

/** @type {{ item: Item, view: CaseView, queue: QueueView, current?: Item } | undefined} */
let correcting;
/** Counts the changes to what is typed, so that a late reply is known as one. */
let typings = 0;
let isTrying = false;
let isWriting = false;

const cellMenu = () => /** @type {HTMLSelectElement} */ (byId("correct-cell"));
const typedValue = () => inputById("correct-value").value.trim();

/** @type {(verb: string, style: string, effects: Effects) => Child} */
function effectLines(verb, style, { count, first }) {
  const line = (/** @type {Child} */ content) =>
    h("li", { class: style }, h("span", { class: "badge" }, verb), content);
  return [
    first.map((effect) =>
      line([
        h("strong", {}, effect.rule),
        h("span", { class: "muted" }, shortPlace(effect)),
        h("span", { title: effect.message }, effect.message),
      ]),
    ),
    count > first.length && line(`${grouped(count - first.length)} more`),
  ];
}

/** @param {Trial} trial */
function trialReport({ cleared, altered, caused, files }) {
  const totals = `Clears ${cleared.count ? counted(cleared.count, "finding") : "no finding"}, and causes ${caused.count ? grouped(caused.count) : "none"}.`;
  return [
    h("p", {}, h("strong", {}, totals), " ", h("span", { class: "muted" }, `It writes to ${files.join(" and ")}.`)),
    h(
      "ul",
      {},
      effectLines("Causes", "error", caused),
      effectLines("Leaves", "warning", altered),
      effectLines("Clears", "accepted", cleared),
    ),
  ];
}

/** @param {unknown} error */
const refusalReport = (error) => h("p", { class: "refusal" }, inline(/** @type {Error} */ (error).message));

/** @param {Item} item */
const requestFor = ({ id, stamp }) => ({ id, stamp, target: cellMenu().selectedIndex, value: typedValue() });

/** Each trial checks the files again, so only one is under way, and then the latest value is tried. */
async function tryValue() {
  typings += 1;
  byId("effects").setAttribute("aria-busy", "true");
  if (isTrying) return;
  isTrying = true;
  for (let tried = 0; correcting && tried !== typings;) {
    tried = typings;
    const target = correcting.view.targets[cellMenu().selectedIndex];
    const report =
      !typedValue() || (typedValue() === target?.text && !target.worked)
        ? h("p", { class: "muted" }, "Check the source, and type the cell's new text. ↑ and ↓ choose another cell.")
        : await callServer("trial", requestFor(correcting.item)).then(trialReport, refusalReport);
    if (tried === typings) fill(byId("effects"), report);
  }
  isTrying = false;
  byId("effects").removeAttribute("aria-busy");
}

/** @param {number} index */
function chooseCell(index) {
  const target = correcting?.view.targets[index];
  if (!target) return;
  cellMenu().selectedIndex = index;
  const input = inputById("correct-value");
  input.value = target.worked || target.text;
  input.focus();
  input.select();
  void tryValue();
}

export function askToCorrect(index = 0) {
  const { item, view } = onShow;
  if (isSaved || !item || !view || item !== model.current || item.fixed) return;
  if (view.targets.length === 0) return toast("This finding is about no one cell");
  if (view.targets[0]?.cell) return toast("A workbook is never written; correct the cell in your spreadsheet");
  correcting = { item, view, queue: model.view, current: item };
  const options = view.targets.map((target) => {
    const place = target.path === item.path ? nearPlace(target) : shortPlace(target);
    return h("option", {}, `${target.header ? `${target.header}, ` : ""}${place}: ${target.text}`);
  });
  fill(cellMenu(), options);
  fill(byId("effects"));
  showBar("correct-form");
  chooseCell(index);
}

/** Makes the cells of the evidence that can be corrected open the form. */
export function markCorrectable() {
  const keys = onShow.item?.fixed ? [] : (onShow.view?.targets ?? []).map(({ path, offset }) => cellKey(path, offset));
  for (const cell of byId("case").querySelectorAll("span[data-cell]")) {
    const index = keys.indexOf(cell.getAttribute("data-cell") ?? "");
    if (index < 0 || cell.querySelector("a") || cell.classList.contains("correctable")) continue;
    cell.classList.add("correctable");
    onClick(/** @type {HTMLElement} */ (cell), () => askToCorrect(index));
  }
}

function followQueue() {
  if (!correcting || byId("correct-form").hidden) return;
  if (correcting.queue === model.view) {
    if (correcting.current !== model.current) showBar("actions");
    return;
  }
  // The form stays, so that the rest of a value is not taken for keys. The server refuses it if its rows have changed.
  correcting = { ...correcting, queue: model.view, current: model.current };
  if (!isWriting) void tryValue();
}

/** @param {Event} event */
async function submitCorrection(event) {
  event.preventDefault();
  if (!correcting || isWriting) return;
  isWriting = true;
  await writeCorrection(correcting.item, correcting.view, requestFor(correcting.item), (error) =>
    fill(byId("effects"), refusalReport(error)),
  );
  isWriting = false;
}

export function startCorrectForm() {
  observe(followQueue);
  onClick(byId("cancel-correct"), leaveForm);
  cellMenu().addEventListener("change", () => chooseCell(cellMenu().selectedIndex));
  byId("correct-value").addEventListener("input", tryValue);
  byId("correct-value").addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    chooseCell(cellMenu().selectedIndex + (event.key === "ArrowDown" ? 1 : -1));
  });
  byId("correct-form").addEventListener("submit", submitCorrection);
}
