// Reads figures off a page.

import assert from "node:assert/strict";

/**
 * @param {import("playwright-core").Locator} marks
 * @param {string} name An attribute that is a number.
 */
export function attributes(marks, name) {
  return marks.evaluateAll((all, key) => all.map((mark) => Number(mark.getAttribute(key))), name);
}

/** @param {string} text */
export function numbersIn(text) {
  return text.replaceAll(",", "").match(/[\d.]+/g).map(Number);
}

/**
 * @param {number[]} sizes
 * @param {number[]} values
 */
export function assertProportional(sizes, values) {
  assert.equal(sizes.length, values.length);
  for (const [i, size] of sizes.entries()) {
    assert.ok(Math.abs(size / sizes[0] - values[i] / values[0]) < 0.001, `${sizes} are not in proportion to ${values}`);
  }
}
