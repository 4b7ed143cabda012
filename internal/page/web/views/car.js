// Adds a car, or changes one.

import { action } from "../controls.js";
import { html } from "../dom.js";
import { checkField, choiceField, linesField, numberField, sideBySide, textField } from "../fields.js";
import { corrections, form, readOnly } from "../form.js";
import { capitalized } from "../format.js";
import { carOf, garage, hasLogbook, nameOf } from "../garage.js";
import { say } from "../language.js";
import { fuelNames } from "../names.js";
import { collapsible } from "../reports/cards.js";
import { finish } from "../toast.js";
import { call, Failure, offers, upload } from "../tools.js";
import { attachTo, fileField, fileList } from "./files.js";
import { odometerField } from "./record.js";

/** @import { Car } from "../types.js" */

/** @type {import("../types.js").View} */
export async function carPage({ id }) {
  const stored = carOf(id);
  if (id && !stored) throw new Failure({ code: "not_found" });
  const heading = html("h1", {}, stored ? nameOf(stored) : say("Add a car", "Нове авто"));
  if (!offers(stored ? "update_car" : "add_car")) return [heading, stored && readOnly(...carFields(stored)), fileList(stored?.files)];

  const save = async (/** @type {import("../form.js").Entry} */ { values: { file, ...values }, changed, insisted, isRetry }) => {
    const attachment = file && await upload(file);
    const names = changed.includes("brand") || changed.includes("model") ? ["brand", "model"] : [];
    const isSame = stored && changed.every((name) => name === "file");
    const args = stored ? { car: stored.id, ...corrections(values, [...changed, ...names]) } : values;
    const reply = isSame ? undefined : await call(stored ? "update_car" : "add_car", { ...args, ...insisted });
    if (reply?.status === "already_exists" && !isRetry) throw new Failure({ code: "already_exists" });
    const attached = await attachTo({ car: stored?.id ?? reply?.data.id }, attachment, Boolean(reply));
    finish(say("Car saved", "Авто збережено"), [reply ?? [], attached.reply ?? []].flat(), attached.fault ?? "");
  };
  const unknownModel = { field: "model", text: say("No such model is known. Check the spelling.", "Така модель невідома. Перевірте написання."), insist: hasLogbook() ? { custom: true } : undefined };
  const refusals = {
    not_found: unknownModel, ambiguous: unknownModel,
    already_exists: { field: "mileage", text: say("The garage has this model at this reading already.", "Така модель із таким показом уже є в гаражі.") },
  };
  const remove = async () => finish(say("Car deleted", "Авто видалено"), [await call("delete_car", { car: id, withExpenses: true })]);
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
  /** @type {[string, string][]} */
  const fuels = Object.entries(fuelNames()).filter(([fuel]) => fuel !== "adblue").map(([fuel, name]) => [fuel, capitalized(name)]);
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
