// What a file leaves open, as questions with choices. An answer is some arguments of import_expenses, or roles of columns.

import { dateName } from "../format.js";
import { garage } from "../garage.js";
import { say } from "../language.js";
import { cellText, FILES, roleName } from "../notices/files.js";
import { unitName, unitOfFuel } from "../units.js";

/** @import { Answer, Heading, Question } from "../types.js" */

const columnName = (/** @type {Heading[]} */ headings, /** @type {number} */ number) => {
  const heading = headings.find((column) => column.Number === number)?.Heading;
  return heading ? cellText(heading) : `${say("No.", "№")} ${number}`;
};
/** @type {(label: string, role: string, column: number | string) => Answer} */
const asRole = (label, role, column) => ({ label, roles: { [role]: column } });
/** @type {(argument: string, ...units: string[]) => Answer[]} */
const unitAnswers = (argument, ...units) => units.map((unit) => ({ label: unitName(unit), hints: { [argument]: unit } }));
const volumeAnswers = (/** @type {string[]} */ ...more) => unitAnswers("fileVolumeUnit", ...more, "l", "us_gal", "uk_gal");
const whichVolume = () => ({ text: say("Which unit are the volumes in?", "У яких одиницях об’єм?"), answers: volumeAnswers() });
const whichDistance = () => ({ text: say("Which unit are the distances in?", "У яких одиницях відстань?"), answers: unitAnswers("fileDistanceUnit", "km", "mi") });
const firstReading = () => ({ name: "firstMileage", label: say("Odometer at the first fill", "Одометр на першій заправці") });
const whichOrder = (dayFirst = say("The day", "День"), monthFirst = say("The month", "Місяць")) =>
  [{ label: dayFirst, hints: { dateOrder: "dmy" } }, { label: monthFirst, hints: { dateOrder: "mdy" } }];

/** @type {(role: string, headings: Heading[], before?: string) => Question} */
const whichColumn = (role, headings, before = "") => ({
  text: `${before} ${say(`Which column is the ${roleName(role)}?`, `У якому стовпці ${roleName(role)}?`)}`.trim(),
  answers: [...headings.map(({ Number }) => asRole(columnName(headings, Number), role, Number)), asRole(say("None", "У жодному"), role, 0)],
});

/** @type {(column: number, headings: Heading[], ...answers: Answer[]) => Question} */
const whatIsIn = (column, headings, ...answers) => ({
  text: say(`What is in the column ${columnName(headings, column)}?`, `Що в стовпці ${columnName(headings, column)}?`), answers,
});
const readingsIn = (/** @type {number} */ column) => asRole(say("Readings of the odometer", "Покази одометра"), "odometer", column);
const distancesIn = (/** @type {number} */ column) => asRole(say("The distance of each row", "Відстань для кожного рядка"), "trip", column);

