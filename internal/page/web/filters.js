// A view whose fields choose what it shows. They are kept in the address, so Back and reload keep them.

import { html, refill } from "./dom.js";
import { choiceField, controlsIn } from "./fields.js";
import { carChoices, garage } from "./garage.js";
import { say } from "./language.js";
import { failureOf } from "./notices/notices.js";
import { hashOf, here, note } from "./router.js";
import { asFailure } from "./tools.js";

/** @import { Child } from "./dom.js" */

const TYPING_PAUSE_MS = 250;

/**
 * @param {(params: Record<string, string>) => Promise<Child[]>} load
 * @param {...Child} fields
 */
export async function filtered(load, ...fields) {
  const results = html("div", { class: "stack" });
  let [loads, timer] = [0, 0];
  const showResults = async () => {
    const turn = ++loads;
    const parts = await load(here().params).catch((error) => [html("p", { class: "error", role: "alert" }, ...failureOf(asFailure(error).reply, garage.units))]);
    if (turn === loads) refill(results, ...parts);
  };
  const oninput = (/** @type {InputEvent} */ event) => {
    const values = Object.fromEntries(controlsIn(bar).map(({ name, value }) => [name, value.trim()]));
    note({ hash: hashOf(here().name, { ...here().params, ...values }), scroll: 0, rows: 0 });
    clearTimeout(timer);
    timer = setTimeout(() => bar.isConnected && showResults(), event.target instanceof HTMLInputElement ? TYPING_PAUSE_MS : 0);
  };
  const bar = html("div", { class: "filters", oninput }, ...fields);
  await showResults();
  return [bar, results];
}

/** @param {string | undefined} id */
export function carFilter(id) {
  return garage.cars.length > 1 && choiceField("car", say("Car", "Авто"), id, [["", say("All cars", "Усі авто")], ...carChoices()]);
}
