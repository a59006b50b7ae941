// The plots: a group around its median, a series among its peers, a rate against its ceiling, and a value against the
// range of its siblings.

import { h, shape } from "./dom.js";
import { scaleFor } from "./scale.js";
import { figure, nearPlace, titled } from "./words.js";

const plotHeight = 188;
const baseline = plotHeight - 24;
const labelledRows = 7;

/** @type {(x: number, y: number, text: string, style?: string, anchor?: string) => SVGElement} */
const caption = (x, y, text, style = "tick", anchor = "middle") =>
  shape("text", { x, y, class: style, "text-anchor": anchor }, text);

/** Keeps a caption near an edge inside the plot. @type {(x: number, width: number) => string} */
const anchorAt = (x, width) => (x < 100 ? "start" : x > width - 70 ? "end" : "middle");

/** @type {(value: number, plot: Plot) => string} */
const withUnit = (value, plot) => `${figure(value)} ${plot.unit ?? ""}`.trim();

/** @type {(cx: number, cy: number, point: Point, plot: Plot) => SVGElement} */
const dot = (cx, cy, point, plot) =>
  shape(
    "circle",
    { cx, cy, r: point.odd ? 6 : 4.5, class: point.odd ? "dot odd" : "dot" },
    shape("title", {}, (point.line ? `${nearPlace(point)}: ` : "") + withUnit(point.y, plot)),
  );

/** @type {(x: Scale, top: number) => Child} */
const columnsGrid = (x, top) =>
  x.ticks.map((tick) => [
    shape("line", { x1: x(tick), x2: x(tick), y1: top, y2: baseline, class: "grid" }),
    caption(x(tick), baseline + 17, figure(tick)),
  ]);

/** " (+12%)" when near, and " (3.1×)" when far. @type {(value: number, reference: number) => string} */
function departure(value, reference) {
  const ratio = value / reference;
  if (!Number.isFinite(ratio) || ratio <= 0) return "";
  if (ratio >= 2 || ratio <= 0.5) return ` (${Number(ratio.toPrecision(2))}×)`;
  return ` (${ratio < 1 ? "−" : "+"}${Math.abs(Math.round((ratio - 1) * 100))}%)`;
}

/** One row for each record, with a stem from the median. @type {(plot: Plot, width: number) => Child} */
function groupPlot(plot, width) {
  const points = plot.points.toSorted((a, b) => b.y - a.y);
  const isSparse = points.length <= labelledRows;
  const left = isSparse ? 76 : 20;
  const x = scaleFor([plot.reference, ...points.map(({ y }) => y)], [left, width - 36], { ticks: width / 90 });
  const median = x(plot.reference);
  const firstOdd = points.find(({ odd }) => odd);
  const rows = points.map((point, index) => {
    const [at, y] = [x(point.y), 28 + ((index + 0.5) * (baseline - 32)) / points.length];
    const text = point.odd ? figure(point.y) + departure(point.y, plot.reference) : figure(point.y);
    // Beyond the dot where there is room, else on the far side of the median, clear of the stem.
    const outward = at >= median ? 1 : -1;
    const fits = (outward > 0 ? width - at : at - left) > 14 + 7.5 * text.length;
    const isLong = Math.abs(at - median) > 7.5 * text.length + 20;
    const style = point.odd ? "value odd" : "value";
    const [away, back] = outward > 0 ? ["start", "end"] : ["end", "start"];
    const value = fits
      ? caption(at + 11 * outward, y + 4, text, style, away)
      : caption((isLong ? at : median) - 11 * outward, y + (isLong ? -6 : 4), text, style, back);
    return [
      isSparse && caption(0, y + 4, nearPlace(point), point.odd ? "tick odd" : "tick", "start"),
      shape("line", { x1: median, x2: at, y1: y, y2: y, class: point.odd ? "stem odd" : "stem" }),
      dot(at, y, point, plot),
      (isSparse || point === firstOdd) && value,
    ];
  });
  return [
    columnsGrid(x, 22),
    shape("line", { x1: median, x2: median, y1: 20, y2: baseline, class: "reference" }),
    caption(median, 12, `median ${withUnit(plot.reference, plot)}`, "value", anchorAt(median, width)),
    rows,
  ];
}

/** Drops the labels that would touch the one before. @type {(values: number[], x: Scale) => number[]} */
function spacedOut(values, x) {
  let last = -Infinity;
  return values.filter((value) => x(value) - last >= 52 && ((last = x(value)), true));
}

/** @type {(plot: Plot, width: number) => Child} */
function seriesPlot(plot, width) {
  const points = plot.points.toSorted((a, b) => a.x - b.x);
  const steps = [...new Set(points.map((point) => point.x))];
  const [first, last] = [Math.min(...steps), Math.max(...steps)];
  const peers = plot.peers.map((peer) => peer.filter((point) => point.x >= first && point.x <= last));
  // Steps usually double, and may start at 0.
  const shift = first > 0 ? 0 : (steps[1] ?? 1) - 2 * first;
  const shifted = scaleFor([first + shift, last + shift], [56, width - 16], { logFrom: 4, margin: 0.04 });
  const x = Object.assign((/** @type {number} */ value) => shifted(value + shift), { ticks: steps });
  const values = [points, ...peers].flat().map((point) => point.y);
  const y = scaleFor(values, [baseline, 14], { ticks: 4, margin: 0.14 });
  const path = (/** @type {Point[]} */ line, /** @type {string} */ style) =>
    shape("polyline", { points: line.map((point) => `${x(point.x)},${y(point.y)}`).join(" "), class: style });
  const label = (/** @type {Point} */ point) => {
    const side = x(point.x) > width - 130 ? -1 : 1;
    return caption(
      x(point.x) + 12 * side,
      y(point.y) + 4,
      withUnit(point.y, plot),
      "value odd",
      side > 0 ? "start" : "end",
    );
  };
  return [
    y.ticks.map((tick) => [
      shape("line", { x1: 52, x2: width, y1: y(tick), y2: y(tick), class: "grid" }),
      caption(44, y(tick) + 4, figure(tick), "tick", "end"),
    ]),
    spacedOut(steps, x).map((step) => caption(x(step), baseline + 17, figure(step))),
    peers.map((peer) => path(peer, "peer")),
    path(points, "own"),
    points.map((point) => dot(x(point.x), y(point.y), point, plot)),
    points
      .filter(({ odd }) => odd)
      .slice(0, 2)
      .map(label),
  ];
}

