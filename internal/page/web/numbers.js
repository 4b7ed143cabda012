// Reads numbers as people type them, with either decimal mark.

import { language, say } from "./language.js";

/** @typedef {"whole" | "decimal" | "money"} NumberKind */

/**
 * Returns the number, or a sentence on what to change.
 * @param {string} typed
 * @param {NumberKind} kind
 * @returns {number | string}
 */
export function readNumber(typed, kind) {
  const text = typed.replace(/[\s'’]/g, "").replace("−", "-");
  // One mark before three digits is thousands on an odometer, and decimals on a pump. In a sum it could be either.
  const isAmbiguous = /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
  if (isAmbiguous && kind === "money") {
    const [thousands, decimals] = [text.replace(/[.,]/, ""), text.endsWith("0") ? text.slice(0, -1) : `${text}0`];
    return say(`Write ${thousands} or ${decimals}.`, `Напишіть ${thousands} або ${decimals}.`);
  }
  const isGrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$|^-?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/.test(text) && (!isAmbiguous || kind === "whole");
  const plain = (isGrouped ? text.replaceAll(text.replace(/[-\d]/g, "")[0], "") : text).replace(",", ".");
  if (!/^-?(\d+\.?\d*|\.\d+)$/.test(plain)) return say("Write a number.", "Напишіть число.");
  if (kind === "whole" && !Number.isInteger(Number(plain))) return say("Write a whole number.", "Напишіть ціле число.");
  return Number(plain);
}

/**
 * Writes a number for a field, in a form that readNumber cannot misread.
 * @param {number} value
 * @param {NumberKind} kind
 */
export function typedNumber(value, kind) {
  const text = value.toLocaleString(language, { useGrouping: false, maximumFractionDigits: 9 });
  return typeof readNumber(text, kind) === "string" ? `${text}0` : text;
}