/** @type {Record<string, (fact: any, headings: Heading[]) => Question>} By the kind of fact. */
export const QUESTIONS = {
  WhichVehicle: (f) => ({
    text: say("The file has several cars or tables. Which one?", "У файлі кілька авто чи таблиць. Що імпортувати?"),
    answers: f.Names.map((/** @type {string} */ vehicle) => ({ label: vehicle, hints: { vehicle } })),
  }),
  WhichRecords: (f) => ({
    text: say("What are the rows?", "Що записано в рядках?"),
    answers: recordChoices().slice(0, f.MayBeTrips ? 3 : 2).map(([records, label]) => ({ label, hints: { records } })),
  }),
  WhichTank: (f) => ({
    text: say("The file has several tanks. Which one?", "У файлі кілька баків. Який імпортувати?"),
    answers: f.Tanks.slice(0, 3).map((/** @type {number} */ tank) => ({ label: String(tank), hints: { tank } })),
  }),
  WhichFirstMileage: (f) => ({
    text: say(`The log has distances in ${unitName(f.Unit)}, and no readings.`, `У журналі є відстані (${unitName(f.Unit)}), але немає показів одометра.`),
    number: firstReading(),
    answers: f.Optional ? [{ label: say("Import without readings", "Імпортувати без показів"), roles: { odometer: 0, trip: 0 } }] : [],
  }),
  WhichColumns: (f, headings) => whichColumn(f.Fields[0], headings),
  ConfirmDates: (f, headings) => whichColumn("date", headings.toSorted((a, b) => Number(b.Number === f.Column) - Number(a.Number === f.Column))),
  WhichTitle: (_, headings) => whichColumn("title", headings),
  TwoColumnsFit: (f, headings) => whichColumn(f.Field, headings.filter(({ Number }) => Number === f.First || Number === f.Second)),
  RunningTotal: (f, headings) => whichColumn(f.Field, headings, FILES.RunningTotal(f, garage.units)),
  NotTheProduct: (f, headings) => whichColumn("total", headings, FILES.NotTheProduct(f, garage.units)),
  NoAmounts: (_, headings) => whichColumn("total", headings, say("Every amount would be 0.", "Усі суми були б нульовими.")),
  MayBeTanks: (f, headings) => whatIsIn(f.Column, headings,
    f.Numbered ? asRole(say("The number of the tank", "Номер бака"), "tank", f.Column) : asRole(say("The fuel", "Вид пального"), "fuel", f.Column),
    asRole(say("Something else", "Щось інше"), "tank", 0)),
  PriceOrTotal: (f, headings) => whatIsIn(f.Column, headings,
    asRole(say("The price of one unit", "Ціна за одиницю"), "unitPrice", f.Column), asRole(say("The whole bill", "Уся сума"), "total", f.Column)),
  MayBeTrips: (f, headings) => ({ ...whatIsIn(f.Column, headings, readingsIn(f.Column)), number: { ...firstReading(), label: say("Distances, from this first reading", "Відстані, від цього першого показу") } }),
  MayBeReadings: (f, headings) => whatIsIn(f.Column, headings, readingsIn(f.Column), distancesIn(f.Column)),
  DistancesOrReadings: (f, headings) => whatIsIn(f.Column, headings, distancesIn(f.Column), readingsIn(f.Column)),
  WhichYes: (f) => ({
    text: say(`Which word means ${roleName(f.Field)}?`, `Яке слово означає ${roleName(f.Field)}?`),
    answers: [...f.Words.map((/** @type {string} */ word) => asRole(word, f.Field, `${f.Column}:${word}`)), asRole(say("None", "Жодне"), f.Field, 0)],
  }),
  MostlyRefunds: (f) => ({
    text: say("Most amounts have a minus. What does it mean?", "Більшість сум із мінусом. Що він означає?"),
    answers: [asRole(say("Money spent", "Витрачені гроші"), "total", `-${f.Column}`), asRole(say("Refunds", "Повернення"), "total", `+${f.Column}`)],
  }),
  AllRefused: () => ({ text: say("No row can be stored. Check the car, and how the file is read.", "Жоден рядок не можна зберегти. Перевірте авто й те, як читається файл."), answers: [] }),
  MixedDateOrders: () => ({ text: say("The dates are in two orders. What comes first in those to keep?", "Дати мають різний порядок. Що стоїть першим у тих, які залишити?"), answers: whichOrder() }),
  WhichDateOrder: (f) => (f.Text
    ? { text: say(`Which day is ${cellText(f.Text)}?`, `Який це день: ${cellText(f.Text)}?`), answers: whichOrder(dateName(f.DayFirst), dateName(f.MonthFirst)) }
    : { text: say("What comes first in the dates?", "Що стоїть першим у датах?"), answers: whichOrder() }),
  YearMayBeFirst: (f) => ({
    text: say(`What comes first in ${cellText(f.Text)}? If it is the year, write the years in full in the file.`, `Що стоїть першим у ${cellText(f.Text)}? Якщо рік, запишіть роки у файлі повністю.`),
    answers: whichOrder(),
  }),
  LitersForOtherFuel: (f) => ({ ...whichVolume(), answers: volumeAnswers(unitOfFuel(f.Fuel)) }),
  WhichGallon: (f) => ({ ...whichVolume(), answers: volumeAnswers().slice(f.MayBeLiters ? 0 : 1) }),
  WhichVolumeUnit: whichVolume,
  WhichDistanceUnit: whichDistance,
  TwoUnits: (f) => (["km", "mi"].includes(f.Header) ? whichDistance() : whichVolume()),
  OtherCurrency: (f) => ({
    text: say(`The file is in ${f.File}, and your garage in ${garage.units.money}. Give a rate, or first change your currency in the settings.`,
      `Суми у файлі — в ${f.File}, а у вашому гаражі — в ${garage.units.money}. Вкажіть курс або спершу змініть валюту в налаштуваннях.`),
    number: { name: "rate", label: `1 ${f.File} = … ${garage.units.money}` },
    answers: [],
  }),
};

/** @returns {[string, string][]} */
export function recordChoices() {
  return [["fills", say("Fills", "Заправки")], ["costs", say("Other costs", "Інші витрати")], ["trips", say("Trips", "Поїздки")]];
}
