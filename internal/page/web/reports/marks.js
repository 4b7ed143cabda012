// The two kinds of chart over time: bars and a line.

import { svg } from "../dom.js";
import { joined } from "../format.js";
import { say } from "../language.js";
import { horizontalLine, plotFigure } from "./plot.js";

/** @import { Frame, Plot } from "./plot.js" */
/** @typedef {Pick<Plot, "title" | "legend" | "color">} Caption */
/** @typedef {{date: string, text: string, parts: {value: number, color: string}[]}} BarPoint The parts are stacked, the first at the bottom. */

/**
 * @typedef {object} LinePoint
 * @property {string} date
 * @property {string} text
 * @property {number} [value]
 * @property {number} [margin]
 * @property {number} [weight] How much the value rests on, such as the distance driven.
 */

const WIDEST_BAR = 36;
/** Slots narrower than this have no room for dots or for space between bars. */
const DENSE_SLOT = 7;
/** A point is thin if it has less than this share of the usual weight. */
const THIN_SHARE = 1 / 3;

/**
 * Returns a chart of bars that start at zero, or nothing if all are empty.
 * @param {Caption} caption
 * @param {BarPoint[]} points
 */
export function barChart(caption, points) {
  const high = Math.max(0, ...points.map(({ parts }) => parts.reduce((sum, part) => sum + part.value, 0)));
  if (high === 0) return undefined;
  const drawMarks = (/** @type {Frame} */ frame) => points.flatMap(({ parts }, i) => {
    let top = 0;
    return parts.filter((part) => part.value > 0).map(({ value, color }) => column(frame, frame.slots[i], top, (top += value), `bar ${color}`));
  });
  return plotFigure({ ...caption, points, low: 0, high, drawMarks });
}

/**
 * Returns a chart of a line with its margins, or nothing if no value is known.
 * @param {Caption} caption
 * @param {LinePoint[]} points
 * @param {number} [level] A value to draw a dashed line at.
 */
export function lineChart(caption, points, level) {
  const known = points.flatMap(({ value, margin = 0, weight = 0 }, index) => (value ? [{ index, value, margin, weight }] : []));
  if (known.length === 0) return undefined;
  const usualWeight = known.map((point) => point.weight).sort((a, b) => a - b)[Math.floor(known.length / 2)];
  const rated = known.map((point) => ({ ...point, thin: point.weight < usualWeight * THIN_SHARE }));
  const { low, high } = lineRange(rated, level);
  const dots = rated.map((point) => ({ ...point, unsure: point.thin || point.margin >= point.value, beyond: point.value < low || point.value > high }));

  const legend = joined(" · ", caption.legend,
    dots.some((dot) => dot.margin) && say("shaded: margin", "тінь: похибка"),
    level && say("dashed: overall", "пунктир: загалом"),
    dots.some((dot) => dot.unsure && !dot.beyond) && say("hollow: little to go by", "порожня точка: мало даних"),
    dots.some((dot) => dot.beyond) && say("arrow: off the scale", "стрілка: поза шкалою"));
  const drawMarks = (/** @type {Frame} */ frame) => [
    ...(level ? [horizontalLine(frame, level, "level")] : []),
    ...dots.filter((dot) => dot.beyond).map((dot) => arrow(frame, frame.slots[dot.index], dot.value > high)),
    ...lineMarks(frame, dots.filter((dot) => !dot.beyond).map((dot) => ({ ...dot, slot: frame.slots[dot.index] }))),
  ];
  return plotFigure({ ...caption, legend, points, low, high, drawMarks });
}

/**
 * Returns the values that a line's axis must span. A margin counts only up to the size of its value.
 * A thin point can be far off, and would flatten the others. So it counts only if it is near them, and without its margin.
 * @param {{value: number, margin: number, thin: boolean}[]} points
 * @param {number | undefined} level
 */
function lineRange(points, level) {
  const ends = points.filter((point) => !point.thin).flatMap(({ value, margin }) => {
    const room = Math.max(Math.min(margin, value), value * 0.02);
    return [value - room, value + room];
  });
  if (level) ends.push(level);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const reach = (high - low) / 2;
  const near = points.map((point) => point.value).filter((value) => low - reach <= value && value <= high + reach);
  return { low: Math.min(low, ...near), high: Math.max(high, ...near) };
}

/**
 * Draws the margins, a line that breaks at each slot without a value, and the dots.
 * @param {Frame} frame
 * @param {{slot: number, value: number, margin: number, unsure: boolean}[]} points
 */
function lineMarks(frame, points) {
  const dense = frame.slotWidth < DENSE_SLOT;
  const margins = [];
  const dots = [];
  let path = "";
  for (const [i, { slot, value, margin, unsure }] of points.entries()) {
    const [cx, cy] = [frame.x(slot), frame.y(value)];
    const continues = points[i - 1]?.slot === slot - 1;
    const alone = !continues && points[i + 1]?.slot !== slot + 1;
    path += `${continues ? "L" : "M"}${cx} ${cy}`;
    if (margin) margins.push(column(frame, slot, value - margin, value + margin, "margin"));
    if (!dense || alone || unsure) dots.push(svg("circle", { class: unsure ? "dot unsure" : "dot", cx, cy, r: dense ? 1.75 : 2.75 }));
  }
  return [...margins, svg("path", { class: dense ? "line dense" : "line", d: path }), ...dots];
}

/**
 * @param {Frame} frame
 * @param {number} slot
 * @param {boolean} up
 */
function arrow(frame, slot, up) {
  const tip = `${frame.x(slot)} ${frame.y(up ? Infinity : -Infinity)}`;
  return svg("path", { class: "dot unsure arrow", d: `M${tip} l4 ${up ? 8 : -8} h-8 z` });
}

/**
 * @param {Frame} frame
 * @param {number} slot
 * @param {number} from
 * @param {number} to
 * @param {string} kind
 */
function column(frame, slot, from, to, kind) {
  const dense = frame.slotWidth < DENSE_SLOT;
  const width = dense ? Math.max(frame.slotWidth * 0.85, 0.5) : Math.min(frame.slotWidth * 0.7, WIDEST_BAR);
  const height = Math.max(frame.y(from) - frame.y(to), 1);
  return svg("rect", { class: kind, x: frame.x(slot) - width / 2, y: frame.y(from) - height, width, height, rx: dense ? 0 : 1 });
}
