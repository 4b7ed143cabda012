// What is typed into a form and not saved yet. It belongs to one visit of a place, so Back and reload bring it back.

import { controlsIn, isChanged } from "./fields.js";
import { here } from "./router.js";

/** @type {Record<string, Record<string, string | boolean>>} By the visit, and then by the field. */
const drafts = {};

try {
  Object.assign(drafts, JSON.parse(sessionStorage.getItem("drafts") ?? "{}"));
  window.addEventListener("pagehide", storeDrafts);
  document.addEventListener("visibilitychange", storeDrafts); // a phone may close the page while its camera is open
} catch {
  // A chat's frame has no storage.
}

function storeDrafts() {
  sessionStorage.setItem("drafts", JSON.stringify(drafts));
}

export function hasDraft() {
  return Object.keys(drafts[here().visit] ?? {}).length > 0;
}

export function dropDrafts() {
  for (const visit in drafts) delete drafts[visit];
}

/**
 * Puts the draft of the present place into some fields, and keeps it from now on.
 * @param {HTMLElement} fields
 * @returns {() => void} Drops the draft.
 */
export function keepDraft(fields) {
  const { visit } = here();
  const controls = controlsIn(fields).filter(({ type }) => type !== "file");
  const property = (/** @type {{type: string}} */ { type }) => (type === "checkbox" ? "checked" : "value");
  const draft = drafts[visit] ?? {};
  const typed = controls.filter(({ name }) => name in draft);
  for (const control of typed) Reflect.set(control, property(control), draft[control.name]);
  typed[0]?.dispatchEvent(new Event("input", { bubbles: true })); // for the labels that follow the values

  const keep = () => (drafts[visit] = Object.fromEntries(controls.filter(isChanged).map((control) => [control.name, Reflect.get(control, property(control))])));
  for (const type of ["input", "change", "click"]) fields.addEventListener(type, keep); // a click takes a suggestion
  return () => delete drafts[visit];
}
