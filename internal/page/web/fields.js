// The fields of a form. Each is named as the argument of the tool that it goes to.

import { html, refill } from "./dom.js";
import { say } from "./language.js";
import { readNumber, typedNumber } from "./numbers.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

let lastField = 0;

/**
 * @param {string} label
 * @param {Control} control
 * @param {...Child} below Hints and choices.
 */
function labelled(label, control, ...below) {
  const id = (control.id = `field${++lastField}`);
  control.setAttribute("aria-describedby", `${id}-error`);
  const parts = [html("label", { for: id }, label), control];
  return html("div", { class: `field ${control.type}` }, ...(control.type === "checkbox" ? parts.toReversed() : parts),
    html("p", { class: "error", id: `${id}-error`, role: "alert" }), ...below);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string | undefined} value
 * @param {Attributes} [attributes] Such as another type.
 * @param {...Child} below
 */
export function textField(name, label, value, attributes = {}, ...below) {
  return labelled(label, html("input", { name, value, type: "text", autocomplete: "off", ...attributes }), ...below);
}

/**
 * A phone shows its number pad. The type stays text, because type=number drops a comma that the browser does not expect.
 * @param {string} name
 * @param {string} label
 * @param {number | undefined} value
 * @param {import("./numbers.js").NumberKind} kind
 * @param {Attributes} [attributes]
 * @param {...Child} below
 */
export function numberField(name, label, value, kind, attributes = {}, ...below) {
  const pad = { inputmode: kind === "whole" ? "numeric" : "decimal", "data-number": kind };
  return textField(name, label, value === undefined ? undefined : typedNumber(value, kind), { ...pad, ...attributes }, ...below);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string | undefined} value
 * @param {...Child} below
 */
export function linesField(name, label, value, ...below) {
  return labelled(label, html("textarea", { name, rows: 3 }, value), ...below);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string | number | undefined} value
 * @param {[value: string, label: string][]} choices
 * @param {Attributes} [attributes]
 */
export function choiceField(name, label, value, choices, attributes = {}) {
  const chosen = Math.max(0, choices.findIndex(([choice]) => choice === String(value)));
  const options = choices.map(([choice, text], i) => html("option", { value: choice, selected: i === chosen }, text));
  return labelled(label, html("select", { name, ...attributes }, ...options));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {boolean | undefined} checked
 */
export function checkField(name, label, checked) {
  return labelled(label, html("input", { name, type: "checkbox", checked }));
}

/**
 * The browser's own button speaks the browser's language, so it lies unseen over one of the page's.
 * @param {string} label
 * @param {Attributes} attributes
 */
export function pickField(label, attributes) {
  const [input, name] = [html("input", { name: "file", type: "file", ...attributes }), html("small", {})];
  input.addEventListener("change", () => refill(name, input.files?.[0]?.name));
  return labelled(label, input, html("div", { "aria-hidden": "true" }, html("span", { class: "button" }, say("Choose…", "Обрати…")), name));
}

/**
 * Returns buttons that each put a text into a field with one tap.
 * @param {(string | undefined)[]} texts
 * @param {(text: string) => void} take
 */
export function suggestions(texts, take) {
  const distinct = [...new Set(texts)].flatMap((text) => text ?? []).slice(0, 4);
  return html("div", { class: "chips" }, ...distinct.map((text) => html("button", { type: "button", onclick: () => take(text) }, text)));
}

/**
 * @param {Control | undefined} control
 * @param {string} label
 */
export function relabel(control, label) {
  control?.parentElement?.querySelector("label")?.replaceChildren(label);
}

/** @param {...Child} fields */
export function sideBySide(...fields) {
  return html("div", { class: "pair" }, ...fields);
}

/**
 * @param {Element} parent
 * @returns {Control[]}
 */
export function controlsIn(parent) {
  return [.../** @type {NodeListOf<Control>} */ (parent.querySelectorAll("[name]"))];
}

/** @param {Element} parent */
export function controlsByName(parent) {
  return Object.fromEntries(controlsIn(parent).map((control) => [control.name, control]));
}

/**
 * Returns what a field holds, which is undefined if it is empty, or a sentence on what to change.
 * @param {Control} control
 * @returns {{value?: any, fault?: string}}
 */
export function readField(control) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") return { value: control.checked };
  if (control instanceof HTMLInputElement && control.type === "file") return { value: control.files?.[0] };
  if (control.validity.badInput) return { fault: say("Write a whole date.", "Вкажіть повну дату.") };
  const text = control.value.trim();
  if (!text) return control.required ? { fault: say("Fill this in.", "Заповніть це поле.") } : {};
  const kind = /** @type {import("./numbers.js").NumberKind | undefined} */ (control.dataset.number);
  const value = kind ? readNumber(text, kind) : text;
  return kind && typeof value === "string" ? { fault: value } : { value };
}

/** @param {Control} control */
export function isChanged(control) {
  if (control instanceof HTMLSelectElement) return !control.selectedOptions[0]?.defaultSelected;
  if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue.replaceAll("\r", "");
}
