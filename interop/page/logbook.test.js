// The cost report, and the file that holds the whole logbook.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { startServer } from "../server.js";
import { card, checkLayout, launchBrowser, NARROW, openReport, openFile, themeIs } from "./browser.js";
import { attributes, numbersIn } from "./figures.js";
import { addLog, addUpkeep } from "./logs.js";

const MARKUP = "</script><img src=x onerror=alert(1)><!--<b>&amp;";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

async function serverWithLogbook(t, log) {
  const server = await startServer(t);
  await server.call("update_account", { currency: "uah" });
  const stops = await addLog(server, log);
  await server.call("update_car", { car: "X5", fillsToFull: true, year: 2018, plate: "AA 1234 BB" });
  await addUpkeep(server, "X5", stops);
  return server;
}

test("costs by category and by period, what is due and the service history", async (t) => {
  const server = await serverWithLogbook(t, { fills: 108 });
  await checkLayout((await openReport(t, browser, server.client)).view, "fuel-report");
  const { view, reply } = await openReport(t, browser, server.client, { report: "cost" });
  const [car] = reply.data.cars;
  await checkLayout(view, "cost-report");

  const running = car.categories.filter(({ category }) => category !== "purchase");
  const rows = await card(view, "By category").locator("li").allInnerTexts();
  assert.deepEqual(rows.flatMap(numbersIn), [car.fuelCost, ...running.map(({ amount }) => amount)]);
  assert.match(await view.locator(".tiles").innerText(), /900,000\.00 for the purchase/);

  const bars = card(view, "By period").locator(".bar");
  const tops = await attributes(bars, "y");
  const columns = Map.groupBy((await attributes(bars, "x")).entries(), ([, x]) => x);
  const heights = [...columns.values()].map((parts) => Math.min(...parts.map(([i]) => tops[i])));
  const zero = Math.max(...await attributes(card(view, "By period").locator(".grid"), "y1"));
  const scale = (zero - heights[0]) / car.periods[0].totalCost;
  for (const [i, { period, totalCost }] of car.periods.entries()) {
    assert.ok(Math.abs(zero - heights[i] - totalCost * scale) <= 1, `the bar of ${period} is as high as its total`);
  }

  const due = await card(view, "What is due").locator("li").allInnerTexts();
  assert.match(due.join("\n"), /^Air filter\s+Overdue\s+150 km over.*Timing belt\s+Soon\s+650 km left.*Oil change\s+Not due.*every 10,000 km/s);
  assert.deepEqual(await card(view, "Service history").locator("strong").allTextContents(), car.serviceHistory.map((cost) => cost.title));

  await checkLayout((await openReport(t, browser, server.client, { report: "cost", width: NARROW, theme: "dark" })).view, "cost-narrow");
});

