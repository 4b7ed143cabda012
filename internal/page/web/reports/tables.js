// A table of a report's figures.

import { collapsible } from "./cards.js";
import { html } from "../dom.js";
import { UNKNOWN } from "../format.js";

/**
 * @template Row
 * @typedef {[title: string, unit: string, cell: (row: Row) => string]} Column
 */

/**
 * Returns a table that can be folded away, and scrolls sideways where it does not fit. Columns with nothing known are left out.
 * @template Row
 * @param {string} title
 * @param {string} heading What the rows are.
 * @param {[name: string, row: Row][]} rows
 * @param {Column<Row>[]} columns
 */
export function table(title, heading, rows, columns) {
  const known = columns.filter(([, , cell]) => rows.some(([, row]) => cell(row) !== UNKNOWN));
  if (known.length === 0) return undefined;
  const head = html("tr", {},
    html("th", { scope: "col" }, heading),
    ...known.map(([name, unit]) => html("th", { scope: "col" }, name, html("small", {}, unit))));
  const body = rows.map(([name, row]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...known.map(([, , cell]) => html("td", {}, cell(row)))));
  return collapsible(title, html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": title },
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...body))));
}
