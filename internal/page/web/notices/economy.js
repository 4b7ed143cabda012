// The notes of package economy in the driver's words: why a figure is missing, or in doubt.

import { html } from "../dom.js";
import { amount, counted, dateName, firstFew, joined, whole } from "../format.js";
import { say } from "../language.js";
import { Measure, unitOfFuel } from "../units.js";

/** @import { Fact, Sentences, Units } from "../types.js" */

/** @type {Sentences} */
export const ECONOMY = {
  TankConsumption: (f, units) => joined(" ",
    say("This tank: ", "Цей бак: ") + `${measureOf(f.Fuel, units).withUnit(f.Per100Km)} ${say("over", "на")} ${units.far(f.Distance)}.`,
    f.TooMuchFuel && say("That is too much fuel for this distance: check the odometer and the volume.", "Це забагато для такої відстані: перевірте одометр і об’єм."),
    f.TooFar && say("That is unusually far, so a fill may be missing.", "Це незвично далеко: можливо, заправку пропущено.")),
  TankWithoutReading: () => say("With no odometer reading, this fuel counts towards the next full tank.", "Без одометра це пальне зарахується до наступного повного бака."),
  FirstFullTank: () => say("This full tank starts the count: the next one will give the consumption.", "Відлік почато: наступний повний бак покаже споживання."),
  EarliestFullTank: () => say("This is now the earliest full tank, so the count starts here.", "Тепер це найперший повний бак, тож відлік починається з нього."),
  TankAfterMissedFill: () => say("A fill was missed, so the count starts again here.", "Заправку пропущено, тож відлік починається заново."),
  OddPrice: (f, units) => {
    const [paid, usual] = [f.Price, f.Usual].map((value) => measureOf(f.Fill.Fuel, units).writePrice(value));
    return say(`The price looks wrong: ${paid}, and usually ${usual}. Check the volume and the total.`, `Ціна незвична: ${paid} замість звичних ${usual}. Перевірте об’єм і суму.`);
  },
  OddAmount: () => say("That is far more fuel than this car usually takes. Check the volume.", "Це значно більше, ніж зазвичай уміщує це авто. Перевірте об’єм."),

  NoFills: () => say("No fills are logged yet.", "Заправок ще немає."),
  NoFillsInDates: () => say("No fills are logged in these dates.", "За ці дати заправок немає."),
  MarginTooLarge: () => say("The margin is as large as the estimate, until more fills are logged.", "Поки заправок мало, похибка така сама, як оцінка."),
  NoSpanInDates: () => unknownSince(say("no drive between two full tanks ends in these dates", "у ці дати не завершився жоден пробіг між повними баками")),
  OnlyTopUp: () => unknownSince(say("no more than one tank was bought", "куплено не більше одного бака")),
  NoUsableReadings: () => unknownSince(say("no two readings can be relied on", "немає двох надійних показів одометра")),
  NoCompleteLeg: () => unknownSince(say("it takes two fills with none missed between them", "потрібні дві заправки без пропусків між ними")),
  TooFewReadings: () => unknownSince(say("it takes two fills at different readings", "потрібні дві заправки з різними показами одометра")),
  NoPrices: () => say("No fill has a usable price.", "Жодна заправка не має придатної ціни."),
  NoChange: () => "",
  TwoFuels: () => say("With two fuels, each figure is over the distance between its own fills.", "З двома видами пального споживання кожного рахується на весь пробіг між його заправками."),
  MarginAssumed: () => say("The margin assumes that a full tank varies by a twentieth.", "Похибка враховує, що повний бак різниться на двадцяту частину."),
  FullTanksNotMarked: () => say("Marking full tanks would make the estimate exact.", "Позначайте повні баки, і оцінка стане точною."),
  FuelRateUnknown: () => say("A cost per distance takes two readings with the fuel between them logged.", "Для вартості пробігу потрібні два покази одометра й заправки між ними."),
  TooShortForCosts: () => say("A cost per distance takes readings that are 1,000 apart.", "Для вартості пробігу потрібні покази одометра з різницею від 1000."),
  NoFuelInRate: () => say("No fuel is logged, so the cost per distance has none.", "Пальне не записано, тож вартість пробігу його не враховує."),
  PaidOutside: (f, units) => say(`The cost per distance leaves out ${units.paid(f.Amount)}, paid long before or after the readings.`,
    `Вартість пробігу не враховує ${units.paid(f.Amount)}, сплачених задовго до чи після показів одометра.`),

  RunsBackwards: (f) => say("The odometer runs backwards. Correct: ", "Одометр іде назад. Виправте: ") + fillDates(f.Steps.map((/** @type {any} */ step) => step.To)),
  StandsStill: (f) => say("The odometer stands still. Look for a wrong reading or a double: ", "Одометр не змінився. Перевірте показ і чи немає повтору: ") + fillDates(f.Fills),
  MissedFills: (f) => say("The distance before a missed fill is left out: ", "Пробіг перед пропущеною заправкою не враховано: ") + fillDates(f.Fills),
  OddFills: (f) => say("Far from the usual price, volume or consumption: ", "Незвична ціна, об’єм або споживання: ") + fillDates(f.Fills),
  SuspectedGaps: (f, units) => {
    const where = firstFew(f.Listed.map((/** @type {any} */ gap) => `${whole(gap.fromMileage)}–${units.far(gap.toMileage)}`));
    const without = f.Per100KmWithout && measureOf(f.Fuel, units).withUnit(f.Per100KmWithout);
    return joined(" ", say(`A fill may be missing at ${where}.`, `Можливо, пропущено заправку: ${where}.`),
      without && say(`Without that distance the figure is ${without}.`, `Без цього пробігу споживання — ${without}.`));
  },
  ThinPeriods: (f) => `${say("Too little is logged for a figure in", "Замало записів для розрахунку:")} ${firstFew(f.Periods.map(dateName))}.`,
  Trend: (f, units) => {
    const [before, now] = [f.Earlier, f.Later].map((part) => measureOf(f.Fuel, units).withUnit(part.Per100Km, part.Margin));
    const since = dateName(f.Later.Dates.From);
    return joined(" ",
      f.Later.Per100Km > f.Earlier.Per100Km ? say("It uses more fuel:", "Споживання зросло:") : say("It uses less fuel:", "Споживання знизилося:"),
      say(`${now} since ${since}, and ${before} before.`, `${now} з ${since}, а раніше ${before}.`),
      f.MayBeSeason && say("The season may explain that.", "Це може бути сезонне."));
  },
  StaleLog: (f) => say(`Nothing is logged for ${counted(f.Days, "day")}, so what is due by distance may be nearer.`,
    `Уже ${counted(f.Days, "day")} немає записів, тож терміни за пробігом можуть бути ближчими.`),
};

