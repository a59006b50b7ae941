// The form that asks for a reason. It belongs to the findings that it was opened for, as they were then.

import { give } from "./answers.js";
import { isSaved } from "./backend.js";
import { leaveForm, showBar } from "./bar.js";
import { byId, fill, inputById, onClick } from "./dom.js";
import { isFiltered, model, observe, openItems, successorsIn } from "./model.js";
import { counted, shortPlace } from "./words.js";

const verbs = { accepted: "Accept", confirmed: "Confirm", deferred: "Defer" };

/** @type {{ items: Item[], answer: Answer, current?: Item, shown: Item[], view: QueueView } | undefined} */
let asked;
/** The last reason for each answer is offered again, since findings of one kind come together. */
const lastReasons = { accepted: "", confirmed: "", deferred: "" };

/** @type {(items: Item[], answer: Answer, subject: string) => void} */
function ask(items, answer, subject) {
  if (isSaved || items.length === 0) return;
  asked = { items, answer, current: model.current, shown: model.shown, view: model.view };
  showBar("reason-form");
  Object.assign(byId("reason-subject"), { textContent: `${verbs[answer]} ${subject}`, className: "muted" });
  fill(byId("reason-label"), answer === "accepted" ? "Why is the data right?" : "A remark, if you like");
  fill(byId("reason-verb"), items.length > 1 ? `${verbs[answer]} all` : verbs[answer]);
  Object.assign(inputById("reason"), { required: answer === "accepted", value: lastReasons[answer] });
  inputById("reason").select();
  inputById("reason").focus();
}

export function askToAccept() {
  const item = model.current;
  if (item && !item.fixed) ask([item], "accepted", `${item.rule} at ${shortPlace(item)}: ${item.message}`);
}

/** Like the command line, it overrules no answer. @param {Answer} answer */
export function askAboutAll(answer) {
  const items = openItems();
  ask(items, answer, `${counted(items.length, "open finding")}${isFiltered() ? " in this filter" : ""}`);
}

/** The same findings in the queue of today; none if any has changed. @param {Item[]} items */
function unchanged(items) {
  const successorOf = successorsIn(model.view.items);
  const same = items.flatMap((old) => {
    const item = successorOf(old);
    return item && item.stamp === old.stamp ? item : [];
  });
  return same.length === items.length ? same : [];
}

function followModel() {
  if (!asked || byId("reason-form").hidden) return;
  if (asked.view === model.view) {
    // The user has turned to something else.
    if (asked.current !== model.current || asked.shown !== model.shown) showBar("actions");
    return;
  }
  // The form stays, so that the rest of a reason is not taken for keys.
  asked = { ...asked, items: unchanged(asked.items), current: model.current, shown: model.shown, view: model.view };
  if (asked.items.length > 0) return;
  const textContent = "This was edited or answered elsewhere meanwhile, so nothing will be saved. Look at it again.";
  Object.assign(byId("reason-subject"), { textContent, className: "outdated" });
}

export function startReasonForm() {
  observe(followModel);
  onClick(byId("cancel-reason"), leaveForm);
  byId("reason-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const reason = inputById("reason").value.trim();
    if (!asked || (asked.answer === "accepted" && !reason)) return;
    const { items, answer } = asked;
    lastReasons[answer] = reason;
    leaveForm();
    give(items, answer, reason);
  });
}
