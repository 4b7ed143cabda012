// The list of reminders, and the form of one.

import { html } from "../dom.js";
import { numberField, sideBySide, textField } from "../fields.js";
import { form } from "../form.js";
import { carOf, garage, nameOf } from "../garage.js";
import { say } from "../language.js";
import { card } from "../reports/cards.js";
import { reminderLines, timeLeft } from "../reports/upkeep.js";
import { linkTo } from "../router.js";
import { call, Failure, offers } from "../tools.js";
import { carField, deleteButton, kindSwitch } from "./record.js";

/** @import { Reminder, Reply, View } from "../types.js" */

/** @type {View} */
export async function remindersPage() {
  const /** @type {Reminder[]} */ reminders = (await call("get_reminders")).data;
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
  const { reminders, stored, limits } = await readReminder(params.id);
  const { distance } = garage.units;

  const save = async (/** @type {import("../form.js").Entry} */ { values, changed }) => {
    if (stored && changed.length === 0) return {};
    // The tool replaces the whole reminder. A cost may have moved it since the form was shown, so it is read again.
    const typed = Object.fromEntries(changed.map((name) => [name, values[name]]));
    const args = stored ? { car: stored.carId, title: stored.title, ...(await readReminder(params.id)).limits, ...typed } : values;
    const reply = await call("set_reminder", args);
    const replaces = !stored && reminders.some(({ id }) => id === reply.data.id);
    const notes = [
      timeLeft(reply.data, garage.units),
      replaces && say("It replaces the earlier one of that title.", "Воно замінює попереднє з такою назвою."),
      carOf(reply.data.carId)?.soldOn && say("The car is sold, so its reminders are not listed.", "Авто продано, тому його нагадування не показуються."),
    ];
    return { title: say("Reminder saved", "Нагадування збережено"), replies: [reply], notes };
  };
  const fields = [
    !stored && carField(params.car),
    !stored && textField("title", say("What is due", "Що зробити"), undefined, { required: true }),
    sideBySide(
      numberField("everyDistance", say(`Every, ${distance}`, `Повторювати, ${distance}`), limits.everyDistance, "whole"),
      numberField("everyMonths", say("Every, months", "Повторювати, міс."), limits.everyMonths, "whole")),
    sideBySide(
      numberField("dueMileage", say(`Next at, ${distance}`, `На пробігу, ${distance}`), limits.dueMileage, "whole"),
      textField("dueDate", say("Next on", "Наступна дата"), limits.dueDate, { type: "date" })),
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

/**
 * Returns all reminders, the one with an id, and the limits that would set it again as it stands.
 * Those leave out a limit that follows from its latest cost, so that it goes on following it.
 * @param {string | undefined} id
 */
async function readReminder(id) {
  const /** @type {Reply<Reminder[]>} */ { data: reminders, facts = [] } = await call("get_reminders");
  const stored = reminders.find((reminder) => reminder.id === Number(id));
  if (id && !stored) throw new Failure({ code: "not_found" });
  const /** @type {Partial<Reminder>} */ { everyDistance, everyMonths, dueMileage, dueDate } = facts.find(({ of }) => of.id === stored?.id)?.of ?? stored ?? {};
  return { reminders, stored, limits: { everyDistance, everyMonths, dueMileage, dueDate } };
}
