// Lays out the page: the whole garage first, then one car at a time.

import { collapsible } from "./cards.js";
import { costView } from "./costs.js";
import { html } from "./dom.js";
import { carName, counted, dateName, joined } from "./format.js";
import { fuelView } from "./fuel.js";

/** @import { CarCosts, CarReport, CostReport, FuelReport, Reply, ReportedCar, ReportView, Section } from "./types.js" */

/**
 * Replaces what the page shows. Without a report it shows the first reply's message.
 * @param {Reply[]} replies A host sends one. A file can hold a fuel report and a cost report.
 * @param {boolean} isFile In a file the tables start open. In a chat they take too much room.
 */
export function show(replies, isFile) {
  const reports = replies.flatMap(({ data }) => (data?.cars?.length ? [data] : []));
  const [{ status, message }] = replies;
  const parts = reports.length > 0 ? reportPage(reports, replies.map((reply) => reply.message), isFile) : [
    html("h1", {}, "Report"),
    html("p", status === "error" ? { class: "note", role: "alert" } : { role: "status" }, message),
  ];
  const main = html("main", { class: "stack" }, isFile && ownersNotice(), ...parts);
  for (const details of main.querySelectorAll("details")) details.open = isFile;
  document.querySelector("main")?.replaceWith(main);
  document.title = main.querySelector("h1")?.textContent ?? "";
}

/** A file can be passed on, so it says whom it is for. */
function ownersNotice() {
  return html("aside", { class: "quiet" },
    html("strong", {}, "This is the owner's own page."),
    " It shows amounts, notes and reminders. For a buyer, run ",
    html("code", {}, "qauto-mcp export history.html --car CAR"));
}

/**
 * @param {(FuelReport | CostReport)[]} reports
 * @param {string[]} messages
 * @param {boolean} isFile
 */
function reportPage(reports, messages, isFile) {
  const views = reports.map((report) => (isCostReport(report) ? costView(report, isFile) : fuelView(report)));
  const entries = reports.flatMap((report) => /** @type {(CarReport | CarCosts)[]} */ (report.cars));
  const cars = [...new Map(entries.map((car) => [car.carId, car])).values()];
  const periods = entries.flatMap((car) => car.periods.map(({ period }) => period)).sort();
  const dates = [...new Set([...periods.slice(0, 1), ...periods.slice(-1)].map(dateName))].join(" to ");
  const header = html("header", {},
    html("h1", {}, cars.length === 1 ? carName(cars[0], cars) : counted(cars.length, "car")),
    cars.length === 1 && carFacts(cars[0]),
    html("p", { class: "quiet" }, joined(" · ", views.length === 1 ? views[0].title : "Logbook", dates)));

  const filled = views.filter((view) => !view.empty);
  if (filled.length === 0) return [header, html("p", { role: "status" }, messages[0])];
  const summary = collapsible("Summary", ...messages.map((message) => html("p", {}, message)));
  if (cars.length === 1) return [header, ...carSections(cars[0], filled), summary];
  return [header, ...arranged(filled.map((view) => view.garage)), ...carPicker(cars, filled), summary];
}

/**
 * @param {FuelReport | CostReport} report
 * @returns {report is CostReport}
 */
function isCostReport(report) {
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
  return [html("label", {}, "In detail", select), ...parts];
}

/** @param {ReportedCar} car */
function carFacts({ year, plate, soldOn }) {
  const facts = joined(" · ", year, soldOn && `sold on ${dateName(soldOn)}`, plate);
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
