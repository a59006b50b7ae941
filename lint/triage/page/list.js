// A list of rows of one height that makes elements only for those in view.

import { h } from "./dom.js";

const spareRows = 6;
// Browsers cap an element's height. A longer list scrolls faster than its rows are tall.
const tallestList = 10_000_000;

export class LongList {
  /**
   * @param {HTMLElement} scroller
   * @param {number} rowHeight
   * @param {(index: number) => HTMLElement} drawRow
   */
  constructor(scroller, rowHeight, drawRow) {
    this.scroller = scroller;
    this.rowHeight = rowHeight;
    this.drawRow = drawRow;
    this.length = 0;
    this.rows = h("div", { class: "long-list-rows", role: "presentation" });
    this.space = h("div", { class: "long-list", role: "presentation" }, this.rows);
    scroller.append(this.space);
    scroller.addEventListener("scroll", () => this.draw(true));
    new ResizeObserver(() => this.draw(true)).observe(scroller);
    this.drawn = "";
  }

  /** @param {number} length */
  resize(length) {
    this.length = length;
    this.space.style.height = `${Math.min(length * this.rowHeight, tallestList)}px`;
    this.draw();
  }

  /** Pixels of rows for each pixel of scrolling. */
  pace() {
    const view = this.scroller.clientHeight - this.space.offsetTop;
    return Math.max(1, (this.length * this.rowHeight - view) / (tallestList - view));
  }

  /** Scrolls just far enough to show a row and the next. @param {number} index */
  reveal(index) {
    const top = index * this.rowHeight;
    const lowest = Math.min(top, top + 2 * this.rowHeight - this.scroller.clientHeight);
    const pace = this.pace();
    this.scroller.scrollTop = Math.min(top, Math.max(lowest, this.scroller.scrollTop * pace)) / pace;
    this.draw();
  }

  /** Unless the rows have changed, elements that are there stay, and keep the focus. */
  draw(onlyIfMoved = false) {
    const { scrollTop, clientHeight } = this.scroller;
    const offset = scrollTop * this.pace();
    const first = Math.max(0, Math.floor(offset / this.rowHeight) - spareRows);
    const end = Math.min(this.length, Math.ceil((offset + clientHeight) / this.rowHeight) + spareRows);
    this.rows.style.transform = `translateY(${first * this.rowHeight - offset + scrollTop}px)`;
    if (onlyIfMoved && this.drawn === `${first} ${end}`) return;
    this.drawn = `${first} ${end}`;
    const rows = Array.from({ length: Math.max(0, end - first) }, (_, index) => this.drawRow(first + index));
    for (const row of rows) row.style.height = `${this.rowHeight}px`;
    // An element that is given again stays in place, and is not laid out again.
    for (const old of [...this.rows.children]) if (!rows.some((row) => row === old)) old.remove();
    rows.forEach((row, index) => {
      const there = this.rows.children[index] ?? null;
      if (there !== row) this.rows.insertBefore(row, there);
    });
  }
}
