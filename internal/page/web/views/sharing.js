// A garage for two: inviting a partner, joining one, and leaving.

import { action } from "../controls.js";
import { html, refill } from "../dom.js";
import { textField } from "../fields.js";
import { form } from "../form.js";
import { garage } from "../garage.js";
import { say } from "../language.js";
import { card } from "../reports/cards.js";
import { go } from "../router.js";
import { asFailure, call } from "../tools.js";

/** @type {import("../types.js").View} */
export async function sharingPage() {
  const { garageOwner, members = [] } = garage.account;
  const heading = html("h1", {}, say("Sharing", "Спільний гараж"));
  if (garageOwner) {
    return [
      heading,
      html("p", {}, say(`You use the garage of ${garageOwner}. Your own waits untouched.`, `Ви користуєтеся гаражем ${garageOwner}. Ваш власний чекає без змін.`)),
      action(say("Leave this garage", "Вийти з цього гаража"), leave, { look: "danger", confirm: say("You would need a new code to come back.", "Щоб повернутися, знадобиться новий код.") }),
    ];
  }
  const unknownCode = { field: "inviteCode", text: say("This code is wrong, used or too old. Ask for a new one.", "Код хибний, використаний або застарів. Попросіть новий.") };
  return [
    heading,
    card(say("Invite a partner", "Запросити партнера"), say("They can then read and change all records.", "Партнер зможе читати й змінювати всі записи."),
      html("ul", { class: "entries" }, ...members.map(memberEntry)),
      secretMaker(say("Make a code", "Створити код"), async () => (await call("share_garage")).data.inviteCode,
        say("It works once, for 7 days. Your partner enters it here, from their own account.", "Діє один раз протягом 7 днів. Партнер вводить його тут у своєму обліковому записі."))),
    members.length === 0 && card(say("Join a garage", "Приєднатися до гаража"), say("Your own waits untouched until you leave.", "Ваш власний чекатиме без змін, доки не вийдете."),
      form({ label: say("Join", "Приєднатися"), save: join, refusals: { refused: unknownCode } },
        textField("inviteCode", say("Invite code", "Код запрошення"), undefined, { required: true, autocapitalize: "none", spellcheck: "false" }))),
  ];
}

/** @param {import("../form.js").Entry} entry */
async function join({ values, isRetry }) {
  await call("join_garage", values).catch((error) => {
    const hasJoined = isRetry && asFailure(error).reply.facts?.[0].kind === "AlreadyMember"; // by the try that got no answer
    if (!hasJoined) throw error;
  });
  return { title: say("You have joined", "Ви приєдналися"), next: () => go("overview") };
}

async function leave() {
  await call("join_garage", { leave: true });
  return { title: say("You are back in your own garage", "Ви знову у своєму гаражі"), next: () => go("overview") };
}

/** @param {string} email */
function memberEntry(email) {
  const remove = async () => {
    await call("share_garage", { remove: email });
    return { title: say(`Removed ${email}`, `${email} вилучено`) };
  };
  return html("li", {}, html("strong", {}, email), action(say("Remove", "Вилучити"), remove, { look: "danger", confirm: say("Remove them?", "Вилучити?") }));
}

/**
 * Returns a button that makes a secret, and shows it to be copied. The server tells it only once.
 * @param {string} label
 * @param {() => Promise<string>} make
 * @param {string} hint
 */
export function secretMaker(label, make, hint) {
  const shown = html("div", { role: "status" });
  return html("div", { class: "stack" },
    action(label, async () => refill(shown, html("code", { class: "secret" }, await make()), html("small", {}, hint))), shown);
}
