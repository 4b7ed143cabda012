// Adds a car, or changes one.

import { action } from "../controls.js";
import { html } from "../dom.js";
import { checkField, choiceField, linesField, numberField, sideBySide, textField } from "../fields.js";
import { corrections, form, readOnly } from "../form.js";
import { carOf, garage, hasLogbook, nameOf } from "../garage.js";
import { say } from "../language.js";
import { fuelChoices } from "../names.js";
import { collapsible } from "../reports/cards.js";
import { back } from "../router.js";
import { call, Failure, offers } from "../tools.js";
import { fileField, fileList, saveWithFile } from "./files.js";
import { odometerField } from "./record.js";

/** @import { Car } from "../types.js" */

/** @type {import("../types.js").View} */
export async function carPage({ id }) {
  const stored = carOf(id);
  if (id && !stored) throw new Failure({ code: "not_found" });
  const heading = html("h1", {}, stored ? nameOf(stored) : say("Add a car", "Нове авто"));
  const tool = stored ? "update_car" : "add_car";
  if (!offers(tool)) return [heading, stored && readOnly(...carFields(stored)), fileList(stored?.files)];

  const save = (/** @type {import("../form.js").Entry} */ entry) => {
    const { values, changed } = entry;
    const names = changed.includes("brand") || changed.includes("model") ? ["brand", "model"] : [];
    const args = stored ? { car: stored.id, ...corrections(values, [...changed, ...names]) } : values;
    return saveWithFile(entry, { tool, args, holder: "car", storedId: stored?.id, title: say("Car saved", "Авто збережено") });
  };
  const unknownModel = { field: "model", text: say("No such model is known. Check the spelling.", "Така модель невідома. Перевірте написання."), insist: hasLogbook() ? { custom: true } : undefined };
  const refusals = { not_found: unknownModel, ambiguous: unknownModel };
  const remove = async () => ({ title: say("Car deleted", "Авто видалено"), replies: [await call("delete_car", { car: id, withExpenses: true })], next: back });
  return [
    heading,
    form({ save, refusals }, ...carFields(stored)),
    fileList(stored?.files),
    stored && offers("delete_car") && !garage.account.garageOwner
      && action(say("Delete", "Видалити"), remove, { look: "danger", confirm: say("Delete it with all its records?", "Видалити разом з усіма записами?") }),
  ];
}

/** @param {Car | undefined} car */
function carFields(car) {
  const first = [
    sideBySide(textField("brand", say("Brand", "Марка"), car?.brand, { required: true }), textField("model", say("Model", "Модель"), car?.model, { required: true })),
    odometerField(car?.mileage),
  ];
  if (car) first[1].querySelector("input")?.toggleAttribute("required", car.mileage > 0);
  if (!hasLogbook()) return first;
  const fuels = fuelChoices().filter(([fuel]) => fuel !== "adblue");
  const details = collapsible(say("More details", "Докладніше"),
    sideBySide(textField("plate", say("Number plate", "Номерний знак"), car?.plate), numberField("year", say("Year", "Рік"), car?.year, "whole")),
    textField("vin", "VIN", car?.vin),
    linesField("note", say("Note: oil, tyre pressure", "Нотатка: олива, тиск у шинах"), car?.note),
    checkField("fillsToFull", say("Unmarked fills are full tanks", "Заправки без позначки — повні баки"), car?.fillsToFull),
    car && textField("soldOn", say("Sold on", "Дата продажу"), car.soldOn, { type: "date" }),
    fileField(say("A photo or a PDF", "Фото або PDF")));
  details.open = Boolean(car);
  return [
    ...first,
    sideBySide(choiceField("fuel", say("Fuel", "Пальне"), car?.fuel, [["", "–"], ...fuels]), textField("nickname", say("Nickname", "Назва"), car?.nickname)),
    details,
  ];
}
