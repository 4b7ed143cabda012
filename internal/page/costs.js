// The cost report.

import { card, tile, tileRow } from "./cards.js";
import { comparison, horizontalBar } from "./compare.js";
import { html } from "./dom.js";
import { amount, capitalized, carName, dateName, price, whole } from "./format.js";
import { barChart } from "./marks.js";
import { table } from "./tables.js";
import { unitsOf } from "./units.js";
import { reminderList, serviceHistory } from "./upkeep.js";

/** @import { CarCosts, CostFigures, CostReport, ReportView, Section, Units } from "./types.js" */

/** For the largest categories besides fuel. More colours would be hard to tell apart, so the rest are grey. */
const CATEGORY_COLORS = ["money", "second", "third"];

/**
 * @param {CostReport} report
 * @param {boolean} complete Whether it holds the whole service history. The tool sends only the latest work.
 * @returns {ReportView}
 */
export function costView(report, complete) {
  const units = unitsOf(report);
  return {
    title: "Cost report",
    empty: report.cars.every((car) => car.periods.length === 0 && car.reminders.length === 0),
    garage: garageCosts(report, units),
    cars: new Map(report.cars.map((car) => [car.carId, carCosts(car, units, complete)])),
  };
}

/**
 * @param {CostReport} report
 * @param {Units} units
 * @returns {Section}
 */
function garageCosts({ cars, total }, units) {
  /** @type {[string, CostFigures][]} */
  const rows = cars.map((car) => [carName(car, cars), car]);
  const sideBySide = comparison("Costs side by side", "Lowest cost over these dates first.", rows, [
    { heading: `All in, ${units.money}/${units.distance}`, color: "money", barOf: ({ costPerDistance: value }) => ({ value, text: price(value) }) },
    { heading: `Total, ${units.money}`, color: "rest", barOf: ({ totalCost: value }) => ({ value, text: amount(value) }) },
  ]);
  // What is due on one car must not hide behind the choice of another.
  const due = cars.flatMap((car) => car.reminders.filter(({ state }) => state !== "ok")
    .map((reminder) => ({ ...reminder, title: `${carName(car, cars)}: ${reminder.title}` })));
  return {
    title: "Costs",
    charts: [costTiles(total, units), sideBySide, reminderList("Due in the garage", due, units)],
    tables: [table("Costs by car", "Car", [...rows, ["All cars", total]], costColumns(units))],
  };
}

/**
 * @param {CarCosts} car
 * @param {Units} units
 * @param {boolean} complete
 * @returns {Section}
 */
function carCosts(car, units, complete) {
  const figures = car.periods.length === 0
    ? [html("p", { class: "note" }, "No costs are logged.")]
    : [costTiles(car, units), car.note && html("p", { class: "quiet" }, car.note), html("div", { class: "plots" }, ...costCharts(car, units))];
  return {
    title: "Costs",
    charts: [...figures, reminderList("What is due", car.reminders, units), serviceHistory(car.serviceHistory, units, complete)],
    tables: [table("Costs by period", "Period", car.periods.map((period) => [dateName(period.period), period]), costColumns(units))],
  };
}

/**
 * @param {CostFigures} figures
 * @param {Units} units
 */
function costTiles({ totalCost, fuelCost, otherCost, costPerDistance, distance, categories }, units) {
  const share = (/** @type {number} */ part) => totalCost > 0 && `${Math.round((100 * part) / totalCost)}% of the total`;
  const purchase = categories.find(({ category }) => category === "purchase");
  return tileRow(
    tile("All in", price(costPerDistance), `${units.money} per ${units.distance}`, `over ${whole(distance)} ${units.distance}`),
    tile("Total", amount(totalCost), units.money, purchase !== undefined && `besides ${amount(purchase.amount)} for the purchase`),
    tile("Fuel", amount(fuelCost), units.money, share(fuelCost)),
    tile("Other costs", amount(otherCost), units.money, share(otherCost)));
}

/**
 * Returns what makes up a total: fuel first, and no purchase or sale.
 * @param {CostFigures} figures
 */
function runningCosts({ fuelCost, categories }) {
  return [{ category: "fuel", amount: fuelCost }, ...categories].filter((cost) => !["purchase", "sale"].includes(cost.category) && cost.amount > 0);
}

/**
 * The chart by category is also the legend of the chart by period.
 * @param {CarCosts} car
 * @param {Units} units
 */
function costCharts(car, units) {
  const spare = [...CATEGORY_COLORS];
  const series = runningCosts(car).map(({ category, amount: value }) => ({ category, value, color: category === "fuel" ? "fuel" : spare.shift() ?? "rest" }));
  if (series.length === 0) return [];

  const rows = series.toSorted((a, b) => b.value - a.value).map((bar) =>
    html("li", { class: bar.color }, html("span", {}, capitalized(bar.category)), horizontalBar(bar, series), html("span", {}, amount(bar.value))));
  const points = car.periods.map((period) => {
    const costs = runningCosts(period);
    return {
      date: period.period,
      parts: series.map(({ category, color }) => ({ color, value: costs.find((cost) => cost.category === category)?.amount ?? 0 })),
      text: [`${amount(period.totalCost)} ${units.money}`, ...costs.map((cost) => `${capitalized(cost.category)} ${amount(cost.amount)}`)].join("\n"),
    };
  });
  return [
    card("By category", units.money, html("ul", { class: "categories" }, ...rows)),
    barChart({ title: "By period", legend: `${units.money}, in the colours of the categories`, color: "money" }, points),
  ];
}

/**
 * @param {Units} units
 * @returns {import("./tables.js").Column<CostFigures>[]}
 */
function costColumns(units) {
  return [
    ["Total", units.money, (row) => amount(row.totalCost)],
    ["Fuel", units.money, (row) => amount(row.fuelCost)],
    ["Other costs", units.money, (row) => amount(row.otherCost)],
    ["Distance", units.distance, (row) => whole(row.distance)],
    ["All in", `${units.money}/${units.distance}`, (row) => price(row.costPerDistance)],
  ];
}
