// Imports a file: its questions one at a time, then a preview, and only then the write.

import { action, button } from "../controls.js";
import { html, refill } from "../dom.js";
import { choiceField, numberField, pickField, sideBySide, textField } from "../fields.js";
import { form } from "../form.js";
import { carChoices, garage, hasLogbook } from "../garage.js";
import { say } from "../language.js";
import { roleNames } from "../notices/files.js";
import { failureOf, noticeOf } from "../notices/notices.js";
import { card, collapsible } from "../reports/cards.js";
import { go } from "../router.js";
import { asFailure, bytesOf, call, upload } from "../tools.js";
import { unitName } from "../units.js";
import { addedRecords, previewParts } from "./preview.js";
import { QUESTIONS, recordChoices } from "./questions.js";

/** @import { Child } from "../dom.js" */
/** @import { Answer, Fact, Heading, Question, Reply } from "../types.js" */

/** The next question waits this long, or the second tap of a double one would answer it unseen. */
const DOUBLE_TAP_MS = 500;

/** @type {import("../types.js").View} */
export async function importPage() {
  const stage = html("div", { class: "stack", tabindex: -1 });
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    const own = html("div", { class: "stack" }); // so a slow answer about an earlier file shows nowhere
    refill(stage, own);
    try {
      if (file) await new FileImport(await upload(file), own).preview();
    } catch (error) {
      refill(own, html("p", { class: "error", role: "alert" }, ...failureOf(asFailure(error).reply, garage.units)));
    }
  };
  return [
    html("h1", {}, say("Import a log", "Імпорт журналу")),
    html("p", {}, say("A fuel app's export, or your own spreadsheet. Nothing is stored until you have seen the preview.",
      "Експорт із застосунку або власна таблиця. Нічого не зберігається, доки ви не переглянете результат.")),
    pickField(say("CSV, XLSX or zip file", "Файл CSV, XLSX або zip"), { onchange }),
    stage,
  ];
}

/** One file, and what the driver has said of it. */
class FileImport {
  /** @type {Record<string, unknown>} */
  hints = {};
  /** @type {Record<string, string | number>} The column of each role that the driver has given. 0 is none. */
  roles = {};
  /** @type {{Roles: string, Headings: Heading[]}} As it was last read. */
  table = { Roles: "", Headings: [] };

  /**
   * @param {{name: string, content: string}} file
   * @param {HTMLElement} stage
   */
  constructor(file, stage) {
    // Without a logbook the tool takes only text.
    this.file = hasLogbook() ? file : { text: new TextDecoder().decode(bytesOf(file.content)) };
    this.stage = stage;
  }

