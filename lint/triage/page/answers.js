// Answering, fixing and undoing. An answer shows at once and is saved behind it; if saving fails, it is taken back.

import { callServer, fetchQueue, isSaved } from "./backend.js";
import { fixedCases, onShow } from "./case.js";
import { byId, fill, h, inputById } from "./dom.js";
import { adoptQueue, announceChange, model, nextOpenItem, select, standingOf } from "./model.js";
import { countStandings } from "./queue.js";
import { grouped, inline, shortPlace, titled } from "./words.js";

/** What can be undone, the latest last. @type {{ step: number, id: string, before?: Verdict, wasFix?: boolean }[]} */
const steps = [];
let lastWrite = Promise.resolve();
let writesLeft = 0;
let toastTimer = 0;

/** @type {(text: string, kind?: string) => void} */
export function toast(text, kind = "") {
  const node = byId("toast");
  fill(node, h("span", {}, inline(text)));
  Object.assign(node, { hidden: false, className: kind });
  clearTimeout(toastTimer);
  if (kind !== "failure") toastTimer = window.setTimeout(() => (node.hidden = true), kind ? 8000 : 2500);
}

/** Runs the writes in the order of the keys. @param {() => Promise<void>} write */
function inTurn(write) {
  writesLeft += 1;
  fill(byId("saving"), "Saving…");
  lastWrite = lastWrite.then(async () => {
    let outcome = "Saved";
    try {
      await write();
    } catch (error) {
      outcome = "Not saved";
      toast(`Not saved: ${/** @type {Error} */ (error).message}`, "failure");
    }
    writesLeft -= 1;
    if (writesLeft === 0) fill(byId("saving"), outcome);
    drawActions();
  });
}

/** A new check replaces the items, so a write that waited its turn looks its item up again. @param {string} id */
const itemWith = (id) => model.view.items.find((item) => item.id === id);

/** @type {(id: string, verdict: Verdict | undefined) => void} */
function setVerdict(id, verdict) {
  const item = itemWith(id);
  if (item) item.verdict = verdict;
}

/** @param {string} done */
function reportProgress(done) {
  const { open, ...answered } = countStandings();
  const parts = Object.entries(answered).filter(([, count]) => count > 0);
  if (open > 0) toast(done);
  else toast(`All answered: ${parts.map(([name, count]) => `${grouped(count)} ${name}`).join(", ")}`, "success");
}

/** @type {(answer: Answer | "open", reason?: string) => void} */
export function give(answer, reason = "") {
  const item = model.current;
  if (isSaved || !item || item.fixed || (answer === "open" && !item.verdict)) return;
  const { id, verdict: before } = item;
  item.verdict = answer === "open" ? undefined : { verdict: answer, reason, by: "", at: "" };
  // Among answered findings, as when a baseline is reviewed, the next is the next in the list.
  const next = before ? model.shown[model.shown.indexOf(item) + 1] : nextOpenItem();
  select((answer !== "open" && next) || item);
  reportProgress(`${answer === "open" ? "Reopened" : titled(answer)} ${item.rule} at ${shortPlace(item)}`);
  inTurn(async () => {
    try {
      const { step, verdict } = await callServer("answer", { id, verdict: answer, reason });
      steps.push({ step, id, before });
      setVerdict(id, verdict);
      if (model.current?.id === id || itemWith(id) !== item) announceChange();
    } catch (error) {
      setVerdict(id, before);
      select(itemWith(id));
      throw error;
    }
  });
}

/** @type {(item: Item | undefined, view: CaseView | undefined) => boolean} */
const canFix = (item, view) => !!item && !!view?.fix?.count && !["fixed", "accepted"].includes(standingOf(item));

/** @type {(id: string, fixed: boolean) => void} */
function setFixed(id, fixed) {
  const item = itemWith(id);
  if (item) item.fixed = fixed;
}

/** Only a fix that is on show is applied. */
export function applyFix() {
  const { item, view } = onShow;
  if (isSaved || !item || !view || item !== model.current) return;
  if (!canFix(item, view)) return toast("This finding has no fix to apply");
  const { id } = item;
  fixedCases.set(id, view);
  item.fixed = true;
  select(nextOpenItem() ?? item);
  reportProgress(`Fixed ${item.rule} at ${shortPlace(item)}`);
  inTurn(async () => {
    try {
      const { step } = await callServer("fix", { id });
      steps.push({ step, id, wasFix: true });
      setFixed(id, true);
    } catch (error) {
      setFixed(id, false);
      select(itemWith(id));
      catchUp(false);
      throw error;
    }
    adoptQueue(await fetchQueue());
  });
}

export function undo() {
  if (isSaved) return;
  inTurn(async () => {
    const last = steps.at(-1);
    if (!last) return toast("Nothing to undo");
    // A step that cannot be undone must not bar the way to those before it.
    steps.pop();
    await callServer("undo", { step: last.step });
    if (last.wasFix) {
      setFixed(last.id, false);
      adoptQueue(await fetchQueue());
    } else {
      setVerdict(last.id, last.before);
    }
    select(itemWith(last.id) ?? model.current);
    toast("Undone");
  });
}

/** Picks up what was edited elsewhere, as when the user comes back from an editor. */
export function catchUp(aloud = true) {
  if (isSaved) return;
  lastWrite = lastWrite.then(async () => {
    try {
      if (!(await callServer("outdated"))) return;
      adoptQueue(await fetchQueue());
      if (aloud) toast("The files changed, and were checked again");
    } catch (error) {
      if (aloud) toast(/** @type {Error} */ (error).message, "failure");
    }
  });
}

/** @param {boolean} asking */
export function showReasonForm(asking) {
  byId("reason-form").hidden = !asking;
  byId("actions").hidden = asking;
  if (!asking) return byId("queue").focus();
  // The last reason is offered again, since findings of one kind come together.
  inputById("reason").select();
  inputById("reason").focus();
}

export function askReason() {
  if (!isSaved && model.current && !model.current.fixed) showReasonForm(true);
}

export function drawActions() {
  const { item, view } = onShow;
  for (const id of ["accept", "confirm", "defer"]) byId(id).toggleAttribute("disabled", !item || !!item.fixed);
  byId("fix").toggleAttribute("disabled", !canFix(item, view));
  byId("reopen").hidden = !item?.verdict;
  byId("undo").toggleAttribute("disabled", steps.length === 0);
}

export function startAnswers() {
  byId("reason-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const reason = inputById("reason").value.trim();
    if (!reason) return;
    showReasonForm(false);
    give("accepted", reason);
  });
  window.addEventListener("focus", () => catchUp());
  window.addEventListener("beforeunload", (event) => writesLeft > 0 && event.preventDefault());
}
