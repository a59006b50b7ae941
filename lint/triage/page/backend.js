// Where the views come from: the server, or the page itself when it was saved as a file.

import { byId } from "./dom.js";

export const isSaved = document.getElementById("saved-queue") !== null;

/** @param {string} name */
const savedText = (name) => byId(`saved-${name}`).textContent ?? "";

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
/** Each case of a saved page is one line, parsed when it is shown. @type {Map<string, string>} */
const savedCases = new Map();

/** @returns {Promise<QueueView>} */
export async function fetchQueue() {
  if (!isSaved) {
    const fresh = await callServer("queue");
    cases.clear();
    return fresh;
  }
  /** @type {QueueView} */
  const view = JSON.parse(savedText("queue"));
  const lines = savedText("cases").split("\n");
  view.items.forEach((item, index) => savedCases.set(item.id, lines[index] ?? ""));
  return view;
}

/** @type {(id: string) => Promise<CaseView>} */
export function fetchCase(id) {
  if (isSaved) return Promise.resolve(JSON.parse(savedCases.get(id) ?? ""));
  let found = cases.get(id);
  if (!found) {
    found = callServer(`case/${id}`);
    cases.set(id, found);
    found.catch(() => cases.delete(id));
  }
  return found;
}

/** @returns {Promise<RecordsView>} */
export const fetchRecords = async () => (isSaved ? JSON.parse(savedText("records")) : callServer("records"));
