// What is typed into a form and not saved yet. It belongs to one visit of a place, so Back and reload bring it back.

import { controlsIn } from "./fields.js";
import { here } from "./router.js";

/**
 * @typedef {object} Draft
 * @property {Record<string, string | boolean>} typed By the fields' names.
 * @property {string} shown What the fields held at first.
 * @property {object} [sentWith] It was sent with these further arguments, and no answer has come.
 */

/** @type {Record<string, Draft>} */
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

export function draftKey() {
  const { visit, name } = here();
  return `${visit} ${name}`;
}

export function hasDraft() {
  return Object.keys(drafts[draftKey()]?.typed ?? {}).length > 0;
}

export function dropDrafts() {
  for (const key in drafts) delete drafts[key];
}

/**
 * Puts the draft of the present place into some fields, and keeps it from now on.
 * @param {HTMLElement} fields
 */
export function keepDraft(fields) {
  const key = draftKey();
  const controls = controlsIn(fields).filter(({ type }) => type !== "file");
  const property = (/** @type {{type: string}} */ { type }) => (type === "checkbox" ? "checked" : "value");
  const values = () => controls.map((control) => Reflect.get(control, property(control)));
  const first = values();

  // A draft of a correction is out of date once the record has changed.
  const shown = JSON.stringify(first);
  const isCurrent = key in drafts && (!here().params.id || drafts[key].shown === shown);
  const draft = (drafts[key] = isCurrent ? drafts[key] : { typed: {}, shown });
  const typed = controls.filter(({ name }) => name in draft.typed);
  for (const control of typed) Reflect.set(control, property(control), draft.typed[control.name]);
  typed[0]?.dispatchEvent(new Event("input", { bubbles: true })); // for the labels that follow the values

  const keep = () => (draft.typed = Object.fromEntries(values().flatMap((value, i) => (value === first[i] ? [] : [[controls[i].name, value]]))));
  for (const type of ["input", "change", "click"]) fields.addEventListener(type, keep); // a click takes a suggestion
  return { draft, key, drop: () => delete drafts[key] };
}
