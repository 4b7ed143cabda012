// The fuel report.

import { card, doubt, tile, tileRow } from "./cards.js";
import { comparison } from "./compare.js";
import { html } from "../dom.js";
import { amount, capitalized, counted, dateName, joined, price, whole } from "../format.js";
import { say } from "../language.js";
import { carName, fuelNames } from "../names.js";
import { carNotes, economyNotice, shortDoubt } from "../notices/economy.js";
import { barChart, lineChart } from "./marks.js";
import { table } from "./tables.js";
import { Measure, unitName, unitOfFuel, unitsOf } from "../units.js";

/** @import { CarReport, Fact, Figures, FuelFigures, FuelReport, ReportView, Section, Units } from "../types.js" */

/**
 * @param {FuelReport} report
 * @param {Fact[]} facts
 * @returns {ReportView}
 */
export function fuelView(report, facts) {
  const units = unitsOf(report);
  return {
    title: say("Fuel report", "Звіт про пальне"),
    empty: report.total.fills === 0,
    garage: garageFuel(report, facts, units),
    cars: new Map(report.cars.map((car) => [car.carId, carFuel(car, facts.filter((fact) => fact.carId === car.carId), units)])),
    caveats: facts.filter((fact) => !fact.carId).map((fact) => economyNotice(fact, units)),
  };
}

/**
 * @param {FuelReport} report
 * @param {Fact[]} facts
 * @param {Units} units
 * @returns {Section}
 */
function garageFuel({ cars, total }, facts, units) {
  /** @type {[string, Figures][]} */
  const rows = cars.map((car) => [carName(car, cars), car]);
  // The total's litres leave out second fuels and kWh, so beside the whole spend they could mislead.
  const quantity = cars.every((car) => car.fuels.every((fuel) => fuel.quantity === car.liters)) ? total.liters : 0;
  /** @type {FuelFigures} */
  const allLiters = { fuel: "fuel", unit: "l", quantity, per100Km: total.litersPer100Km, marginPer100Km: total.marginPer100Km };
  return {
    title: say("Fuel", "Пальне"),
    // Cars that take no litres have no common consumption.
    charts: [total.liters > 0 && fuelTiles({ ...total, fuels: [allLiters] }, facts, units), fuelComparison(cars, units)],
    tables: [table(say("Fuel by car", "Пальне кожного авто"), say("Car", "Авто"), [...rows, [say("All cars", "Усі авто"), total]], fuelColumns(units))],
  };
}

/**
 * @param {CarReport} car
 * @param {Fact[]} facts
 * @param {Units} units
 * @returns {Section}
 */
function carFuel(car, facts, units) {
  const [title, notes] = [say("Fuel", "Пальне"), carNotes(car, facts, units)];
  if (car.fills === 0) return { title, charts: notes, tables: [] };
  const plots = [...car.fuels.map((fuel) => tankChart(car, fuel, units)), ...periodCharts(car, units)];
  /** @type {[string, Figures][]} */
  const rows = car.periods.map((period) => [periodName(car, period), period]);
  return {
    title,
    charts: [fuelTiles(car, facts, units), ...notes, stationList(car, units), html("div", { class: "plots" }, ...plots)],
    tables: [
      ...car.fuels.map((fuel) => tankTable(car, fuel, units)),
      table(say("Fuel by period", "Пальне за періодами"), say("Period", "Період"), rows, fuelColumns(units, literFuel(car), car.fuels[0].unit)),
    ],
  };
}

/**
 * @param {CarReport} car
 * @param {Units} units
 */
