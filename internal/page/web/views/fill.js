// Logs a fill at the pump, or corrects one.

import { html, refill } from "../dom.js";
import { checkField, choiceField, controlsByName, linesField, numberField, readField, relabel, sideBySide, suggestions, textField } from "../fields.js";
import { corrections } from "../form.js";
import { amount, price } from "../format.js";
import { carOf, garage, hasLogbook } from "../garage.js";
import { say } from "../language.js";
import { fuelChoices } from "../names.js";
import { collapsible } from "../reports/cards.js";
import { asFailure, call, Failure } from "../tools.js";
import { unitName, unitOfFuel } from "../units.js";
import { fileField } from "./files.js";
import { billFields, carField, dateField, findRecord, odometerField, recordForm, withWholeBill } from "./record.js";

/** @import { Entry } from "../form.js" */
/** @import { Fill, Unit } from "../types.js" */

const FILL_AMOUNTS = ["quantity", "unitPrice", "totalCost"];

/** @type {import("../types.js").View} */
export async function fillPage(params) {
  /** @type {Fill | undefined} */
  const stored = await findRecord("fill", params);
  const logbook = hasLogbook();
  const [lastReading, lastStations] = [html("small", {}), html("div", {})];
  const fields = html("div", { class: "stack" },
    carField(stored?.carId ?? params.car),
    odometerField(stored?.mileage, lastReading),
    html("div", { class: "amounts" },
      numberField("quantity", "", stored && (stored.quantity ?? stored.liters), "decimal"),
      numberField("unitPrice", "", undefined, "decimal"),
      numberField("totalCost", "", stored && (stored.currency ? stored.paid ?? 0 : stored.totalCost), "money")),
    logbook && checkField("full", "", stored ? stored.full ?? carOf(stored.carId)?.fillsToFull : true),
    logbook && textField("station", "", stored?.station, {}, lastStations),
    sideBySide(dateField(stored?.reportedAt), logbook && choiceField("fuel", say("Fuel", "Пальне"), stored?.fuel, [["", say("The car's own", "Основне")], ...fuelChoices()])),
    logbook && collapsible(say("More details", "Докладніше"),
      checkField("missedBefore", say("I missed a fill before this one", "Попередню заправку пропущено"), stored?.missedBefore),
      billFields(stored),
      linesField("note", say("Note", "Нотатка"), stored?.note),
      fileField()));
  const controls = controlsByName(fields);
  if (stored?.currency || stored?.note || stored?.missedBefore) fields.querySelector("details")?.setAttribute("open", "");

  /** A stored fill keeps the unit that it was given in. */
  const unitNow = () => {
    const counted = unitOfFuel(controls.fuel?.value || carOf(controls.car.value)?.fuel);
    if (stored && (!controls.fuel?.value || counted === unitOfFuel(stored.fuel))) return stored.unit ?? "l";
    return counted === "l" ? garage.units.volume : counted;
  };
  let isFuelChosen = false;
  controls.fuel?.addEventListener("change", () => (isFuelChosen = true));
  const offerTheUsual = async () => {
    const car = carOf(controls.car.value);
    if (stored || !car) return;
    const latest = await call("get_expenses", { car: String(car.id), limit: 20 }).catch(asFailure);
    if (latest instanceof Error || car !== carOf(controls.car.value)) return;
    const /** @type {Fill[]} */ fills = latest.data.expenses;
    refill(lastReading, `${say("Last", "Останній показ")}: ${garage.units.far(car.mileage)}`);
    refill(lastStations, suggestions(fills.map((fill) => fill.station), (station) => (controls.station.value = station)));
    if (logbook && !isFuelChosen) controls.fuel.value = fills.find((fill) => fill.fuel !== "adblue")?.fuel ?? car.fuel ?? "";
    showAmounts(controls, unitNow());
  };
  fields.addEventListener("input", () => showAmounts(controls, unitNow()));
  controls.car.addEventListener("change", offerTheUsual);
  showAmounts(controls, unitNow());
  await offerTheUsual();

  return recordForm({
    kind: "fill", stored,
    title: stored ? say("Fill", "Заправка") : say("Log a fill", "Нова заправка"),
    saved: say("Fill saved", "Заправку збережено"),
    argumentsOf: (entry) => fillArguments(entry, unitNow(), Boolean(stored)),
  }, fields);
}

/**
 * Labels the fields for the fuel and the currency, and shows in an empty amount what the other two come to.
 * The server works out what is stored.
 * @param {Record<string, import("../fields.js").Control>} controls
 * @param {Unit} unit
 */
function showAmounts(controls, unit) {
  const money = controls.currency?.value.toUpperCase() || garage.units.money;
  const [quantity, unitPrice, total] = FILL_AMOUNTS.map((name) => readField(controls[name]).value);
  const isCharge = unit === "kwh";
  const what = { kwh: say("Energy", "Енергія"), kg: say("Weight", "Маса") }[String(unit)] ?? say("Volume", "Об’єм");
  relabel(controls.full, isCharge ? say("Full charge", "Повний заряд") : say("Full tank", "Повний бак"));
  relabel(controls.station, say("Station", isCharge ? "Станція" : "АЗС"));
  const labels = [`${what}, ${unitName(unit)}`, `${say("Price", "Ціна")}, ${money}`, `${say("Total", "Сума")}, ${money}`];
  const worked = [total / unitPrice, total / quantity, quantity * unitPrice];
  FILL_AMOUNTS.forEach((name, i) => {
    relabel(controls[name], labels[i]);
    controls[name].setAttribute("placeholder", Number.isFinite(worked[i]) ? (name === "unitPrice" ? price : amount)(worked[i]) : "");
  });
}

/**
 * @param {Entry} entry
 * @param {Unit} unit
 * @param {boolean} isCorrection
 */
function fillArguments(entry, unit, isCorrection) {
  const { values, changed } = withWholeBill(entry, FILL_AMOUNTS);
  const { date, quantity, unitPrice, totalCost, ...rest } = values;
  const amounts = unit === "l" ? { liters: quantity, pricePerLiter: unitPrice, totalCost } : { quantity, unitPrice, totalCost, unit };
  // Hosted QAuto's day is the UTC day, so it is left to tell today.
  const reportedAt = changed.includes("date") || (!isCorrection && hasLogbook()) ? date : undefined;
  if (!isCorrection) return { ...rest, ...amounts, reportedAt, missedBefore: rest.missedBefore || undefined };
  if (FILL_AMOUNTS.filter((name) => values[name] !== undefined).length < 2) throw new Failure({ facts: [{ kind: "TooFewAmounts" }] });
  // Another fuel may be counted in another unit.
  const sameBill = changed.includes("fuel") && { ...amounts, totalCost: undefined };
  return { ...corrections(rest, changed), ...(changed.includes("quantity") ? amounts : sameBill), reportedAt };
}
