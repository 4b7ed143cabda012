// The way to all that is not daily: the cars, files, settings, and how the page looks.

import { signOut } from "../browser.js";
import { action } from "../controls.js";
import { html } from "../dom.js";
import { choiceField, sideBySide } from "../fields.js";
import { joined } from "../format.js";
import { garage, nameOf } from "../garage.js";
import { language, LANGUAGES, say } from "../language.js";
import { applyPreferences, prefer, preference } from "../preferences.js";
import { linkTo, refresh } from "../router.js";
import { link, offers, settings } from "../tools.js";
import { Measure } from "../units.js";

/** @type {import("../types.js").View} */
export async function morePage() {
  const { account, cars, units, user } = garage;
  const entry = (/** @type {string} */ to, /** @type {string} */ title, detail = "", params = {}) =>
    html("li", {}, linkTo({ to, params }, html("strong", {}, title), detail && html("small", {}, detail)));
  const menu = (/** @type {import("../dom.js").Child[]} */ ...entries) => entries.some(Boolean) && html("ul", { class: "card entries menu" }, ...entries);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    prefer(target.name, target.value);
    applyPreferences();
    if (target.name === "language") refresh();
  };
  return [
    html("h1", {}, say("More", "Ще")),
    menu(
      ...cars.map((car) => entry("car", nameOf(car), joined(" · ", car.year, car.plate, units.far(car.mileage)), { id: car.id })),
      offers("add_car") && entry("car", say("Add a car", "Додати авто"))),
    menu(
      offers("get_reminders") && cars.length > 0 && entry("reminders", say("Reminders", "Нагадування")),
      offers("import_expenses") && entry("import", say("Import a log", "Імпортувати журнал")),
      offers("export_expenses") && link.download && cars.length > 0 && entry("export", say("Downloads", "Експорт")),
      offers("update_account") && entry("settings", say("Currency and units", "Валюта й одиниці"), joined(", ", units.money, units.distance, new Measure(units, "l").unit, account.timeZone)),
      offers("share_garage") && entry("sharing", say("Sharing", "Спільний гараж"), account.garageOwner ?? account.members?.join(", "))),
    sideBySide(
      choiceField("language", say("Language", "Мова"), language, Object.entries(LANGUAGES), { onchange }),
      choiceField("theme", say("Theme", "Тема"), preference("theme"), [["", say("Automatic", "Системна")], ["light", say("Light", "Світла")], ["dark", say("Dark", "Темна")]], { onchange })),
    settings.signOut && html("div", { class: "split" }, html("span", { class: "quiet" }, user), action(say("Sign out", "Вийти"), signOut)),
  ];
}
