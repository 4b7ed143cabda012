// The account's currency, units and time zone.

import { html } from "../dom.js";
import { choiceField, sideBySide } from "../fields.js";
import { corrections, form } from "../form.js";
import { garage, hasLogbook } from "../garage.js";
import { language, say } from "../language.js";
import { ofHost } from "../preferences.js";
import { call, settings } from "../tools.js";

/** All that hosted QAuto has. They also lead the list, which is long. */
const USUAL_CURRENCIES = ["UAH", "EUR", "USD", "GBP", "PLN"];

/** @type {import("../types.js").View} */
export async function settingsPage() {
  const { account, cars } = garage;
  const logbook = hasLogbook();
  const isOwner = !account.garageOwner;
  // The browser suggests only what was never set. Figures that are logged already keep their unit.
  const { currency, distanceUnits, volumeUnit, timeZone } = browsersSettings();
  const isNew = isOwner && account.currencyIsDefault;
  const suggested = { ...(isNew && { currency }), ...(isNew && cars.length === 0 && { distanceUnits, volumeUnit }), ...(logbook && !account.timeZone && { timeZone }) };
  const shown = { ...account, ...suggested };

  const save = async (/** @type {import("../form.js").Entry} */ { values, changed, insisted }) => {
    const names = [...changed, ...Object.keys(suggested)];
    if (names.length === 0) return {};
    return { title: say("Settings saved", "Налаштування збережено"), replies: [await call("update_account", { ...corrections(values, names), ...insisted })] };
  };
  const refusals = {
    refused: {
      text: say("Your records are not converted: they would keep their numbers under the new name.", "Записи не перераховуються: числа залишаться тими самими під новою назвою."),
      insist: { force: true },
    },
  };
  const zones = [...new Set([shown.timeZone ?? timeZone, ...Intl.supportedValuesOf("timeZone").map(modernZone), "UTC"])].sort();
  return [
    html("h1", {}, say("Currency and units", "Валюта й одиниці")),
    Object.keys(suggested).length > 0 && html("p", { class: "note" }, say("Your browser suggests these. Check them, and save.", "Це пропонує ваш браузер. Перевірте й збережіть.")),
    !isOwner && html("p", { class: "quiet" }, say("The garage's owner chooses its currency and unit of distance.", "Валюту й одиницю відстані обирає власник гаража.")),
    form({ save, refusals },
      isOwner && choiceField("currency", say("Currency", "Валюта"), shown.currency, currencyChoices()),
      sideBySide(
        isOwner && choiceField("distanceUnits", say("Distance", "Відстань"), shown.distanceUnits, [["km", say("Kilometres", "Кілометри")], ["ml", say("Miles", "Милі")]]),
        logbook && choiceField("volumeUnit", say("Volume", "Об’єм"), shown.volumeUnit,
          [["l", say("Litres", "Літри")], ["us_gal", say("US gallons", "Галони США")], ["uk_gal", say("UK gallons", "Британські галони")]])),
      logbook && choiceField("timeZone", say("Time zone", "Часовий пояс"), shown.timeZone, zones.map((zone) => [zone, zone.replaceAll("_", " ")]))),
  ];
}

/** @returns {[string, string][]} */
export function currencyChoices() {
  const others = hasLogbook() ? [garage.units.money, ...Object.values(settings.currencies).sort()] : [];
  const names = new Intl.DisplayNames(language, { type: "currency" });
  return [...new Set([...USUAL_CURRENCIES, ...others])].map((code) => [code.toLowerCase(), `${code} · ${names.of(code)}`]);
}

/** Many browsers are set to American English wherever they are, so a country that has this time zone is looked for first. */
function browsersSettings() {
  const timeZone = modernZone(ofHost.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
  const zonesOf = (/** @type {string} */ region) => /** @type {{getTimeZones?: () => string[]}} */ (new Intl.Locale("und", { region })).getTimeZones?.() ?? [];
  const country = Object.keys(settings.currencies).find((region) => zonesOf(region).map(modernZone).includes(timeZone))
    ?? new Intl.Locale(ofHost.locale ?? navigator.language).maximize().region ?? "";
  return {
    timeZone,
    currency: (settings.currencies[country] ?? "USD").toLowerCase(),
    distanceUnits: ["US", "GB"].includes(country) ? "ml" : "km",
    volumeUnit: country === "US" ? "us_gal" : "l",
  };
}

/** @param {string} zone Some browsers still give the old name. */
function modernZone(zone) {
  return zone === "Europe/Kiev" ? "Europe/Kyiv" : zone;
}
