// What an import has to tell of a file, in the driver's words. views/questions.js has what it has to ask.

import { counted, figure, firstFew, whole } from "../format.js";
import { say } from "../language.js";
import { unitName } from "../units.js";

/** @import { Sentences } from "../types.js" */

/**
 * The roles that a driver can give a column.
 * @returns {Record<string, string>}
 */
export function roleNames() {
  return {
    date: say("date", "дата"), odometer: say("odometer", "одометр"), volume: say("volume", "об’єм"), total: say("total", "сума"),
    unitPrice: say("price", "ціна"), trip: say("distance", "відстань"), full: say("full tank", "повний бак"),
    partial: say("partial fill", "неповний бак"), missed: say("missed fill", "пропуск заправки"), fuel: say("fuel", "пальне"),
    station: say("place", "місце"), note: say("note", "нотатка"), category: say("category", "категорія"), title: say("title", "назва"),
    currency: say("currency", "валюта"), rate: say("rate", "курс"), vehicle: say("car", "авто"), tank: say("tank", "бак"),
    day: say("day", "день"), month: say("month", "місяць"), year: say("year", "рік"), unit: say("unit", "одиниця"),
    start: say("odometer at the start", "одометр на початку"), purpose: say("purpose", "мета"), route: say("route", "маршрут"),
    from: say("from", "звідки"), to: say("to", "куди"), business: say("business", "службова"),
  };
}

/** @param {string} role */
export const roleName = (role) => cellText(roleNames()[role] ?? role);
/** @param {string} text */
export const cellText = (text) => say(`“${text.slice(0, 30)}”`, `«${text.slice(0, 30)}»`);
const onLines = (/** @type {number[]} */ lines) => ` ${say("Lines", "Рядки")}: ${firstFew(lines)}.`;
const saveAsTable = () => say("This kind of file cannot be imported. Save the log as XLSX or CSV.", "Такий файл імпортувати не можна. Збережіть журнал як XLSX або CSV.");
const chooseColumnsAgain = () => say("Check the roles of the columns.", "Перевірте ролі стовпців.");
const strayQuote = () => say("Remove the stray quotation mark.", "Приберіть зайві лапки.");
const unknownUnit = () => say("Its unit is not known.", "Невідома одиниця виміру.");
const takenAsTotals = () => say("skipped as totals", "пропущено як підсумки");
const notStored = () => say("no record in it, so left out", "немає запису, тому пропущено");

