// What is due, and what was done.

import { card } from "./cards.js";
import { html } from "./dom.js";
import { amount, capitalized, counted, dateName, joined, whole } from "./format.js";

/** @import { Cost, Reminder, Units } from "./types.js" */

const STATE_NAMES = { overdue: "Overdue", soon: "Soon", open: "To do", ok: "Not due" };

/**
 * @param {string} title
 * @param {Reminder[]} reminders
 * @param {Units} units
 */
export function reminderList(title, reminders, units) {
  if (reminders.length === 0) return undefined;
  return card(title, "", html("ul", { class: "entries" }, ...reminders.map((reminder) => reminderEntry(reminder, units))));
}

/**
 * @param {Reminder} reminder
 * @param {Units} units
 */
function reminderEntry({ title, state, remainingDistance, remainingDays, dueMileage, dueDate, expectedDate, everyDistance, everyMonths }, units) {
  const distance = (/** @type {number} */ value) => `${whole(value)} ${units.distance}`;
  const left = joined(", ", remaining(remainingDistance, distance), remaining(remainingDays, (days) => counted(days, "day")));
  const reading = dueMileage && joined(" ", `at ${distance(dueMileage)}`, expectedDate && `(about ${dateName(expectedDate)})`);
  const limits = joined(" or ", reading, dueDate && `on ${dateName(dueDate)}`);
  const interval = joined(" or ", everyDistance && distance(everyDistance), everyMonths && counted(everyMonths, "month"));
  return html("li", {},
    html("strong", {}, title),
    html("span", { class: `state ${state}` }, STATE_NAMES[state]),
    html("p", {}, left),
    html("small", {}, joined(" · ", limits && `Due ${limits}`, interval && `every ${interval}`)));
}

/**
 * @param {number | undefined} value Below zero when the limit is passed.
 * @param {(value: number) => string} write
 */
function remaining(value, write) {
  return value !== undefined && `${write(Math.abs(value))} ${value < 0 ? "over" : "left"}`;
}

/**
 * @param {Cost[]} work Newest first.
 * @param {Units} units
 * @param {boolean} complete Whether this is all of it.
 */
export function serviceHistory(work, units, complete) {
  if (work.length === 0) return undefined;
  const legend = `${complete ? counted(work.length, "record") : "The latest records"}, newest first`;
  return card("Service history", legend, html("ol", { class: "entries" }, ...work.map((cost) => workEntry(cost, units))));
}

/**
 * @param {Cost} cost
 * @param {Units} units
 */
function workEntry(cost, units) {
  const facts = joined(" · ",
    dateName(cost.date),
    cost.mileage && `${whole(cost.mileage)} ${units.distance}`,
    cost.title && cost.category,
    cost.currency && `paid ${amount(cost.paid ?? 0)} ${cost.currency.toUpperCase()}`,
    cost.place);
  return html("li", {},
    html("strong", {}, cost.title ?? capitalized(cost.category)),
    html("span", {}, `${amount(cost.amount)} ${units.money}`),
    cost.jobs && html("p", {}, cost.jobs.join(", ")),
    html("small", {}, facts),
    cost.note && html("p", {}, cost.note));
}
