// The rest of what a driver enters, and what a form does when something goes wrong.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readNumber, typedNumber } from "../../internal/page/web/numbers.js";
import { startServer } from "../server.js";
import { checkLayout, settled } from "./browser.js";
import { answer, csvFile, daysAgo, enter, errorAt, PHOTO, sharedBrowser, startGarage, tab, tap, WAYS } from "./driver.js";

const browser = sharedBrowser();
const open = async (t, server, options) => (await WAYS["a browser"](t, browser(), server, options)).view;

test("numbers are read as people type them, or asked about", () => {
  for (const [kind, cases] of Object.entries({
    whole: { "85300": 85_300, "85 300": 85_300, "85,300": 85_300, "85.300": 85_300, "85300.0": 85_300, "85300,5": /whole/, "1e3": /number/ },
    decimal: { "41,3": 41.3, "41.300": 41.3, "1,659": 1.659, ",5": 0.5, "4,1,3": /number/, "0x10": /number/ },
    money: { "1 234,50": 1234.5, "1,234.50": 1234.5, "1.234,50": 1234.5, "1.234.567": 1_234_567, "0,125": 0.125, "−20": -20, "2,500": /2500 or 2,50/, "12 EUR": /number/ },
  })) {
    for (const [typed, wanted] of Object.entries(cases)) assert[wanted instanceof RegExp ? "match" : "equal"](readNumber(typed, kind), wanted, typed);
    for (const stored of kind === "whole" ? [85_300] : [2.345, 1234.5, 0.001]) assert.equal(readNumber(typedNumber(stored, kind), kind), stored);
  }
});

test("an empty garage leads to the units that the browser suggests, and to a first car", async (t) => {
  const server = await startServer(t);
  const page = await open(t, server, { timezoneId: "America/Chicago" });
  await checkLayout(page, "empty");
  await tap(page, "Set currency and units");
  await tap(page, "Save");
  await answer(page, "Settings saved");
  const { currency, currencyIsDefault, distanceUnits, volumeUnit, timeZone } = (await server.call("get_account", {})).data;
  assert.deepEqual([currency, currencyIsDefault, distanceUnits, volumeUnit, timeZone], ["usd", undefined, "ml", "us_gal", "America/Chicago"]);

  await tap(page, "Add a car");
  await enter(page, { Brand: "Ford", Model: "Focuss", Odometer: "900" });
  await tap(page, "Save");
  assert.match(await errorAt(page, "Model"), /spelling/);
  await tap(page, "It is right, save it");
  await answer(page, "Car saved");
  await tap(page, "Log a fill");
  await enter(page, { "Odometer, mi": "1000", "Volume, US gal": "11", Price: "3.459" });
  await tap(page, "Save");
  await answer(page, "Fill saved");
  const [{ quantity, unit, totalCost }] = (await server.call("get_expenses", {})).data.expenses;
  assert.deepEqual([quantity, unit, totalCost], [11, "us_gal", 38.05]);
});

test("a chosen currency is not suggested away, and changing it asks first", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server, { timezoneId: "Europe/Kyiv" });
  await tab(page, "More");
  await tap(page, /Currency and units/);
  assert.deepEqual(await page.locator("select").evaluateAll((all) => all.map((select) => select.value)), ["eur", "km", "l", "Europe/Kyiv"]);
  await page.getByLabel("Currency").selectOption("uah");
  await tap(page, "Save");
  assert.match(await page.locator(".save .error").innerText(), /not converted/);
  await tap(page, "It is right, save it");
  await answer(page, "Settings saved");
  assert.equal((await server.call("get_account", {})).data.currency, "uah");
});

