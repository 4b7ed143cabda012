// A form that saves once, keeps what was typed, and puts each error beside its field.

import { button } from "./controls.js";
import { html, main, refill } from "./dom.js";
import { draftKey, keepDraft } from "./drafts.js";
import { controlsIn, isChanged, readField } from "./fields.js";
import { dateName } from "./format.js";
import { garage } from "./garage.js";
import { say } from "./language.js";
import { failureOf, ifRestarted } from "./notices/notices.js";
import { remedyOf } from "./notices/rules.js";
import { back, goTo, here } from "./router.js";
import { conclude, isShown } from "./toast.js";
import { asFailure } from "./tools.js";

/** @import { Failure } from "./tools.js" */
/** @import { Child } from "./dom.js" */
/** @import { Outcome, Remedy, Reply } from "./types.js" */

/**
 * What is to be saved.
 * @typedef {object} Entry
 * @property {Record<string, any>} values By the fields' names. An empty field's is undefined.
 * @property {string[]} changed The fields that differ from how they were shown.
 * @property {object} insisted The arguments that lift a rule, if the driver has said that the values are right.
 * @property {boolean} isRetry An earlier try got no answer, and may have been stored.
 * @property {Reply<any>} [reply] To the first of two calls, so that a retry makes only the second.
 */

/** @type {Record<string, string>} The arguments whose fields have other names. */
const FIELD_NAMES = { liters: "quantity", pricePerLiter: "unitPrice", reportedAt: "date", name: "file" };

/**
 * @param {object} spec
 * @param {(entry: Entry) => Promise<Outcome | void>} spec.save Throws a Failure. The same entry again must store nothing more.
 * @param {string} [spec.label] Of the button.
 * @param {Record<string, Remedy & {text: string}>} [spec.refusals] What a code means here, where it comes with no fact.
 * @param {...Child} fields
 */
export function form({ save, label = say("Save", "Зберегти"), refusals = {} }, ...fields) {
  const group = html("fieldset", {}, ...fields);
  const fault = html("p", { class: "error", role: "alert" });
  const saveButton = button(label, () => submit({}), "primary");
  const [{ draft, key, drop }, place] = [keepDraft(group), here()];
  /** @type {Entry | undefined} An entry that got no answer. Only it may be sent again, or there could be two records. */
  let unanswered;

  const submit = async (/** @type {object} */ insisted) => {
    if (saveButton.ariaDisabled) return;
    for (const error of element.querySelectorAll(".error")) refill(error);
    for (const control of controlsIn(group)) control.ariaInvalid = null;
    const entry = unanswered ?? readEntry(group, insisted);
    if (!entry) return;
    saveButton.focus({ preventScroll: true });
    [saveButton.ariaDisabled, group.disabled] = ["true", true]; // they stay so after a success, while the next place loads
    draft.sentWith = entry.insisted;
    try {
      const outcome = await save(entry);
      drop();
      // The driver may have left and come back, to another copy of this form.
      if (outcome) conclude({ next: back, ...outcome }, draftKey() === key ? main : element);
    } catch (error) {
      fail(entry, asFailure(error));
    }
  };

  const showState = () => {
    draft.sentWith = unanswered?.insisted;
    [saveButton.ariaDisabled, group.disabled] = [null, Boolean(unanswered)];
    refill(saveButton, unanswered ? say("Try again", "Спробувати ще раз") : label);
  };

  const fail = (/** @type {Entry} */ entry, /** @type {Failure} */ { reply, isUncertain }) => {
    // A try that never reached the garage says nothing of the one before it.
    const isStillOpen = unanswered && ["signed_out", "unavailable", "rate_limited"].includes(reply.code ?? "");
    unanswered = isUncertain || isStillOpen ? { ...entry, isRetry: true } : undefined;
    showState();

    const { text, field, insist } = explain(reply, isUncertain, refusals);
    if (!isShown(element)) {
      const offer = button(say("Open", "Відкрити"), () => goTo(place), "action");
      return conclude({ title: isUncertain ? say("Perhaps not saved", "Можливо, не збережено") : say("Not saved", "Не збережено"), notes: [String(text[0])], offer }, element);
    }
    const parts = [...text, insist && button(say("It is right, save it", "Усе правильно, зберегти"), () => submit({ ...entry.insisted, ...insist }))];
    const named = (/** @type {string | undefined} */ wanted) => controlsIn(group).find(({ name }) => name === wanted);
    const control = named(field) ?? named(FIELD_NAMES[field ?? ""]);
    if (control) showFault(control, parts, true);
    else refill(fault, ...parts);
  };

  // A chat's frame may not submit a form, so Enter is handled here.
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement) || event.target.type === "file") return;
    event.preventDefault();
    submit({});
  };
  // The driver may insist only on the values that were questioned.
  const oninput = () => [group, fault].forEach((part) => part.querySelector(".error button")?.remove());
  const element = html("form", { novalidate: true, onkeydown, oninput }, group, html("div", { class: "save" }, fault, saveButton));

  const sent = draft.sentWith && readEntry(group, draft.sentWith);
  if (sent) {
    unanswered = { ...sent, isRetry: true };
    showState();
    refill(fault, ...noAnswer());
  }
  return element;
}

