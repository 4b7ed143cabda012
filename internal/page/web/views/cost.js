// Logs a cost with its jobs and its receipt, or corrects one.

import { html, refill } from "../dom.js";
import { checkField, choiceField, controlsByName, linesField, numberField, relabel, sideBySide, suggestions, textField } from "../fields.js";
import { corrections } from "../form.js";
import { garage } from "../garage.js";
import { say } from "../language.js";
import { categoryNames } from "../names.js";
import { collapsible } from "../reports/cards.js";
import { call } from "../tools.js";
import { fileField } from "./files.js";
import { billFields, carField, dateField, findRecord, odometerField, recordForm, withWholeBill } from "./record.js";

/** @import { Cost, Reminder } from "../types.js" */

/** @type {import("../types.js").View} */
export async function costPage(params) {
  /** @type {[Cost | undefined, {data: Reminder[]}]} */
  const [stored, reminders] = await Promise.all([findRecord("cost", params), call("get_reminders")]);
  const paid = stored && (stored.currency ? stored.paid ?? 0 : stored.amount);
  const waiting = html("div", {});
  const fields = html("div", { class: "stack" },
    carField(stored?.carId ?? params.car),
    sideBySide(
      numberField("amount", "", paid && Math.abs(paid), "money", { required: true }),
      choiceField("category", say("Category", "Категорія"), stored?.category, [["", say("Choose…", "Оберіть…")], ...Object.entries(categoryNames())], { required: true })),
    textField("title", say("Title", "Назва"), stored?.title ?? params.title),
    linesField("jobs", say("Jobs, one on each line", "Роботи, по одній у рядку"), stored?.jobs?.join("\n"), waiting),
    sideBySide(dateField(stored?.date), odometerField(stored?.mileage)),
    fileField(),
    collapsible(say("More details", "Докладніше"),
      textField("place", say("Place", "Місце"), stored?.place),
      checkField("refund", say("Money came back: a refund or a payout", "Гроші повернуто: відшкодування чи виплата"), (paid ?? 0) < 0),
      billFields(stored),
      linesField("note", say("Note", "Нотатка"), stored?.note)));
  const controls = controlsByName(fields);
  if (stored?.currency || stored?.note || stored?.place || (paid ?? 0) < 0) fields.querySelector("details")?.setAttribute("open", "");

  // A job settles the reminder of the same title, so those are offered as they are spelt.
  const showJobs = () => {
    const titles = reminders.data.filter(({ carId }) => carId === Number(controls.car.value)).map(({ title }) => title);
    refill(waiting, suggestions(titles, (title) => (controls.jobs.value = [...new Set([...linesOf(controls.jobs.value), title])].join("\n"))));
  };
  const showMoney = () => relabel(controls.amount, `${say("Amount", "Сума")}, ${controls.currency.value.toUpperCase() || garage.units.money}`);
  controls.car.addEventListener("change", showJobs);
  fields.addEventListener("input", showMoney);
  showJobs();
  showMoney();

  return recordForm({
    kind: "cost", stored,
    title: stored ? say("Cost", "Витрата") : say("Log a cost", "Нова витрата"),
    saved: say("Cost saved", "Витрату збережено"),
    argumentsOf: (entry) => {
      const { values: { refund, ...values }, changed } = withWholeBill(entry, ["amount", "refund"]);
      const all = { ...values, amount: refund ? -Math.abs(values.amount) : values.amount, jobs: values.jobs && linesOf(values.jobs) };
      return stored ? corrections(all, changed) : all;
    },
  }, fields);
}

/** @param {string} text */
function linesOf(text) {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}
