// Buttons and icons.

import { html, refill, svg } from "./dom.js";
import { garage } from "./garage.js";
import { say } from "./language.js";
import { failureOf } from "./notices/notices.js";
import { conclude } from "./toast.js";
import { asFailure } from "./tools.js";

/** @import { Child } from "./dom.js" */

/** @type {Record<string, string>} */
const ICONS = {
  overview: "M3 21V9l9-6 9 6v12M7 21v-9h10v9M7 16.5h10", history: "M4 6h16M4 12h16M4 18h10", fill: "M12 5v14M5 12h14",
  reports: "M5 20v-7M12 20V4M19 20V9", more: "M5 12h.5M12 12h.5M19 12h.5", back: "M15 5l-7 7 7 7", close: "M6 6l12 12M18 6L6 18",
  file: "M6 3h8l4 4v14H6zM9.5 12h5M9.5 16h5",
};

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string | Child[]} label
 * @param {() => unknown} onclick
 * @param {string} [look] Classes of page.css.
 */
export function button(label, onclick, look) {
  return html("button", { type: "button", class: look, onclick: () => onclick() }, ...[label].flat());
}

/**
 * Returns a button for work that calls tools. It runs once at a time, and a failure stands beside it.
 * The work must be safe to repeat, because after a lost answer the driver is asked to.
 * @param {string | Child[]} label
 * @param {() => Promise<import("./types.js").Outcome | void>} work
 * @param {object} [options]
 * @param {string} [options.look]
 * @param {string} [options.confirm] What to ask first.
 * @param {string} [options.refused] What that code means here.
 * @param {boolean} [options.isQuiet] A failure does not matter once the driver has moved on.
 */
export function action(label, work, { look, confirm, refused, isQuiet } = {}) {
  const fault = html("p", { class: "error", role: "alert" });
  const run = async () => {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true"; // a disabled button would lose the focus
    refill(fault);
    try {
      const outcome = await work();
      if (outcome) conclude(outcome, control);
    } catch (error) {
      const { reply, isUncertain } = asFailure(error);
      const noAnswer = say("No answer came, so it is not known whether that was done. Trying again is safe.", "Відповіді немає, тож невідомо, чи це виконано. Можна безпечно повторити.");
      const own = isUncertain ? noAnswer : reply.code === "refused" && refused;
      refill(fault, ...(own ? [own] : failureOf(reply, garage.units)));
      if (!control.isConnected && !isQuiet) conclude({ title: control.textContent, notes: [fault.textContent] }, control);
    }
    control.ariaDisabled = null;
  };
  // The question has a button of its own, in another place, so a double tap cannot answer it.
  const ask = () => refill(fault, confirm, button(say("Yes", "Так"), run, "danger"));
  const control = button(label, confirm ? ask : run, look);
  return html("div", { class: "action" }, control, fault);
}