function noAnswer() {
  return [say("No answer came, so it is not known whether this was saved. Try again: it will not be stored twice.",
    "Відповіді немає, тож невідомо, чи це збережено. Спробуйте ще раз: двічі воно не запишеться."), ifRestarted()];
}

/**
 * @param {Reply<unknown>} reply
 * @param {boolean} isUncertain
 * @param {Record<string, Remedy & {text: string}>} refusals
 * @returns {Remedy & {text: Child[]}}
 */
function explain(reply, isUncertain, refusals) {
  if (isUncertain) return { text: noAnswer() };
  const [fact, own] = [reply.facts?.[0], refusals[reply.code ?? ""]];
  if (fact) return { ...remedyOf(fact), text: failureOf({ ...reply, facts: [fact] }, garage.units) };
  return { ...own, text: own ? [own.text] : failureOf(reply, garage.units) };
}

/**
 * Returns what a form's fields hold as a list, for a driver who may only read.
 * @param {...Child} fields
 */
export function readOnly(...fields) {
  const rows = controlsIn(html("div", {}, ...fields)).flatMap((control) => {
    const { value } = readField(control);
    if (value === undefined || value === false) return [];
    const label = control.parentElement?.querySelector("label")?.textContent ?? "";
    const shown = control instanceof HTMLSelectElement ? control.selectedOptions[0].text : control.value;
    return [html("dt", {}, label), html("dd", {}, { checkbox: say("Yes", "Так"), date: control.type === "date" && dateName(shown) }[control.type] || shown)];
  });
  return html("dl", { class: "card facts" }, ...rows);
}

/**
 * Returns the arguments of an update: the fields that changed, and in clear those that were emptied.
 * @param {Record<string, unknown>} values
 * @param {string[]} changed
 */
export function corrections(values, changed) {
  const names = changed.filter((name) => name in values);
  const clear = names.filter((name) => values[name] === undefined).join(",") || undefined;
  return { ...Object.fromEntries(names.map((name) => [name, values[name]])), clear };
}

/**
 * @param {HTMLElement} group
 * @param {object} insisted
 * @returns {Entry | undefined} Nothing if a field has a fault, which is then shown.
 */
function readEntry(group, insisted) {
  const read = controlsIn(group).map((control) => ({ control, ...readField(control) }));
  const faulty = read.filter(({ fault }) => fault);
  faulty.forEach(({ control, fault }, i) => showFault(control, [fault], i === 0));
  if (faulty.length > 0) return undefined;
  const values = Object.fromEntries(read.map(({ control, value }) => [control.name, value]));
  return { values, changed: controlsIn(group).filter(isChanged).map(({ name }) => name), insisted, isRetry: false };
}

/**
 * @param {import("./fields.js").Control} control
 * @param {Child[]} parts
 * @param {boolean} isFirst
 */
function showFault(control, parts, isFirst) {
  control.ariaInvalid = "true";
  control.closest("details")?.setAttribute("open", "");
  const place = control.parentElement?.querySelector(".error");
  if (place) refill(place, ...parts);
  if (!isFirst) return;
  control.focus();
  control.parentElement?.scrollIntoView({ block: "center" });
}