test("sets a reminder and logs it as done, and an edit keeps what the form shows", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server);
  await tab(page, "Add");
  await tap(page, "Reminder");
  await enter(page, { "What is due": "Oil change", "Every, km": "500" });
  await tap(page, "Save");
  assert.match(await answer(page, "Reminder saved"), /500 km left/);

  await tap(page, /Oil change/);
  await checkLayout(page, "reminder");
  await tap(page, "It is done: log its cost");
  await enter(page, { Amount: "90", Odometer: "85000" });
  await tap(page, "Save");
  assert.match(await errorAt(page, "Category"), /Fill this in/, "a guess could put a fine into a buyer's history");
  await enter(page, { Category: "Service" });
  await tap(page, "Save");
  await answer(page, "Cost saved");

  const dueDate = daysAgo(-20);
  await server.call("set_reminder", { title: "Insurance", dueDate: daysAgo(-10) });
  await tab(page, "Garage");
  for (const title of [/Insurance/, /Oil change/]) {
    await tap(page, title);
    await enter(page, { "Every, months": "12" });
    await server.call("set_reminder", { title: "Insurance", dueDate }); // a partner moves it meanwhile
    await tap(page, "Save");
    await answer(page, "Reminder saved");
  }
  await server.call("update_cost", { costId: (await server.call("get_costs", {})).data.costs[0].id, mileage: 84_900 });
  const reminders = Object.fromEntries((await server.call("get_reminders", {})).data.map((one) => [one.title, one]));
  assert.deepEqual([reminders.Insurance.dueDate, reminders["Oil change"].dueMileage], [dueDate, 85_400]);
});

test("logs a trip for the car that is named, and corrects it", async (t) => {
  const server = await startGarage(t);
  const { data: second } = await server.call("add_car", { brand: "Fiat", model: "Panda", mileage: 1000 });
  const page = await open(t, server);
  await tab(page, "Add");
  await tap(page, "Trip");
  await enter(page, { Distance: "42,5", Purpose: "Client", Route: "Kyiv - Irpin", "For business": true });
  await tap(page, "Save");
  assert.match(await errorAt(page, "Car"), /Fill this in/);
  await enter(page, { Car: "Fiat Panda" });
  await tap(page, "Save");
  await answer(page, "Trip saved");

  await tab(page, "History");
  await tap(page, /Client/);
  await enter(page, { Route: "", "For business": false });
  await tap(page, "Save");
  await answer(page, "Trip saved");
  const [{ carId, distance, purpose, route, business }] = (await server.call("get_trips", {})).data.trips;
  assert.deepEqual([carId, distance, purpose, route, business], [second.id, 42.5, "Client", undefined, undefined]);
});

test("a correction changes only what was touched: foreign bills, a refund, a trip and a charge", async (t) => {
  const server = await startGarage(t);
  const { data: refund } = await server.call("add_cost", { category: "insurance", amount: -200, currency: "pln", rate: 0.25, title: "Payout" });
  const { data: charge } = await server.call("add_expense", { reportedAt: daysAgo(3), fuel: "electric", quantity: 30.125, totalCost: 0 });
  const page = await open(t, server);
  await tab(page, "History");
  const correct = async (row, fields, saved) => {
    await tap(page, row);
    await enter(page, fields);
    await tap(page, "Save");
    await answer(page, saved);
  };
  await correct(/Payout/, { "Amount, PLN": "240" }, "Cost saved");
  assert.deepEqual((await server.call("get_costs", {})).data.costs, [{ ...refund, paid: -240, amount: -60 }]);
  await correct(/Payout/, { "Paid in": "EUR" }, "Cost saved");
  const [{ amount, currency }] = (await server.call("get_costs", {})).data.costs;
  assert.deepEqual([amount, currency], [-240, undefined]);
  const { data: foreign } = await server.call("add_expense", { reportedAt: daysAgo(6), liters: 31, totalCost: 200, currency: "pln", rate: 0.25 });
  const { data: trip } = await server.call("add_trip", { date: daysAgo(1), startMileage: 84_600, mileage: 84_700, purpose: "Client" });
  await tab(page, "History");
  await correct(/31\.00 L/, { Fuel: "Diesel" }, "Fill saved");
  assert.deepEqual((await server.call("get_expenses", {})).data.expenses[1], { ...foreign, fuel: "diesel" });
  await correct(/Client/, { "Odometer at the end": "84750", Distance: "" }, "Trip saved");
  assert.deepEqual((await server.call("get_trips", {})).data.trips, [{ ...trip, mileage: 84_750, distance: 150 }]);
  await correct(/Client/, { "Odometer at the start": "", Distance: "" }, "Trip saved");
  const [reading] = (await server.call("get_trips", {})).data.trips;
  assert.deepEqual([reading.startMileage, reading.mileage, reading.distance], [undefined, 84_750, undefined]);
  await correct(/kWh/, { Station: "Home" }, "Fill saved");
  assert.deepEqual((await server.call("get_expenses", {})).data.expenses[0], { ...charge, station: "Home" });
});

