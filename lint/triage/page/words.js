// Numbers, names and manuals as people read them.

import { h } from "./dom.js";

/** @param {number} number */
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** To four significant digits, or to the unit. @param {number} number */
export function figure(number) {
  if (Math.abs(number) >= 1e15) return number.toExponential(2);
  return Math.abs(number) >= 1000 ? grouped(Math.round(number)) : String(Number(number.toPrecision(4)));
}

/** @param {string} name */
export const titled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {{ path: string, line: number }} place */
export const shortPlace = ({ path, line }) => `${path.slice(path.lastIndexOf("/") + 1)}:${line}`;

/** Orders "8B" before "70B". */
export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** Text with `code` and **emphasis**. @param {string} text */
export const inline = (text) =>
  text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`") ? h("code", {}, part.slice(1, -1)) : h("strong", {}, part.slice(2, -2));
  });

/** @param {string} block */
function proseBlock(block) {
  if (/^ {4}/.test(block)) return h("pre", {}, block.replace(/^ {4}/gm, ""));
  if (block.startsWith("|")) return h("pre", {}, block);
  const [lead = "", ...points] = block.split(/^[-*] /m);
  const list = points.map((point) => h("li", {}, inline(point)));
  return [lead && h("p", {}, inline(lead)), list.length > 0 && h("ul", {}, list)];
}

/** The Markdown that rules' manuals use: paragraphs, lists and code. @param {string} manual */
export const prose = (manual) =>
  manual
    .split(/^```.*\n?/m)
    .map((part, index) => (index % 2 ? h("pre", {}, part) : part.split(/\n\n+/).map(proseBlock)));
