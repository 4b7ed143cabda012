// The boxes that both reports are made of.

import { html } from "./dom.js";
import { UNKNOWN } from "./format.js";

/** @import { Child } from "./dom.js" */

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
 * @param {string} figure
 * @param {...(string | false)} details
 */
export function tile(title, figure, ...details) {
  const lines = (figure === UNKNOWN ? ["not known"] : details).map((text) => text && html("small", {}, text));
  return html("div", { class: "card" }, html("dt", {}, title), html("dd", { style: `--characters: ${figure.length}` }, figure, ...lines));
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function collapsible(title, ...content) {
  return html("details", {}, html("summary", {}, title), ...content);
}