function stationList({ stations }, units) {
  if (!stations) return undefined;
  const entries = stations.map(({ station, fuel, fills, averagePrice, priceDifference }) => {
    const measure = new Measure(units, unitOfFuel(fuel));
    const difference = priceDifference !== undefined && (priceDifference > 0 ? "+" : "") + measure.writePrice(priceDifference);
    return html("li", {}, html("strong", {}, station), html("span", {}, `${measure.writePrice(averagePrice)} ${units.money}/${measure.unit}`),
      html("small", {}, joined(" · ", counted(fills, "fill"), difference && say(`${difference} against others in the same months`, `${difference} проти інших у ті самі місяці`))));
  });
  const legend = entries.length > 0 ? say("Cheapest first.", "Спершу найдешевші.") : say("No fill names a station.", "У заправках не вказано АЗС.");
  return card(say("Stations", "АЗС"), legend, html("ul", { class: "entries" }, ...entries));
}

/**
 * Names a fuel, but only where there is another to take it for.
 * @param {{fuels: FuelFigures[]}} car
 * @param {FuelFigures | undefined} fuel
 */
function fuelName(car, fuel) {
  return fuel && car.fuels.length > 1 ? fuelNames()[fuel.fuel] : "";
}

/**
 * Names the fuel that a car's figures in litres are about.
 * @param {{liters: number, fuels: FuelFigures[]}} car
 */
function literFuel(car) {
  return fuelName(car, car.fuels.find((fuel) => fuel.unit === "l" && fuel.quantity === car.liters));
}

/**
 * @param {Figures & Partial<CarReport> & {fuels: FuelFigures[]}} car Or the garage.
 * @param {Fact[]} facts
 * @param {Units} units
 */
function fuelTiles(car, facts, units) {
  const bought = car.fuels.filter((fuel) => fuel.quantity > 0).map((fuel) => {
    const measure = new Measure(units, fuel.unit);
    return joined(": ", fuelName(car, fuel), `${amount(measure.quantity(fuel.quantity))} ${measure.unit}`);
  });
  // A host may hand over a report without its facts.
  const doubted = shortDoubt(car.suspectedGaps?.length ? [{ kind: "SuspectedGaps" }] : facts);
  return tileRow(
    ...car.fuels.map((fuel, i) => consumptionTile(car, fuel, units, i === 0 ? doubted : undefined)),
    tile(say("Running cost", "Вартість пробігу"), price(car.costPerDistance), units.rate, car.distance && `${say("over", "на")} ${units.far(car.distance)}`),
    tile(say("Spent", "Витрачено"), amount(car.totalCost), `${units.money}, ${counted(car.fills, "fill")}`, ...bought),
    priceTile(car, units),
    car.tripCost !== undefined && tile(say("The trip", "Поїздка"), amount(car.tripCost), `${units.money}, ± ${amount(car.tripCostMargin)}`, say("at recent prices", "за останніми цінами")));
}

/**
 * @param {Partial<CarReport> & {fuels: FuelFigures[]}} car
 * @param {FuelFigures} fuel
 * @param {Units} units
 * @param {string | undefined} doubted
 */
export function consumptionTile(car, fuel, units, doubted) {
  const measure = new Measure(units, fuel.unit);
  const { value, margin } = measure.consumption(fuel.per100Km, fuel.marginPer100Km);
  // Miles and litres may also be an American who has set no unit of volume.
  const maybeAmerican = units.miles && units.volume === "l" && fuel.per100Km === car.litersPer100Km && car.mpgUs !== undefined;
  return tile(capitalized(fuelName(car, fuel)) || say("Consumption", "Споживання"), measure.writeNumber(value),
    joined(" ", margin && `± ${measure.writeNumber(margin)}`, measure.consumptionUnit),
    maybeAmerican && `${amount(car.mpgUs)} mpg US`,
    fuel.method && (fuel.method === "estimate" ? say("an estimate", "оцінка") : say("full to full", "за повними баками")),
    doubt(doubted));
}

/**
 * A report has an average price only for litres.
 * @param {Figures & Partial<CarReport> & {fuels: FuelFigures[]}} car
 * @param {Units} units
 */
