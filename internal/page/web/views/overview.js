// The garage at a glance: what needs attention, and what each car uses and costs.

import { html } from "../dom.js";
import { joined, price } from "../format.js";
import { carOf, garage, hasLogbook, nameOf } from "../garage.js";
import { say } from "../language.js";
import { economyNotice, shortDoubt } from "../notices/economy.js";
import { doubt, tile, tileRow } from "../reports/cards.js";
import { consumptionTile } from "../reports/fuel.js";
import { stateBadge, timeLeft } from "../reports/upkeep.js";
import { linkTo } from "../router.js";
import { call, offers } from "../tools.js";
import { Measure, unitsOf } from "../units.js";

/** @import { Child } from "../dom.js" */
/** @import { CarOverview, CarReport, Fact, FuelFigures, Overview, Reply, Units } from "../types.js" */

/** @type {import("../types.js").View} */
export async function overviewPage() {
  if (garage.cars.length === 0) return welcome();
  return overviewParts(hasLogbook() ? await call("get_overview") : await overviewOfFuel());
}

/** @param {Reply<Overview>} reply */
export function overviewParts(reply) {
  const [units, attention] = [unitsOf(reply.data), attentionEntries(reply, offers("get_cars"))];
  const cars = reply.data.cars.toSorted((a, b) => Number(Boolean(carOf(a.carId)?.soldOn)) - Number(Boolean(carOf(b.carId)?.soldOn)));
  return [
    html("h1", {}, say("Garage", "Гараж")),
    reply.data.from && html("section", { class: "card" },
      html("header", { class: "split" },
        html("h2", {}, attentionTitle(attention.length)),
        offers("get_reminders") && linkTo({ to: "reminders" }, say("Reminders", "Нагадування"))),
      html("ul", { class: "entries" }, ...attention)),
    html("div", { class: "cars" }, ...cars.map((car) => carSummary(car, factsOn(car, reply), units))),
    reply.data.from && html("p", { class: "quiet" }, say("Consumption and cost are of the latest 12 months.", "Споживання й вартість — за останні 12 місяців.")),
  ];
}

/**
 * Returns the few lines of a chat's card.
 * @param {Reply<Overview>} reply
 */
export function overviewCard(reply) {
  if (reply.data.cars.length === 0) return [html("h1", {}, say("Your garage is empty", "Ваш гараж порожній"))];
  const [units, attention] = [unitsOf(reply.data), attentionEntries(reply, false)];
  const cars = reply.data.cars.map((car) => {
    const facts = factsOn(car, reply);
    const { unit, per100Km, marginPer100Km } = mainFuel(car, facts);
    const figures = joined(" · ", per100Km && new Measure(units, unit).withUnit(per100Km, marginPer100Km), car.costPerDistance && `${price(car.costPerDistance)} ${units.rate}`);
    return html("li", {}, html("strong", {}, titleOf(car)), html("span", {}, units.far(car.mileage)), html("small", {}, figures, " ", doubt(shortDoubt(facts))));
  });
  return [html("h1", {}, attentionTitle(attention.length)), html("ul", { class: "entries" }, ...attention.slice(0, 3), ...cars)];
}

/** @param {number} count */
function attentionTitle(count) {
  return count > 0 ? `${say("Needs attention", "Потребує уваги")}: ${count}` : say("Nothing needs attention", "Усе гаразд");
}

/**
 * @param {Reply<Overview>} reply
 * @param {boolean} withLinks
 */
function attentionEntries({ data, facts }, withLinks) {
  if (!facts) return data.attention.map(({ kind, text }) => html("li", {}, html("span", { class: "text" }, text), stateBadge(kind === "todo" ? "open" : kind)));
  const units = unitsOf(data);
  return facts.filter(({ kind }) => kind !== "FuelFigures").map((fact) => {
    const { kind, of, carId } = fact;
    const car = titleOf(data.cars.find((one) => one.carId === carId) ?? data.cars[0]);
    /** @type {Child[]} */
    const lines = kind === "Reminder"
      ? [html("strong", {}, of.title), stateBadge(of.state), html("small", {}, joined(" · ", car, timeLeft(of, units)))]
      : [html("strong", {}, car), stateBadge(kind), html("small", {}, economyNotice(fact, units))];
    const target = kind === "Reminder" ? { to: "reminder", params: { id: of.id } } : { to: kind === "Trend" ? "reports" : "history", params: { car: carId } };
    return html("li", {}, ...(withLinks ? [linkTo(target, ...lines)] : lines));
  });
}

