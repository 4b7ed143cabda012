// The violations and notes of package logbook in the driver's words, and what the driver can do about them.

import { amount, dateName, figure, joined, whole } from "../format.js";
import { say } from "../language.js";
import { timeLeft } from "../reports/upkeep.js";

/** @import { Reminder, Sentences } from "../types.js" */

/** @type {Sentences} */
export const RULES = {
  BadArgument: ({ IsText, Min, Max }) => {
    if (IsText) return say(`Use at most ${whole(Max)} characters.`, `Найбільша кількість символів — ${whole(Max)}.`);
    if (Max === null) return say("Check this value.", "Перевірте це значення.");
    return say(`It must be from ${figure(Min)} to ${figure(Max)}.`, `Має бути від ${figure(Min)} до ${figure(Max)}.`);
  },
  TooEarly: () => say("That is too long ago. Check the year.", "Це надто давно. Перевірте рік."),
  InFuture: () => say("That date is in the future.", "Ця дата ще не настала."),
  BeforeStart: () => say("The car's log starts after that day.", "Журнал авто починається пізніше."),
  BelowStart: (f, units) => say(`The car's log starts at ${units.far(f.Car.initialMileage)}.`, `Журнал авто починається з ${units.far(f.Car.initialMileage)}.`),
  OutOfOrder: ({ Fill, With, Previous, Next }, units) => {
    if (With.reportedAt === Fill.reportedAt) return say("A fill of that day has this reading already.", "Заправка того дня вже має такий показ.");
    const bound = (/** @type {any} */ fill, /** @type {string} */ word) => fill.mileage > 0 && `${word} ${units.far(fill.mileage)} (${dateName(fill.reportedAt)})`;
    const bounds = joined(say(" and ", " і "), bound(Previous, say("above", "більшим за")), bound(Next, say("below", "меншим за")));
    return say(`On that date the reading must be ${bounds}.`, `На цю дату показ має бути ${bounds}.`);
  },
  Jump: (f, units) => say(`That is ${units.far(Math.abs(f.Reading - f.From))} from the known ${whole(f.From)}. Is it a typo?`,
    `Це на ${units.far(Math.abs(f.Reading - f.From))} відрізняється від відомого ${whole(f.From)}. Чи немає помилки?`),
  MileageFalls: (f, units) => say(`That is below the car's ${units.far(f.Car.mileage)}.`, `Це менше за нинішні ${units.far(f.Car.mileage)}.`),
  BelowRecord: (f, units) => say(`A record has ${units.far(f.Highest)}. Correct it first.`, `Є запис із ${units.far(f.Highest)}. Спершу виправте його.`),
  TooFewAmounts: () => say("Give any two of volume, price and total.", "Вкажіть будь-які два значення: об’єм, ціну чи суму."),
  AmountsDisagree: (f) => say(`Volume times price is ${amount(f.Quantity * f.Price)}. Empty the wrong one of the three.`,
    `Об’єм на ціну дає ${amount(f.Quantity * f.Price)}. Зітріть хибне з трьох значень.`),
  WrongUnit: () => say("That fuel is counted in another unit.", "Це пальне рахують в інших одиницях."),
  FuelCleared: () => say("Choose the fuel.", "Оберіть пальне."),
  NeedsRate: (f) => say(`Give the rate: how many ${f.Own.toUpperCase()} one ${f.Foreign.toUpperCase()} cost.`, `Вкажіть курс: скільки ${f.Own.toUpperCase()} коштував один ${f.Foreign.toUpperCase()}.`),
  NeedlessRate: () => say("A rate is only for another currency.", "Курс потрібен лише для іншої валюти."),
  WhoseCurrency: () => say("Give the rate, or first choose your own currency in the settings.", "Вкажіть курс або спершу оберіть свою валюту в налаштуваннях."),
  ClearedAndGiven: () => say("Give both the currency and the rate, or neither.", "Вкажіть і валюту, і курс, або нічого."),
  TripUnmeasured: () => say("Give the distance, or the odometer at the end.", "Вкажіть відстань або одометр наприкінці."),
  TripDisagrees: () => say("The readings and the distance do not agree. Give two of the three.", "Покази й відстань не збігаються. Вкажіть два значення з трьох."),
  LongTrip: () => say("That is a very long trip. Is it a typo?", "Це дуже довга поїздка. Чи немає помилки?"),
  Repeat: () => say("Another record is just like that.", "Точно такий запис уже є."),
  AlreadyThere: (tool) => say("This is in the log already, so nothing was added. For a second one, ", "Це вже є в журналі, тож нічого не додано. Якщо це ще один запис, ") + ({
    add_cost: say("give it a note.", "додайте нотатку."), add_trip: say("give another purpose or route.", "вкажіть іншу мету чи маршрут."),
  }[String(tool)] ?? say("give its own odometer reading.", "вкажіть його власний показ одометра.")),
  TooManyCars: () => say("The garage is full.", "У гаражі немає місця."),
  TooManyReminders: () => say("This car has too many reminders. Delete one first.", "У цього авто забагато нагадувань. Спершу видаліть одне."),
  FileTooLarge: () => say("The file is larger than 10 MB. Make a smaller copy.", "Файл більший за 10 МБ. Зробіть меншу копію."),
  WrongFileType: () => say("Only JPEG, PNG, WebP, HEIC and PDF are kept.", "Зберігаються лише JPEG, PNG, WebP, HEIC і PDF."),
  NoRoomForFiles: () => say("The garage has no room for more files.", "У гаражі немає місця для файлів."),
  TooManyFiles: () => say("It has too many files. Delete one first.", "Тут забагато файлів. Спершу видаліть один."),
  OwnerOnly: () => say("Only the owner of this garage can do that.", "Це може зробити лише власник гаража."),
  AlreadyMember: (f) => say(`You already use the garage of ${f.Owner}.`, `Ви вже користуєтеся гаражем ${f.Owner}.`),
  HasMembers: () => say("You share your own garage. Remove its members first.", "Ви ділитеся власним гаражем. Спершу вилучіть учасників."),
  OwnInvite: () => say("This is your own code. The other person enters it.", "Це ваш власний код. Його вводить інша людина."),

  // Notes on a write that was accepted.
  Outlook: (f, units) => {
    const titles = (/** @type {Reminder[]} */ list) => list.map(({ title }) => title).join(", ");
    const restarted = (f.Restarted ?? []).map((/** @type {Reminder} */ reminder) => `${reminder.title}: ${timeLeft(reminder, units)}.`);
    return joined(" ", f.Finished?.length && `${say("Done", "Виконано")}: ${titles(f.Finished)}.`, ...restarted);
  },
  DateMoved: (f) => say(`It is dated ${dateName(f.Stored)}.`, `Записано датою ${dateName(f.Stored)}.`),
  MayBeMiles: () => say("This garage counts km. If the odometer shows miles, change the settings.", "Гараж рахує кілометри. Якщо одометр у милях, змініть налаштування."),
  MayRepeat: () => say("Another record looks the same. If it is, undo this one.", "Є схожий запис. Якщо це той самий, відмініть цей."),
  SharesReading: () => say("Another fill has the same reading, and both count.", "Інша заправка має той самий показ; враховано обидві."),
  ReadingAdded: () => say("This fill was in the log with no reading, and now has one.", "Ця заправка вже була в журналі без одометра; тепер показ додано."),
  CurrencyAdopted: (f) => say(`Your currency is now ${f.Currency.toUpperCase()}.`, `Тепер ваша валюта — ${f.Currency.toUpperCase()}.`),
  LowReading: () => say("The reading is far below the car's on that date. Check both.", "Показ значно нижчий, ніж був на цю дату. Перевірте його й дату."),
  AgainstFill: (f) => say(`The reading does not fit the fill of ${dateName(f.Fill.reportedAt)}.`, `Показ не узгоджується із заправкою ${dateName(f.Fill.reportedAt)}.`),
  NothingToClaim: () => say("It has no distance, so it adds nothing to a claim.", "Відстані немає, тож до компенсації нічого не додано."),
  LongRise: (f, units) => say(`That is ${units.far(f.By)} more than before.`, `Це на ${units.far(f.By)} більше, ніж було.`),
  RecordsAfterSale: () => say("It has records after the day of its sale.", "Є записи після дня продажу."),
  AfterSale: (f) => say(`This car was sold on ${dateName(f.SoldOn)}.`, `Це авто продано ${dateName(f.SoldOn)}.`),
};