test("an empty log says so, and a reminder alone is shown", async (t) => {
  const server = await startServer(t);
  await server.call("add_car", { brand: "Audi", model: "TT", mileage: 1000 });
  const empty = await openReport(t, browser, server.client, { report: "cost", width: NARROW });
  assert.match(await empty.view.locator("main").getByRole("status").textContent(), /Nothing is logged/);
  await checkLayout(empty.view, "no-costs");

  await server.call("set_reminder", { title: "Insurance", everyMonths: 12 });
  const { view } = await openFile(t, browser, server, { width: NARROW });
  assert.match(await card(view, "What is due").innerText(), /Insurance.*days left.*every 12 months/s);
  assert.match(await view.locator("aside").innerText(), /^Made on \d+ \w+ 20\d\d.*owner's own.*buyer.*export history\.html/);
  assert.equal(await empty.view.locator("aside").count(), 0, "a chat's page cannot be passed on");
  await checkLayout(view, "only-reminder");
});

test("the file holds five years of work, and follows the flags", async (t) => {
  const server = await serverWithLogbook(t, { fills: 365, from: "2020-01-03" });
  await addLog(server, { fills: 12, brand: "Audi", model: "TT" });
  await server.call("add_cost", { car: "TT", date: "2024-02-01", category: "repair", title: "Roof", amount: 9000 });
  const costs = (await server.call("get_costs", { car: "X5", limit: 500 })).data.costs;
  const work = costs.filter(({ category }) => ["service", "repair", "tyres"].includes(category));
  const history = (view) => card(view, "Service history").locator("strong").allTextContents();

  const whole = await openFile(t, browser, server, { flags: ["--car", "x5"] });
  await checkLayout(whole.view, "five-years");
  assert.doesNotMatch(await whole.view.locator("main").innerText(), /\.\d{4}/, "exact figures are rounded");
  assert.equal(await whole.view.locator("button, input, nav").count(), 0);
  assert.deepEqual(await history(whole.view), work.map((cost) => cost.title));
  assert.match(await card(whole.view, "Service history").innerText(), /City Motors\s+5W-30/);

  const year = await openFile(t, browser, server, { flags: ["--car", "x5", "--from", "2022-01-01", "--to", "2022-12-31", "--group-by", "year"] });
  assert.deepEqual(await history(year.view), work.filter(({ date }) => date.startsWith("2022")).map((cost) => cost.title));
  assert.equal(await card(year.view, "By period").locator("title").count(), 1);

  const garage = await openFile(t, browser, server, { width: NARROW });
  await checkLayout(garage.view, "logbook-garage");
  assert.match(await card(garage.view, "Due in the garage").innerText(), /BMW X5: Air filter\s+Overdue/);
  await garage.view.getByLabel("In detail").selectOption({ label: "Audi TT" });
  assert.deepEqual(await history(garage.view), ["Roof"]);
});

test("the file prints every car, in light colours and at the paper's width", async (t) => {
  const server = await serverWithLogbook(t, { fills: 40 });
  await addLog(server, { fills: 12, brand: "Audi", model: "TT" });
  const { page, view } = await openFile(t, browser, server);
  await page.emulateMedia({ colorScheme: "dark" });
  await themeIs(view, "dark");

  // Measured in the event itself, because a browser prints without waiting for another frame.
  const charts = await view.evaluate(() => {
    window.dispatchEvent(new Event("beforeprint"));
    return [...document.querySelectorAll("figure svg")].map((chart) => [Number(chart.querySelector(".grid")?.getAttribute("x2")), chart.parentElement.clientWidth]);
  });
  assert.ok(charts.length > 6 && charts.every(([drawn, room]) => drawn === room && room > 200 && room < 700), `widths ${charts}`);
  await page.emulateMedia({ media: "print" });
  await themeIs(view, "light");
  assert.equal(await view.locator("article:visible").count(), 2);
  await checkLayout(view, "print");
});

test("users' text stays text, in the app and in the file", async (t) => {
  const server = await startServer(t);
  await addLog(server, { fills: 40, brand: MARKUP, model: "Van" });
  const [{ id: car }] = (await server.call("get_cars", {})).data;
  await addLog(server, { fills: 12, brand: "Škoda", model: "Octavia", per100: 6.8 });
  const [title, place, note] = [200, 199, 2000].map((length) => MARKUP.padEnd(length, "W"));
  await server.call("update_car", { car, nickname: MARKUP, plate: "<b>AA</b>" });
  await server.call("add_expense", { car, liters: 40, totalCost: 2300, reportedAt: "2024-02-04", station: MARKUP, note });
  await server.call("add_cost", { car, category: "repair", amount: 100, date: "2024-02-04", title, place, note });
  await server.call("set_reminder", { car, title, everyDistance: 500 });

  const file = await openFile(t, browser, server, { width: NARROW });
  const fuel = await openReport(t, browser, server.client, { width: NARROW });
  const cost = await openReport(t, browser, server.client, { report: "cost", width: NARROW });
  const name = `${MARKUP} Van “${MARKUP}”`;
  for (const [kind, { view }, texts] of [["file", file, [name, title, place, note]], ["fuel", fuel, [name]], ["cost", cost, [name, title]]]) {
    const shown = await view.locator("main").innerText();
    for (const text of [...texts, "<b>AA</b>"]) assert.ok(shown.includes(text), `${kind} shows ${text}`);
    assert.equal(await view.locator("img, b").count(), 0);
    await checkLayout(view, `markup-${kind}`);
  }
});
