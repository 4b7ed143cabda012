// The account and its cars, which every view needs. They are read anew for each, since a partner or a model may change them.

import { carName } from "./names.js";
import { call, offers } from "./tools.js";
import { unitsOf } from "./units.js";

/** @import { Account, Car } from "./types.js" */

export const garage = {
  /** @type {Account} */
  account: { currency: "", distanceUnits: "km" },
  /** The email in use, or "local". */
  user: "",
  /** @type {Car[]} */
  cars: [],
  units: unitsOf({ currency: "", distanceUnits: "km" }),
};

export async function readGarage() {
  const [cars, account] = await Promise.all([call("get_cars"), call(offers("get_account") ? "get_account" : "get_fuel_report")]);
  Object.assign(garage, { account: account.data, user: cars.account ?? "", cars: cars.data, units: unitsOf(account.data) });
}

/** Hosted QAuto has none: it keeps only cars, and fills in litres. */
export function hasLogbook() {
  return offers("get_overview");
}

/** @param {number | string | undefined} id */
export function carOf(id) {
  return garage.cars.find((car) => car.id === Number(id));
}

/** @param {Car} car */
export function nameOf(car) {
  const reported = (/** @type {Car} */ one) => ({ ...one, carId: one.id, car: `${one.brand} ${one.model}` });
  return carName(reported(car), garage.cars.map(reported));
}

/**
 * The cars as the choices of a list, the sold ones last.
 * @returns {[string, string][]}
 */
export function carChoices() {
  return garage.cars.toSorted((a, b) => Number(Boolean(a.soldOn)) - Number(Boolean(b.soldOn))).map((car) => [String(car.id), nameOf(car)]);
}

/** Today is the account's, and where that has no time zone, the driver's own. */
export function today() {
  return new Date().toLocaleDateString("sv", { timeZone: garage.account.timeZone }); // Swedish writes YYYY-MM-DD
}
