// The right side: all the evidence for the current finding.

import { fetchCase } from "./backend.js";
import { byId, fill, h, marked, sourceLink, webAddress } from "./dom.js";
import { currentIndex, model, observe } from "./model.js";
import { drawPlot, plotLegend, plotTitle } from "./plot.js";
import { standingBadge } from "./queue.js";
import { cellOf, rowsSideBySide } from "./rows.js";
import { counted, fullPlace, grouped, inline, nearPlace, prose, shortPlace, titled } from "./words.js";
import { drawWorked, entryTable, workedTitle } from "./worked.js";

const mostQuotes = 3;
const casesAhead = 3;

/** @type {(kind: string, title: Child, ...content: Child[]) => HTMLElement} */
const card = (kind, title, ...content) => h("section", { class: `card ${kind}` }, h("h2", {}, title), content);

/** @param {Verdict} verdict */
const signature = ({ by, at, reason }) =>
  [by && `by ${by}`, at && `on ${at.slice(0, 10)}`].filter(Boolean).join(" ") + (reason ? `: ${reason}` : "");

/** @param {Item} item */
function standingNote(item) {
  if (item.fixed)
    return h("p", { class: "standing fixed" }, standingBadge(item), "The new text is written to its file.");
  if (item.verdict)
    return h("p", { class: `standing ${item.verdict.verdict}` }, standingBadge(item), signature(item.verdict));
  if (!item.lapsed) return null;
  const text = `A record has changed since this was ${item.lapsed.verdict} ${signature(item.lapsed)}`;
  const then = item.lapsedMessage && h("span", { class: "muted earlier" }, `It then said: ${item.lapsedMessage}`);
  return h("p", { class: "standing deferred" }, h("span", { class: "badge" }, "Lapsed"), h("span", {}, text, then));
}

/** @param {Row[]} rows */
const blamedFirst = (rows) => rows.toSorted((a, b) => Number(b.blamed) - Number(a.blamed));

/** The source to check: the blamed record's, if it can be opened. @param {CaseView | undefined} view */
export const sourceOf = (view) =>
  blamedFirst(view?.rows ?? [])
    .map((row) => webAddress(cellOf(row, "source")?.[1] ?? ""))
    .find(Boolean);

/** @type {(item: Item, view?: CaseView) => HTMLElement} */
function caseHeader(item, view) {
  const source = sourceOf(view);
  const meter = h("span", { class: "meter" }, h("span", { style: `width: ${100 * item.score}%` }));
  return h(
    "header",
    {},
    h(
      "div",
      { class: "facts" },
      h("span", { class: `badge ${item.severity}` }, titled(item.severity)),
      h("strong", {}, item.rule),
      h("code", { class: "place" }, fullPlace(item)),
      source && sourceLink(source, ["Open the source ", h("kbd", {}, "o")]),
      h("span", { class: "spacer" }),
      h(
        "span",
        { class: "muted", title: "How likely it is that the row needs correcting" },
        "score ",
        item.score.toFixed(2),
        meter,
      ),
      h("code", { class: "muted", title: `Its ID on the command line: ${item.id}` }, item.id.slice(0, 12)),
    ),
    h("h1", {}, item.message),
    view?.help && h("p", { class: "help" }, inline(view.help)),
    view?.doubts.map((doubt) => h("p", { class: "help doubt" }, h("strong", {}, "In doubt: "), inline(doubt))),
    standingNote(item),
  );
}

/** @param {Row[]} rows */
function quotesCard(rows) {
  const seen = new Set();
  const blocks = rows.flatMap((row) => {
    const source = cellOf(row, "source")?.[1] ?? "";
    const key = JSON.stringify([source, row.quote]);
    if (row.quote.length === 0 || seen.has(key) || seen.size === mostQuotes) return [];
    seen.add(key);
    return h(
      "figure",
      { class: row.blamed && "suspect" },
      h("blockquote", {}, marked(row.quote)),
      h("figcaption", {}, h("span", { class: "muted" }, shortPlace(row)), source && sourceLink(source)),
    );
  });
  return blocks.length > 0 && card("sources", "Quote and source", blocks);
}

/** @param {Remedy} fix */
function fixCard(fix) {
  const change =
    fix.field === undefined
      ? `Remove the row at ${nearPlace(fix)}`
      : [
          h("span", { class: "muted" }, fix.field),
          h("del", {}, fix.from || "empty"),
          "→",
          h("ins", {}, fix.to || "empty"),
        ];
  const safety = fix.safe ? "Safe: it changes no value." : "It changes a value, so check the source first.";
  return card(
    "remedy",
    "Suggested fix",
    h(
      "p",
      { class: "change" },
      change,
      fix.count > 1 && h("span", { class: "muted" }, `and ${grouped(fix.count - 1)} more`),
    ),
    h("p", { class: "muted" }, fix.refusal ? `Make it by hand: ${fix.refusal}.` : safety),
  );
}