/**
 * @param {Fact} fact
 * @param {Units} units
 */
export function economyNotice({ kind, of }, units) {
  return ECONOMY[kind]?.(of, units) ?? "";
}

/**
 * Returns a car's notes. If a host gave the report without its facts, there is only the note that was written for a model.
 * @param {{note?: string}} car
 * @param {Fact[]} facts
 * @param {Units} units
 */
export function carNotes(car, facts, units) {
  const texts = facts.length > 0 ? facts.map((fact) => economyNotice(fact, units)) : [car.note];
  return texts.map((text) => text && html("p", { class: "note" }, text));
}

/**
 * Returns the worst doubt about a figure in a few words, which fit beside it.
 * @param {Fact[]} facts
 */
export function shortDoubt(facts) {
  const wrongReading = say("a reading is wrong", "хибний показ одометра");
  const doubts = {
    SuspectedGaps: say("a fill may be missing", "можливо, бракує заправки"), RunsBackwards: wrongReading, StandsStill: wrongReading,
    OddFills: say("a fill looks odd", "є незвична заправка"), MarginTooLarge: say("too few fills", "замало заправок"),
    NoFuelInRate: say("without fuel", "без пального"), PaidOutside: say("not all costs count", "враховано не все"),
  };
  return Object.entries(doubts).find(([kind]) => facts.some((fact) => fact.kind === kind))?.[1];
}

/**
 * @param {string} fuel
 * @param {Units} units
 */
function measureOf(fuel, units) {
  return new Measure(units, unitOfFuel(fuel));
}

/** @param {string} reason */
function unknownSince(reason) {
  return `${say("Consumption is unknown", "Споживання невідоме")}: ${reason}.`;
}

/** @param {{Date: string, Cost: number}[]} fills */
function fillDates(fills) {
  return `${firstFew(fills.map((fill) => `${dateName(fill.Date)} (${amount(fill.Cost)})`))}.`;
}
