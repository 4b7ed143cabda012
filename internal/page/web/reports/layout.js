// Lays out the reports: the whole garage first, then one car at a time.

import { costView } from "./costs.js";
import { html } from "../dom.js";
import { counted, dateName, joined } from "../format.js";
import { fuelView } from "./fuel.js";
import { say } from "../language.js";
import { carName } from "../names.js";
import { redrawPlots } from "./plot.js";

/** @import { CarCosts, CarReport, CostReport, FuelReport, Reply, ReportedCar, ReportView, Section } from "../types.js" */

// No script runs while the browser lays out its pages. So the page takes the paper's width first, and draws its charts for that.
window.addEventListener("beforeprint", () => {
  document.body.classList.add("paper");
  redrawPlots();
});
window.addEventListener("afterprint", () => document.body.classList.remove("paper"));

/**
 * @param {Reply<FuelReport | CostReport>[]} replies One, or in a saved page a fuel report and a cost report.
 * @param {boolean} complete Whether a cost report holds the whole service history.
 */
export function reportParts(replies, complete) {
  const views = replies.map(({ data, facts = [] }) => (isCostReport(data) ? costView(data, facts, complete) : fuelView(data, facts)));
  const entries = replies.flatMap(({ data }) => /** @type {(CarReport | CarCosts)[]} */ (data.cars));
  const cars = [...new Map(entries.map((car) => [car.carId, car])).values()];
  const periods = entries.flatMap((car) => car.periods.map(({ period }) => period)).sort();
  const dates = [...new Set([...periods.slice(0, 1), ...periods.slice(-1)].map(dateName))].join(" – ");
  const header = html("header", {},
    html("h1", {}, cars.length === 1 ? carName(cars[0], cars) : counted(cars.length, "car")),
    cars.length === 1 && carFacts(cars[0]),
    html("p", { class: "quiet" }, joined(" · ", views.length === 1 ? views[0].title : say("Logbook", "Журнал"), dates)));

  const filled = views.filter((view) => !view.empty);
  if (filled.length === 0) return [header, html("p", { role: "status" }, say("Nothing is logged for this report.", "Для цього звіту немає записів."))];
  const caveats = html("p", { class: "quiet" }, filled.flatMap((view) => view.caveats ?? []).join(" "));
  if (cars.length === 1) return [header, ...carSections(cars[0], filled), caveats];
  return [header, ...arranged(filled.map((view) => view.garage)), ...carPicker(cars, filled), caveats];
}

/**
 * @param {FuelReport | CostReport} report
 * @returns {report is CostReport}
 */
export function isCostReport(report) {
  return "otherCost" in report.total;
}

/**
 * Returns a list of the cars and a part for each. Only the chosen one is shown, at first the one that has cost the most.
 * @param {(CarReport | CarCosts)[]} cars
 * @param {ReportView[]} views
 */
function carPicker(cars, views) {
  const select = html("select", {}, ...cars.map((car) => html("option", {}, carName(car, cars))));
  const parts = cars.map((car) => html("article", { class: "stack" },
    html("header", {}, html("h2", {}, carName(car, cars)), carFacts(car)),
    ...carSections(car, views)));
  const showChosen = () => parts.forEach((part, i) => part.classList.toggle("unchosen", i !== select.selectedIndex));

  const costs = cars.map((car) => (car.soldOn ? -1 : car.totalCost));
  select.selectedIndex = costs.indexOf(Math.max(...costs));
  select.addEventListener("change", showChosen);
  showChosen();
  return [html("label", { class: "picker" }, say("In detail", "Докладно"), select), ...parts];
}

/** @param {ReportedCar} car */
function carFacts({ year, plate, soldOn }) {
  const facts = joined(" · ", year, soldOn && `${say("sold on", "продано")} ${dateName(soldOn)}`, plate);
  return facts && html("p", {}, facts);
}

/**
 * @param {ReportedCar} car
 * @param {ReportView[]} views
 */
function carSections(car, views) {
  return arranged(views.flatMap((view) => view.cars.get(car.carId) ?? []));
}

/** @param {Section[]} sections */
function arranged(sections) {
  return [
    ...sections.flatMap(({ title, charts }) => [sections.length > 1 && html("h2", { class: "subject" }, title), ...charts]),
    ...sections.flatMap(({ tables }) => tables),
  ];
}