/** @type {(plot: Plot, width: number) => Child} */
function ceilingPlot(plot, width) {
  const points = plot.points.toSorted((a, b) => Number(b.odd) - Number(a.odd) || b.y - a.y).slice(0, 5);
  const x = scaleFor([0, plot.reference, ...points.map(({ y }) => y)], [76, width - 16], { ticks: width / 110 });
  const ceiling = x(plot.reference);
  const pitch = (baseline - 30) / points.length;
  const height = Math.min(30, pitch - 18);
  const bars = points.map((point, index) => {
    const [end, y] = [x(point.y), 34 + (index + 0.5) * pitch - height / 2];
    const text = withUnit(point.y, plot) + (point.odd ? departure(point.y, plot.reference) : "");
    const isShort = end - x(0) < 7.5 * text.length;
    return [
      caption(0, y + height / 2 + 4, nearPlace(point), point.odd ? "tick odd" : "tick", "start"),
      shape("rect", { x: x(0), y, width: Math.max(1, Math.min(end, ceiling) - x(0)), height, class: "possible" }),
      end > ceiling && shape("rect", { x: ceiling, y, width: end - ceiling, height, class: "excess" }),
      caption(isShort ? x(0) : end, y - 5, text, point.odd ? "value odd" : "value", isShort ? "start" : "end"),
    ];
  });
  return [
    shape("rect", { x: ceiling, y: 22, width: width - ceiling, height: baseline - 22, class: "beyond" }),
    columnsGrid(x, 22),
    bars,
    shape("line", { x1: ceiling, x2: ceiling, y1: 20, y2: baseline, class: "reference" }),
    caption(ceiling, 12, `ceiling ${withUnit(plot.reference, plot)}`, "value", anchorAt(ceiling, width)),
  ];
}

/** The siblings lie in a band, in several rows so that equal ones do not hide each other. @type {(plot: Plot, width: number) => Child} */
function rangePlot(plot, width) {
  const siblings = plot.points.filter(({ odd }) => !odd).toSorted((a, b) => a.y - b.y);
  const [least = 0, most = 0] = [siblings[0]?.y, siblings.at(-1)?.y];
  const x = scaleFor(
    plot.points.map(({ y }) => y),
    [20, width - 20],
    { ticks: width / 90, logFrom: 10 },
  );
  const [top, rows, pitch] = [52, 7, 13];
  const middle = top + (rows * pitch) / 2;
  const centre = (x(least) + x(most)) / 2;
  const strays = plot.points
    .filter(({ odd }) => odd)
    .map((point) => {
      const [at, edge] = [x(point.y), point.y > most ? most : least];
      return [
        shape("line", { x1: x(edge), x2: at, y1: middle, y2: middle, class: "stem odd" }),
        dot(at, middle, point, plot),
        caption(at, middle - 14, withUnit(point.y, plot) + departure(point.y, edge), "value odd", anchorAt(at, width)),
      ];
    });
  return [
    columnsGrid(x, 22),
    shape("rect", {
      x: x(least) - 8,
      y: top - 4,
      width: x(most) - x(least) + 16,
      height: rows * pitch + 8,
      rx: 6,
      class: "band",
    }),
    caption(
      centre,
      top - 12,
      `the others: ${figure(least)} to ${withUnit(most, plot)}`,
      "value",
      anchorAt(centre, width),
    ),
    siblings.map((point, index) => dot(x(point.y), top + (((index * 3) % rows) + 0.5) * pitch, point, plot)),
    strays,
  ];
}

/** @param {Plot} plot */
export function plotTitle(plot) {
  if (plot.kind === "range") return "The value against its collection's range";
  const measure = titled(plot.measure ?? "value") + (plot.unit ? ` (${plot.unit})` : "");
  if (plot.kind === "series") return `${measure} by ${plot.axis?.replaceAll("_", " ")}`;
  return `${measure} ${plot.kind === "group" ? "around the median" : "against its ceiling"}`;
}

/** @param {Plot} plot */
export const plotLegend = (plot) =>
  plot.peers.length > 0 &&
  h("span", { class: "legend" }, h("i", { class: "own" }), "this series", h("i", { class: "peer" }), "peers, scaled");

/** Drawn at its true width, so that its text keeps its size. @type {(plot: Plot, width: number) => SVGElement} */
export function drawPlot(plot, width) {
  const draw = { group: groupPlot, series: seriesPlot, ceiling: ceilingPlot, range: rangePlot }[plot.kind];
  const attributes = { viewBox: `0 0 ${width} ${plotHeight}`, height: plotHeight, class: `plot ${plot.kind}` };
  return shape(
    "svg",
    { ...attributes, role: "img", "aria-label": [plotTitle(plot), plot.summary].filter(Boolean).join(": ") },
    draw(plot, width),
  );
}
