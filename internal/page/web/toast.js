// The answer to what the driver has just done, with the way to undo it.

import { action, button, icon } from "./controls.js";
import { html, refill } from "./dom.js";
import { garage } from "./garage.js";
import { say } from "./language.js";
import { noticeOf } from "./notices/notices.js";
import { back, refresh } from "./router.js";
import { call, offers } from "./tools.js";

/** @import { Reply } from "./types.js" */

const toast = html("div", { class: "toast", role: "status" });
document.body.append(toast);

/** @type {import("./dom.js").Child[]} What the next place arrives with. */
let nextToast = [];

/**
 * Tells of some writes at the place that is shown next.
 * @param {string} title
 * @param {Reply<unknown>[]} replies In the order of the writes.
 * @param {...string} more
 */
export function announce(title, replies, ...more) {
  const notices = replies.flatMap(({ facts = [] }) => facts.map((fact) => noticeOf(fact, garage.units)));
  const changes = replies.flatMap(({ changeId }) => changeId ?? []);
  nextToast = [
    html("strong", {}, title),
    ...[...notices, ...more].map((text) => text && html("p", {}, text)),
    changes.length > 0 && offers("undo") && action(say("Undo", "Скасувати"), () => undo(changes), {
      refused: say("A later change stands in the way, so it was not undone.", "Цьому заважає пізніша зміна, тож нічого не скасовано."),
    }),
    button([icon("close"), html("span", { class: "unseen" }, say("Close", "Закрити"))], showToast, "plain"),
  ];
}

/**
 * Leaves a form that has done its job.
 * @param {Parameters<typeof announce>} what
 */
export function finish(...what) {
  announce(...what);
  back();
}

/** An answer stays until the driver closes it or moves on. */
export function showToast() {
  refill(toast, ...nextToast);
  nextToast = [];
}

/** @param {string[]} changes */
async function undo(changes) {
  for (const changeId of changes.toReversed()) await call("undo", { changeId, apply: true });
  announce(say("Undone", "Скасовано"), []);
  refresh();
}
