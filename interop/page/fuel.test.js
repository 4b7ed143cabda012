import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { startServer } from "../server.js";
import { card, checkLayout, launchBrowser, NARROW, openCard, openReport } from "./browser.js";
import { assertProportional, attributes, numbersIn } from "./figures.js";
import { addElectricCar, addLog, addLpgCar } from "./logs.js";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

test("one car: the charts and the table show the reply's figures", async (t) => {
  const server = await startServer(t);
  await server.call("update_account", { currency: "uah" });
  await addLog(server, { fills: 108 });
  const { page, view, reply } = await openReport(t, browser, server.client);
  const [car] = reply.data.cars;
  await checkLayout(view, "estimate");

  assert.equal(await view.locator("h1").textContent(), "BMW X5");
  assert.deepEqual(numbersIn(await view.locator("dd").first().innerText()), [car.litersPer100Km, car.marginPer100Km, 100]);
  assertProportional(await attributes(card(view, "Spend").locator(".bar"), "height"), car.periods.map((p) => p.totalCost));
  const [exact] = (await server.call("get_fuel_report", { detail: "exact" })).data.cars;
  assertProportional(await attributes(card(view, "Consumption").locator(".margin"), "height"), exact.periods.map((p) => p.marginPer100Km));
  assert.equal(await card(view, "Price").locator(".dot").count(), car.periods.length);

  await view.getByText("Fuel by period").click();
  const rows = await view.locator("tbody tr").allInnerTexts();
  assert.deepEqual(rows.map((row) => numbersIn(row).slice(1)), car.periods.map((p) =>
    [p.litersPer100Km, p.marginPer100Km, p.totalCost, p.liters, p.averagePrice, p.distance, p.costPerDistance, p.fills]));

  await page.setViewportSize({ width: NARROW, height: 800 });
  await view.waitForFunction((width) => document.querySelector("figure .grid").getAttribute("x2") < width, NARROW);
  await checkLayout(view, "narrow");
});

test("an error, no cars, no fills and one fill each say what is known", async (t) => {
  const server = await startServer(t);
  const open = (args) => openReport(t, browser, server.client, { args, width: NARROW });

  const empty = await openCard(t, browser, server.client, { tool: "get_fuel_report" });
  assert.match(await empty.view.locator("main").textContent(), /0 cars.*Nothing is logged/);
  await checkLayout(empty.view, "no-cars");

  await server.call("add_car", { brand: "Audi", model: "TT", mileage: 1000 });
  const failed = await openCard(t, browser, server.client, { tool: "get_fuel_report", args: { car: "tractor" } });
  assert.equal(await failed.view.getByRole("alert").textContent(), failed.reply.message);
  await checkLayout(failed.view, "error");

  const unfilled = await open();
  assert.match(await unfilled.view.locator("main").getByRole("status").textContent(), /Nothing is logged/);
  await checkLayout(unfilled.view, "no-fills");

  await server.call("add_expense", { mileage: 1400, liters: 40, totalCost: 2300 });
  const { view } = await open();
  assert.deepEqual(await view.locator("figure h3").allTextContents(), ["Spend", "Price"]);
  assert.match(await view.locator("dd").first().textContent(), /not known/);
  assert.match(await view.locator(".note").textContent(), /two fills/);
  await checkLayout(view, "one-fill");
});

test("months without fills keep their place on the time axis", async (t) => {
  const server = await startServer(t);
  await server.call("update_account", { distanceUnits: "ml" });
  await addLog(server, { fills: 14, daysApart: 17, unit: "mi", price: 0.9, parked: (date) => date >= "2024-04" && date < "2024-09" });
  const { view, reply } = await openReport(t, browser, server.client, { args: { tripDistance: 540 }, theme: "dark" });
  const [car] = reply.data.cars;
  await checkLayout(view, "miles-parked");

  const fromFirst = (values) => values.slice(1).map((value) => value - values[0]);
  const months = car.periods.map(({ period }) => Number(period.slice(0, 4)) * 12 + Number(period.slice(5)));
  assertProportional(fromFirst(await attributes(card(view, "Spend").locator(".bar"), "x")), fromFirst(months));
  assert.equal((await card(view, "Price").locator(".line").getAttribute("d")).match(/M/g).length, 2, "the line breaks once");

  const tiles = await view.locator(".tiles").innerText();
  assert.match(tiles, /mpg UK.*USD per mi\b/s);
  assert.ok(Math.abs(numbersIn(tiles)[0] - car.mpgUk) < 0.1, `${car.mpgUk} in ${tiles}`);
  for (const figure of [car.mpgUs, car.tripCost]) assert.ok(numbersIn(tiles).includes(figure), `${figure} in ${tiles}`);
});

test("a thousand fills fit, by year and by month", async (t) => {
  const server = await startServer(t);
  await addLog(server, { fills: 1000, from: "2004-02-01", daysApart: 7 });
  for (const [groupBy, width] of [["year", NARROW], ["month", NARROW], ["month", 1200]]) {
    const { view } = await openReport(t, browser, server.client, { args: { groupBy }, width });
    const reply = await server.call("get_fuel_report", { groupBy, detail: "whole" }); // the model's may be shortened
    assert.equal(await card(view, "Spend").locator(".bar").count(), reply.data.cars[0].periods.length);
    await checkLayout(view, `thousand-${groupBy}-${width}`);
  }
});