/**
 * @param {CarOverview} car
 * @param {Fact[]} facts
 * @param {Units} units
 */
function carSummary(car, facts, units) {
  const [fuel, params] = [mainFuel(car, facts), { car: car.carId }];
  return html("section", { class: "card car" },
    html("header", { class: "split" }, html("h2", {}, titleOf(car)), html("span", { class: "quiet" }, units.far(car.mileage))),
    tileRow(
      consumptionTile({ fuels: [fuel] }, fuel, units, shortDoubt(facts)),
      tile(say("Cost", "Вартість"), price(car.costPerDistance), units.rate)),
    car.spentThisYear !== undefined && html("dl", { class: "spent" },
      html("dt", {}, say("This month", "Цього місяця")), html("dd", {}, units.paid(car.spentThisMonth ?? 0)),
      html("dt", {}, say("This year", "Цього року")), html("dd", {}, units.paid(car.spentThisYear))),
    offers("get_cars") && html("div", { class: "buttons" },
      offers("add_expense") && !carOf(car.carId)?.soldOn && linkTo({ to: "fill", params, class: "button primary" }, say("Log a fill", "Заправка")),
      linkTo({ to: "history", params, class: "button" }, say("History", "Історія")),
      linkTo({ to: "reports", params, class: "button" }, say("Reports", "Звіти"))));
}

/** @param {CarOverview} car */
function titleOf({ carId, car }) {
  const known = carOf(carId);
  return known ? nameOf(known) : car;
}

/**
 * @param {CarOverview} car
 * @param {Reply<Overview>} reply
 */
function factsOn({ carId }, { facts = [] }) {
  return facts.filter((fact) => fact.carId === carId);
}

/**
 * @param {CarOverview} car
 * @param {Fact[]} facts
 * @returns {FuelFigures}
 */
function mainFuel({ per100Km, unit = "l" }, facts) {
  return { per100Km, ...facts.find(({ kind }) => kind === "FuelFigures")?.of, unit };
}

/**
 * Makes do with the fuel report, where there is no logbook.
 * @returns {Promise<Reply<Overview>>}
 */
async function overviewOfFuel() {
  const reply = await call("get_fuel_report", { detail: "exact", groupBy: "year" });
  const /** @type {CarReport[]} */ reported = reply.data.cars;
  const cars = reported.map(({ carId, car, costPerDistance }) => ({ carId, car, costPerDistance, mileage: carOf(carId)?.mileage ?? 0 }));
  const fuels = reported.map(({ carId, fuels: [of] }) => ({ kind: "FuelFigures", carId, of }));
  return { ...reply, data: { ...reply.data, cars, attention: [] }, facts: [...fuels, ...(reply.facts ?? []).filter(({ carId }) => carId)] };
}

/** An empty garage says what to do first, and offers it. */
function welcome() {
  const { account, units } = garage;
  const step = (/** @type {string} */ to, /** @type {string} */ title, /** @type {string} */ why, isNext = false) =>
    html("li", {}, linkTo({ to, class: isNext ? "button primary" : "button" }, title), html("small", {}, why));
  const asksUnits = offers("update_account") && Boolean(account.currencyIsDefault) && !account.garageOwner;
  const now = joined(", ", units.money, units.distance, new Measure(units, "l").unit);
  return [
    html("h1", {}, say("Your garage is empty", "Ваш гараж порожній")),
    html("ul", { class: "steps" },
      offers("update_account") && step("settings", say("Set currency and units", "Обрати валюту й одиниці"),
        say(`Now ${now}. Do this first: figures are never converted later.`, `Зараз ${now}. Зробіть це спершу: згодом числа не перераховуються.`), asksUnits),
      offers("add_car") && step("car", say("Add a car", "Додати авто"), say("Then log each fill, and see what it uses.", "Записуйте заправки й дізнайтеся, скільки воно споживає."), !asksUnits),
      offers("import_expenses") && step("import", say("Import a log", "Імпортувати журнал"), say("From a fuel app or a spreadsheet.", "Із застосунку чи електронної таблиці.")),
      offers("join_garage") && !account.garageOwner && step("sharing", say("Join a garage", "Приєднатися до гаража"), say("With a partner's code.", "За кодом партнера."))),
    !offers("add_car") && html("p", {}, say("Here it can only be read.", "Тут його можна лише переглядати.")),
  ];
}
