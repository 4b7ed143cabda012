// The boxes that the reports and the overview are made of.

import { html } from "../dom.js";
import { UNKNOWN } from "../format.js";
import { say } from "../language.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {string} legend
 * @param {...Child} content
 */
export function card(title, legend, ...content) {
  return html("section", { class: "card" }, html("header", {}, html("h3", {}, title), html("small", {}, legend)), ...content);
}

/** @param {...Child} tiles */
export function tileRow(...tiles) {
  return html("dl", { class: "tiles" }, ...tiles);
}

/**
 * Returns one large figure with a few lines below it.
 * @param {string} title
 * @param {string} value
 * @param {...Child} details
 */
export function tile(title, value, ...details) {
  const lines = (value === UNKNOWN ? [say("not known", "невідомо")] : details).map((text) => text && html("small", {}, text));
  return html("div", { class: "card" }, html("dt", {}, title), html("dd", { style: `--characters: ${value.length}` }, value, ...lines));
}

/**
 * Marks a few words as a doubt about the figure beside them.
 * @param {string | undefined} text
 */
export function doubt(text) {
  return text && html("span", { class: "doubt" }, text);
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function collapsible(title, ...content) {
  return html("details", {}, html("summary", {}, title), ...content);
}
