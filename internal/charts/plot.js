// Charts over time. Each period has its place on a calendar, so months without fills stay empty.

import { html, svg } from "./dom.js";
import { monthName, periodName } from "./format.js";

/**
 * @typedef {object} Point
 * @property {string} period YYYY-MM or YYYY
 * @property {number | undefined} value
 * @property {number | undefined} margin
 * @property {string} text The value in words, for its tooltip.
 */

/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {string} legend
 * @property {"fuel" | "money"} color
 * @property {"bars" | "line"} marks
 * @property {Point[]} points One for each period, oldest first.
 * @property {number} [level] A value to draw a dashed line at.
 */

/** @typedef {Point & {value: number}} KnownPoint */
/** @typedef {{left: number, right: number, slot: number, x: (index: number) => number, y: (value: number) => number}} Frame */

const HEIGHT = 170;
const TOP = 12;
const BOTTOM = HEIGHT - 32;
const LABEL_WIDTH = 36;
const DIGIT_WIDTH = 7;
const WIDEST_BAR = 36;
/** Periods narrower than this have no room for dots or for space between bars. */
const DENSE_SLOT = 7;

/**
 * Returns a chart that redraws itself for the width it gets, or nothing if no value is known.
 * @param {Plot} plot
 */
export function plotFigure(plot) {
  const known = /** @type {KnownPoint[]} */ (plot.points.filter((point) => point.value !== undefined));
  if (known.length === 0) return undefined;

  const canvas = svg("svg", { height: HEIGHT, role: "img", "aria-label": `${plot.title}. The table has the same figures.` });
  const area = html("div", {}, canvas);
  const observer = new ResizeObserver(() => {
    if (area.isConnected) canvas.replaceChildren(...drawPlot(plot, known, area.clientWidth));
    else observer.disconnect();
  });
  observer.observe(area);
  const caption = html("figcaption", {}, html("h3", {}, plot.title), html("small", {}, plot.legend));
  return html("figure", { class: `card ${plot.color}` }, caption, area);
}

/**
 * @param {Plot} plot
 * @param {KnownPoint[]} known
 * @param {number} width
 */
function drawPlot(plot, known, width) {
  const ticks = valueTicks(plot, known);
  const low = ticks[0].value;
  const high = ticks[ticks.length - 1].value;
  const first = calendarIndex(plot.points[0].period);
  const last = calendarIndex(plot.points[plot.points.length - 1].period);
  const left = 6 + DIGIT_WIDTH * Math.max(...ticks.map((tick) => tick.label.length));
  const slot = Math.max(width - left, 1) / (last - first + 1);
  /** @type {Frame} */
  const frame = {
    left,
    right: width,
    slot,
    x: (index) => left + (index - first + 0.5) * slot,
    y: (value) => BOTTOM - (BOTTOM - TOP) * Math.min(1, Math.max(0, (value - low) / (high - low))),
  };
  return [
    ...ticks.flatMap(({ value, label }) => [
      horizontalLine(frame, value, "grid"),
      svg("text", { x: left - 6, y: frame.y(value) + 4, "text-anchor": "end" }, label),
    ]),
    ...timeAxis(frame, first, last, plot.points[0].period.includes("-")),
    ...(plot.level === undefined ? [] : [horizontalLine(frame, plot.level, "level")]),
    ...(plot.marks === "bars" ? known.map((point) => column(frame, point, 0, point.value, "bar")) : lineMarks(frame, known)),
    ...known.map((point) => tooltip(frame, point)),
  ];
}

/**
 * Counts months, or years, from year 0.
 * @param {string} period
 */
function calendarIndex(period) {
  const [year, month] = period.split("-").map(Number);
  return month ? year * 12 + month - 1 : year;
}

/**
 * Returns round values that span the plot. Bars start at zero, and a margin counts only up to the size of its value.
 * @param {Plot} plot
 * @param {KnownPoint[]} known
 */
