// Starts the page, and binds its keys and buttons.

import { applyFix, drawActions, giveCurrent, reload, skipStep, startAnswers, undo } from "./answers.js";
import { isSaved } from "./backend.js";
import { showBar, showTrouble, toast } from "./bar.js";
import { onShow, sourceOf, startCase } from "./case.js";
import { askToCorrect, markCorrectable, startCorrectForm } from "./correct.js";
import { byId, fill, h, inputById, onClick, onSingleClick } from "./dom.js";
import { recall, remember } from "./memory.js";
import { announceChange, clearFilters, hasQueue, model, moveBy, nextOpenItem, observe, select } from "./model.js";
import { startQueue } from "./queue.js";
import { askAboutAll, askToAccept, startReasonForm } from "./reason.js";
import { RecordsPane } from "./records.js";
import { counted } from "./words.js";

const keysDialog = /** @type {HTMLDialogElement} */ (byId("keys"));
const recordsPane = new RecordsPane((item) => {
  showView("findings");
  select(item);
});
const inRecords = () => !byId("records").hidden;

/** The address says which view is on show, so that a reload keeps it and Back leads to the one before. */
function drawView() {
  const wanted = location.hash === "#records" ? "records" : "findings";
  for (const view of ["findings", "records"]) {
    byId(view).hidden = view !== wanted;
    byId(`show-${view}`).setAttribute("aria-pressed", String(view === wanted));
  }
  byId(inRecords() ? "groups" : "queue").focus();
  if (inRecords() && hasQueue()) recordsPane.show().catch(showTrouble);
  else announceChange();
}

/** @param {"findings" | "records"} wanted */
function showView(wanted) {
  if (byId(wanted).hidden) location.hash = wanted;
  drawView();
}

function toggleTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme, "localStorage");
}

function openSource() {
  const address = sourceOf(onShow.view);
  if (address) window.open(address, "_blank", "noopener,noreferrer");
  else toast("This finding has no web source");
}

/** @param {number} count */
const step = (count) => (inRecords() ? recordsPane.choose(recordsPane.group + count) : moveBy(count));

/**
 * `writes`: absent from a saved page, and deaf to a key that is held down.
 * @type {{ keys: string[], does: string, run: () => void, button?: string, view?: string, writes?: boolean }[]}
 */
