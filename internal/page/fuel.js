// The fuel report.

import { tile, tileRow } from "./cards.js";
import { comparison } from "./compare.js";
import { html } from "./dom.js";
import { amount, capitalized, carName, counted, dateName, joined, price, whole } from "./format.js";
import { barChart, lineChart } from "./marks.js";
import { table } from "./tables.js";
import { Measure, unitsOf } from "./units.js";

/** @import { CarReport, Figures, FuelFigures, FuelReport, ReportView, Section, Units } from "./types.js" */

/** @type {Record<string, string>} */
const FUEL_NAMES = { lpg: "LPG", cng: "CNG", electric: "electricity", adblue: "AdBlue" };
const METHOD_NAMES = { full_to_full: "full to full", estimate: "an estimate" };

/**
 * @param {FuelReport} report
 * @returns {ReportView}
 */
export function fuelView(report) {
  const units = unitsOf(report);
  return {
    title: "Fuel report",
    empty: report.total.fills === 0,
    garage: garageFuel(report, units),
    cars: new Map(report.cars.map((car) => [car.carId, carFuel(car, units)])),
  };
}

/**
 * @param {FuelReport} report
 * @param {Units} units
 * @returns {Section}
 */
function garageFuel({ cars, total }, units) {
  /** @type {[string, Figures][]} */
  const rows = cars.map((car) => [carName(car, cars), car]);
  // The total's litres leave out second fuels and kWh, so beside the whole spend they could mislead.
  const quantity = cars.every((car) => car.fuels.every((fuel) => fuel.quantity === car.liters)) ? total.liters : 0;
  /** @type {FuelFigures} */
  const allLiters = { fuel: "fuel", unit: "l", quantity, per100Km: total.litersPer100Km, marginPer100Km: total.marginPer100Km };
  return {
    title: "Fuel",
    // Cars that take no litres have no common consumption.
    charts: [total.liters > 0 && fuelTiles({ ...total, fuels: [allLiters] }, units), fuelComparison(cars, units)],
    tables: [table("Fuel by car", "Car", [...rows, ["All cars", total]], fuelColumns(units))],
  };
}

/**
 * @param {CarReport} car
 * @param {Units} units
 * @returns {Section}
 */
function carFuel(car, units) {
  const note = car.note && html("p", { class: "note" }, car.note);
  if (car.fills === 0) return { title: "Fuel", charts: [note], tables: [] };
  const shared = car.fuels.length > 1 && html("p", { class: "quiet" }, "Each consumption is over the distance between its own fills, whichever fuel that was driven on.");
  const plots = [...car.fuels.map((fuel) => tankChart(car, fuel, units)), ...periodCharts(car, units)];
  return {
    title: "Fuel",
    charts: [fuelTiles(car, units), shared, note, html("div", { class: "plots" }, ...plots)],
    tables: [
      ...car.fuels.map((fuel) => tankTable(car, fuel, units)),
      table("Fuel by period", "Period", car.periods.map((period) => [periodName(car, period), period]), fuelColumns(units, literFuel(car), car.fuels[0].unit)),
    ],
  };
}

/**
 * Names a fuel, but only where there is another to take it for.
 * @param {{fuels: FuelFigures[]}} car
 * @param {FuelFigures | undefined} fuel
 */
function fuelName(car, fuel) {
  return fuel && car.fuels.length > 1 ? FUEL_NAMES[fuel.fuel] ?? fuel.fuel : "";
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
 * @param {Units} units
 */
function fuelTiles(car, units) {
  const bought = car.fuels.filter((fuel) => fuel.quantity > 0).map((fuel) => {
    const measure = new Measure(units, fuel.unit);
    return joined(" ", amount(measure.quantity(fuel.quantity)), measure.unit, fuelName(car, fuel));
  });
  return tileRow(
    ...car.fuels.map((fuel) => consumptionTile(car, fuel, units)),
    tile("Running cost", price(car.costPerDistance), `${units.money} per ${units.distance}`, car.distance !== undefined && `over ${whole(car.distance)} ${units.distance}`),
    tile("Spent", amount(car.totalCost), `${units.money} in ${counted(car.fills, "fill")}`, ...bought),
    priceTile(car, units),
    car.tripCost !== undefined && tile("The trip", amount(car.tripCost), `${units.money}, ± ${amount(car.tripCostMargin)}`, "at recent prices"));
}

/**
 * @param {Partial<CarReport> & {fuels: FuelFigures[]}} car
 * @param {FuelFigures} fuel
 * @param {Units} units
 */
function consumptionTile(car, fuel, units) {
  const measure = new Measure(units, fuel.unit);
  const { value, margin } = measure.consumption(fuel.per100Km, fuel.marginPer100Km);
  // Miles and litres may also be an American who has set no unit of volume.
  const maybeAmerican = units.distance === "mi" && units.volume === "l" && fuel.per100Km === car.litersPer100Km && car.mpgUs !== undefined;
  return tile(capitalized(fuelName(car, fuel)) || "Consumption", measure.writeNumber(value),
    joined(" ", margin && `± ${measure.writeNumber(margin)}`, measure.consumptionUnit),
    maybeAmerican && `${amount(car.mpgUs)} mpg US`,
    fuel.method !== undefined && METHOD_NAMES[fuel.method]);
}

/**
 * A report has an average price only for litres.
 * @param {Figures & Partial<CarReport> & {fuels: FuelFigures[]}} car
 * @param {Units} units
 */
function priceTile(car, units) {
  const [main] = car.fuels;
  const measure = new Measure(units, car.liters > 0 ? "l" : main.unit);
  const unit = `${units.money}/${measure.unit}`;
  if (car.liters === 0) return tile("Recent price", measure.writePrice(main.latestPrice), unit);
  return tile(`${capitalized(literFuel(car)) || "Average"} price`, measure.writePrice(car.averagePrice),
    joined(", ", unit, literFuel(car) && "average"), car.latestPrice !== undefined && `latest ${measure.writePrice(car.latestPrice)}`);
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
    text: `${measure.writeConsumption(per100Km)} ${measure.consumptionUnit} over ${whole(distance)} ${units.distance}`,
  }));
  const caption = { title: tankTitle(car, fuel), legend: measure.consumptionUnit, color: fuelColor(car, fuel) };
  return lineChart(caption, points, measure.consumption(fuel.per100Km).value);
}

