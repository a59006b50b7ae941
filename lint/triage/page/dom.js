// Building elements. Strings always become text nodes, so a cell can never become markup.

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  node.append(...flatten(children));
  return node;
}

/** @type {(children: Child[]) => (Node | string)[]} */
const flatten = (children) => children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child || []));

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const shape = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(node: Element, ...children: Child[]) => void} */
export const fill = (node, ...children) => node.replaceChildren(...flatten(children));

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`the page has no #${id}`);
  return node;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(node: HTMLElement, action: () => void) => HTMLElement} */
export function onClick(node, action) {
  node.addEventListener("click", () => action());
  return node;
}

/** Ignores the second half of a double click, which would act on the next finding unseen. @type {typeof onClick} */
export function onSingleClick(node, action) {
  node.addEventListener("click", (event) => event.detail > 1 || action());
  return node;
}

/** Names a cell of a file in the attribute `data-cell`. @type {(path: string, offset: number) => string} */
export const cellKey = (path, offset) => `${offset} ${path}`;

/** The address that a source may be opened at: only http and https. @param {string} source */
export function webAddress(source) {
  if (!/^https?:\/\/\S+$/i.test(source)) return undefined;
  try {
    return new URL(source).href;
  } catch {
    return undefined;
  }
}

/** @type {(source: string, label?: Child) => HTMLElement} */
export function sourceLink(source, label = source.replace(/^https:\/\//, "")) {
  const href = webAddress(source);
  if (!href) return h("span", { title: source }, label);
  return h("a", { href, target: "_blank", rel: "noopener noreferrer", title: source }, label);
}

/** Plain and marked parts in turn. @param {string[]} parts */
export const marked = (parts) => parts.map((part, index) => (index % 2 ? h("mark", {}, part) : part));
