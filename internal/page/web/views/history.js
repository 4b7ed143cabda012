// The whole log, newest first. Fills, costs and trips come from three tools, a page at a time as the driver scrolls.

import { action, icon } from "../controls.js";
import { html } from "../dom.js";
import { choiceField, textField } from "../fields.js";
import { carFilter, filtered } from "../filters.js";
import { capitalized, counted, dateName, figure, joined } from "../format.js";
import { carOf, garage, hasLogbook, nameOf } from "../garage.js";
import { say } from "../language.js";
import { categoryNames, fuelNames } from "../names.js";
import { here, linkTo, note } from "../router.js";
import { call, offers } from "../tools.js";
import { boughtIn } from "../units.js";
import { TOOL_NOUNS } from "./record.js";

/** @typedef {import("./record.js").Kind} Kind */
/** @typedef {{kind: Kind, args: object, total: number, read: number, waiting: any[]}} Source waiting is read, and not shown yet. */

const [ROWS_AT_ONCE, PAGE_SIZE] = [50, 200];

/** @type {import("../types.js").View} */
export async function historyPage(params) {
  /** @type {[string, string][]} */
  const kinds = [["", say("Everything", "Усе")], ["fill", say("Fills", "Заправки")], ["cost", say("Costs", "Витрати")]];
  if (offers("get_trips")) kinds.push(["trip", say("Trips", "Поїздки")]);
  return [
    html("h1", {}, say("History", "Історія")),
    ...await filtered(historyList,
      hasLogbook() && textField("query", say("Search", "Пошук"), params.query, { type: "search" }),
      carFilter(params.car),
      hasLogbook() && choiceField("kind", say("Show", "Показати"), params.kind, [...kinds, ...Object.entries(categoryNames())]),
      textField("to", say("Up to", "До дати"), params.to, { type: "date" })),
  ];
}

/** @param {Record<string, string>} params */
async function historyList({ car, query, kind = "", to }) {
  const category = kind in categoryNames() ? kind : undefined;
  const wanted = /** @type {Kind[]} */ (Object.keys(TOOL_NOUNS)).filter((one) => offers(`get_${TOOL_NOUNS[one]}s`) && (!kind || one === (category ? "cost" : kind)));
  /** @type {Source[]} */
  const sources = wanted.map((one) => ({ kind: one, args: { car, query, to, category }, total: Infinity, read: 0, waiting: [] }));
  const list = html("ol", { class: "log" });
  const shown = new Set(); // a record that someone adds meanwhile moves the others to the next page
  let month = "";

  const showMore = async (/** @type {number} */ rows) => {
    for (let source; shown.size < rows && (source = await newest(sources));) {
      const record = source.waiting.shift();
      if (shown.has(source.kind + record.id)) continue;
      shown.add(source.kind + record.id);
      if (month !== dayOf(record).slice(0, 7)) list.append(html("li", { class: "month" }, html("h2", {}, dateName((month = dayOf(record).slice(0, 7))))));
      list.append(historyRow(source.kind, record));
    }
    more.hidden = sources.every(({ waiting, read, total }) => waiting.length === 0 && read >= total);
    if (list.isConnected) note({ rows: shown.size });
    watcher.unobserve(more);
    watcher.observe(more); // so it tells again if the end is still near
  };
  const more = action(say("Show older", "Показати давніші"), () => showMore(shown.size + ROWS_AT_ONCE), { isQuiet: true });
  const watcher = new IntersectionObserver(([end]) => end.isIntersecting && more.querySelector("button")?.click(), { rootMargin: "1500px" });
  await showMore(here().rows || ROWS_AT_ONCE);

  const total = sources.reduce((sum, source) => sum + source.total, 0);
  return [html("p", { class: "quiet", role: "status" }, total > 0 ? counted(total, "record") : say("No records.", "Записів немає.")), list, more];
}

/**
 * Returns the source whose next record is the newest, or nothing at the end of the log.
 * @param {Source[]} sources
 */
async function newest(sources) {
  await Promise.all(sources.filter(({ waiting, read, total }) => waiting.length === 0 && read < total).map(async (source) => {
    const nouns = `${TOOL_NOUNS[source.kind]}s`;
    const { data } = await call(`get_${nouns}`, { ...source.args, offset: source.read, limit: PAGE_SIZE });
    Object.assign(source, { total: data.total, read: source.read + PAGE_SIZE, waiting: data[nouns] });
  }));
  return sources.filter(({ waiting }) => waiting.length > 0).sort((a, b) => dayOf(b.waiting[0]).localeCompare(dayOf(a.waiting[0]))).at(0);
}

/** @param {{date?: string, reportedAt?: string}} record */
function dayOf({ date, reportedAt }) {
  return date ?? reportedAt ?? "";
}

/**
 * @param {Kind} kind
 * @param {any} record
 */
function historyRow(kind, record) {
  const [car, date] = [carOf(record.carId), dayOf(record)];
  const { title, value, details } = ROW_TEXTS[kind](record);
  return html("li", { class: kind },
    linkTo({ to: kind, params: { id: record.id, car: record.carId, date } },
      html("strong", {}, record.files && icon("file"), title),
      html("span", {}, value),
      html("small", {}, joined(" · ", dateName(date).replace(/ \d+$/, ""), car && garage.cars.length > 1 && nameOf(car), record.mileage && garage.units.far(record.mileage), ...details))));
}

/** @type {Record<Kind, (record: any) => {title: string, value: string, details: (string | false | undefined)[]}>} */
const ROW_TEXTS = {
  fill(fill) {
    const { fuel, station, full, totalCost, note: text } = fill;
    return {
      title: joined(" · ", boughtIn(fill, garage.units), station ?? capitalized(fuelNames()[fuel] ?? "")),
      value: garage.units.paid(totalCost),
      details: [station && fuelNames()[fuel], full === false && say("top-up", "не повний"), text],
    };
  },
  cost: ({ title, category, jobs, amount: paid, place, note: text }) => ({
    title: title ?? jobs?.join(", ") ?? categoryNames()[category],
    value: garage.units.paid(category === "sale" ? -paid : paid), // like a refund, a sale is money that came in
    details: [(title ?? jobs) && categoryNames()[category].toLowerCase(), title && jobs?.join(", "), place, text],
  }),
  trip: ({ distance, purpose, route, business }) => ({
    title: purpose ?? route ?? (distance ? say("Trip", "Поїздка") : say("Odometer reading", "Показ одометра")),
    value: distance ? `${figure(distance)} ${garage.units.distance}` : "",
    details: [purpose && route, business && say("business", "службова")],
  }),
};
