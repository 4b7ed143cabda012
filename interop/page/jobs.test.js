// A driver's daily jobs, at a phone's width: in a browser, and in a chat under the official App bridge.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startServer } from "../server.js";
import { card, checkLayout } from "./browser.js";
import { answer, csvFile, daysAgo, enter, PHOTO, rows, sharedBrowser, startGarage, tab, tap, WAYS } from "./driver.js";
import { addLog, addUpkeep } from "./logs.js";

const browser = sharedBrowser();

for (const [way, open] of Object.entries(WAYS)) {
  test(`in ${way}, sees what needs attention, and each car's consumption and cost`, async (t) => {
    const server = await startServer(t);
    const stops = await addLog(server, { fills: 40, from: daysAgo(200) });
    await addUpkeep(server, "X5", stops);
    for (const { id } of (await server.call("get_expenses", { offset: 9, limit: 3 })).data.expenses) await server.call("delete_expense", { expenseId: id });
    const [car] = (await server.call("get_overview", {})).data.cars;
    const { view } = await open(t, browser(), server);
    await checkLayout(view, "overview");

    assert.match(await view.locator(".entries").innerText(), /Air filter\s+Overdue.*150 km over.*Timing belt\s+Soon.*A fill may be missing at/s);
    const [consumption, cost] = await view.locator(".car .tiles dd").allInnerTexts();
    assert.match(consumption, new RegExp(`^${car.per100Km.toFixed(2)}\\s+± .* L/100 km.*a fill may be missing`, "s"));
    assert.match(cost, new RegExp(`^${car.costPerDistance.toFixed(3)}\\s+USD per km`));
  });

  test(`in ${way}, logs a fill at the pump from its price and total, and reads the tank's consumption`, async (t) => {
    const server = await startGarage(t);
    const { view } = await open(t, browser(), server);
    await tap(view, "Log a fill");
    const pads = await view.locator("[inputmode]:visible").evaluateAll((all) => all.map((input) => input.inputMode));
    assert.deepEqual(pads, ["numeric", "decimal", "decimal", "decimal"]);
    await enter(view, { Odometer: "85 100", Price: "1,750", Total: "73.50" });
    await tap(view, "Shell");
    assert.equal(await view.getByLabel("Volume").getAttribute("placeholder"), "42.00");
    await checkLayout(view, "fill");
    await tap(view, "Save");

    assert.match(await answer(view, "Fill saved"), /This tank: 7\.00 L\/100 km over 600 km/);
    const [{ mileage, liters, totalCost, station, fuel, full }] = (await server.call("get_expenses", {})).data.expenses;
    assert.deepEqual([mileage, liters, totalCost, station, fuel, full], [85_100, 42, 73.5, "Shell", "diesel", true]);
    await checkLayout(view, "fill-saved");
  });

  test(`in ${way}, logs a cost with its jobs and a photo, opens the photo, and undoes both`, async (t) => {
    const server = await startGarage(t);
    await server.call("set_reminder", { title: "Wipers" });
    const { view, download } = await open(t, browser(), server);
    const logCost = async () => {
      await tab(view, "Add");
      await tap(view, "Cost");
      await enter(view, { Amount: "120,5", Category: "Repair", Title: "Workshop", Jobs: "Brake pads", Photo: PHOTO });
      await tap(view, "Wipers");
      await checkLayout(view, "cost");
      await tap(view, "Save");
      assert.match(await answer(view, "Cost saved"), /Done: Wipers/);
    };
    await logCost();
    await tap(view, "Undo");
    await answer(view, "Undone");
    assert.equal((await server.call("get_costs", {})).data.total, 0);

    await logCost();
    const [{ amount, category, jobs, files }] = (await server.call("get_costs", {})).data.costs;
    assert.deepEqual([amount, category, jobs, files[0].name], [120.5, "repair", ["Brake pads", "Wipers"], PHOTO.name]);
    await tab(view, "History");
    await tap(view, /Workshop/);
    await tap(view, "Show");
    await view.waitForFunction(() => document.querySelector("img")?.naturalWidth === 1);
    assert.deepEqual(await download("Download"), { name: PHOTO.name, bytes: PHOTO.buffer });
  });

  test(`in ${way}, searches the history, corrects and deletes a record, and undoes that`, async (t) => {
    const server = await startGarage(t);
    await server.call("add_cost", { date: daysAgo(5), category: "wash", amount: 9, place: "Shell" });
    await server.call("add_trip", { date: daysAgo(7), distance: 42, purpose: "Client" });
    const stored = async () => (await server.call("get_expenses", {})).data.expenses;
    const [before] = await stored();
    const { view } = await open(t, browser(), server);
    await tab(view, "History");
    assert.match((await rows(view, 3)).join("|"), /Wash9\.00 EUR.*\|Client42 km.*\|40\.00 L · Shell70\.00 EUR/);
    await checkLayout(view, "history");
    await enter(view, { Search: "shell" });
    await rows(view, 2);

    await tap(view, /40\.00 L/);
    await enter(view, { Total: "72", Fuel: "The car's own" });
    await tap(view, "Save");
    await answer(view, "Fill saved");
    const { fuel, ...withoutFuel } = before;
    assert.deepEqual([fuel, await stored()], ["diesel", [{ ...withoutFuel, totalCost: 72 }]]);
    assert.match((await rows(view, 2))[1], /72\.00 EUR/, "the search is kept");

    await tap(view, /40\.00 L/);
    await tap(view, "Delete");
    await answer(view, "Deleted");
    await server.call("add_cost", { category: "toll", amount: 3 }); // a later change, which Undo must leave
    await tap(view, "Undo");
    await answer(view, "Undone");
    assert.deepEqual([(await stored()).length, (await server.call("get_costs", {})).data.total], [1, 2]);
  });

  test(`in ${way}, changes a report's car, dates and period, and taps a bar`, async (t) => {
    const server = await startServer(t);
    await addLog(server, { fills: 100 });
    await addLog(server, { fills: 12, brand: "Audi", model: "TT" });
    const { view } = await open(t, browser(), server);
    await tab(view, "Reports");
    await enter(view, { Car: "BMW X5", Dates: "Other dates", From: "2024-03-01", To: "2025-02-28", "Group by": "Year" });
    await view.getByText("Fuel report · 2024 – 2025").waitFor();

    const { periods } = (await server.call("get_fuel_report", { car: "X5", from: "2024-03-01", to: "2025-02-28", groupBy: "year" })).data.cars[0];
    const spend = card(view, "Spend");
    await spend.locator(".hover").last().tap();
    assert.equal(await spend.locator("output").innerText(), `2025: ${periods[1].totalCost.toLocaleString("en", { minimumFractionDigits: 2 })} USD`);
    await spend.locator("svg").press("ArrowLeft");
    assert.match(await spend.locator("output").innerText(), /^2024: /);
    await enter(view, { Report: "All costs" });
    await view.getByText("Cost report · 2024 – 2025").waitFor();
    await checkLayout(view, "reports");
  });

  test(`in ${way}, imports a file: its questions as choices, a preview, then apply`, async (t) => {
    const server = await startServer(t);
    const { view } = await open(t, browser(), server);
    await tap(view, "Import a log");
    const log = "Date,Odometer (km),Gallons,Total\n01/02/2025,1000,10,60\n03/04/2025,1500,11,66\n05/06/2025,2000,x,61\n07/08/2025,2500,9,55\n";
    await enter(view, { CSV: csvFile(log) });
    await tap(view, "1 Feb 2025");
    await tap(view, "UK gal");
    await enter(view, { Brand: "Fiat", Model: "Panda" });
    await tap(view, "A new car");

    assert.match(await view.locator("main").innerText(), /Fiat Panda\s+New car\s+To add: 3 fills.*Line 4\. “x” is not a number/s);
    await checkLayout(view, "import");
    assert.deepEqual((await server.call("get_cars", {})).data, []);
    await tap(view, "Import");
    assert.match(await answer(view, "Imported"), /3 fills/);
    const { reportedAt, liters } = (await server.call("get_expenses", {})).data.expenses.at(-1);
    assert.deepEqual([reportedAt, liters], ["2025-02-01", 45.461]);
  });

  test(`in ${way}, downloads the export, the calendar and the buyer's history`, async (t) => {
    const server = await startGarage(t);
    await server.call("set_reminder", { title: "Insurance", everyMonths: 12 });
    await server.call("add_cost", { category: "repair", title: "Зчеплення", amount: 7654 });
    const { view, download } = await open(t, browser(), server);
    await tab(view, "More");
    await tap(view, "Downloads");

    for (const [label, ending] of [["Excel workbook", "xlsx"], ["Everything as a zip", "zip"]]) {
      const { name, bytes } = await download(label);
      assert.ok(name.endsWith(`.${ending}`), name);
      const { data } = await server.call("import_expenses", { name, content: bytes.toString("base64") });
      assert.deepEqual([data.alreadyPresent, data.costs.alreadyPresent], [1, 1]);
    }
    assert.match((await download("Calendar file")).bytes.toString(), /^BEGIN:VCALENDAR.*Insurance/s);
    const history = (await download("Audi TT")).bytes.toString();
    assert.ok(history.includes("Зчеплення") && !/7,?654/.test(history));
  });
}
