// What outlasts a reload: a tab's place and filters, and the theme. A browser may refuse to store anything.

/** @typedef {"sessionStorage" | "localStorage"} Store */

/** The theme is for every page, and all else for the page at this address. @type {(store: Store, name: string) => string} */
const storedAs = (store, name) => `benchlint ${store === "localStorage" ? "" : location.pathname} ${name}`;

/** @type {(name: string, store?: Store) => any} */
export function recall(name, store = "sessionStorage") {
  try {
    return JSON.parse(window[store].getItem(storedAs(store, name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @type {(name: string, value: unknown, store?: Store) => void} */
export function remember(name, value, store = "sessionStorage") {
  try {
    window[store].setItem(storedAs(store, name), JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