test("an error stands beside its field, and what was typed stays", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server);
  await tap(page, "Log a fill");
  await enter(page, { Odometer: "84000", Volume: "abc", Station: "WOG" });
  for (const [fields, label, wanted] of [
    [{}, "Volume", /Write a number/],
    [{ Volume: "40" }, "Total", /any two/],
    [{ Price: "2", Total: "70" }, "Total", /80\.00/],
    [{ Price: "" }, "Odometer", /above 84,500 km/],
    [{ Odometer: "99999999" }, "Odometer", /from 0 to/],
    [{ Odometer: "851000", Date: "2999-01-01" }, "Date", /future/],
    [{ Date: daysAgo(1) }, "Odometer", /typo/],
  ]) {
    await enter(page, fields);
    await tap(page, "Save");
    assert.match(await errorAt(page, label), wanted);
    assert.ok(await page.getByLabel(label).evaluate((input) => input === document.activeElement && input.ariaInvalid), label);
  }
  await checkLayout(page, "error");
  await enter(page, { Odometer: "951000" });
  assert.equal(await page.getByRole("button", { name: "It is right" }).count(), 0, "that value was never questioned");
  await tap(page, "Save");
  await tap(page, "It is right, save it");
  await answer(page, "Fill saved");
  assert.equal((await server.call("get_expenses", {})).data.expenses[0].station, "WOG");
});

test("a double tap stores one record, and the same again says so", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server);
  for (const isFirst of [true, false]) {
    await tab(page, "Add");
    await tap(page, "Cost");
    await enter(page, { Amount: "5", Category: "Parking", ...(!isFirst && { Photo: PHOTO }) });
    await page.getByRole("button", { name: "Save" }).dblclick();
    if (isFirst) await answer(page, "Cost saved");
    else await page.getByText("in the log already").waitFor();
  }
  assert.deepEqual((await server.call("get_costs", {})).data.costs.map(({ files }) => files), [undefined]);

  await tab(page, "More");
  await tap(page, /Audi TT/);
  await page.getByRole("button", { name: "Delete" }).dblclick();
  await settled(page);
  assert.equal((await server.call("get_cars", {})).data.length, 1, "a double tap confirms nothing");
});

test("a save that ends after the driver has moved on is told there, and moves no one", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server);
  let held = Promise.withResolvers();
  await page.route("**/mcp", (route) => (route.request().postDataJSON().params.name === "add_expense" ? held.resolve(route) : route.continue()));
  const saveAndLeave = async (name, amount) => {
    await page.getByRole("button", { name }).click();
    const route = await held.promise;
    held = Promise.withResolvers();
    assert.ok(await page.getByLabel("Total").isDisabled());
    await page.getByRole("button", { name: "Cost" }).click();
    await enter(page, { Amount: amount });
    return route;
  };
  await tap(page, "Log a fill");
  await enter(page, { Volume: "30", Total: "50" });
  await (await saveAndLeave("Save", "33")).abort();
  await answer(page, "Perhaps not saved");
  await tap(page, "Open");
  assert.equal(await page.getByLabel("Total").inputValue(), "50");
  assert.ok(await page.getByLabel("Total").isDisabled(), "it may be stored, so only the same can be sent");

  await (await saveAndLeave("Try again", "44")).continue();
  await answer(page, "Fill saved");
  assert.equal(await page.getByLabel("Amount").inputValue(), "44");
  await page.reload();
  assert.equal(await page.getByLabel("Amount").inputValue(), "44", "a reload keeps what was typed");
  assert.equal((await server.call("get_expenses", {})).data.total, 2);
});

test("a draft keeps every choice, and does not come back over a newer correction", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server);
  await tap(page, "Log a fill");
  await enter(page, { Volume: "30", Fuel: "The car's own" });
  await tap(page, "Cost");
  await tap(page, "Fill");
  await tab(page, "Add");
  await page.reload();
  assert.deepEqual([await page.getByLabel("Volume").inputValue(), await page.getByLabel("Fuel").inputValue()], ["30", ""]);

  await tab(page, "History");
  await tap(page, /40\.00 L/);
  await enter(page, { Total: "7" });
  await server.call("update_expense", { expenseId: (await server.call("get_expenses", {})).data.expenses[0].id, totalCost: 76 });
  await page.reload();
  assert.equal(await page.getByLabel("Total").inputValue(), "76");
});

