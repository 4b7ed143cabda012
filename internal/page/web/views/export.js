// The downloads: the records, the calendar and a car's history for a buyer.

import { action } from "../controls.js";
import { html } from "../dom.js";
import { garage, hasLogbook, nameOf, today } from "../garage.js";
import { say } from "../language.js";
import { card } from "../reports/cards.js";
import { call, link, offers } from "../tools.js";
import { secretMaker } from "./sharing.js";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", zip: "application/zip", csv: "text/csv", ics: "text/calendar", html: "text/html",
};

/** @type {import("../types.js").View} */
export async function exportPage() {
  const heading = html("h1", {}, say("Downloads", "Експорт"));
  const buttons = (/** @type {import("../dom.js").Child[]} */ ...all) => html("div", { class: "buttons" }, ...all);
  const csv = downloadButton(say("Fills as CSV", "Заправки в CSV"), "fills", { format: "csv" });
  if (!link.download) return [heading, html("p", {}, say("This chat cannot save a file from here. Ask the assistant for it.", "Цей чат не може зберегти файл звідси. Попросіть асистента."))];
  if (!hasLogbook()) return [heading, csv];
  return [
    heading,
    card(say("Your records", "Ваші записи"), say("The workbook has every record, and the zip their files too. Both import again.", "Книга містить усі записи, а zip — ще й файли. Обидва можна імпортувати."),
      buttons(downloadButton(say("Excel workbook", "Книга Excel"), "garage", { format: "xlsx" }), downloadButton(say("Everything as a zip", "Усе в zip"), "garage", { format: "zip" }), csv)),
    card(say("Calendar", "Календар"), say("Each reminder that has a day, with an alarm a week before.", "Кожне нагадування з датою, зі сповіщенням за тиждень."),
      buttons(downloadButton(say("Calendar file", "Файл календаря"), "reminders", { format: "ics" })),
      offers("update_account", "calendar") && subscription()),
    card(say("History for a buyer", "Історія для покупця"), say("Readings and work done, with no amounts or notes. It is in English.", "Пробіг і виконані роботи, без сум і нотаток. Англійською."),
      buttons(...garage.cars.map((car) => downloadButton(nameOf(car), `history-${car.brand}-${car.model}`, { format: "html", car: car.id })))),
  ];
}

/**
 * @param {string} label
 * @param {string} name
 * @param {{format: string, car?: number}} args
 */
function downloadButton(label, name, args) {
  const refused = args.format === "zip"
    ? say("It is over 10 MB, too large to come this way. Take the workbook, or run qauto-mcp export on the server.", "Це понад 10 МБ, забагато для цієї сторінки. Візьміть книгу Excel або запустіть на сервері qauto-mcp export.")
    : undefined;
  return action(label, async () => {
    const { data } = await call("export_expenses", { ...args, content: hasLogbook() || undefined });
    const content = data.content ?? btoa(Array.from(new TextEncoder().encode(`\uFEFF${data.text}`), (byte) => String.fromCharCode(byte)).join(""));
    await link.download?.({ name: `${name.replace(/[^\p{L}\d]+/gu, "-")}-${today()}.${args.format}`, type: MEDIA_TYPES[args.format], content });
  }, { refused });
}

/** A calendar that subscribes to an address stays up to date. */
function subscription() {
  const turnOff = async () => {
    await call("update_account", { calendar: "off" });
    return { title: say("The calendar's address no longer works", "Адреса календаря більше не діє") };
  };
  return html("div", { class: "stack" },
    secretMaker(say("Make an address to subscribe to", "Створити адресу для підписки"), async () => (await call("update_account", { calendar: "on" })).data.calendarUrl,
      say("Add it to your phone's calendar, and keep it secret. It replaces any earlier address.", "Додайте її в календар телефона й нікому не показуйте. Вона замінює попередню.")),
    action(say("Turn the address off", "Вимкнути адресу"), turnOff, { look: "plain" }));
}
