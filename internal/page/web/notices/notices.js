// A reply's message is English, and written for a model. So the page asks for the facts behind it, and words them here.

import { html } from "../dom.js";
import { say } from "../language.js";
import { settings } from "../tools.js";
import { ECONOMY } from "./economy.js";
import { FILES, rowRefusal } from "./files.js";
import { RULES } from "./rules.js";

/** @import { Fact, Reply, Units } from "../types.js" */

const SENTENCES = { ...ECONOMY, ...RULES, ...FILES };

/**
 * A fact that has no words here gives its English sentence, if it has one.
 * @param {Fact} fact
 * @param {Units} units
 */
export function noticeOf({ kind, of, line, text = "" }, units) {
  if (!line) return SENTENCES[kind]?.(of, units) ?? text;
  return `${say("Line", "Рядок")} ${line}. ${rowRefusal(kind) ?? FILES[kind]?.(of, units) ?? text}`;
}

/**
 * Says why a call failed. Where no fact tells, the server's own message follows the kind of failure.
 * @param {Reply<unknown>} reply
 * @param {Units} units
 * @returns {import("../dom.js").Child[]}
 */
export function failureOf({ code = "", message, facts = [] }, units) {
  const told = facts.map((fact) => noticeOf(fact, units)).join(" ").trim();
  if (told) return [told];
  if (code === "signed_out") return signedOut();
  const lead = {
    no_answer: say("The server did not answer. Check the connection.", "Сервер не відповів. Перевірте з’єднання."),
    unavailable: say("The garage is not available just now. Try again.", "Гараж зараз недоступний. Спробуйте ще раз."),
    rate_limited: say("Too many tries. Wait a minute.", "Забагато спроб. Зачекайте хвилину."),
    not_found: say("It is no longer there.", "Цього вже немає."),
    not_signed_in: say("You are not signed in.", "Ви не ввійшли."),
  }[code] ?? say("That did not work.", "Не вдалося.");
  return [lead, code === "no_answer" && ifRestarted(), message && html("small", { lang: "en" }, message)];
}

/** qauto-mcp open has a new address at each start. */
export function ifRestarted() {
  const hint = say("If qauto-mcp open was stopped, run it again and use its new address.", "Якщо qauto-mcp open зупинено, запустіть його знову й відкрийте нову адресу.");
  return Boolean(settings.endpoint) && !settings.signOut && html("small", {}, hint);
}

/** The sign-in opens in another tab, so that what was typed here stays. */
function signedOut() {
  if (!settings.signOut) return [say("Open the address that qauto-mcp open has printed.", "Відкрийте адресу, яку надрукувала команда qauto-mcp open.")];
  return [say("You were signed out. ", "Сеанс завершено. "), html("a", { href: location.pathname, target: "_blank" }, say("Sign in again", "Увійти знову"))];
}