function valueTicks(plot, known) {
  const ends = known.flatMap(({ value, margin = 0 }) => {
    const room = Math.min(margin, value) || value * 0.01;
    return [value - room, value + room];
  });
  if (plot.level !== undefined) ends.push(plot.level);
  const low = plot.marks === "bars" ? 0 : Math.min(...ends);
  const high = Math.max(...ends) || 1;
  const rough = (high - low) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);

  const digits = Math.max(0, -Math.floor(Math.log10(step)));
  const format = new Intl.NumberFormat("en", step >= 1000 ? { notation: "compact", maximumFractionDigits: 3 } : { minimumFractionDigits: digits });
  const ticks = [];
  for (let n = Math.floor(low / step); n <= Math.ceil(high / step); n++) ticks.push({ value: n * step, label: format.format(n * step) });
  return ticks;
}

/**
 * Labels as many evenly spaced months or years as there is room for.
 * @param {Frame} frame
 * @param {number} first
 * @param {number} last
 * @param {boolean} monthly
 */
function timeAxis(frame, first, last, monthly) {
  const perYear = monthly ? 12 : 1;
  const steps = [...(monthly ? [1, 2, 3, 6] : []), ...[1, 2, 5, 10, 20, 50, 100, 500].map((years) => years * perYear)];
  const step = steps.find((periods) => periods * frame.slot >= LABEL_WIDTH) ?? 1000 * perYear;
  const marks = [];
  let labelledYear;
  for (let index = Math.ceil(first / step) * step; index <= last; index += step) {
    const x = frame.x(index);
    const year = Math.floor(index / perYear);
    const lines = [...(step < perYear ? [monthName(index % 12)] : []), ...(year === labelledYear ? [] : [String(year)])];
    labelledYear = year;
    marks.push(
      svg("line", { class: "grid", x1: x, x2: x, y1: BOTTOM, y2: BOTTOM + 4 }),
      ...lines.map((text, row) => svg("text", { x, y: BOTTOM + 16 + 13 * row, "text-anchor": "middle" }, text)),
    );
  }
  return marks;
}

/**
 * Draws the margins, a line that breaks at each period without a value, and the dots.
 * @param {Frame} frame
 * @param {KnownPoint[]} known
 */
function lineMarks(frame, known) {
  const dense = frame.slot < DENSE_SLOT;
  const indexes = known.map((point) => calendarIndex(point.period));
  const margins = [];
  const dots = [];
  let path = "";
  for (const [i, point] of known.entries()) {
    const { value, margin = 0 } = point;
    const [cx, cy] = [frame.x(indexes[i]), frame.y(value)];
    const continues = indexes[i - 1] === indexes[i] - 1;
    const alone = !continues && indexes[i + 1] !== indexes[i] + 1;
    path += `${continues ? "L" : "M"}${cx} ${cy}`;
    if (margin) margins.push(column(frame, point, value - margin, value + margin, "margin"));
    if (!dense || alone) dots.push(svg("circle", { class: margin >= value ? "dot unsure" : "dot", cx, cy, r: dense ? 1.5 : 2.75 }));
  }
  return [...margins, svg("path", { class: dense ? "line dense" : "line", d: path }), ...dots];
}

/**
 * @param {Frame} frame
 * @param {Point} point
 * @param {number} from
 * @param {number} to
 * @param {string} kind
 */
function column(frame, point, from, to, kind) {
  const dense = frame.slot < DENSE_SLOT;
  const width = dense ? Math.max(frame.slot, 0.5) : Math.min(frame.slot * 0.7, WIDEST_BAR);
  const x = frame.x(calendarIndex(point.period)) - width / 2;
  const height = Math.max(frame.y(from) - frame.y(to), 1);
  return svg("rect", { class: kind, x, y: frame.y(from) - height, width, height, rx: dense ? 0 : 2 });
}

/**
 * @param {Frame} frame
 * @param {number} value
 * @param {string} kind
 */
function horizontalLine(frame, value, kind) {
  return svg("line", { class: kind, x1: frame.left, x2: frame.right, y1: frame.y(value), y2: frame.y(value) });
}

/**
 * @param {Frame} frame
 * @param {Point} point
 */
function tooltip(frame, point) {
  const x = frame.x(calendarIndex(point.period)) - frame.slot / 2;
  const title = svg("title", {}, `${periodName(point.period)}: ${point.text}`);
  return svg("rect", { class: "hover", x, y: TOP, width: frame.slot, height: BOTTOM - TOP }, title);
}
