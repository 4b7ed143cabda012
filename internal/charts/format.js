/** @import { CarReport, Figures, FuelReport, Units } from "./types.js" */

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const UNKNOWN = "–";
const wholeFormat = new Intl.NumberFormat("en");
// The server has rounded already, so no digit that it sent is dropped.
const amountFormat = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 12 });
const priceFormat = new Intl.NumberFormat("en", { minimumFractionDigits: 3, maximumFractionDigits: 12 });

/** @param {number | undefined} value */
export function whole(value) {
  return value === undefined ? UNKNOWN : wholeFormat.format(value);
}

/** @param {number | undefined} value */
export function amount(value) {
  return value === undefined ? UNKNOWN : amountFormat.format(value);
}

/**
 * Writes the cost of a litre or of a unit of distance.
 * @param {number | undefined} value
 */
export function price(value) {
  return value === undefined ? UNKNOWN : priceFormat.format(value);
}

/**
 * Consumption is never written without its margin.
 * @param {Figures} figures
 */
export function consumption({ litersPer100Km, marginPer100Km }) {
  return litersPer100Km === undefined ? UNKNOWN : `${amount(litersPer100Km)} ± ${amount(marginPer100Km)}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} index from 0 */
export function monthName(index) {
  return MONTHS[index];
}

/** @param {string} period YYYY-MM or YYYY */
export function periodName(period) {
  const [year, month] = period.split("-");
  return month ? `${monthName(Number(month) - 1)} ${year}` : year;
}

/**
 * @param {FuelReport} report
 * @returns {Units}
 */
export function unitsOf(report) {
  return { money: report.currency.toUpperCase(), distance: report.distanceUnits === "ml" ? "mi" : report.distanceUnits };
}

/**
 * Adds the id to names that more than one car has.
 * @param {CarReport[]} cars
 */
export function withDistinctNames(cars) {
  return cars.map((car) => (cars.some((other) => other !== car && other.car === car.car) ? { ...car, car: `${car.car} (id ${car.carId})` } : car));
}
