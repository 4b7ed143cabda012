// What this browser remembers. A chat's frame has no storage, and then it lasts only as long as the page.

import { speak } from "./language.js";

/** @type {Record<string, string>} */
const chosenNow = {};
/** @type {{locale?: string, theme?: string, timeZone?: string}} */
export const ofHost = {};

/** @param {string} name */
export function preference(name) {
  try {
    return chosenNow[name] ?? localStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function prefer(name, value) {
  chosenNow[name] = value;
  try {
    localStorage.setItem(name, value);
  } catch {
    // It is kept above.
  }
}

/** The driver's own choice comes before the host's, and that before the system's. */
export function applyPreferences() {
  speak(preference("language"), ofHost.locale);
  document.documentElement.style.colorScheme = preference("theme") || (ofHost.theme ?? "");
}
