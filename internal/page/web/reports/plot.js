// The frame of a chart over time: its caption, its axes, and the reading of a point. marks.js draws the data into it.

import { calendarAxis, sequenceAxis, valueTicks } from "./axes.js";
import { html, svg } from "../dom.js";
import { dateName } from "../format.js";
import { say } from "../language.js";

/** @import { TimeAxis } from "./axes.js" */

/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {string} legend
 * @property {string} color A class of reports.css.
 * @property {{date: string, text: string}[]} points Days, months or years, oldest first. The text is shown when one is chosen.
 * @property {number} low The least value that the axis must show.
 * @property {number} high The greatest.
 * @property {(frame: Frame) => SVGElement[]} drawMarks
 */

/**
 * @typedef {object} Frame
 * @property {number} left
 * @property {number} right
 * @property {number[]} slots The slot of each point.
 * @property {number} slotWidth
 * @property {(slot: number) => number} x
 * @property {(value: number) => number} y A value beyond the axis stays at its end.
 */

const HEIGHT = 170;
const TOP = 12;
const BOTTOM = HEIGHT - 32;
const DIGIT_WIDTH = 7;
/** Room for half a date under the last point. */
const RIGHT_PADDING = 6;

/**
 * Returns a chart that redraws itself for the width it gets.
 * @param {Plot} plot
 */
export function plotFigure(plot) {
  const dates = plot.points.map((point) => point.date);
  const axis = dates[0].length === "YYYY-MM-DD".length ? sequenceAxis(dates) : calendarAxis(dates);
  const label = `${plot.title}. ${say("The arrow keys read its figures.", "Клавіші зі стрілками читають його значення.")}`;
  const canvas = svg("svg", { height: HEIGHT, role: "img", tabindex: 0, "aria-label": label });
  const area = html("div", {}, canvas);

  const draw = () => {
    if (area.clientWidth > 0) canvas.replaceChildren(...drawPlot(plot, axis, area.clientWidth));
  };
  new ResizeObserver(draw).observe(area);
  area.addEventListener("redraw", draw);
  const caption = html("figcaption", {}, html("h3", {}, plot.title), html("small", {}, plot.legend));
  return html("figure", { class: `card ${plot.color}` }, caption, area, reading(plot, canvas));
}

/**
 * Returns a line that shows the figures of the point that is tapped. A finger is wider than a bar, so the nearest counts.
 * @param {Plot} plot
 * @param {SVGElement} canvas
 */
function reading({ points }, canvas) {
  const line = html("output", {}, html("small", {}, say("Tap the chart to read it.", "Торкніться графіка, щоб побачити значення.")));
  const areas = () => [...canvas.querySelectorAll(".hover")];
  let chosen = points.length;
  const choose = (/** @type {number} */ index) => {
    chosen = Math.min(Math.max(index, 0), points.length - 1);
    areas().forEach((area, i) => area.classList.toggle("chosen", i === chosen));
    line.textContent = `${dateName(points[chosen].date)}: ${points[chosen].text.replaceAll("\n", " · ")}`;
  };
  canvas.addEventListener("click", ({ clientX }) => {
    const distances = areas().map((area) => area.getBoundingClientRect()).map(({ x, width }) => Math.abs(x + width / 2 - clientX));
    choose(distances.indexOf(Math.min(...distances)));
  });
  canvas.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") choose(chosen + (key === "ArrowLeft" ? -1 : 1));
  });
  return line;
}

/** Redraws every chart at once. By itself a chart waits for the browser's next frame. */
export function redrawPlots() {
  for (const area of document.querySelectorAll("figure > div")) area.dispatchEvent(new Event("redraw"));
}

/**
 * @param {Plot} plot
 * @param {TimeAxis} axis
 * @param {number} width
 */
function drawPlot(plot, axis, width) {
  const ticks = valueTicks(plot.low, plot.high);
  const [low, high] = [ticks[0].value, ticks[ticks.length - 1].value];
  const left = 6 + DIGIT_WIDTH * Math.max(...ticks.map((tick) => tick.label.length));
  const slotWidth = Math.max(width - left - RIGHT_PADDING, 1) / (Math.max(...axis.slots) + 1);
  /** @type {Frame} */
  const frame = {
    left,
    right: width,
    slots: axis.slots,
    slotWidth,
    x: (slot) => left + (slot + 0.5) * slotWidth,
    y: (value) => BOTTOM - (BOTTOM - TOP) * Math.min(1, Math.max(0, (value - low) / (high - low))),
  };
  return [
    ...ticks.flatMap(({ value, label }) => [
      horizontalLine(frame, value, "grid"),
      svg("text", { x: left - 6, y: frame.y(value) + 4, "text-anchor": "end" }, label),
    ]),
    ...timeLabels(frame, axis),
    ...plot.drawMarks(frame),
    ...plot.points.map(({ date, text }, i) => svg("rect",
      { class: "hover", x: frame.x(axis.slots[i] - 0.5), y: TOP, width: slotWidth, height: BOTTOM - TOP },
      svg("title", {}, `${dateName(date)}: ${text}`))),
  ];
}

/**
 * A year is written once, under its first label.
 * @param {Frame} frame
 * @param {TimeAxis} axis
 */
function timeLabels(frame, axis) {
  return axis.labels(frame.slotWidth).flatMap(({ slot, text, year }, i, labels) => {
    const x = frame.x(slot);
    const lines = [text, year === labels[i - 1]?.year ? "" : String(year)].filter(Boolean);
    return [
      svg("line", { class: "grid", x1: x, x2: x, y1: BOTTOM, y2: BOTTOM + 4 }),
      ...lines.map((line, row) => svg("text", { x, y: BOTTOM + 16 + 13 * row, "text-anchor": "middle" }, line)),
    ];
  });
}

/**
 * @param {Frame} frame
 * @param {number} value
 * @param {string} kind
 */
export function horizontalLine(frame, value, kind) {
  return svg("line", { class: kind, x1: frame.left, x2: frame.right, y1: frame.y(value), y2: frame.y(value) });
}