function priceTile(car, units) {
  const [first] = car.fuels;
  const measure = new Measure(units, car.liters > 0 ? "l" : first.unit);
  const unit = `${units.money}/${measure.unit}`;
  if (car.liters === 0) return tile(say("Recent price", "Остання ціна"), measure.writePrice(first.latestPrice), unit);
  return tile(say("Average price", "Середня ціна"), measure.writePrice(car.averagePrice), joined(", ", unit, literFuel(car)),
    car.latestPrice !== undefined && `${say("latest", "остання")} ${measure.writePrice(car.latestPrice)}`);
}

/**
 * Each fuel has its own chart, because a litre and a kWh cannot share an axis.
 * @param {CarReport} car
 * @param {FuelFigures} fuel
 * @param {Units} units
 */
function tankChart(car, fuel, units) {
  const measure = new Measure(units, fuel.unit);
  const points = car.tanks.filter((tank) => tank.fuel === fuel.fuel).map(({ date, per100Km, distance }) => ({
    ...measure.consumption(per100Km),
    date,
    weight: distance,
    text: `${measure.withUnit(per100Km)} ${say("over", "на")} ${units.far(distance)}`,
  }));
  const caption = { title: tankTitle(car, fuel), legend: measure.consumptionUnit, color: fuelColor(car, fuel) };
  return lineChart(caption, points, measure.consumption(fuel.per100Km).value);
}

/**
 * @param {CarReport} car
 * @param {FuelFigures} fuel
 */
function tankTitle(car, fuel) {
  return joined(", ", fuel.unit === "kwh" ? say("Latest charges", "Останні заряджання") : say("Latest tanks", "Останні баки"), fuelName(car, fuel));
}

/**
 * The fuel of the charts by period keeps their colour.
 * @param {CarReport} car
 * @param {FuelFigures} fuel
 */
function fuelColor(car, fuel) {
  return fuel === car.fuels[0] ? "fuel" : "second";
}

/**
 * @param {CarReport} car
 * @param {Units} units
 */
function periodCharts(car, units) {
  const spend = car.periods.map((p) => ({ date: p.period, parts: [{ value: p.totalCost, color: "money" }], text: units.paid(p.totalCost) }));
  const [first, ...others] = car.fuels.map((fuel) => fuelCharts(car, fuel, units));
  return [first[0], barChart({ title: say("Spend", "Витрачено"), legend: units.money, color: "money" }, spend), first[1], ...others.flat()];
}

/**
 * Returns the consumption and the price in those periods in which the car took most of this fuel.
 * @param {CarReport} car
 * @param {CarReport["fuels"][number]} fuel
 * @param {Units} units
 */
function fuelCharts(car, fuel, units) {
  const burnt = new Measure(units, fuel.unit);
  const priceUnit = `${units.money}/${burnt.unit}`;
  const periods = car.periods.filter((p) => (p.fuel ?? car.fuels[0].fuel) === fuel.fuel);
  const consumption = periods.map((p) => ({
    ...burnt.consumption(p.litersPer100Km ?? p.per100Km, p.marginPer100Km),
    date: p.period,
    weight: p.distance,
    text: burnt.withUnit(p.litersPer100Km ?? p.per100Km, p.marginPer100Km),
  }));
  const prices = periods.map((p) => ({ date: p.period, value: burnt.price(p.averagePrice), weight: p.quantity ?? p.liters, text: `${burnt.writePrice(p.averagePrice)} ${priceUnit}` }));
  return [
    lineChart({ title: joined(", ", say("Consumption", "Споживання"), fuelName(car, fuel)), legend: burnt.consumptionUnit, color: "fuel" }, consumption, burnt.consumption(fuel.per100Km).value),
    lineChart({ title: joined(", ", say("Price", "Ціна"), fuelName(car, fuel)), legend: priceUnit, color: "money" }, prices),
  ];
}

/**
 * Names a period's fuel too, unless it is that of the table's headings.
 * @param {CarReport} car
 * @param {CarReport["periods"][number]} period
 */
