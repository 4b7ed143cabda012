// Where a chart's dates and values go, and how they are labelled.

import { monthName } from "../format.js";
import { language } from "../language.js";

/**
 * A row of equally wide slots.
 * @typedef {object} TimeAxis
 * @property {number[]} slots The slot of each date. The first is 0.
 * @property {(slotWidth: number) => {slot: number, text: string, year: number}[]} labels As many as there is room for.
 */

const MONTH_LABEL_WIDTH = 36;
const DAY_LABEL_WIDTH = 54;

/**
 * Gives each month or year its place on a calendar, so those without records stay empty.
 * @param {string[]} periods YYYY-MM or YYYY, oldest first.
 * @returns {TimeAxis}
 */
export function calendarAxis(periods) {
  const perYear = periods[0].includes("-") ? 12 : 1;
  const indexes = periods.map((period) => {
    const [year, month = 1] = period.split("-").map(Number);
    return year * perYear + month - 1;
  });
  const [first, last] = [indexes[0], indexes[indexes.length - 1]];
  const steps = [...(perYear > 1 ? [1, 2, 3, 6] : []), ...[1, 2, 5, 10, 20, 50, 100, 500].map((years) => years * perYear)];
  return {
    slots: indexes.map((index) => index - first),
    labels(slotWidth) {
      const step = steps.find((slots) => slots * slotWidth >= MONTH_LABEL_WIDTH) ?? 1000 * perYear;
      const labels = [];
      for (let index = Math.ceil(first / step) * step; index <= last; index += step) {
        labels.push({ slot: index - first, text: step < perYear ? monthName(index % 12) : "", year: Math.floor(index / perYear) });
      }
      return labels;
    },
  };
}

/**
 * Puts days one after another, so two on the same date do not hide each other.
 * @param {string[]} days YYYY-MM-DD, oldest first.
 * @returns {TimeAxis}
 */
export function sequenceAxis(days) {
  return {
    slots: days.map((_, slot) => slot),
    labels(slotWidth) {
      const step = Math.ceil(DAY_LABEL_WIDTH / slotWidth);
      return days.flatMap((date, slot) => {
        const [year, month, day] = date.split("-").map(Number);
        return slot % step === 0 ? [{ slot, text: `${day} ${monthName(month - 1)}`, year }] : [];
      });
    },
  };
}

/**
 * Returns round values that span a range.
 * @param {number} low
 * @param {number} high
 */
export function valueTicks(low, high) {
  const rough = (high - low) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);

  const digits = Math.max(0, -Math.floor(Math.log10(step)));
  const format = new Intl.NumberFormat(language, step >= 1000 ? { notation: "compact", maximumFractionDigits: 3 } : { minimumFractionDigits: digits });
  const ticks = [];
  for (let n = Math.floor(low / step); n <= Math.ceil(high / step); n++) ticks.push({ value: n * step, label: format.format(n * step) });
  return ticks;
}
