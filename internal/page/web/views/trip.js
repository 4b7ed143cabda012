// Logs a trip or a reading of the odometer, or corrects one.

import { html } from "../dom.js";
import { checkField, numberField, sideBySide, textField } from "../fields.js";
import { corrections } from "../form.js";
import { garage } from "../garage.js";
import { say } from "../language.js";
import { carField, dateField, findRecord, recordForm } from "./record.js";

/** @type {import("../types.js").View} */
export async function tripPage(params) {
  /** @type {import("../types.js").Trip | undefined} */
  const stored = await findRecord("trip", params);
  return recordForm({
    kind: "trip", stored,
    title: stored ? say("Trip", "Поїздка") : say("Log a trip", "Нова поїздка"),
    saved: say("Trip saved", "Поїздку збережено"),
    argumentsOf: (entry) => (stored ? tripCorrections(entry) : entry.values),
  },
  carField(stored?.carId ?? params.car),
  sideBySide(numberField("distance", `${say("Distance", "Відстань")}, ${garage.units.distance}`, stored?.distance, "money"), dateField(stored?.date)),
  sideBySide(
    numberField("startMileage", say("Odometer at the start", "Одометр на початку"), stored?.startMileage, "whole"),
    numberField("mileage", say("Odometer at the end", "Одометр наприкінці"), stored?.mileage, "whole")),
  html("p", { class: "quiet" }, say("The distance is enough. The odometer at the end alone logs a reading.", "Досить відстані. Сам лише одометр наприкінці записує його показ.")),
  textField("purpose", say("Purpose", "Мета"), stored?.purpose),
  textField("route", say("Route", "Маршрут"), stored?.route),
  checkField("business", say("For business", "Службова"), stored?.business));
}

/**
 * A figure that is emptied follows again from the other two. Clearing it would take one of them along.
 * @param {import("../form.js").Entry} entry
 */
function tripCorrections({ values, changed }) {
  const figures = ["startMileage", "mileage", "distance"];
  const given = figures.filter((name) => values[name] !== undefined);
  const others = changed.filter((name) => !figures.includes(name));
  if (given.join() === "mileage" && changed.includes("distance")) return corrections(values, [...others, "mileage", "distance"]); // now a bare reading
  return corrections(values, given.length === 2 ? [...others, ...given] : changed);
}
