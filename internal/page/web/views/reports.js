// The two reports, with the controls that choose their car, dates and period.

import { button } from "../controls.js";
import { html } from "../dom.js";
import { choiceField, controlsIn, textField } from "../fields.js";
import { carFilter, filtered } from "../filters.js";
import { dateName, joined, madeOn } from "../format.js";
import { hasLogbook, today } from "../garage.js";
import { say } from "../language.js";
import { reportParts } from "../reports/layout.js";
import { call, offers, settings } from "../tools.js";

/** @type {import("../types.js").View} */
export async function reportsPage(params) {
  /** @type {[string, string][]} */
  const periods = [["", say("Automatic", "Типово")], ["month", say("Month", "Місяць")], ["year", say("Year", "Рік")]];
  if (hasLogbook()) periods.push(["station", say("Station", "АЗС")]);
  const kinds = /** @type {[string, string][]} */ ([["fuel", say("Fuel", "Пальне")], ["costs", say("All costs", "Усі витрати")]]);
  const parts = await filtered(loadReport,
    offers("get_cost_report") && choiceField("kind", say("Report", "Звіт"), params.kind, kinds),
    carFilter(params.car),
    ...dateFilter(params),
    choiceField("groupBy", say("Group by", "Групувати"), params.groupBy, periods));
  parts[0].dataset.first = ""; // the report's heading comes after its controls
  return [...parts, settings.endpoint && button(say("Print", "Друкувати"), () => print(), "screen")];
}

/** @param {Record<string, string>} params */
async function loadReport({ kind, car, from, to, groupBy, tripDistance }) {
  const args = { car, from, to, groupBy, detail: "exact" };
  if (from && to && from > to) return [html("p", { class: "error", role: "alert" }, say("The first day is after the last.", "Перший день пізніший за останній."))];
  const reply = kind === "costs" && offers("get_cost_report")
    ? await call("get_cost_report", { ...args, groupBy: groupBy === "station" ? undefined : groupBy })
    : await call("get_fuel_report", { ...args, tripDistance });
  const dates = joined(" ", from && `${say("from", "від")} ${dateName(from)}`, to && `${say("to", "до")} ${dateName(to)}`);
  return [...reportParts([reply], false), html("p", { class: "quiet made" }, joined(" · ", madeOn(new Date()), dates))];
}

/**
 * Returns a list of the usual ranges, and two dates that show for any other.
 * @param {Record<string, string>} params
 */
function dateFilter({ from = "", to = "" }) {
  const year = Number(today().slice(0, 4));
  const yearAgo = new Date(today());
  yearAgo.setUTCFullYear(year - 1, yearAgo.getUTCMonth(), yearAgo.getUTCDate() + 1);
  /** @type {[string, string][]} */
  const ranges = [
    ["/", say("All time", "Увесь час")], [`${yearAgo.toISOString().slice(0, 10)}/`, say("12 months", "12 місяців")],
    [`${year}-01-01/`, say("This year", "Цей рік")], [`${year - 1}-01-01/${year - 1}-12-31`, say("Last year", "Минулий рік")],
    ["other", say("Other dates", "Інші дати")],
  ];
  const days = [textField("from", say("From", "Від"), from, { type: "date" }), textField("to", say("To", "До"), to, { type: "date" })];
  const choose = (/** @type {string} */ range) => days.forEach((day, i) => {
    day.hidden = range !== "other";
    if (day.hidden) controlsIn(day)[0].value = range.split("/")[i];
  });
  const present = ranges.find(([range]) => range === `${from}/${to}`)?.[0] ?? "other";
  choose(present);
  return [choiceField("", say("Dates", "Дати"), present, ranges, { name: undefined, oninput: (event) => choose(event.target.value) }), ...days];
}