/**
 * @param {CarReport} car
 * @param {FuelFigures} fuel
 */
function tankTitle(car, fuel) {
  return joined(", ", fuel.unit === "kwh" ? "Latest charges" : "Latest tanks", fuelName(car, fuel));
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
  const spend = car.periods.map((p) => ({ date: p.period, parts: [{ value: p.totalCost, color: "money" }], text: `${amount(p.totalCost)} ${units.money}` }));
  const [first, ...others] = car.fuels.map((fuel) => fuelCharts(car, fuel, units));
  return [first[0], barChart({ title: "Spend", legend: units.money, color: "money" }, spend), first[1], ...others.flat()];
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
    text: `${burnt.writeConsumption(p.litersPer100Km ?? p.per100Km, p.marginPer100Km)} ${burnt.consumptionUnit}`,
  }));
  const prices = periods.map((p) => ({ date: p.period, value: burnt.price(p.averagePrice), weight: p.quantity ?? p.liters, text: `${burnt.writePrice(p.averagePrice)} ${priceUnit}` }));
  return [
    lineChart({ title: joined(", ", "Consumption", fuelName(car, fuel)), legend: burnt.consumptionUnit, color: "fuel" }, consumption, burnt.consumption(fuel.per100Km).value),
    lineChart({ title: joined(", ", "Price", fuelName(car, fuel)), legend: priceUnit, color: "money" }, prices),
  ];
}

/**
 * Names a period's fuel too, unless it is that of the table's headings.
 * @param {CarReport} car
 * @param {CarReport["periods"][number]} period
 */
function periodName(car, period) {
  const other = car.fuels.slice(1).find(({ fuel }) => fuel === period.fuel);
  return joined(", ", dateName(period.period), other && fuelName(car, other), other && other.unit !== car.fuels[0].unit && `in ${other.unit}`);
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
  const rows = cars.map((car) => [joined(" · ", carName(car, cars), car.suspectedGaps.length && "fills may be missing"), car]);
  return comparison("Fuel side by side", "Lowest cost over these dates first. The thin line spans the margin.", rows, [
    {
      heading: `Fuel, ${liters.consumptionUnit}`,
      color: "fuel",
      barOf: (car) => ({ ...liters.consumption(car.litersPer100Km, car.marginPer100Km), text: consumptions(car).join(", ") || "No estimate" }),
    },
    {
      heading: `Cost, ${units.money}/${units.distance}`,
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
  return table(tankTitle(car, fuel), "Date", tanks.map((tank) => [dateName(tank.date), tank]), [
    ["Consumption", measure.consumptionUnit, (tank) => measure.writeConsumption(tank.per100Km)],
    ["Used", measure.unit, (tank) => amount(measure.quantity(tank.quantity))],
    ["Distance", units.distance, (tank) => whole(tank.distance)],
  ]);
}

/**
 * @param {Units} units
 * @param {string} [fuel] What the litres are of.
 * @param {import("./types.js").Unit} [unit] What the consumption is counted in.
 * @returns {import("./tables.js").Column<Figures & {per100Km?: number, quantity?: number}>[]}
 */
function fuelColumns(units, fuel, unit = "l") {
  const burnt = new Measure(units, unit);
  return [
    ["Consumption", joined(", ", burnt.consumptionUnit, fuel), (row) => burnt.writeConsumption(row.litersPer100Km ?? row.per100Km, row.marginPer100Km)],
    ["Spent", units.money, (row) => amount(row.totalCost)],
    ["Fuel", joined(", ", burnt.unit, fuel), (row) => amount(burnt.quantity(row.quantity ?? row.liters))],
    ["Price", joined(", ", `${units.money}/${burnt.unit}`, fuel), (row) => burnt.writePrice(row.averagePrice)],
    ["Distance", units.distance, (row) => whole(row.distance)],
    ["Running cost", `${units.money}/${units.distance}`, (row) => price(row.costPerDistance)],
    ["Fills", "", (row) => whole(row.fills)],
  ];
}
