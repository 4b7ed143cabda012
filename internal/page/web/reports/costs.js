// The cost report.

import { card, doubt, tile, tileRow } from "./cards.js";
import { comparison, horizontalBar } from "./compare.js";
import { html } from "../dom.js";
import { amount, dateName, price, whole } from "../format.js";
import { say } from "../language.js";
import { carName, categoryNames } from "../names.js";
import { carNotes, shortDoubt } from "../notices/economy.js";
import { barChart } from "./marks.js";
import { table } from "./tables.js";
import { unitsOf } from "../units.js";
import { reminderList, serviceHistory } from "./upkeep.js";

/** @import { CarCosts, CostFigures, CostReport, Fact, ReportView, Section, Units } from "../types.js" */

/** For the largest categories besides fuel. More colours would be hard to tell apart, so the rest are grey. */
const CATEGORY_COLORS = ["money", "second", "third"];

/**
 * @param {CostReport} report
 * @param {Fact[]} facts
 * @param {boolean} complete Whether it holds the whole service history. The tool sends only the latest work.
 * @returns {ReportView}
 */
export function costView(report, facts, complete) {
  const units = unitsOf(report);
  return {
    title: say("Cost report", "Звіт про витрати"),
    empty: report.cars.every((car) => car.periods.length === 0 && car.reminders.length === 0),
    garage: garageCosts(report, units),
    cars: new Map(report.cars.map((car) => [car.carId, carCosts(car, facts.filter((fact) => fact.carId === car.carId), units, complete)])),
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
  const sideBySide = comparison(say("Costs side by side", "Порівняння витрат"), say("Lowest cost over these dates first.", "Спершу найдешевше за ці дати."), rows, [
    { heading: `${say("All in", "Пробіг")}, ${units.rate}`, color: "money", barOf: ({ costPerDistance: value }) => ({ value, text: price(value) }) },
    { heading: `${say("Total", "Усього")}, ${units.money}`, color: "rest", barOf: ({ totalCost: value }) => ({ value, text: amount(value) }) },
  ]);
  // What is due on one car must not hide behind the choice of another.
  const due = cars.flatMap((car) => car.reminders.filter(({ state }) => state !== "ok")
    .map((reminder) => ({ ...reminder, title: `${carName(car, cars)}: ${reminder.title}` })));
  return {
    title: say("Costs", "Витрати"),
    charts: [costTiles(total, units), sideBySide, reminderList(say("Due in the garage", "Що на часі в гаражі"), due, units)],
    tables: [table(say("Costs by car", "Витрати на кожне авто"), say("Car", "Авто"), [...rows, [say("All cars", "Усі авто"), total]], costColumns(units))],
  };
}

/**
 * @param {CarCosts} car
 * @param {Fact[]} facts
 * @param {Units} units
 * @param {boolean} complete
 * @returns {Section}
 */
function carCosts(car, facts, units, complete) {
  const figures = car.periods.length === 0
    ? [html("p", { class: "note" }, say("No costs are logged.", "Витрат не записано."))]
    : [costTiles(car, units, facts), ...carNotes(car, facts, units), html("div", { class: "plots" }, ...costCharts(car, units))];
  /** @type {[string, CostFigures][]} */
  const rows = car.periods.map((period) => [dateName(period.period), period]);
  return {
    title: say("Costs", "Витрати"),
    charts: [...figures, reminderList(say("What is due", "Що на часі"), car.reminders, units), serviceHistory(car.serviceHistory, units, complete)],
    tables: [table(say("Costs by period", "Витрати за періодами"), say("Period", "Період"), rows, costColumns(units))],
  };
}

/**
 * @param {CostFigures & Partial<CarCosts>} figures Of a car, or of the garage.
 * @param {Units} units
 * @param {Fact[]} [facts]
 */
function costTiles(figures, units, facts = []) {
  const { totalCost, fuelCost, otherCost, costPerDistance, recentCostPerDistance, distance = 0, depreciation, ownershipPerDistance } = figures;
  const share = (/** @type {number} */ part) => totalCost > 0 && `${Math.round((100 * part) / totalCost)}% ${say("of the total", "від усього")}`;
  const purchase = figures.categories.find(({ category }) => category === "purchase");
  const recent = price(recentCostPerDistance);
  return tileRow(
    tile(say("All in", "Вартість пробігу"), price(costPerDistance), units.rate, `${say("over", "на")} ${units.far(distance)}`,
      recentCostPerDistance && recent !== price(costPerDistance) && say(`${recent} in its latest year`, `${recent} за останній рік`), doubt(shortDoubt(facts))),
    tile(say("Total", "Усього"), amount(totalCost), units.money,
      purchase && say(`besides ${amount(purchase.amount)} for the purchase`, `крім ${amount(purchase.amount)} за купівлю`)),
    tile(say("Fuel", "Пальне"), amount(fuelCost), units.money, share(fuelCost)),
    tile(say("Other costs", "Інші витрати"), amount(otherCost), units.money, share(otherCost)),
    depreciation !== undefined && tile(say("Depreciation", "Втрата вартості"), amount(depreciation), units.money,
      ownershipPerDistance && `${say("with it", "із нею")} ${price(ownershipPerDistance)} ${units.rate}`));
}

/** @param {string} category */
function spendingName(category) {
  return categoryNames()[category] ?? say("Fuel", "Пальне");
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
    html("li", { class: bar.color }, html("span", {}, spendingName(bar.category)), horizontalBar(bar, series), html("span", {}, amount(bar.value))));
  const points = car.periods.map((period) => {
    const costs = runningCosts(period);
    return {
      date: period.period,
      parts: series.map(({ category, color }) => ({ color, value: costs.find((cost) => cost.category === category)?.amount ?? 0 })),
      text: [units.paid(period.totalCost), ...costs.map((cost) => `${spendingName(cost.category)} ${amount(cost.amount)}`)].join("\n"),
    };
  });
  return [
    card(say("By category", "За категоріями"), units.money, html("ul", { class: "categories" }, ...rows)),
    barChart({ title: say("By period", "За періодами"), legend: `${units.money}, ${say("in the colours of the categories", "у кольорах категорій")}`, color: "money" }, points),
  ];
}

/**
 * @param {Units} units
 * @returns {import("./tables.js").Column<CostFigures>[]}
 */
function costColumns(units) {
  return [
    [say("Total", "Усього"), units.money, (row) => amount(row.totalCost)],
    [say("Fuel", "Пальне"), units.money, (row) => amount(row.fuelCost)],
    [say("Other costs", "Інші витрати"), units.money, (row) => amount(row.otherCost)],
    [say("Distance", "Відстань"), units.distance, (row) => whole(row.distance)],
    [say("All in", "Вартість пробігу"), units.rate, (row) => price(row.costPerDistance)],
  ];
}