/** @param {Excerpt[]} excerpts */
function excerptsCard(excerpts) {
  const blocks = excerpts.map((excerpt) =>
    h(
      "figure",
      {},
      h("pre", {}, marked(excerpt.parts)),
      h("figcaption", {}, h("span", { class: "muted" }, fullPlace(excerpt)), excerpt.message),
    ),
  );
  return blocks.length > 0 && card("excerpts", "In the file", blocks);
}

/** @param {CaseView} view */
function rowsCard(view) {
  const { rows, count, label, written } = view;
  const remark = label && h("span", { class: "remark" }, label);
  if (written) {
    const heading = written.cells.length > 1 ? "The rows as they are written" : "The row as it is written";
    return card("written worked", [heading, remark], entryTable(written.headers, written.cells));
  }
  if (rows.length === 0) return null;
  const title = count > rows.length ? `${rows.length} of ${counted(count, "record")}` : counted(count, "record");
  return card("rows", [count === 1 ? "The record" : title, remark], rowsSideBySide(view));
}

/** @type {(item: Item, view: CaseView) => Child} */
function ruleCard(item, view) {
  const rule = model.view.rules[item.rule];
  return (
    rule &&
    card(
      "manual",
      `About ${item.rule}`,
      h("p", {}, h("strong", {}, inline(rule.summary), ".")),
      prose(rule.manual),
      prose(rule.why),
      h("p", {}, h("strong", {}, "Score "), inline(rule.score)),
      view.snippet && h("pre", {}, view.snippet),
    )
  );
}

/** The finding on show, once its evidence has come. @type {{ item?: Item, view?: CaseView }} */
export const onShow = {};

function fitPlot() {
  const frame = byId("case").querySelector(".plot-frame");
  if (frame?.clientWidth && onShow.view?.plot) fill(frame, drawPlot(onShow.view.plot, frame.clientWidth));
}

/** @type {(item: Item, view: CaseView) => Child} */
function caseBody(item, view) {
  const { plot, worked } = view;
  const chart = worked
    ? card(`chart worked ${worked.kind}`, workedTitle(worked), drawWorked(worked))
    : plot &&
      card(
        "chart",
        [plotTitle(plot), plotLegend(plot)],
        h("div", { class: "plot-frame" }),
        h("p", { class: "muted" }, plot.summary),
      );
  const beside = [view.fix && fixCard(view.fix), quotesCard(blamedFirst(view.rows))].filter(Boolean);
  return [
    caseHeader(item, view),
    h("div", { class: "pair" }, chart, chart && beside.length > 0 ? h("div", { class: "stack" }, beside) : beside),
    excerptsCard(view.excerpts),
    rowsCard(view),
    ruleCard(item, view),
  ];
}

function emptyCase() {
  const [title, text] =
    model.view.items.length === 0
      ? ["Nothing to triage", `${counted(model.view.records, "record")} checked, and no finding.`]
      : ["No finding matches", "Change the search or the filters, or press x to clear them."];
  return h("div", { class: "nothing" }, h("h1", {}, title), h("p", { class: "muted" }, text));
}

/** The server no longer has the evidence of a finding that was fixed. @type {Map<string, CaseView>} */
export const fixedCases = new Map();

/** Scrolls each table that is too wide, sideways only, until its blamed cell is in the middle. */
function revealSuspects() {
  for (const frame of byId("case").querySelectorAll(".overflow")) {
    const suspect = frame.querySelector(".blamed, .odd") ?? frame.querySelector("th.suspect");
    if (!suspect || suspect.closest("td, th")?.matches(":nth-child(-n + 2)")) continue;
    const [outer, inner] = [frame.getBoundingClientRect(), suspect.getBoundingClientRect()];
    if (inner.right > outer.right) frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

/** @type {(item: Item | undefined, view: CaseView | undefined, content: Child) => void} */
function present(item, view, content) {
  const pane = byId("case");
  if (onShow.item?.id !== item?.id) pane.scrollTop = 0;
  Object.assign(onShow, { item, view });
  fill(pane, content);
  pane.removeAttribute("aria-busy");
  pane.dataset.id = item?.id ?? "";
  fitPlot();
  revealSuspects();
}

/** @param {() => void} onDrawn */
async function drawCase(onDrawn) {
  const item = model.current;
  byId("case").setAttribute("aria-busy", "true");
  try {
    const view = item && ((item.fixed && fixedCases.get(item.id)) || (await fetchCase(item.id)));
    if (item !== model.current) return;
    present(item, view, item && view ? caseBody(item, view) : emptyCase());
  } catch (error) {
    if (!item || item !== model.current) return;
    present(item, undefined, [
      caseHeader(item),
      h("p", { class: "standing confirmed" }, inline(/** @type {Error} */ (error).message)),
    ]);
  }
  onDrawn();
  const next = currentIndex() + 1;
  for (const { id, fixed } of model.shown.slice(next, next + casesAhead)) {
    // A failure shows when that finding's turn comes.
    if (!fixed) fetchCase(id).catch(() => undefined);
  }
}

/** @param {() => void} onDrawn */
export function startCase(onDrawn) {
  observe(() => void drawCase(onDrawn));
  new ResizeObserver(fitPlot).observe(byId("case"));
}