for (const lost of ["request", "answer"]) {
  test(`a save whose ${lost} is lost stores one record, and the page does not claim to know`, async (t) => {
    const server = await startGarage(t);
    const page = await open(t, server);
    let toLose = "";
    await page.route("**/mcp", async (route) => {
      if (route.request().postDataJSON().params.name !== toLose) return route.continue();
      toLose = "";
      if (lost === "answer") await route.fetch();
      await route.abort();
    });
    for (const [kind, tool, fields, saved] of [
      ["Fill", "add_expense", { Volume: "30", Total: "50" }, lost === "answer" ? "It is in the log, once" : "Fill saved"],
      ["Trip", "add_trip", { Distance: "12" }, lost === "answer" ? "It is in the log, once" : "Trip saved"],
      ["Cost", "attach_file", { Amount: "5", Category: "Wash", Photo: PHOTO }, "Cost saved"],
    ]) {
      await tab(page, "Add");
      await tap(page, kind);
      await enter(page, fields);
      toLose = tool;
      await tap(page, "Save");
      await page.getByText("not known whether this was saved").waitFor();
      assert.ok(await page.getByLabel("Date").isDisabled(), "other values would make a second record");
      await tap(page, "Try again");
      await answer(page, saved);
    }
    const totals = await Promise.all(["get_expenses", "get_costs", "get_trips"].map(async (tool) => (await server.call(tool, {})).data));
    assert.deepEqual([...totals.map(({ total }) => total), totals[1].costs[0].files.length], [2, 1, 1, 1]);
    if (lost === "answer") return assert.equal(await page.getByText("Undo").count(), 0, "it could undo only a part");
    await tap(page, "Undo");
    await answer(page, "Undone");
    assert.equal((await server.call("get_costs", {})).data.total, 0);
  });
}

test("a file that is no photo or PDF is not attached, and the page says that the cost was saved", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server);
  await tab(page, "Add");
  await tap(page, "Cost");
  await enter(page, { Amount: "5", Category: "Wash", Photo: { ...PHOTO, buffer: Buffer.alloc(11 << 20) } });
  await tap(page, "Save");
  assert.match(await errorAt(page, "Photo"), /larger than 10 MB/);
  await enter(page, { Photo: { ...PHOTO, buffer: Buffer.from("<html><script>alert(1)</script>") } });
  await tap(page, "Save");
  assert.match(await answer(page, "Cost saved"), /not attached\. Only JPEG/);
  assert.deepEqual((await server.call("get_costs", {})).data.costs.map(({ files }) => files), [undefined]);
});

test("an import takes a rate and a column's role, shows its progress, and is undone", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server);
  await tab(page, "More");
  await tap(page, "Import a log");
  await enter(page, { CSV: csvFile("%PDF-1.4", "scan.pdf") });
  await page.getByText("cannot be imported").waitFor();

  const lines = Array.from({ length: 300 }, (_, i) => `${daysAgo(400 - i)},Wash ${i},${10 + (i % 7)},Suds`);
  await enter(page, { CSV: csvFile(`Date,Description,Cost (PLN),Wer\n${lines.join("\n")}`) });
  await enter(page, { "1 PLN": "0,25" });
  await tap(page, "Go on");
  await tap(page, "Change how the file is read");
  await tap(page, "Choose another car");
  await tap(page, "Audi TT");
  await tap(page, "Change how the file is read");
  await enter(page, { "4. Wer": "place" });
  await page.evaluate(() => new MutationObserver((changes) => (window.progressed ||= changes.some(({ oldValue }) => oldValue === "1")))
    .observe(document.querySelector("progress"), { attributeFilter: ["value"], attributeOldValue: true }));
  await tap(page, "Import");
  assert.match(await answer(page, "Imported"), /300 costs/);
  const { amount, place } = (await server.call("get_costs", { offset: 299 })).data.costs[0];
  assert.deepEqual([amount, place, await page.evaluate("window.progressed")], [2.5, "Suds", true]);
  await tap(page, "Undo");
  await answer(page, "Undone");
  assert.equal((await server.call("get_costs", {})).data.total, 0);
});
