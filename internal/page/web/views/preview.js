// What an import would do, so that a misread file shows before it is stored.

import { html } from "../dom.js";
import { amount, counted, dateName, figure, joined } from "../format.js";
import { carOf, garage, nameOf } from "../garage.js";
import { say } from "../language.js";
import { noticeOf } from "../notices/notices.js";
import { card, collapsible } from "../reports/cards.js";
import { table } from "../reports/tables.js";
import { boughtIn, Measure, unitsOf } from "../units.js";

/** @import { Fact, Fill, FuelFigures, Reply } from "../types.js" */

const RECORD_KINDS = /** @type {const} */ (["fill", "cost", "reminder", "trip", "file"]);

/** @param {Record<string, number>} counts */
function countsOf(counts) {
  return joined(", ", ...RECORD_KINDS.map((kind) => counts[kind] > 0 && counted(counts[kind], kind)));
}

/**
 * Says what an import adds or completes. It is empty if that is nothing.
 * @param {Reply<any>} reply
 */
export function addedRecords({ data, facts = [] }) {
  const cars = facts.filter(({ kind, of }) => kind === "Imported" && !of.Car.id && (of.Car.brand || of.Car.model)).length;
  const added = countsOf({ fill: data.added, cost: data.costs.added, reminder: data.reminders.added, trip: data.trips?.added, file: data.files?.added });
  return joined(", ", !added && data.refused === 0 && cars > 0 && counted(cars, "car"), added,
    data.completed > 0 && `${say("details for", "доповнено:")} ${counted(data.completed, "fill")}`);
}

/** @param {Reply<any>} reply */
export function previewParts({ data, facts = [], message }) {
  const cars = facts.filter(({ kind }) => kind === "Imported").map(({ of }) => of);
  const units = cars.length > 0 ? unitsOf(cars[0].Settings) : garage.units;
  const worded = (/** @type {Fact[]} */ some) => [...new Set(some.map((fact) => noticeOf(fact, units)))].filter(Boolean);
  const list = (/** @type {string[]} */ texts) => html("ul", { class: "entries" }, ...texts.map((text) => html("li", {}, html("p", {}, text))));
  const warnings = worded(facts.filter(({ line }) => !line));
  const problems = worded(facts.filter(({ line }) => line).sort((a, b) => Number(a.line) - Number(b.line)));
  const notes = worded(cars.flatMap((car) => car.Notes ?? []));

  const sample = table(say("The first fills", "Перші заправки"), say("Date", "Дата"), data.sample.map((/** @type {Fill} */ fill) => [dateName(fill.reportedAt), fill]), [
    [say("Odometer", "Одометр"), units.distance, (/** @type {Fill} */ fill) => figure(fill.mileage || undefined)],
    [say("Volume", "Об’єм"), "", (fill) => boughtIn(fill, units)],
    [say("Total", "Сума"), units.money, (fill) => amount(fill.totalCost)],
  ]);
  sample?.setAttribute("open", "");
  const sums = joined(" · ",
    data.added > 0 && `${say("Fuel", "Пальне")}: ${units.paid(data.totalCost)}, ${dateName(data.firstDate)} – ${dateName(data.lastDate)}`,
    data.costs.added > 0 && `${say("Costs", "Витрати")}: ${units.paid(data.costs.amount)}`,
    data.trips?.distance && `${say("Trips", "Поїздки")}: ${units.far(data.trips.distance)}`);
  return [
    card(say("Preview", "Попередній перегляд"), sums, html("ul", { class: "entries" }, ...cars.map(carPreview)), cars.length === 0 && html("p", { lang: "en" }, message)),
    ...warnings.map((text) => html("p", { class: "note" }, text)),
    problems.length > 0 && card(say("Rows that are left out", "Пропущені рядки"), data.refused > problems.length ? counted(data.refused, "row") : "", list(problems)),
    sample,
    notes.length > 0 && collapsible(say("How it was read", "Як його прочитано"), list(notes)),
  ];
}

/** @param {any} imported A wording.Imported. */
function carPreview({ Car, Settings, Added, Held, Fuels }) {
  const known = carOf(Car.id);
  const uses = (Fuels ?? []).filter((/** @type {FuelFigures} */ fuel) => fuel.per100Km)
    .map((/** @type {FuelFigures} */ fuel) => new Measure(unitsOf(Settings), fuel.unit).withUnit(fuel.per100Km, fuel.marginPer100Km));
  return html("li", {},
    html("strong", {}, known ? nameOf(known) : `${Car.brand} ${Car.model}`),
    !known && html("span", { class: "state" }, say("New car", "Нове авто")),
    countsOf(Added) && html("p", {}, `${say("To add", "Буде додано")}: ${countsOf(Added)}`),
    countsOf(Held) && html("small", {}, `${say("Not added again", "Повторно не додається")}: ${countsOf(Held)}`),
    uses.length > 0 && html("small", {}, `${say("Consumption", "Споживання")}: ${uses.join(", ")}`));
}