  /** @param {boolean} apply */
  #send(apply) {
    const columns = Object.entries(this.roles).map(([role, column]) => `${role}=${column}`).join(",");
    return call("import_expenses", { ...this.file, ...this.hints, columns, apply });
  }

  async preview() {
    this.stage.inert = true; // what is shown is no longer what would be imported
    const [outcome] = await Promise.all([this.#send(false).catch(asFailure), new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS))]);
    const reply = outcome instanceof Error ? outcome.reply : outcome;
    this.table = reply.facts?.find(({ kind }) => kind === "Table")?.of ?? this.table;
    const parts = outcome instanceof Error ? this.#refusal(reply) : [...previewParts(reply), this.#centsButton(reply), this.#applyButton(reply)];
    refill(this.stage, ...parts, this.#options());
    this.stage.inert = false;
    this.stage.parentElement?.focus();
  }

  /** @param {Omit<Answer, "label">} answer */
  #take({ hints, roles = {} }) {
    Object.assign(this.hints, hints);
    for (const [role, column] of Object.entries(roles)) {
      const earlier = Object.keys(this.roles).find((other) => columnOf(column) > 0 && columnOf(this.roles[other]) === columnOf(column));
      if (earlier) delete this.roles[earlier]; // a column has one role
      this.roles[role] = column;
    }
    this.preview(); // not awaited: the form that gave the answer has done its job
  }

  /** @param {Reply<any>} reply */
  #centsButton({ facts }) {
    return facts?.some(({ kind }) => kind === "PricesLikeCents")
      && button(say("The prices are in pence or cents", "Ціни вказано в копійках чи центах"), () => this.#take({ hints: { priceInCents: true } }), "whole");
  }

  /** @param {Reply<any>} reply */
  #applyButton(reply) {
    if (!addedRecords(reply)) return html("p", { role: "status" }, say("The file has nothing new.", "У файлі немає нічого нового."));
    return action(say("Import", "Імпортувати"), async () => {
      const done = await this.#send(true);
      // After a lost answer the rows are there already, and the preview has said what they are.
      const notes = [addedRecords(done) || addedRecords(reply)];
      return { title: say("Imported", "Імпортовано"), replies: [{ ...done, facts: [] }], notes, next: () => go("overview") };
    }, { look: "primary whole" });
  }

  /**
   * @param {Reply<unknown>} reply
   * @returns {Child[]}
   */
  #refusal(reply) {
    const { code = "", facts = [] } = reply;
    const asked = facts.find(({ kind }) => kind in QUESTIONS);
    const causes = facts.filter(({ kind }) => !(kind in QUESTIONS)).map((fact) => noticeOf(fact, garage.units));
    if (asked) return [this.#question(QUESTIONS[asked.kind](asked.of, this.table.Headings)), ...causes.map((text) => text && html("p", { class: "note" }, text))];
    if (facts.some(({ kind }) => kind === "WhichCar")) return [this.#carQuestion()];
    return [html("p", { class: "error", role: "alert" }, ...failureOf(reply, garage.units)), code && facts.length === 0 && button(say("Try again", "Спробувати ще раз"), () => this.preview())];
  }

  /** @param {Question} question */
  #question({ text, answers, number }) {
    return card(text, "",
      html("div", { class: "buttons" }, ...answers.map((answer) => button(answer.label, () => this.#take(answer)))),
      number && form({ label: say("Go on", "Далі"), save: async ({ values }) => this.#take({ hints: values }) },
        numberField(number.name, number.label, undefined, number.name === "rate" ? "decimal" : "whole", { required: true })));
  }

  #carQuestion() {
    const noCar = { car: undefined, brand: undefined, model: undefined, newCar: undefined, custom: undefined };
    const save = async (/** @type {import("../form.js").Entry} */ { values }) => this.#take({ hints: { ...noCar, ...values, newCar: true, custom: hasLogbook() } });
    return card(say("Which car is this log of?", "Якого авто стосується цей журнал?"), "",
      html("div", { class: "buttons" }, ...carChoices().map(([car, name]) => button(name, () => this.#take({ hints: { ...noCar, car } })))),
      form({ label: say("A new car", "Нове авто"), save }, sideBySide(
        textField("brand", say("Brand", "Марка"), undefined, { required: true }), textField("model", say("Model", "Модель"), undefined, { required: true }))));
  }

  /** Returns the controls that correct how the file is read, whether or not anything was asked. */
  #options() {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => this.#take({ hints: { [target.name]: target.value } });
    const hint = (/** @type {string} */ name, /** @type {string} */ label, /** @type {[string, string][]} */ choices) =>
      choiceField(name, label, String(this.hints[name]), [["", say("As in the file", "Як у файлі")], ...choices], { onchange });
    const units = (/** @type {string[]} */ ...all) => all.map((unit) => /** @type {[string, string]} */ ([unit, unitName(unit)]));
    const options = collapsible(say("Change how the file is read", "Змінити, як читається файл"),
      html("div", { class: "buttons" },
        button(say("Choose another car", "Обрати інше авто"), () => refill(this.stage, this.#carQuestion())),
        button(say("Answer again", "Відповісти заново"), () => Object.assign(this, { hints: {}, roles: {} }).preview())),
      html("div", { class: "filters" },
        hasLogbook() && hint("records", say("Rows", "Рядки"), recordChoices()),
        hint("dateOrder", say("First in a date", "Перше в даті"), [["dmy", say("The day", "День")], ["mdy", say("The month", "Місяць")]]),
        hint("fileDistanceUnit", say("Distance", "Відстань"), units("km", "mi")),
        hint("fileVolumeUnit", say("Volume", "Об’єм"), units("l", "us_gal", "uk_gal", ...(hasLogbook() ? ["kwh", "kg"] : []))),
        hint("priceInCents", say("Price", "Ціна"), [["true", say("In pence or cents", "У копійках чи центах")]]),
        hint("encoding", say("Encoding", "Кодування"), units("utf-8", "windows-1251", "windows-1250", "windows-1252"))),
      this.table.Headings?.length > 0 && html("h3", {}, say("Columns", "Стовпці")),
      html("div", { class: "filters" }, ...(this.table.Headings ?? []).map((heading) => this.#roleField(heading))));
    options.open = this.stage.querySelector(":scope > details:last-child[open]") !== null;
    return options;
  }

  /** @param {Heading} heading */
  #roleField({ Number: column, Heading }) {
    const role = this.table.Roles.split(",").map((pair) => pair.split("=")).find(([, given]) => columnOf(given) === column)?.[0];
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      this.#take({ roles: { ...(role && { [role]: 0 }), ...(target.value && { [target.value]: column }) } });
    return choiceField("", `${column}. ${Heading}`, role, [["", say("not read", "не читати")], ...Object.entries(roleNames())], { onchange });
  }
}

/** @param {string | number | undefined} given Such as 4, -4 or 4:yes. */
function columnOf(given) {
  return Math.abs(parseInt(String(given)));
}
