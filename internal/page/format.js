/** @import { ReportedCar } from "./types.js" */

export const UNKNOWN = "–";
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export const whole = numberWriter(0);
export const tenths = numberWriter(1);
export const amount = numberWriter(2);
/** Writes the cost of a litre or of a unit of distance. */
export const price = numberWriter(3);

/**
 * The server has rounded already, so no digit that it sent is dropped.
 * @param {number} minimumFractionDigits
 */
function numberWriter(minimumFractionDigits) {
  const format = new Intl.NumberFormat("en", { minimumFractionDigits, maximumFractionDigits: 12 });
  return (/** @type {number | undefined} */ value) => (value === undefined ? UNKNOWN : format.format(value));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Joins the parts that are known.
 * @param {string} separator
 * @param {...(string | number | false | undefined)} parts
 */
export function joined(separator, ...parts) {
  return parts.filter(Boolean).join(separator);
}

/** @param {number} index from 0 */
export function monthName(index) {
  return MONTHS[index];
}

/** @param {string} date YYYY-MM-DD, YYYY-MM or YYYY */
export function dateName(date) {
  const [year, month, day] = date.split("-").map(Number);
  return joined(" ", day, month && monthName(month - 1), year);
}

/**
 * Names a car so that it differs from the others.
 * @param {ReportedCar} car
 * @param {ReportedCar[]} cars
 */
export function carName(car, cars) {
  const nameOf = (/** @type {ReportedCar} */ { car: model, nickname }) => (nickname ? `${model} “${nickname}”` : model);
  const hasTwin = cars.some((other) => other.carId !== car.carId && nameOf(other) === nameOf(car));
  const name = hasTwin ? `${nameOf(car)} (${car.plate ?? `id ${car.carId}`})` : nameOf(car);
  return car.soldOn ? `${name} (sold)` : name;
}
