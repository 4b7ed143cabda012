// A report counts fuel in litres, kWh or kg, for 100 km. The page speaks in the account's units, as economy.Units does.

import { amount, price, tenths, UNKNOWN } from "./format.js";

/** @import { Settings, Unit, Units } from "./types.js" */

const KM_PER_MILE = 1.609344;
/** @type {Record<Unit, {label: string, size: number, mpg?: string}>} */
const FUEL_UNITS = {
  l: { label: "L", size: 1 },
  us_gal: { label: "US gal", size: 3.785411784, mpg: "mpg US" },
  uk_gal: { label: "UK gal", size: 4.54609, mpg: "mpg UK" },
  kwh: { label: "kWh", size: 1 },
  kg: { label: "kg", size: 1 },
};

/**
 * @param {Settings} settings
 * @returns {Units}
 */
export function unitsOf({ currency, distanceUnits, volumeUnit = "l" }) {
  return { money: currency.toUpperCase(), distance: distanceUnits === "ml" ? "mi" : "km", volume: volumeUnit };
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
    const { mpg, size } = FUEL_UNITS[unit === "l" && units.distance === "mi" ? "uk_gal" : unit];
    this.unit = FUEL_UNITS[unit].label;
    this.size = FUEL_UNITS[unit].size;
    this.gallonSize = mpg ? size : undefined;
    this.distanceSize = units.distance === "mi" ? KM_PER_MILE : 1;
    this.consumptionUnit = mpg ?? `${this.unit}/100 ${units.distance}`;
    this.writeNumber = mpg ? tenths : amount;
  }

  /** @param {number | undefined} quantity */
  quantity(quantity) {
    return quantity ? this.#convert(quantity, 1 / this.size) : undefined;
  }

  /** @param {number | undefined} unitPrice */
  price(unitPrice) {
    return unitPrice && this.#convert(unitPrice, this.size);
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
    const decimals = this.gallonSize ? 1 : 2;
    return {
      value: this.#convert(per100Km, factor, decimals),
      margin: marginPer100Km && this.#convert(marginPer100Km, factor, decimals),
    };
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
   * A converted figure is rounded, but never to zero.
   * @param {number} value
   * @param {number} factor
   */
  #convert(value, factor, decimals = 2) {
    return factor === 1 ? value : Math.max(Math.round(value * factor * 10 ** decimals), 1) / 10 ** decimals;
  }
}
