// Where the views come from: the server, or the page itself when it was saved as a file.

import { byId } from "./dom.js";

export const isSaved = document.getElementById("saved-queue") !== null;

const casesInBatch = 100;

/** The browser may still be reading a large page; an element is whole once something follows it. @param {string} name */
async function savedText(name) {
  if (document.readyState === "loading" && !document.getElementById(`saved-${name}`)?.nextSibling) {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  return byId(`saved-${name}`).textContent ?? "";
}

/** @type {(route: string, request?: object) => Promise<any>} */
export async function callServer(route, request) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(route, request ? post : {}).catch(() => null);
  if (!response || response.status === 403) throw new Error("benchlint has stopped. Run `benchlint triage` again.");
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** @type {Map<string, Promise<CaseView>>} */
const cases = new Map();
/** Where each item stands in the queue as it came. @type {Map<string, number>} */
let ranks = new Map();

/** @returns {Promise<QueueView>} */
export async function fetchQueue() {
  /** @type {QueueView} */
  const view = isSaved ? JSON.parse(await savedText("queue")) : await callServer("queue");
  cases.clear();
  ranks = new Map(view.items.map(({ id }, rank) => [id, rank]));
  return view;
}

/** A saved page has its cases in batches, one on each line. @param {number} rank */
async function savedCase(rank) {
  const batch = await savedText(`cases-${Math.floor(rank / casesInBatch)}`);
  return JSON.parse(batch.split("\n")[rank % casesInBatch] ?? "");
}

/** @type {(id: string) => Promise<CaseView>} */
export function fetchCase(id) {
  let found = cases.get(id);
  if (!found) {
    found = isSaved ? savedCase(ranks.get(id) ?? 0) : callServer(`case/${id}`);
    cases.set(id, found);
    found.catch(() => cases.delete(id));
  }
  return found;
}

/** @returns {Promise<RecordsView>} */
export const fetchRecords = async () => (isSaved ? JSON.parse(await savedText("records")) : callServer("records"));
