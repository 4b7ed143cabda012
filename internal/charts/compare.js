import { html, svg } from "./dom.js";
import { consumption, price } from "./format.js";

/** @import { CarReport, Units } from "./types.js" */

/**
 * Returns the cars side by side, cheapest to run first, or nothing if no car has an estimate.
 * @param {CarReport[]} cars
 * @param {Units} units
 */
export function comparison(cars, units) {
  if (!cars.some((car) => car.litersPer100Km)) return undefined;
  const cost = (/** @type {CarReport} */ car) => car.costPerDistance ?? Number.MAX_VALUE;
  const fuelBar = barDrawer(cars, (car) => car.litersPer100Km ?? 0);
  const costBar = barDrawer(cars, (car) => car.costPerDistance ?? 0);

  const rows = cars.toSorted((a, b) => cost(a) - cost(b)).map((car) =>
    html("div", { class: "versus" },
      html("div", {}, car.car, Boolean(car.suspectedGaps.length) && html("small", {}, " · fills may be missing")),
      html("div", { class: "fuel" }, car.litersPer100Km ? consumption(car) : "No estimate", fuelBar(car)),
      html("div", { class: "money" }, price(car.costPerDistance), costBar(car))));
  const headings = ["", "Fuel, L/100 km", `Cost, ${units.money}/${units.distance}`].map((text) => html("small", {}, text));
  return html("section", { class: "card" },
    html("h3", {}, "Cars side by side"),
    html("small", {}, "Cheapest to run first. The thin line spans the margin."),
    html("div", { class: "versus" }, ...headings),
    ...rows);
}

/**
 * Returns a function that draws one car's bar, on a scale that fits all the cars.
 * A cost has the same relative margin as the consumption behind it.
 * @param {CarReport[]} cars
 * @param {(car: CarReport) => number} valueOf
 */
function barDrawer(cars, valueOf) {
  const share = (/** @type {CarReport} */ car) => Math.min(1, (car.marginPer100Km ?? 0) / (car.litersPer100Km ?? 1));
  const longest = Math.max(...cars.map((car) => valueOf(car) * (1 + share(car))));
  const percent = (/** @type {number} */ value) => `${(100 * value) / longest}%`;

  return (/** @type {CarReport} */ car) => {
    const value = valueOf(car);
    if (value === 0) return undefined;
    const [from, to] = [percent(value * (1 - share(car))), percent(value * (1 + share(car)))];
    return svg("svg", { height: 12, "aria-hidden": "true" },
      svg("rect", { class: "bar", y: 1, width: percent(value), height: 10, rx: 2 }),
      svg("line", { class: "whisker", x1: from, x2: to, y1: 6, y2: 6 }),
      ...[from, to].map((x) => svg("line", { class: "whisker", x1: x, x2: x, y1: 3, y2: 9 })));
  };
}
