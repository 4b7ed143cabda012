import { html } from "./dom.js";
import { amount, consumption, price, whole } from "./format.js";

/** @import { Figures, Units } from "./types.js" */

/**
 * Returns a table that scrolls sideways where it does not fit.
 * @param {string} heading What the rows are.
 * @param {[name: string, figures: Figures][]} rows
 * @param {Units} units
 */
export function figuresTable(heading, rows, units) {
  /** @type {[title: string, unit: string, cell: (figures: Figures) => string][]} */
  const columns = [
    ["Consumption", "L/100 km", consumption],
    ["Spent", units.money, (figures) => amount(figures.totalCost)],
    ["Fuel", "L", (figures) => amount(figures.liters)],
    ["Price", `${units.money}/L`, (figures) => price(figures.averagePrice)],
    ["Distance", units.distance, (figures) => whole(figures.distance)],
    ["Running cost", `${units.money}/${units.distance}`, (figures) => price(figures.costPerDistance)],
    ["Fills", "", (figures) => whole(figures.fills)],
  ];
  const head = html("tr", {},
    html("th", { scope: "col" }, heading),
    ...columns.map(([title, unit]) => html("th", { scope: "col" }, title, html("small", {}, unit))));
  const body = rows.map(([name, figures]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...columns.map(([, , cell]) => html("td", {}, cell(figures)))));
  return html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": `Figures by ${heading.toLowerCase()}` },
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...body)));
}
