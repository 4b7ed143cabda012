// A report counts fuel in litres, kWh or kg, for 100 km. The page speaks in the account's units, as economy.Units does.

import { amount, price, tenths, UNKNOWN, whole } from "./format.js";
import { say } from "./language.js";

/** @import { Settings, Unit, Units } from "./types.js" */

const KM_PER_MILE = 1.609344;
/** @type {Record<Unit, {size: number, mpg?: string}>} */
const FUEL_UNITS = {
  l: { size: 1 }, us_gal: { size: 3.785411784, mpg: "mpg US" }, uk_gal: { size: 4.54609, mpg: "mpg UK" }, kwh: { size: 1 }, kg: { size: 1 },
};

/** @param {string} unit As the tools name it. */
export function unitName(unit) {
  /** @type {Record<string, string>} */
  const names = say(
    { l: "L", us_gal: "US gal", uk_gal: "UK gal", gal: "gal", kwh: "kWh", kg: "kg", km: "km", mi: "mi" },
    { l: "л", gal: "гал", us_gal: "гал США", uk_gal: "брит. гал", kwh: "кВт·год", kg: "кг", km: "км", mi: "миль" });
  return names[unit] ?? unit;
}

/**
 * Returns the unit that a report counts a fuel in.
 * @param {string | undefined} fuel
 * @returns {Unit}
 */
export function unitOfFuel(fuel) {
  if (fuel === "electric") return "kwh";
  return fuel === "cng" ? "kg" : "l";
}

/**
 * @param {Settings} settings
 * @returns {Units}
 */
export function unitsOf({ currency, distanceUnits, volumeUnit = "l" }) {
  const [money, miles] = [currency.toUpperCase(), distanceUnits === "ml"];
  const distance = unitName(miles ? "mi" : "km");
  return {
    money, miles, distance, volume: volumeUnit,
    rate: say(`${money} per ${distance}`, `${money} за ${miles ? "милю" : "км"}`),
    far: (value) => `${whole(value)} ${distance}`,
    paid: (value) => `${amount(value)} ${money}`,
  };
}

/** Converts and writes the figures of one fuel. */
export class Measure {
  /**
   * @param {Units} units
   * @param {Unit} reported The unit that the report counts this fuel in.
   */
  constructor(units, reported) {
    const unit = reported === "l" ? units.volume : reported;
    // Someone who drives miles and buys litres is British.
    const { mpg, size } = FUEL_UNITS[unit === "l" && units.miles ? "uk_gal" : unit];
    this.unit = unitName(unit);
    this.size = FUEL_UNITS[unit].size;
    this.gallonSize = mpg ? size : undefined;
    this.distanceSize = units.miles ? KM_PER_MILE : 1;
    this.consumptionUnit = mpg ?? `${this.unit}/100 ${units.distance}`;
    this.writeNumber = mpg ? tenths : amount;
  }

  /** @param {number | undefined} quantity */
  quantity(quantity) {
    return quantity ? quantity / this.size : undefined;
  }

  /** @param {number | undefined} unitPrice */
  price(unitPrice) {
    return unitPrice && unitPrice * this.size;
  }

  /** @param {number | undefined} unitPrice */
  writePrice(unitPrice) {
    return (this.size === 1 ? price : amount)(this.price(unitPrice));
  }

  /**
   * The margin stays the same share of the value.
   * @param {number | undefined} per100Km
   * @param {number} [marginPer100Km]
   * @returns {{value?: number, margin?: number}}
   */
  consumption(per100Km, marginPer100Km) {
    if (!per100Km) return {};
    const factor = this.gallonSize ? (100 * this.gallonSize) / KM_PER_MILE / per100Km ** 2 : this.distanceSize;
    return { value: per100Km * factor, margin: marginPer100Km && marginPer100Km * factor };
  }

  /**
   * @param {number | undefined} per100Km
   * @param {number} [marginPer100Km]
   */
  writeConsumption(per100Km, marginPer100Km) {
    const { value, margin } = this.consumption(per100Km, marginPer100Km);
    return value ? this.writeNumber(value) + (margin ? ` ± ${this.writeNumber(margin)}` : "") : UNKNOWN;
  }

  /**
   * @param {number | undefined} per100Km
   * @param {number} [marginPer100Km]
   */
  withUnit(per100Km, marginPer100Km) {
    return `${this.writeConsumption(per100Km, marginPer100Km)} ${this.consumptionUnit}`;
  }
}

/**
 * Writes how much a fill took: in the unit that it was given in, or for litres in the account's.
 * @param {import("./types.js").Fill} fill
 * @param {Units} units
 */
export function boughtIn({ liters, quantity, unit }, units) {
  const measure = new Measure(units, "l");
  return unit ? `${amount(quantity)} ${unitName(unit)}` : `${amount(measure.quantity(liters))} ${measure.unit}`;
}
