// Horizontal bars, for things that stand side by side.

import { card } from "./cards.js";
import { html, svg } from "../dom.js";

/**
 * @typedef {object} Bar
 * @property {string} text
 * @property {number} [value] Without one there is only the text.
 * @property {number} [margin]
 */

/**
 * Returns cars side by side, cheapest for a unit of distance first and sold ones last, or nothing if no bar has a value.
 * @template {{costPerDistance?: number, soldOn?: string}} Car
 * @param {string} title
 * @param {string} legend
 * @param {[name: string, car: Car][]} cars
 * @param {{heading: string, color: string, barOf: (car: Car) => Bar}[]} columns
 */
export function comparison(title, legend, cars, columns) {
  const cost = (/** @type {Car} */ car) => car.costPerDistance ?? Number.MAX_VALUE;
  const sorted = cars.toSorted(([, a], [, b]) => Number(Boolean(a.soldOn)) - Number(Boolean(b.soldOn)) || cost(a) - cost(b));
  const bars = columns.map(({ barOf }) => sorted.map(([, car]) => barOf(car)));
  if (!bars.flat().some((bar) => bar.value)) return undefined;

  const headings = ["", ...columns.map(({ heading }) => heading)].map((text) => html("small", {}, text));
  const rows = sorted.map(([name], row) => html("div", { class: "versus" },
    html("div", {}, name),
    ...columns.map(({ color }, i) => html("div", { class: color }, bars[i][row].text, horizontalBar(bars[i][row], bars[i])))));
  const box = card(title, legend, html("div", { class: "versus" }, ...headings), ...rows);
  box.classList.add("side");
  return box;
}

/**
 * Draws one bar, on a scale that fits all of them. A margin counts only up to the size of its value.
 * @param {Omit<Bar, "text">} bar
 * @param {Omit<Bar, "text">[]} all
 */
export function horizontalBar(bar, all) {
  if (!bar.value) return undefined;
  const longest = Math.max(...all.map(({ value = 0, margin = 0 }) => value + Math.min(margin, value)));
  const percent = (/** @type {number} */ value) => `${(100 * value) / longest}%`;
  const margin = Math.min(bar.margin ?? 0, bar.value);
  const [from, to] = [percent(bar.value - margin), percent(bar.value + margin)];
  const whisker = [
    svg("line", { class: "whisker", x1: from, x2: to, y1: 6, y2: 6 }),
    ...[from, to].map((x) => svg("line", { class: "whisker", x1: x, x2: x, y1: 3, y2: 9 })),
  ];
  return svg("svg", { height: 12, "aria-hidden": "true" },
    svg("rect", { class: "bar", y: 1, width: percent(bar.value), height: 10, rx: 2 }),
    ...(margin ? whisker : []));
}
