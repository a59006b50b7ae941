// Answering, fixing and undoing. An answer shows at once and is saved behind it; if saving fails, it is taken back.

import { callServer, fetchQueue, isSaved } from "./backend.js";
import { leaveForm, showTrouble, toast } from "./bar.js";
import { fixedCases, onShow } from "./case.js";
import { byId, fill, h, onClick } from "./dom.js";
import { adoptQueue, announceChange, hasQueue, model, nextOpenItem, select, standingOf } from "./model.js";
import { countStandings } from "./queue.js";
import { counted, fullPlace, grouped, shortPlace, titled } from "./words.js";

/** What can be undone, the latest last. @type {{ step: number, id: string, wasFix?: boolean }[]} */
const steps = [];
let lastWrite = Promise.resolve();
let writesLeft = 0;
/** The server's, when this page last knew all that it does. */
let knownRevision = 0;
const secondsBetweenLooks = 2;

/** Runs the writes in the order of the keys. @param {() => Promise<void>} write */
function inTurn(write) {
  writesLeft += 1;
  fill(byId("saving"), "Saving…");
  lastWrite = lastWrite.then(async () => {
    let outcome = "Saved";
    try {
      await write();
    } catch (error) {
      const { message, verb = "Not saved", action } = /** @type {Error & { verb?: string, action?: Child }} */ (error);
      outcome = verb;
      toast(`${verb}: ${message}`, "failure", action);
    }
    writesLeft -= 1;
    if (writesLeft === 0) fill(byId("saving"), outcome);
    drawActions();
  });
  return lastWrite;
}

/** A new check replaces the items, so a write that waited its turn looks its item up again. @param {string} id */
const itemWith = (id) => model.view.items.find((item) => item.id === id);

export async function reload() {
  const view = await fetchQueue();
  knownRevision = view.revision;
  adoptQueue(view);
  showTrouble();
}

/** @type {(items: Item[], verdictOf: (index: number) => Verdict | undefined) => void} */
function setVerdicts(items, verdictOf) {
  items.forEach((item, index) => (item.verdict = verdictOf(index)));
  model.answers += 1;
}

/** @param {string} done */
function reportProgress(done) {
  const { open, ...answered } = countStandings();
  const parts = Object.entries(answered).filter(([, count]) => count > 0);
  if (open > 0) toast(done);
  else toast(`All answered: ${parts.map(([name, count]) => `${grouped(count)} ${name}`).join(", ")}`, "success");
}

/**
 * The server refuses the answer unless these items, as they were shown, are still what it has.
 * @type {(items: Item[], answer: Answer | "open", reason?: string) => void}
 */
export function give(items, answer, reason = "") {
  const [first] = items;
  if (isSaved || !first || first.fixed || (answer === "open" && !first.verdict)) return;
  const before = items.map(({ verdict }) => verdict);
  setVerdicts(items, () => (answer === "open" ? undefined : { verdict: answer, reason, by: "", at: "" }));
  // Among answered findings, as when a baseline is reviewed, the next is the next in the list.
  const next = before[0] ? model.shown[model.shown.indexOf(first) + 1] : nextOpenItem();
  select((answer !== "open" && next) || model.current);
  const what = items.length > 1 ? counted(items.length, "finding") : `${first.rule} at ${shortPlace(first)}`;
  reportProgress(`${answer === "open" ? "Reopened" : titled(answer)} ${what}`);
  inTurn(async () => {
    const request = { items: items.map(({ id, stamp }) => ({ id, stamp })), verdict: answer, reason };
    const reply = await callServer("answer", request).catch(async (error) => {
      setVerdicts(items, (index) => before[index]);
      select(itemWith(first.id) ?? model.current);
      await reload().catch(showTrouble);
      throw error;
    });
    steps.push({ step: reply.step, id: first.id });
    items.forEach((item, index) => (item.stamp = reply.stamps[index]));
    setVerdicts(items, () => reply.verdict);
    if (reply.revision !== knownRevision + 1 || itemWith(first.id) !== first) return reload();
    knownRevision = reply.revision;
    if (items.some((item) => item === model.current)) announceChange();
  });
}

/** @param {Answer | "open"} answer */
export const giveCurrent = (answer) => give(model.current ? [model.current] : [], answer);

/** @type {(item: Item | undefined, view: CaseView | undefined) => boolean} */
const canFix = (item, view) => !!item && !!view?.fix?.count && !["fixed", "accepted"].includes(standingOf(item));