test("a full garage stands side by side, and each car can be chosen", async (t) => {
  const server = await startServer(t);
  await addLog(server, { fills: 12, brand: "W".repeat(60), model: "M".repeat(60), per100: 14 });
  await server.call("add_car", { brand: "Audi", model: "TT" });
  await server.call("add_car", { brand: "Van", model: "No. 1", custom: true });
  for (let i = 1; i <= 22; i++) {
    await addLog(server, { fills: 4 + i, brand: "Van", model: `No. ${i}`, per100: 12 - i / 4, daysApart: 30 });
  }

  for (const width of [NARROW, 1000]) {
    const { view, reply } = await openReport(t, browser, server.client, { width });
    await checkLayout(view, `garage-${width}`);
    const costs = reply.data.cars.flatMap((car) => car.costPerDistance ?? []).sort((a, b) => a - b);
    assert.deepEqual(await view.locator(".versus .money").allTextContents().then((texts) => texts.map(Number)), [...costs, NaN, NaN]);
    assert.equal(new Set(await view.locator(".picker option").allTextContents()).size, 25, "cars of one name are told apart");

    await view.getByText("Fuel by car").click();
    await view.getByLabel("In detail").selectOption({ label: "Audi TT" });
    assert.match(await view.locator(".note:visible").first().textContent(), /No fills/);
    await checkLayout(view, `garage-table-${width}`);
  }
});

test("each fuel has its own tanks, unit and axis", async (t) => {
  const server = await startServer(t);
  await server.call("update_account", { currency: "uah" });
  await addLpgCar(server);
  await addElectricCar(server);

  const both = await openReport(t, browser, server.client, { args: { car: "Octavia" } });
  await checkLayout(both.view, "two-fuels");
  for (const [fuel, title] of [["lpg", "Latest tanks, LPG"], ["petrol", "Latest tanks, petrol"]]) {
    const tanks = both.reply.data.cars[0].tanks.filter((tank) => tank.fuel === fuel);
    const tips = await card(both.view, title).locator("title").allTextContents();
    assert.deepEqual(tips.map((tip) => numbersIn(tip)[2]), tanks.map((tank) => tank.per100Km));
  }

  const electric = await openReport(t, browser, server.client, { args: { car: "Leaf" }, width: NARROW, theme: "dark" });
  await checkLayout(electric.view, "electric");
  assert.match(await electric.view.locator("dd").first().innerText(), /kWh\/100 km\s+full to full/);
  assert.deepEqual(await electric.view.locator("figure h3").allTextContents(), ["Latest charges", "Consumption", "Spend", "Price"]);
  assert.doesNotMatch(await electric.view.locator("main").textContent(), /\bL\b/);

  const garage = await openReport(t, browser, server.client);
  await checkLayout(garage.view, "mixed-garage");
  const leaf = garage.view.locator(".versus", { hasText: "Leaf" }).locator(".fuel");
  assert.match(await leaf.textContent(), /kWh/);
  assert.equal(await leaf.locator(".bar").count(), 0, "kWh get no bar among litres");
});

test("an American reads gallons and US mpg", async (t) => {
  const server = await startServer(t);
  await server.call("update_account", { distanceUnits: "ml", volumeUnit: "us_gal" });
  await server.call("add_car", { brand: "Ford", model: "Focus", mileage: 900, fillsToFull: true });
  for (const [reportedAt, mileage, quantity] of [["2025-01-20", 1000, 11], ["2025-02-03", 1300, 12], ["2025-03-01", 1600, 10]]) {
    await server.call("add_expense", { reportedAt, mileage, quantity, unitPrice: 3.45 });
  }
  const { view } = await openReport(t, browser, server.client);
  await checkLayout(view, "american");

  assert.match(await view.locator(".tiles").innerText(), /27\.3\n± [\d.]+ mpg US.*33\.00 US gal.*3\.45\nUSD\/US gal/s);
  assert.deepEqual(await card(view, "Latest tanks").locator("title").allTextContents(),
    ["3 Feb 2025: 25.0 mpg US over 300 mi", "1 Mar 2025: 30.0 mpg US over 300 mi"]);
  assert.doesNotMatch(await view.locator("main").textContent(), /\bL\b|\bkm\b/);
});

test("one thin period does not flatten an axis", async (t) => {
  const server = await startServer(t);
  const stops = await addLog(server, { fills: 60 });
  await server.call("update_car", { car: "X5", fillsToFull: true });
  await server.call("add_expense", { reportedAt: "2024-11-02", mileage: stops.at(-1).mileage + 10, liters: 4.5, totalCost: 3200 });
  const { view } = await openReport(t, browser, server.client);
  await checkLayout(view, "thin-period");

  for (const title of ["Latest tanks", "Consumption", "Price"]) {
    const heights = await attributes(card(view, title).locator("circle"), "cy");
    assert.ok(Math.max(...heights) - Math.min(...heights) > 25, `${title} is flat: ${heights}`);
    assert.equal(await card(view, title).locator(".arrow").count(), 1, `${title} still marks the period`);
  }
});
