// Lays out a reply: the whole garage first, then one car at a time.

import { comparison } from "./compare.js";
import { html } from "./dom.js";
import { amount, consumption, counted, periodName, unitsOf, whole, withDistinctNames } from "./format.js";
import { plotFigure } from "./plot.js";
import { figuresTable } from "./tables.js";

/** @import { CarReport, Figures, FuelReport, Reply, Units } from "./types.js" */

/**
 * Replaces what the page shows. A reply without a report is shown as its message.
 * @param {Reply} reply
 * @param {boolean} expanded Whether the tables start open. In a chat they take too much room.
 */
export function show(reply, expanded) {
  const parts = reply.data?.cars?.length ? garageView(reply.data, reply.message, expanded) : [
    html("h1", {}, "Fuel report"),
    html("p", reply.status === "error" ? { class: "note", role: "alert" } : { role: "status" }, reply.message),
  ];
  document.querySelector("main")?.replaceWith(html("main", {}, ...parts));
}

/**
 * @param {FuelReport} report
 * @param {string} message
 * @param {boolean} expanded
 */
function garageView(report, message, expanded) {
  const units = unitsOf(report);
  const cars = withDistinctNames(report.cars);
  const periods = cars.flatMap((car) => car.periods.map(({ period }) => period)).sort();
  const dates = new Set([...periods.slice(0, 1), ...periods.slice(-1)].map(periodName));
  const header = html("header", {},
    html("h1", {}, cars.length === 1 ? cars[0].car : counted(cars.length, "car")),
    html("p", { class: "quiet" }, ["Fuel report", [...dates].join(" to ")].filter(Boolean).join(" · ")));
  if (report.total.fills === 0) return [header, html("p", { role: "status" }, message)];

  const summary = collapsible("Summary", html("p", {}, message), expanded);
  if (cars.length === 1) return [header, carView(cars[0], units, expanded), summary];
  /** @type {[string, Figures][]} */
  const rows = cars.map((car) => [car.car, car]);
  return [
    header,
    tiles(report.total, units),
    comparison(cars, units),
    collapsible("Figures by car", figuresTable("Car", [...rows, ["All cars", report.total]], units), expanded),
    ...carPicker(cars, units, expanded),
    summary,
  ];
}

/**
 * Returns a list of the cars and the view of the chosen one, at first the one with the most fills.
 * @param {CarReport[]} cars
 * @param {Units} units
 * @param {boolean} expanded
 */
function carPicker(cars, units, expanded) {
  const select = html("select", {}, ...cars.map((car) => html("option", {}, car.car)));
  const fills = cars.map((car) => car.fills);
  select.selectedIndex = fills.indexOf(Math.max(...fills));
  const chosen = html("section", {}, carView(cars[select.selectedIndex], units, expanded));
  select.addEventListener("change", () => {
    chosen.replaceChildren(carView(cars[select.selectedIndex], units, chosen.querySelector("details")?.open ?? expanded));
  });
  return [html("label", {}, "In detail", select), chosen];
}

/**
 * @param {CarReport} car
 * @param {Units} units
 * @param {boolean} expanded
 */
function carView(car, units, expanded) {
  const note = car.note && html("p", { class: "note" }, car.note);
  if (car.fills === 0) return html("div", {}, note);
  return html("div", { class: "stack" },
    tiles(car, units),
    note,
    html("div", { class: "plots" }, ...carPlots(car, units)),
    collapsible("Figures by period", figuresTable("Period", car.periods.map((period) => [periodName(period.period), period]), units), expanded));
}

/**
 * @param {CarReport} car
 * @param {Units} units
 */
function carPlots(car, units) {
  const perLiter = `${units.money} per litre`;
  const unsure = car.periods.some(({ litersPer100Km = Infinity, marginPer100Km = 0 }) => marginPer100Km >= litersPer100Km);
  /** @type {(field: "totalCost" | "averagePrice", unit: string) => import("./plot.js").Point[]} */
  const amounts = (field, unit) => car.periods.map((p) => ({ period: p.period, value: p[field], margin: 0, text: `${amount(p[field])} ${unit}` }));
  return [
    plotFigure({
      title: "Consumption",
      legend: `L/100 km. Shaded: the margin. Dashed: all periods together.${unsure ? " Hollow: too little fuel to go by." : ""}`,
      color: "fuel",
      marks: "line",
      level: car.litersPer100Km,
      points: car.periods.map((p) => ({ period: p.period, value: p.litersPer100Km, margin: p.marginPer100Km, text: `${consumption(p)} L/100 km` })),
    }),
    plotFigure({ title: "Spend", legend: units.money, color: "money", marks: "bars", points: amounts("totalCost", units.money) }),
    plotFigure({ title: "Price", legend: perLiter, color: "money", marks: "line", points: amounts("averagePrice", perLiter) }),
  ];
}

/**
 * @param {Figures & Partial<CarReport>} figures Of a car, or of the garage.
 * @param {Units} units
 */
function tiles(figures, units) {
  /** @type {(title: string, value: number | undefined, ...details: (string | false)[]) => HTMLElement} */
  const tile = (title, value, ...details) => html("div", { class: "card" },
    html("dt", {}, title),
    html("dd", { style: `--characters: ${amount(value).length}` }, amount(value), ...(value === undefined ? ["not known"] : details).map((text) => text && html("small", {}, text))));
  const { latestPrice, mpgUs, mpgUk, tripCost } = figures;
  return html("dl", { class: "tiles" },
    tile("Consumption", figures.litersPer100Km, `± ${amount(figures.marginPer100Km)} L/100 km`,
      units.distance === "mi" && mpgUs !== undefined ? `mpg: ${amount(mpgUs)} US, ${amount(mpgUk)} UK` : "an estimate"),
    tile("Running cost", figures.costPerDistance, `${units.money} per ${units.distance}`, `over ${whole(figures.distance)} ${units.distance}`),
    tile("Spent", figures.totalCost, `${units.money} in ${counted(figures.fills, "fill")}`, `for ${amount(figures.liters)} L`),
    tile("Average price", figures.averagePrice, `${units.money} per litre`, latestPrice !== undefined && `latest ${amount(latestPrice)}`),
    tripCost !== undefined && tile("The trip", tripCost, `${units.money}, an estimate`, "at the latest price"));
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 * @param {boolean} open
 */
function collapsible(title, content, open) {
  return html("details", open ? { open: "" } : {}, html("summary", {}, title), content);
}
