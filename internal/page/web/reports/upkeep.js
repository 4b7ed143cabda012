// What is due, and what was done.

import { card } from "./cards.js";
import { html } from "../dom.js";
import { amount, counted, dateName, joined } from "../format.js";
import { say } from "../language.js";
import { categoryNames } from "../names.js";

/** @import { Cost, Reminder, Units } from "../types.js" */

/**
 * @param {string} title
 * @param {Reminder[]} reminders
 * @param {Units} units
 */
export function reminderList(title, reminders, units) {
  if (reminders.length === 0) return undefined;
  return card(title, "", html("ul", { class: "entries" }, ...reminders.map((reminder) => html("li", {}, ...reminderLines(reminder, units)))));
}

/**
 * @param {Reminder} reminder
 * @param {Units} units
 */
export function reminderLines(reminder, units) {
  const { title, state, dueMileage, dueDate, expectedDate, everyDistance, everyMonths } = reminder;
  const or = say(" or ", " або ");
  const about = expectedDate && `(${say("about", "близько")} ${dateName(expectedDate)})`;
  const limits = joined(or, dueMileage && joined(" ", say("at", "на"), units.far(dueMileage), about), dueDate && joined(" ", say("on", ""), dateName(dueDate)));
  const interval = joined(or, everyDistance && units.far(everyDistance), everyMonths && counted(everyMonths, "month"));
  return [
    html("strong", {}, title),
    stateBadge(state),
    html("p", {}, timeLeft(reminder, units)),
    html("small", {}, joined(" · ", limits && say(`Due ${limits}`, `Термін: ${limits}`), interval && say(`every ${interval}`, `раз на ${interval}`))),
  ];
}

/** @param {string} state */
export function stateBadge(state) {
  /** @type {Record<string, string>} */
  const names = { overdue: say("Overdue", "Прострочено"), soon: say("Soon", "Скоро"), open: say("To do", "Зробити"), ok: say("Not due", "Ще не час") };
  return html("span", { class: `state ${state}` }, names[state] ?? say("Check", "Перевірте"));
}

/**
 * @param {Reminder} reminder
 * @param {Units} units
 */
export function timeLeft({ remainingDistance, remainingDays }, units) {
  return joined(", ", remaining(remainingDistance, units.far), remaining(remainingDays, (days) => counted(days, "day")));
}

/**
 * @param {number | undefined} value Below zero when the limit is passed.
 * @param {(value: number) => string} write
 */
function remaining(value, write) {
  if (value === undefined) return "";
  const size = write(Math.abs(value));
  return value < 0 ? say(`${size} over`, `${size} понад термін`) : say(`${size} left`, `ще ${size}`);
}

/**
 * @param {Cost[]} work Newest first.
 * @param {Units} units
 * @param {boolean} complete Whether this is all of it.
 */
export function serviceHistory(work, units, complete) {
  if (work.length === 0) return undefined;
  const legend = `${complete ? counted(work.length, "record") : say("The latest records", "Останні записи")}, ${say("newest first", "спершу нові")}`;
  return card(say("Service history", "Історія обслуговування"), legend, html("ol", { class: "entries" }, ...work.map((cost) => workEntry(cost, units))));
}

/**
 * @param {Cost} cost
 * @param {Units} units
 */
function workEntry(cost, units) {
  const category = categoryNames()[cost.category];
  const facts = joined(" · ",
    dateName(cost.date),
    cost.mileage && units.far(cost.mileage),
    cost.title && category.toLowerCase(),
    cost.currency && `${say("paid", "сплачено")} ${amount(cost.paid ?? 0)} ${cost.currency.toUpperCase()}`,
    cost.place);
  return html("li", {},
    html("strong", {}, cost.title ?? category),
    html("span", {}, units.paid(cost.amount)),
    cost.jobs && html("p", {}, cost.jobs.join(", ")),
    html("small", {}, facts),
    cost.note && html("p", {}, cost.note));
}
