// The bar below the evidence, which holds the actions or one of the forms, and the messages above it.

import { byId, fill, h } from "./dom.js";
import { inline } from "./words.js";

let toastTimer = 0;

/** @param {"actions" | "reason-form" | "correct-form"} wanted */
export function showBar(wanted) {
  for (const id of ["actions", "reason-form", "correct-form"]) byId(id).hidden = id !== wanted;
}

export function leaveForm() {
  showBar("actions");
  byId("queue").focus();
}

/** A failure stays until it is dismissed. @type {(text: string, kind?: string, action?: Child) => void} */
export function toast(text, kind = "", action = undefined) {
  const node = byId("toast");
  fill(node, h("span", {}, inline(text)), action);
  Object.assign(node, { hidden: false, className: kind });
  clearTimeout(toastTimer);
  if (kind !== "failure") toastTimer = window.setTimeout(() => (node.hidden = true), kind ? 8000 : 2500);
}

/** What keeps the page from working, for as long as it does; nothing takes it away. @param {unknown} [error] */
export function showTrouble(error) {
  const node = byId("trouble");
  const message = error instanceof Error ? error.message : "";
  if (message === node.title) return;
  // A step that failed for the same cause is no news any more.
  if (byId("toast").className === "failure" && node.title) byId("toast").hidden = true;
  Object.assign(node, { title: message, hidden: !message });
  fill(node, inline(message));
}