/** @type {Sentences} */
export const FILES = {
  // Why a file cannot be read.
  NoLog: () => say("The file has no table of dates and numbers.", "У файлі немає таблиці з датами й числами."),
  EmptyFile: () => say("The file is empty.", "Файл порожній."),
  OtherFormat: saveAsTable, WrongTypeError: saveAsTable,
  LockedFile: () => say("The file has a password. Save it without one.", "Файл захищено паролем. Збережіть його без пароля."),
  DamagedFile: () => say("The file is damaged. Save it again.", "Файл пошкоджено. Збережіть його ще раз."),
  PastImportLimit: () => say("The file is too large for one import. Split it, or save the log alone as CSV.", "Файл завеликий для одного імпорту. Розділіть його або збережіть лише журнал як CSV."),
  NoColumnError: (f) => say(`The table has no column for ${roleName(f.Field)}.`, `У таблиці немає стовпця ${roleName(f.Field)}.`),
  BadRoleError: chooseColumnsAgain, RepeatedRoleError: chooseColumnsAgain, PastLastColumnError: chooseColumnsAgain,
  DateOrderError: () => say("The file's dates are in the other order.", "Дати у файлі мають інший порядок."),
  UnitError: (f) => say(`The file says that it is in ${unitName(f.File)}.`, `У файлі вказано іншу одиницю: ${unitName(f.File)}.`),
  TripsOff: () => say("This server keeps no trips, so they are left out.", "Цей сервер не веде поїздок, тому їх пропущено."),

  // Why a row is refused.
  ExtraCells: () => say("It has more cells than the header.", "Клітинок більше, ніж у заголовку."),
  UnclosedQuote: strayQuote, InsideQuotes: strayQuote,
  NoVehicle: () => say("It names no car.", "Не вказано авто."),
  UnknownDistanceUnit: unknownUnit, UnknownVolumeUnit: unknownUnit, GasInOtherUnit: unknownUnit,
  AmountWithoutVolume: () => say("It has no volume. If it is not fuel, give it a category.", "Немає об’єму. Якщо це не пальне, вкажіть категорію."),
  MergedAmount: () => say("One merged cell stands for several rows.", "Одна об’єднана клітинка на кілька рядків."),
  Missing: (f) => say(`${roleName(f.Field)} is empty.`, `Поле ${roleName(f.Field)} порожнє.`),
  NotADate: (f) => say(`${cellText(f.Text)} is not a date.`, `${cellText(f.Text)} — не дата.`),
  DateInOtherOrder: (f) => say(`${cellText(f.Text)} is not in the order of the other dates.`, `${cellText(f.Text)} має інший порядок, ніж решта дат.`),
  NotANumber: (f) => say(`${cellText(f.Text)} is not a number.`, `${cellText(f.Text)} — не число.`),
  NotPositive: (f) => say(`${roleName(f.Field)} must be above 0.`, `Поле ${roleName(f.Field)} має бути більшим за 0.`),
  AmbiguousNumber: (f) => say(`${cellText(f.Number.Text)} could have decimals or thousands.`, `${cellText(f.Number.Text)} може бути і дробом, і тисячами.`),
  OutOfRange: (f) => say(`${cellText(f.Text)} is out of range.`, `${cellText(f.Text)} поза допустимими межами.`),
  AmountTooLarge: () => say("The amount is too large.", "Сума завелика."),
  FarFromProduct: () => say("The total is far from volume times price.", "Сума далека від добутку об’єму й ціни."),
  NoRate: () => say("It is in another currency, and has no rate.", "Інша валюта без курсу."),

  // What holds for some rows.
  InRows: (f, units) => `${counted(f.Count, "row")} (${say("from line", "від рядка")} ${f.FirstLine}): ${FILES[f.Fact](f, units)}.`,
  AmountInOtherTable: () => say("an amount in another table is left out", "суму з іншої таблиці пропущено"),
  NothingToStore: notStored, TextWithoutFill: notStored, UndatedTotals: takenAsTotals, DatedTotals: takenAsTotals,
  MayBeTotals: () => say("read as a record, but may be totals", "прочитано як запис, але це можуть бути підсумки"),
  CostByNote: () => say("no volume, so read as a cost", "немає об’єму, тому прочитано як витрату"),
  NoTrip: () => say("no distance, so later readings are too low", "немає відстані, тож наступні покази занижені"),
  NoReading: () => say("no odometer reading", "немає показу одометра"),
  NoCost: () => say("no amount, so stored as 0", "немає суми, тому записано 0"),
  DigitsLost: () => say("a number may have lost digits", "число могло втратити цифри"),
  TotalAgainstPrice: () => say("the total is far from volume times price", "сума далека від добутку об’єму й ціни"),
  UnusualPrice: () => say("an unusual price", "незвична ціна"),
  UnusualVolume: () => say("an unusual volume", "незвичний об’єм"),
  CNGTakenAsKilograms: () => say("CNG was read in kg", "метан прочитано в кг"),
  FuelAsCost: () => say("fuel with no volume counts as another cost", "пальне без об’єму записано як іншу витрату"),
  OtherRecords: () => say("another kind of record, left out", "записи іншого виду пропущено"),
  ReminderDone: () => say("a reminder that is done, left out", "виконане нагадування пропущено"),

  // What was assumed, converted or left out.
  OnlyStoredValues: () => say("The workbook is large, so its formats and formulas were not read.", "Книга велика, тому формати й формули не прочитано."),
  LPGNotKeptApart: () => say("LPG counts together with the other fuel.", "Пропан враховано разом з іншим пальним."),
  DotsReadDayFirst: () => say("Dates with dots were read day first.", "У датах із крапками першим прочитано день."),
  GallonsTakenAsUS: () => say("Gallons were read as US gallons.", "Галони прочитано як американські."),
  VolumesTakenAsLiters: () => say("Volumes were read as litres.", "Об’єм прочитано в літрах."),
  FuelsAddedUp: () => say("Two fuels of one row were added up.", "Два види пального в одному рядку додано."),
  CostReadingDropped: () => say("A cost's unreadable odometer was left out.", "Нерозбірливий одометр у витраті пропущено."),
  ProgramColumnsNotKept: () => say("The app's other columns are not kept.", "Інші стовпці застосунку не зберігаються."),
  TripsHidden: () => say("Its trips are stored, but this server does not show them.", "Поїздки збережено, але цей сервер їх не показує."),
  NoBusinessTrips: () => say("No trip is marked as business.", "Жодну поїздку не позначено як службову."),
  CodePageDetected: (f) => say(`The text was read as ${f.Name}.`, `Текст прочитано в кодуванні ${f.Name}.`),
  FormulaFailed: (f) => say(`The formula in ${f.Cell} was read as empty. Open the workbook and save it again.`, `Формулу в ${f.Cell} прочитано як порожню. Відкрийте книгу й збережіть ще раз.`),
  SheetSkipped: (f) => say(`The sheet ${cellText(f.Name)} was not read. Rename it.`, `Аркуш ${cellText(f.Name)} не прочитано. Перейменуйте його.`),
  LostFill: (f) => say("A record outside the table is left out.", "Запис поза таблицею пропущено.") + onLines([f.Line]),
  OtherVehicles: (f) => `${say("Left out, of other cars", "Пропущено з інших авто")}: ${counted(f.Rows, "row")} (${firstFew(f.Names)}).`,
  OtherTanks: (f) => `${say("Left out, of other tanks", "Пропущено з інших баків")}: ${counted(f.Rows, "row")}.`,
  FuelsNotKept: (f) => `${say("Left out, of fuels that this server cannot keep", "Пропущено, бо сервер не зберігає таке пальне")}: ${counted(f.Rows, "row")}.`,
  OpeningReading: (f) => say("A reading alone is no fill.", "Сам лише показ одометра — не заправка.") + onLines([f.Line]),
  CostWithVolume: (f) => say("A row with a volume was read as a cost, by its type.", "Рядок з об’ємом прочитано як витрату за його типом.") + onLines([f.Line]),
  ReminderLeftOut: (f) => say("A reminder with no title or limit is left out.", "Нагадування без назви чи терміну пропущено.") + onLines([f.Line]),
  ColumnGuessed: (f) => say(`Column ${f.Column} was read as ${roleName(f.Field)}.`, `Стовпець ${f.Column} прочитано як ${roleName(f.Field)}.`),
  LonePrice: (f, units) => FILES.ColumnGuessed({ Column: f.Column, Field: f.ReadAs }, units),
  RunningTotal: (f) => say(`Column ${f.Column} only ever rises, as a running total does.`, `Стовпець ${f.Column} лише зростає, як накопичений підсумок.`),
  NotTheProduct: (f) => say(`Column ${f.Total} is not volume times price.`, `Стовпець ${f.Total} не дорівнює добутку об’єму й ціни.`),
  ColumnsNotRead: (f) => `${say("Columns that were not read", "Непрочитані стовпці")}: ${f.Columns.map((/** @type {any} */ c) => c.Heading || c.Number).join(", ")}.`,
  DetailsNotKept: () => say("This server keeps only a fill's date, reading, litres and total.", "Цей сервер зберігає лише дату, одометр, літри й суму."),
  ReadingsFromTrips: (f) => say(`Readings were worked out from the distances, starting at ${whole(f.First)}.`, `Покази обчислено з відстаней, починаючи з ${whole(f.First)}.`),
  WorkedOut: (f) => `${counted(f.Rows, "row")}: ${roleName(f.Field)} ${say("was worked out from the price.", "обчислено з ціни.")}`,
  MarkGuessed: (f) => say(`${cellText(f.Text)} was read as ${figure(f.Value)}.`, `${cellText(f.Text)} прочитано як ${figure(f.Value)}.`),
  UnknownFlag: (f) => say(`${cellText(f.Text)} is neither yes nor no.`, `${cellText(f.Text)} — ні «так», ні «ні».`) + onLines([f.Line]),
  FlagRead: (f) => say(`${cellText(f.Yes)} was read as ${roleName(f.Field)}.`, `${cellText(f.Yes)} прочитано як ${roleName(f.Field)}.`),
  UnknownFuel: (f) => say(`The fuel ${cellText(f.Text)} counts as the car's own.`, `Пальне ${cellText(f.Text)} враховано як основне пальне авто.`),
  TextsShortened: () => say("Long texts were shortened.", "Довгі тексти скорочено."),
  DistanceAssumed: (f) => say(`Distances were read in ${unitName(f.Unit)}.`, `Одиниця відстані: ${unitName(f.Unit)}.`),
  UnitOfCar: (f) => say(`Volumes were read in ${unitName(f.Unit)}.`, `Одиниця об’єму: ${unitName(f.Unit)}.`),
  PriceInOtherUnit: () => say("The price is for another unit than the volume.", "Ціну вказано за іншу одиницю, ніж об’єм."),
  ReadingsConverted: (f) => `${say("Readings were converted", "Покази переведено")}: ${unitName(f.From)} → ${unitName(f.To)}.`,
  VolumesConverted: (f, units) => FILES.UnitOfCar({ Unit: f.From }, units),
  BillsConverted: (f) => say(`Bills in ${f.From} were converted at the file's rates.`, `Рахунки в ${f.From} переведено за курсами з файлу.`),
  RatesInDoubt: (f) => say(`The rates for ${f.From} may be the wrong way round.`, `Курси для ${f.From} можуть бути обернені.`),
  PricesLikeCents: () => say("The prices look like pence or cents.", "Схоже, ціни вказано в копійках чи центах."),

  // What the import does to the garage.
  RefusedFills: () => say("With fills left out, consumption will look too low. Correct those rows, and import again.", "Без пропущених заправок споживання буде заниженим. Виправте ці рядки й імпортуйте ще раз."),
  RefusedRows: () => say("Some rows cannot be stored.", "Деякі рядки не можна зберегти."),
  FillsOnly: () => say("This server keeps only fills, so the rest is left out.", "Цей сервер зберігає лише заправки, тому решту пропущено."),
  FilesLeftOut: () => say("Some attached files are left out. They come only with their rows, in a zip.", "Деякі вкладені файли пропущено. Вони імпортуються лише з їхніми рядками, у zip."),
  OtherCar: (name) => say(`The file is for ${cellText(name)}. Check that it is the same car.`, `Файл стосується ${cellText(name)}. Перевірте, чи це те саме авто.`),
  CurrencyTaken: (code) => say(`Your currency becomes the file's: ${code}.`, `Вашою валютою стає валюта файлу: ${code}.`),
  AllConverted: (rate) => say(`Every amount is converted at ${figure(rate)}.`, `Усі суми переведено за курсом ${figure(rate)}.`),
  NotConverted: (code) => say(`The amounts are in ${code}, and are not converted.`, `Суми вказано в ${code}, і їх не переведено.`),
  UnitsTaken: () => say("The empty garage takes the file's units and time zone.", "Порожній гараж бере одиниці й часовий пояс із файлу."),
  PossibleTwins: (lines) => say("A fill may count twice.", "Заправку може бути враховано двічі.") + onLines(lines),
  CopiedReadings: (lines) => say("The reading is that of an earlier fill.", "Показ такий самий, як у попередньої заправки.") + onLines(lines),
  DifferingFills: (lines) => say("The stored fill has other values, and keeps them.", "Збережена заправка має інші значення; їх не змінено.") + onLines(lines),
  DroppedTrips: (lines) => say("A reading that does not fit is left out.", "Показ, що не узгоджується з іншими, пропущено.") + onLines(lines),
  DroppedReadings: (lines, units) => FILES.DroppedTrips(lines, units),
  EditedSince: () => say("What you corrected or deleted since an earlier import is not brought back.", "Те, що ви виправили чи видалили після попереднього імпорту, не відновлюється."),
  UnlikelyConsumption: () => say("That consumption is unlikely. Check the columns and the units.", "Таке споживання малоймовірне. Перевірте стовпці й одиниці."),
};

/**
 * Says why the logbook refuses a row. The figures of a broken rule may be converted ones, so none is shown.
 * @param {string} kind
 */
export function rowRefusal(kind) {
  return {
    OutOfOrder: say("The reading is out of order with the others.", "Показ одометра не узгоджується з іншими."),
    Jump: say("The reading is far from the others.", "Показ одометра надто далекий від інших."),
    RowsClash: say("Another row has the same date and reading.", "Інший рядок має ту саму дату й показ."),
    BelowStart: say("It is older than the car's log.", "Це раніше за початок журналу авто."),
    InFuture: say("The date is in the future.", "Ця дата ще не настала."),
    TooEarly: say("Check the year.", "Перевірте рік."),
    LongTrip: say("The trip is too long.", "Поїздка задовга."),
    TripDisagrees: say("The readings and the distance do not agree.", "Покази й відстань не збігаються."),
  }[kind];
}
