// Numbers, dates and counts as people write them.

import { language, say } from "./language.js";

export const UNKNOWN = "–";

export const whole = numberWriter(0);
export const tenths = numberWriter(1);
export const amount = numberWriter(2);
/** Writes the cost of a litre or of a unit of distance. */
export const price = numberWriter(3);
/** Writes a stored figure with the decimals that it has. */
export const figure = numberWriter(0, 6);

/**
 * A small figure keeps its first digit, as in the server's replies.
 * @param {number} fewest Decimals.
 * @param {number} [most]
 */
function numberWriter(fewest, most = fewest) {
  /** @type {Record<string, Intl.NumberFormat>} */
  const formats = {};
  return (/** @type {number | undefined} */ value) => {
    if (value === undefined) return UNKNOWN;
    formats[language] ??= new Intl.NumberFormat(language, { minimumFractionDigits: fewest, maximumFractionDigits: 12 });
    return formats[language].format(Math.round(value * 10 ** most) / 10 ** most || Number(value.toPrecision(1)));
  };
}

/** The Ukrainian for one, a few and many. English only adds an s. */
const NOUNS = {
  car: "авто авто авто", fill: "заправка заправки заправок", cost: "витрата витрати витрат", trip: "поїздка поїздки поїздок",
  reminder: "нагадування нагадування нагадувань", file: "файл файли файлів", record: "запис записи записів",
  row: "рядок рядки рядків", day: "день дні днів", month: "місяць місяці місяців",
};

/**
 * @param {number} count
 * @param {keyof typeof NOUNS} noun
 */
export function counted(count, noun) {
  const form = ["one", "few", "many"].indexOf(new Intl.PluralRules("uk").select(count));
  return `${whole(count)} ${say(count === 1 ? noun : `${noun}s`, NOUNS[noun].split(" ").at(form))}`;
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

/**
 * Keeps a long list short.
 * @param {(string | number)[]} items
 */
export function firstFew(items) {
  const more = items.length - 3;
  return joined(" ", items.slice(0, 3).join(", "), more > 0 && say(`and ${more} more`, `і ще ${more}`));
}

/** @param {number} index from 0 */
export function monthName(index) {
  return say("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", "січ лют бер квіт трав черв лип серп вер жовт лист груд").split(" ")[index];
}

/** @param {string} date YYYY-MM-DD, YYYY-MM or YYYY */
export function dateName(date) {
  const [year, month, day] = date.split("-").map(Number);
  return joined(" ", day, month && monthName(month - 1), year);
}

/** @param {Date} moment */
export function madeOn(moment) {
  const when = moment.toLocaleString(say("en-GB", "uk"), { dateStyle: "long", timeStyle: "short" });
  return say(`Made on ${when}`, `Створено ${when}`);
}
