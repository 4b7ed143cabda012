// The answer to what the driver has just done, with the way to undo it.

import { action, button, icon } from "./controls.js";
import { html, main, refill } from "./dom.js";
import { garage } from "./garage.js";
import { say } from "./language.js";
import { noticeOf } from "./notices/notices.js";
import { refresh } from "./router.js";
import { call, offers } from "./tools.js";

/** @import { Outcome } from "./types.js" */

const toast = html("div", { class: "toast", role: "status" });
document.body.append(toast);

/** @type {import("./dom.js").Child[]} What the next place arrives with. */
let nextToast = [];

/**
 * Tells how some work has ended, and goes on. The driver may have moved on while it ran, and is then left where they are.
 * @param {Outcome} outcome
 * @param {Element} control The form or button that started it.
 */
export function conclude({ title, replies = [], notes = [], next, offer }, control) {
  const notices = replies.flatMap(({ facts = [] }) => facts.map((fact) => noticeOf(fact, garage.units)));
  const changes = replies.flatMap(({ changeId }) => changeId ?? []);
  const refused = say("A later change stands in the way, so it was not undone.", "Цьому заважає пізніша зміна, тож нічого не відмінено.");
  nextToast = title ? [
    html("strong", {}, title),
    ...[...notices, ...notes].map((text) => text && html("p", {}, text)),
    // A lost answer takes its change's id with it, and the others alone would undo half of the work.
    offer ?? (changes.length > 0 && changes.length === replies.length && offers("undo") && action(say("Undo", "Відмінити"), () => undo(changes), { refused })),
    button([icon("close"), html("span", { class: "unseen" }, say("Close", "Закрити"))], closeToast, "plain"),
  ] : [];

  if (isShown(control)) (next ?? refresh)();
  else if (document.body.matches(".inline") || (!main.inert && main.querySelector("form, [type=file]"))) showToast();
  else refresh();
}

/**
 * @param {Element} control
 * @returns {boolean} Whether it is in the view, and no other view is on its way.
 */
export function isShown(control) {
  return main.contains(control) && !main.inert;
}

/** An answer stays until the driver closes it or moves on. */
export function showToast() {
  refill(toast, ...nextToast);
  nextToast = [];
}

function closeToast() {
  showToast();
  /** @type {HTMLElement | null} */ (main.querySelector("[tabindex='-1']"))?.focus({ preventScroll: true });
}

/** @param {string[]} changes */
async function undo(changes) {
  for (const changeId of changes.toReversed()) await call("undo", { changeId, apply: true });
  return { title: say("Undone", "Відмінено") };
}