/** The kinds of fact that are about each field of a form. */
const FIELD_FACTS = {
  date: "TooEarly InFuture BeforeStart",
  mileage: "OutOfOrder Jump BelowStart MileageFalls BelowRecord",
  totalCost: "TooFewAmounts AmountsDisagree",
  fuel: "WrongUnit FuelCleared",
  rate: "NeedsRate NeedlessRate WhoseCurrency ClearedAndGiven",
  distance: "TripUnmeasured TripDisagrees LongTrip",
  file: "FileTooLarge WrongFileType NoRoomForFiles TooManyFiles",
  inviteCode: "AlreadyMember HasMembers OwnInvite",
};

/**
 * Returns the field that a broken rule is about, and the arguments that lift the rule if the driver insists.
 * @param {import("../types.js").Fact} fact
 * @returns {import("../types.js").Remedy}
 */
export function remedyOf({ kind, of }) {
  if (kind === "BadArgument") return { field: of.Name };
  const field = Object.entries(FIELD_FACTS).find(([, kinds]) => kinds.split(" ").includes(kind))?.[0];
  const mayBeRight = ["Jump", "LongTrip", "MileageFalls"].includes(kind) || of?.MayBeTopUp;
  return { field, insist: mayBeRight ? { force: true } : undefined };
}
