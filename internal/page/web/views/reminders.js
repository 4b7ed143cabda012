// The list of reminders, and the form of one.

import { html } from "../dom.js";
import { numberField, sideBySide, textField } from "../fields.js";
import { form } from "../form.js";
import { carOf, garage, nameOf } from "../garage.js";
import { say } from "../language.js";
import { card } from "../reports/cards.js";
import { reminderLines, timeLeft } from "../reports/upkeep.js";
import { back, linkTo } from "../router.js";
import { finish } from "../toast.js";
import { call, Failure, offers } from "../tools.js";
import { carField, deleteButton, kindSwitch } from "./record.js";

/** @import { Reminder, View } from "../types.js" */

/** @returns {Promise<Reminder[]>} */
const readReminders = async () => (await call("get_reminders")).data;

/** @type {View} */
export async function remindersPage() {
  const reminders = await readReminders();
  const entry = (/** @type {Reminder} */ reminder) => html("li", {}, linkTo({ to: "reminder", params: { id: reminder.id } }, ...reminderLines(reminder, garage.units)));
  return [
    html("h1", {}, say("Reminders", "Нагадування")),
    reminders.length === 0 && html("p", {}, say("No reminder is waiting.", "Нагадувань немає.")),
    ...garage.cars.map((car) => {
      const own = reminders.filter(({ carId }) => carId === car.id);
      return own.length > 0 && card(nameOf(car), "", html("ul", { class: "entries" }, ...own.map(entry)));
    }),
    offers("set_reminder") && linkTo({ to: "reminder", class: "button primary" }, say("Set a reminder", "Додати нагадування")),
  ];
}

/** @type {View} */
export async function reminderPage(params) {
  const reminders = await readReminders();
  const stored = reminders.find(({ id }) => id === Number(params.id));
  if (params.id && !stored) throw new Failure({ code: "not_found" });
  const { distance } = garage.units;

  const save = async (/** @type {import("../form.js").Entry} */ { values, changed }) => {
    if (stored && changed.length === 0) return back();
    // A new interval counts from the last time, unless the driver also says when it is next due.
    const keeps = (/** @type {string} */ due, /** @type {string} */ every) => !changed.includes(every) || changed.includes(due) || !values[every];
    const reply = await call("set_reminder", {
      car: stored?.carId, title: stored?.title, ...values,
      dueMileage: keeps("dueMileage", "everyDistance") ? values.dueMileage : undefined,
      dueDate: keeps("dueDate", "everyMonths") ? values.dueDate : undefined,
    });
    const replaces = !stored && reminders.some(({ id }) => id === reply.data.id);
    finish(say("Reminder saved", "Нагадування збережено"), [reply], timeLeft(reply.data, garage.units),
      replaces ? say("It replaces the earlier one of that title.", "Воно замінює попереднє з такою назвою.") : "");
  };
  const fields = [
    !stored && carField(params.car),
    !stored && textField("title", say("What is due", "Що зробити"), undefined, { required: true }),
    sideBySide(
      numberField("everyDistance", say(`Every, ${distance}`, `Повторювати, ${distance}`), stored?.everyDistance, "whole"),
      numberField("everyMonths", say("Every, months", "Повторювати, міс."), stored?.everyMonths, "whole")),
    sideBySide(
      numberField("dueMileage", say(`Next at, ${distance}`, `Наступне на, ${distance}`), stored?.dueMileage, "whole"),
      textField("dueDate", say("Next on", "Наступна дата"), stored?.dueDate, { type: "date" })),
    html("p", { class: "quiet" }, say("It is due at whichever limit comes first. With none it is a to-do.", "Спрацює за першою з умов. Без умов це просто справа в списку.")),
  ];
  const editor = offers("set_reminder") && form({ save }, ...fields);
  if (!stored) return [html("h1", {}, say("Set a reminder", "Нове нагадування")), kindSwitch("reminder"), editor];

  const car = carOf(stored.carId);
  const asCost = { to: "cost", params: { car: stored.carId, title: stored.title }, replace: true, class: "button" };
  return [
    html("h1", {}, say("Reminder", "Нагадування")),
    card(car ? nameOf(car) : "", "", html("ul", { class: "entries" }, html("li", {}, ...reminderLines(stored, garage.units)))),
    offers("add_cost") && linkTo(asCost, say("It is done: log its cost", "Виконано: записати витрату")),
    editor,
    deleteButton("delete_reminder", { reminderId: stored.id }),
  ];
}