function periodName(car, period) {
  const other = car.fuels.slice(1).find(({ fuel }) => fuel === period.fuel);
  return joined(", ", dateName(period.period), other && fuelName(car, other), other && other.unit !== car.fuels[0].unit && unitName(other.unit));
}

/**
 * Only litres get a bar. A cost has the same relative margin as the consumption behind it.
 * @param {CarReport[]} cars
 * @param {Units} units
 */
function fuelComparison(cars, units) {
  const liters = new Measure(units, "l");
  const consumptions = (/** @type {CarReport} */ car) => car.fuels.filter((fuel) => fuel.per100Km).map((fuel) => {
    const measure = new Measure(units, fuel.unit);
    return joined(" ", measure.writeConsumption(fuel.per100Km, fuel.marginPer100Km), fuel.unit !== "l" && measure.consumptionUnit, fuelName(car, fuel));
  });
  /** @type {[string, CarReport][]} */
  const rows = cars.map((car) => [joined(" · ", carName(car, cars), car.suspectedGaps.length && say("fills may be missing", "можливо, бракує заправок")), car]);
  const legend = say("Lowest cost over these dates first. The thin line spans the margin.", "Спершу найдешевше за ці дати. Тонка лінія показує похибку.");
  return comparison(say("Fuel side by side", "Порівняння пального"), legend, rows, [
    {
      heading: `${say("Fuel", "Пальне")}, ${liters.consumptionUnit}`,
      color: "fuel",
      barOf: (car) => ({ ...liters.consumption(car.litersPer100Km, car.marginPer100Km), text: consumptions(car).join(", ") || say("No estimate", "Оцінки немає") }),
    },
    {
      heading: `${say("Cost", "Вартість")}, ${units.rate}`,
      color: "money",
      barOf: ({ costPerDistance: value, litersPer100Km = 1, marginPer100Km = 0 }) =>
        ({ value, margin: value && (value * marginPer100Km) / litersPer100Km, text: price(value) }),
    },
  ]);
}

/**
 * @param {CarReport} car
 * @param {FuelFigures} fuel
 * @param {Units} units
 */
function tankTable(car, fuel, units) {
  const measure = new Measure(units, fuel.unit);
  const tanks = car.tanks.filter((tank) => tank.fuel === fuel.fuel);
  return table(tankTitle(car, fuel), say("Date", "Дата"), tanks.map((tank) => [dateName(tank.date), tank]), [
    [say("Consumption", "Споживання"), measure.consumptionUnit, (tank) => measure.writeConsumption(tank.per100Km)],
    [say("Used", "Спожито"), measure.unit, (tank) => amount(measure.quantity(tank.quantity))],
    [say("Distance", "Відстань"), units.distance, (tank) => whole(tank.distance)],
  ]);
}

/**
 * @param {Units} units
 * @param {string} [fuel] What the litres are of.
 * @param {import("../types.js").Unit} [unit] What the consumption is counted in.
 * @returns {import("./tables.js").Column<Figures & {per100Km?: number, quantity?: number}>[]}
 */
function fuelColumns(units, fuel, unit = "l") {
  const burnt = new Measure(units, unit);
  return [
    [say("Consumption", "Споживання"), joined(", ", burnt.consumptionUnit, fuel), (row) => burnt.writeConsumption(row.litersPer100Km ?? row.per100Km, row.marginPer100Km)],
    [say("Spent", "Витрачено"), units.money, (row) => amount(row.totalCost)],
    [say("Fuel", "Пальне"), joined(", ", burnt.unit, fuel), (row) => amount(burnt.quantity(row.quantity ?? row.liters))],
    [say("Price", "Ціна"), joined(", ", `${units.money}/${burnt.unit}`, fuel), (row) => burnt.writePrice(row.averagePrice)],
    [say("Distance", "Відстань"), units.distance, (row) => whole(row.distance)],
    [say("Running cost", "Вартість пробігу"), units.rate, (row) => price(row.costPerDistance)],
    [say("Fills", "Заправки"), "", (row) => whole(row.fills)],
  ];
}
