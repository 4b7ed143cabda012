// What the forms of a fill, a cost and a trip share: finding the record, saving it with its file, and deleting it.

import { action } from "../controls.js";
import { html } from "../dom.js";
import { choiceField, controlsIn, numberField, sideBySide, textField } from "../fields.js";
import { form, readOnly } from "../form.js";
import { carChoices, carOf, garage, today } from "../garage.js";
import { say } from "../language.js";
import { back, go, hashOf, here, note } from "../router.js";
import { asFailure, call, Failure, offers } from "../tools.js";
import { currencyChoices } from "./settings.js";
import { fileList, saveWithFile } from "./files.js";

/** @import { Child } from "../dom.js" */
/** @import { Entry } from "../form.js" */
/** @import { StoredRecord } from "../types.js" */

/** The tools' noun for each kind: add_expense, get_expenses, expenseId. */
export const TOOL_NOUNS = { fill: "expense", cost: "cost", trip: "trip" };
/** @typedef {keyof typeof TOOL_NOUNS} Kind */

/**
 * Returns the record that an address names, or nothing for a new one. No tool reads one by its id, so it is found by its day.
 * @param {Kind} kind
 * @param {Record<string, string>} params
 * @returns {Promise<any>}
 */
export async function findRecord(kind, { id, car, date }) {
  if (!id) return undefined;
  const noun = TOOL_NOUNS[kind];
  const { data } = await call(`get_${noun}s`, { car, from: date, to: date, limit: 500 });
  const found = data[`${noun}s`].find((/** @type {StoredRecord} */ record) => record.id === Number(id));
  if (!found) throw new Failure({ code: "not_found" });
  return found;
}

/**
 * @param {object} spec
 * @param {Kind} spec.kind
 * @param {string} spec.title
 * @param {string} spec.saved What to say after a save.
 * @param {StoredRecord | undefined} spec.stored
 * @param {(entry: Entry) => Record<string, unknown>} spec.argumentsOf
 * @param {...Child} fields
 * @returns {Child[]}
 */
export function recordForm({ kind, title, saved, stored, argumentsOf }, ...fields) {
  const noun = TOOL_NOUNS[kind];
  const [tool, idName] = [`${stored ? "update" : "add"}_${noun}`, `${noun}Id`];
  const heading = html("h1", {}, title);
  if (!offers(tool)) return [heading, stored && readOnly(...fields), fileList(stored?.files)];

  const save = async (/** @type {Entry} */ entry) =>
    saveWithFile(entry, { tool, args: { ...argumentsOf(entry), [idName]: stored?.id }, holder: idName, storedId: stored?.id, title: saved });
  return [
    heading,
    !stored && kindSwitch(kind),
    form({ save }, ...fields),
    fileList(stored?.files),
    stored && deleteButton(`delete_${noun}`, { [idName]: stored.id }),
  ];
}

/**
 * Asks first only where there is no undo.
 * @param {string} tool
 * @param {Record<string, unknown>} args
 */
export function deleteButton(tool, args) {
  return offers(tool) && action(say("Delete", "Видалити"), async () => {
    const reply = await call(tool, args).catch((error) => {
      if (asFailure(error).reply.code !== "not_found") throw error;
      return []; // an earlier try has deleted it, or a partner
    });
    return { title: say("Deleted", "Видалено"), replies: [reply].flat(), next: back };
  }, { look: "danger", confirm: offers("undo") ? undefined : say("Delete it for good?", "Видалити назавжди?") });
}

/** @param {string} current */
export function kindSwitch(current) {
  const kinds = [
    ["fill", "add_expense", say("Fill", "Заправка")], ["cost", "add_cost", say("Cost", "Витрата")],
    ["reminder", "set_reminder", say("Reminder", "Нагадування")], ["trip", "add_trip", say("Trip", "Поїздка")],
  ].filter(([, tool]) => offers(tool));
  const choice = (/** @type {string[]} */ [kind, , label]) =>
    html("button", { type: "button", "aria-pressed": String(kind === current), onclick: () => go(kind, { car: here().params.car }, true) }, label);
  return kinds.length > 1 && html("div", { class: "switch" }, ...kinds.map(choice));
}

/**
 * With several cars none is taken for granted: the driver names it, here or by the button that led here.
 * @param {string | number | undefined} id
 */
export function carField(id) {
  const unsold = garage.cars.filter((car) => !car.soldOn);
  const candidates = unsold.length > 0 ? unsold : garage.cars;
  const car = carOf(id) ?? (candidates.length === 1 ? candidates[0] : undefined);
  /** @type {[string, string][]} */
  const choices = car ? carChoices() : [["", say("Choose…", "Оберіть…")], ...carChoices()];
  // A new record's car is kept in the address, so it goes along to a form of another kind.
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    const { name, params } = here();
    if (!params.id) note({ hash: hashOf(name, { ...params, car: target.value }) });
  };
  const field = choiceField("car", say("Car", "Авто"), car?.id, choices, { required: true, onchange });
  field.hidden = garage.cars.length === 1;
  return field;
}

/** @param {string | undefined} date */
export function dateField(date) {
  return textField("date", say("Date", "Дата"), date ?? today(), { type: "date", required: true });
}

/**
 * @param {number | undefined} mileage
 * @param {...Child} below
 */
export function odometerField(mileage, ...below) {
  return numberField("mileage", `${say("Odometer", "Одометр")}, ${garage.units.distance}`, mileage || undefined, "whole", {}, ...below);
}

/**
 * Returns the fields of a bill in another currency.
 * @param {StoredRecord | undefined} stored
 */
export function billFields(stored) {
  const { money } = garage.units;
  const rate = numberField("rate", say(`Rate, in ${money}`, `Курс, у ${money}`), stored?.rate, "decimal");
  const onchange = () => (controlsIn(rate)[0].value = ""); // it was the rate of another currency
  const foreign = currencyChoices().filter(([code]) => code !== garage.account.currency);
  return sideBySide(choiceField("currency", say("Paid in", "Валюта оплати"), stored?.currency, [["", money], ...foreign], { onchange }), rate);
}

/**
 * A new amount of a foreign bill must name its currency, and a bill that is no longer foreign has no rate.
 * @param {Entry} entry
 * @param {string[]} amounts The fields that hold the bill's figures.
 * @returns {Entry}
 */
export function withWholeBill(entry, amounts) {
  const { values, changed } = entry;
  if (![...amounts, "currency", "rate"].some((name) => changed.includes(name))) return entry;
  const bill = values.currency || changed.includes("currency") ? ["currency", "rate"] : [];
  if (values.currency && !values.rate && changed.includes("rate")) throw new Failure({ facts: [{ kind: "NeedsRate", of: { Own: garage.account.currency, Foreign: values.currency } }] });
  return { ...entry, changed: [...new Set([...changed, ...amounts, ...bill])] };
}