const commands = [
  { keys: ["j", "ArrowDown"], does: "Next", run: () => step(1), button: "next" },
  { keys: ["k", "ArrowUp"], does: "Previous", run: () => step(-1), button: "previous" },
  { keys: ["n"], does: "Next without an answer", run: () => select(nextOpenItem() ?? model.current), view: "findings" },
  { keys: ["Home"], does: "First", run: () => step(-Infinity) },
  { keys: ["End"], does: "Last", run: () => step(Infinity) },
  { keys: ["a"], does: "Accept: the data is right", run: askToAccept, button: "accept", writes: true },
  {
    keys: ["c"],
    does: "Confirm: the data is wrong",
    run: () => giveCurrent("confirmed"),
    button: "confirm",
    writes: true,
  },
  {
    keys: ["d"],
    does: "Defer: known, and not failing",
    run: () => giveCurrent("deferred"),
    button: "defer",
    writes: true,
  },
  {
    keys: ["A"],
    does: "Accept all that are open in the list",
    run: () => askAboutAll("accepted"),
    button: "accept-all",
    writes: true,
  },
  { keys: ["C"], does: "Confirm them all", run: () => askAboutAll("confirmed"), button: "confirm-all", writes: true },
  { keys: ["D"], does: "Defer them all", run: () => askAboutAll("deferred"), button: "defer-all", writes: true },
  { keys: ["f"], does: "Apply the fix", run: applyFix, button: "fix", writes: true },
  {
    keys: ["w"],
    does: "Correct: write a value into the cell",
    run: () => askToCorrect(),
    button: "correct",
    writes: true,
  },
  { keys: ["r"], does: "Reopen", run: () => giveCurrent("open"), button: "reopen", writes: true },
  { keys: ["u"], does: "Undo", run: undo, button: "undo", writes: true },
  { keys: ["U"], does: "Keep the last step, and leave it out of undoing", run: skipStep, writes: true },
  { keys: ["o"], does: "Open the source", run: openSource, view: "findings" },
  {
    keys: ["e"],
    does: "Go to the evidence or the table",
    run: () => byId(inRecords() ? "record-table" : "case").focus(),
  },
  {
    keys: ["/"],
    does: "Search; Tab goes on to the filters",
    run: () => inputById(inRecords() ? "record-search" : "search").focus(),
  },
  { keys: ["x"], does: "Clear the search and the filters", run: clearFilters, view: "findings" },
  { keys: ["1"], does: "Findings", run: () => showView("findings"), button: "show-findings" },
  { keys: ["2"], does: "Records", run: () => showView("records"), button: "show-records" },
  {
    keys: ["g"],
    does: "Group the records another way",
    run: () => recordsPane.groupBy(recordsPane.facet + 1),
    view: "records",
  },
  { keys: ["t"], does: "Light or dark", run: toggleTheme, button: "toggle-theme" },
  { keys: ["?"], does: "These shortcuts", run: () => keysDialog.showModal(), button: "show-keys" },
].filter(({ writes }) => !(writes && isSaved));

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || keysDialog.open) return;
  const target = /** @type {HTMLElement} */ (event.target);
  // In a filter's menu, the letters are still commands.
  const isTyping = target.matches("input, form *") || (target.matches("select") && event.key.length > 1);
  if (event.key === "Escape" || (event.key === "Enter" && target.matches("[type=search]"))) {
    event.preventDefault();
    byId("toast").hidden = true;
    showBar("actions");
    return byId(inRecords() ? "groups" : "queue").focus();
  }
  // In the evidence and the table, the arrows, Home and End scroll.
  if (isTyping || (event.key.length > 1 && target.closest("#case, #record-table"))) return;
  const command = commands.find(({ keys }) => keys.includes(event.key));
  const view = command?.writes ? "findings" : command?.view;
  if (!command || (view && byId(view).hidden) || (command.writes && event.repeat)) return;
  event.preventDefault();
  if (target.matches("select")) byId("queue").focus();
  command.run();
}

function bindCommands() {
  document.addEventListener("keydown", onKey);
  for (const { button, run, writes } of commands) if (button) (writes ? onSingleClick : onClick)(byId(button), run);
  window.addEventListener("hashchange", () => inRecords() !== (location.hash === "#records") && drawView());
  onClick(byId("close-keys"), () => keysDialog.close());
  const keyName = (/** @type {string} */ key) => h("kbd", {}, { ArrowDown: "↓", ArrowUp: "↑" }[key] ?? key);
  fill(
    byId("key-list"),
    commands.map(({ keys, does }) => h("div", {}, h("dt", {}, keys.map(keyName)), h("dd", {}, does))),
  );
}

/** @type {QueueView | undefined} */
let framedFor;

function drawFrame() {
  if (framedFor === model.view) return;
  framedFor = model.view;
  const { files, records, notices, verdictFile } = model.view;
  const extent = `${counted(records, "record")} in ${files.length === 1 ? files[0] : counted(files.length, "file")}`;
  fill(byId("extent"), extent);
  document.title = `benchlint: ${extent}`;
  byId("saving").title = isSaved ? "To answer findings, run: benchlint triage" : `Answers go to ${verdictFile}`;
  fill(
    byId("notices"),
    notices.map((notice) => h("p", { class: "notice" }, notice)),
  );
  if (inRecords()) recordsPane.show().catch(showTrouble);
}

document.body.classList.toggle("read-only", isSaved);
if (isSaved) fill(byId("saving"), "Read-only");
const lastTheme = recall("theme", "localStorage");
if (lastTheme) document.documentElement.dataset.theme = lastTheme;
bindCommands();
observe(drawFrame);
startQueue();
startCase(() => {
  drawActions();
  markCorrectable();
});
startAnswers();
startReasonForm();
startCorrectForm();
drawView();
reload().catch(showTrouble);