/** @type {(id: string, fixed: boolean) => void} */
function setFixed(id, fixed) {
  const item = itemWith(id);
  if (item) item.fixed = fixed;
  model.answers += 1;
}

/** Only a fix that is on show is applied. */
export function applyFix() {
  const { item, view } = onShow;
  if (isSaved || !item || !view || item !== model.current) return;
  if (!canFix(item, view)) return toast("This finding has no fix to apply");
  const { id } = item;
  fixedCases.set(id, view);
  setFixed(id, true);
  select(nextOpenItem() ?? item);
  reportProgress(`Fixed ${item.rule} at ${shortPlace(item)}`);
  inTurn(async () => {
    try {
      const { step } = await callServer("fix", { id, stamp: item.stamp });
      steps.push({ step, id, wasFix: true });
      setFixed(id, true);
    } catch (error) {
      setFixed(id, false);
      select(itemWith(id));
      await reload().catch(showTrouble);
      throw error;
    }
    await reload();
  });
}

/**
 * Unlike an answer it shows only once it is written, since the server may refuse the value.
 * @type {(item: Item, view: CaseView, request: object, onRefusal: (error: unknown) => void) => Promise<void>}
 */
export const writeCorrection = (item, view, request, onRefusal) =>
  inTurn(async () => {
    const { step, clearsIt } = await callServer("correct", request).catch(async (error) => {
      onRefusal(error);
      if (await callServer(`outdated/${knownRevision}`).catch(() => false)) await reload().catch(showTrouble);
      throw error;
    });
    const { id } = model.view.items.find(({ stamp }) => stamp === item.stamp) ?? item;
    steps.push({ step, id, wasFix: true });
    if (clearsIt) fixedCases.set(id, view);
    setFixed(id, clearsIt);
    leaveForm();
    await reload();
    // What is left of the finding has another ID.
    const left = model.view.items.find((one) => one.rule === item.rule && fullPlace(one) === fullPlace(item));
    select((clearsIt ? nextOpenItem() : left) ?? model.current);
    reportProgress(`Corrected ${shortPlace(item)}${clearsIt ? "" : "; its finding stays"}`);
  });

export function undo() {
  if (isSaved) return;
  inTurn(async () => {
    const last = steps.at(-1);
    if (!last) return toast("Nothing to undo");
    // A step that is refused stays the next to undo, since what bars it may itself be undone.
    await callServer("undo", { step: last.step }).catch((error) => {
      const skip = onClick(h("button", { class: "link" }, "Keep that step ", h("kbd", {}, "U")), skipStep);
      throw Object.assign(error, { verb: "Not undone", action: skip });
    });
    steps.pop();
    if (last.wasFix) setFixed(last.id, false);
    await reload();
    select(itemWith(last.id) ?? model.current);
    toast("Undone");
  });
}

/** Opens the way to the steps before one that cannot be undone. */
export function skipStep() {
  inTurn(async () => toast(steps.pop() ? "That step stays; undo goes on with the one before" : "Nothing to undo"));
}

let isCatchingUp = false;

/** Picks up what was edited or answered elsewhere: in an editor, in another tab or on the command line. */
function catchUp() {
  if (isCatchingUp || document.hidden) return;
  isCatchingUp = true;
  lastWrite = lastWrite.then(async () => {
    try {
      const isOutdated = (await callServer(`outdated/${knownRevision}`)) || !hasQueue();
      if (!isOutdated) showTrouble();
      // An answer that waits its turn would not be in the new queue. It brings the page up to date itself.
      if (isOutdated && writesLeft === 0) {
        await reload();
        if (byId("toast").hidden) toast("Brought up to date with changes made elsewhere");
      }
    } catch (error) {
      showTrouble(error);
    }
    isCatchingUp = false;
  });
}

export function drawActions() {
  const { item, view } = onShow;
  for (const id of ["accept", "confirm", "defer"]) byId(id).toggleAttribute("disabled", !item || !!item.fixed);
  byId("fix").toggleAttribute("disabled", !canFix(item, view));
  byId("correct").toggleAttribute("disabled", !view?.targets.length || !!item?.fixed);
  byId("reopen").hidden = !item?.verdict;
  byId("undo").toggleAttribute("disabled", steps.length === 0);
}

export function startAnswers() {
  if (isSaved) return;
  window.addEventListener("focus", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  window.setInterval(catchUp, 1000 * secondsBetweenLooks);
  window.addEventListener("beforeunload", (event) => writesLeft > 0 && event.preventDefault());
}
