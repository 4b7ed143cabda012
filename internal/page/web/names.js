// What the page calls cars, fuels and categories.

import { capitalized } from "./format.js";
import { say } from "./language.js";

/** @import { ReportedCar } from "./types.js" */

/** @returns {Record<string, string>} */
export function fuelNames() {
  return say(
    { petrol: "petrol", diesel: "diesel", lpg: "LPG", cng: "CNG", electric: "electricity", adblue: "AdBlue" },
    { petrol: "бензин", diesel: "дизель", lpg: "пропан", cng: "метан", electric: "електрика", adblue: "AdBlue" });
}

/** @returns {[string, string][]} */
export function fuelChoices() {
  return Object.entries(fuelNames()).map(([fuel, name]) => [fuel, capitalized(name)]);
}

/** @returns {Record<string, string>} */
export function categoryNames() {
  return {
    service: say("Service", "Сервіс"), repair: say("Repair", "Ремонт"), tyres: say("Tyres", "Шини"),
    insurance: say("Insurance", "Страхування"), tax: say("Tax", "Податок"), parking: say("Parking", "Паркування"),
    toll: say("Toll", "Платна дорога"), wash: say("Wash", "Мийка"), fine: say("Fine", "Штраф"),
    purchase: say("Purchase", "Купівля авто"), sale: say("Sale", "Продаж авто"), other: say("Other", "Інше"),
  };
}

/**
 * Names a car so that it differs from the others.
 * @param {ReportedCar} car
 * @param {ReportedCar[]} cars
 */
export function carName(car, cars) {
  const plainName = (/** @type {ReportedCar} */ { car: model, nickname }) => (nickname ? `${model} “${nickname}”` : model);
  const hasTwin = cars.some((other) => other.carId !== car.carId && plainName(other) === plainName(car));
  const name = hasTwin ? `${plainName(car)} (${car.plate ?? `id ${car.carId}`})` : plainName(car);
  return car.soldOn ? `${name} (${say("sold", "продано")})` : name;
}
