// What holds for the whole page: both languages and themes, any width, the keyboard, Back and reload, and safety.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startServer } from "../server.js";
import { checkLayout, NARROW, openSite, settled, themeIs } from "./browser.js";
import { answer, daysAgo, enter, errorAt, PHOTO, rows, sharedBrowser, startGarage, tab, tap, WAYS } from "./driver.js";
import { addLog } from "./logs.js";

const browser = sharedBrowser();
const open = async (t, server, options) => (await WAYS["a browser"](t, browser(), server, options)).view;

/** Fills a garage with one record of each kind, all with this text, and returns the address of every view. */
async function everyPlace(server, text) {
  await server.call("update_account", { currency: "uah" });
  const stops = await addLog(server, { fills: 30, from: daysAgo(300), brand: text, model: text });
  const fills = (await server.call("get_expenses", {})).data.expenses;
  for (const { id } of fills.slice(7, 10)) await server.call("delete_expense", { expenseId: id });
  const { data: fill } = await server.call("update_expense", { expenseId: fills[0].id, station: text, note: text });
  const { data: cost } = await server.call("add_cost", { ...stops[3], category: "repair", amount: 12_345.6, title: text, jobs: [text], place: text, note: text });
  const { data: trip } = await server.call("add_trip", { date: stops[4].date, distance: 42, purpose: text, route: text });
  const { data: reminder } = await server.call("set_reminder", { title: `${text}2`, everyMonths: 12, dueDate: daysAgo(3) });
  await server.call("attach_file", { costId: cost.id, name: text, content: PHOTO.buffer.toString("base64") });
  const record = (kind, { id, carId, date, reportedAt }) => `${kind}?id=${id}&car=${carId}&date=${date ?? reportedAt}`;
  return [
    ..."overview history reports reports?kind=costs reports?groupBy=station reminders more fill cost trip reminder car settings import export".split(" "),
    record("fill", fill), record("cost", cost), record("trip", trip), `reminder?id=${reminder.id}`, `car?id=${cost.carId}`,
  ];
}

async function visit(page, place) {
  await page.evaluate((hash) => new Promise((resolve) => {
    addEventListener("hashchange", () => resolve(), { once: true });
    location.hash = hash;
  }), place);
  await settled(page);
}

test("in Ukrainian every view fits 320 px, and has no English in it", async (t) => {
  const server = await startServer(t, { MCP_TOOLSETS: "all" });
  const places = await everyPlace(server, "Тест");
  const page = await open(t, server, { locale: "uk-UA", colorScheme: "dark", viewport: { width: NARROW, height: 640 } });
  await themeIs(page, "dark");
  for (const place of places) {
    await visit(page, place);
    await checkLayout(page, `uk-${place.replace(/\W.*?(costs|station|$)/, "-$1")}`);
    const text = await page.evaluate(() => {
      const copy = document.body.cloneNode(true);
      for (const part of copy.querySelectorAll("script, noscript, [name=timeZone], [name=language], [name=currency]")) part.replaceWith(" ");
      for (const part of copy.querySelectorAll("*")) part.append(" ");
      return copy.textContent;
    });
    assert.deepEqual(text.match(/\b(?!zip|Excel|AdBlue)[A-Z]?[a-z]+\b/g), null, place);
  }
  await visit(page, "overview");
  assert.match(await page.locator("main").innerText(), /\d дні понад термін.*Можливо, пропущено заправку.*\d,\d\d л\/100 км/s);
  await visit(page, "fill");
  await enter(page, { Одометр: "5", "Об’єм": "40", Сума: "2300", Дата: daysAgo(0) });
  await tap(page, "Зберегти");
  assert.match(await errorAt(page, "Одометр"), /має бути більшим за \d+\s\d{3} км/);
});

test("users' text stays text in every view, on a wide screen too", async (t) => {
  const markup = "<img src=x onerror=alert(1)></script><b>";
  const server = await startServer(t, { MCP_TOOLSETS: "all" });
  const places = await everyPlace(server, markup);
  const page = await open(t, server, { viewport: { width: 1400, height: 900 }, isMobile: false });
  for (const place of places) {
    await visit(page, place);
    await checkLayout(page, `wide-${place.replace(/\W.*?(costs|station|$)/, "-$1")}`);
    assert.equal(await page.locator("img, b").count(), 0, place);
  }
  assert.equal(await page.locator("h1").textContent(), `${markup} ${markup}`);
});

test("a read-only server shows every record, and no control that writes", async (t) => {
  const server = await startServer(t, { MCP_TOOLSETS: "all" });
  const places = await everyPlace(server, "Sample");
  const page = await openSite(t, browser(), await server.open({ MCP_READ_ONLY: "true" }));
  await page.locator("nav a").first().waitFor();
  const labels = new Set();
  for (const place of places) {
    await visit(page, place);
    assert.equal(await page.locator("form, [type=file], a[href^='#fill']:not([href*='id='])").count(), 0, place);
    for (const label of await page.locator("button").allInnerTexts()) labels.add(label);
    if (place.includes("id=")) assert.match(await page.locator("main").innerText(), /Sample/, place);
  }
  const reading = ["Back", "Show older", "Print", "Excel workbook", "Everything as a zip", "Fills as CSV", "Calendar file", "Sample Sample", "Show", "Download"];
  assert.deepEqual([...labels].filter((label) => !reading.includes(label)), []);
});

test("the language and the theme that a driver chooses are kept", async (t) => {
  const page = await open(t, await startGarage(t));
  await tab(page, "More");
  await enter(page, { Theme: "Dark", Language: "Українська" });
  await page.reload();
  await page.getByRole("heading", { name: "Ще" }).waitFor();
  await themeIs(page, "dark");
  assert.equal(await page.locator("html").getAttribute("lang"), "uk");
});

test("a fill is logged and undone with the keyboard alone", async (t) => {
  const server = await startGarage(t);
  const page = await open(t, server, { isMobile: false, hasTouch: false });
  const tabTo = async (name) => {
    const focused = () => page.evaluate(() => (document.activeElement.labels?.[0] ?? document.activeElement).textContent);
    for (let presses = 0; await focused() !== name; presses++) {
      assert.ok(presses < 40, `Tab does not reach ${name}`);
      await page.keyboard.press("Tab");
    }
  };
  await settled(page);
  await tabTo("Log a fill");
  await page.keyboard.press("Enter");
  await settled(page);
  await tabTo("Odometer, km");
  for (const key of [..."85000", "Tab", ..."35", "Tab", "2", "Enter"]) await page.keyboard.press(key);
  assert.match(await answer(page, "Fill saved"), /7\.00 L\/100 km/);
  await tabTo("Undo");
  await page.keyboard.press("Enter");
  await answer(page, "Undone");
  assert.equal((await server.call("get_expenses", {})).data.total, 1);
});

test("ten years of three cars load as they are scrolled, and Back and reload keep the place", async (t) => {
  const server = await startServer(t);
  for (const model of ["X5", "X6", "Z3"]) await addLog(server, { fills: 520, from: "2015-01-05", daysApart: 7, model });
  const page = await open(t, server);
  await tab(page, "History");
  assert.ok(await page.locator(".log a").count() <= 100, "the first screen does not wait for the whole log");
  await page.waitForFunction(() => {
    scrollTo(0, document.body.scrollHeight);
    return document.querySelectorAll(".log a").length >= 1560;
  });
  const dates = await page.locator(".log a").evaluateAll((all) => all.map((row) => row.hash.split("date=")[1]));
  assert.deepEqual([dates.length, dates], [1560, dates.toSorted().toReversed()]);

  await enter(page, { Car: "BMW Z3", "Up to": "2016-12-31" });
  await page.getByText("104 records").waitFor();
  await page.waitForFunction(() => scrollTo(0, document.body.scrollHeight) ?? document.querySelectorAll(".log a").length === 104);
  const row = page.locator(".log a").nth(80);
  await row.scrollIntoViewIfNeeded();
  const top = (await row.boundingBox()).y;
  await row.click();
  await page.getByRole("heading", { name: "Fill" }).waitFor();
  await page.reload();
  await page.getByRole("heading", { name: "Fill" }).waitFor();
  for (const move of [() => page.goBack(), () => page.reload()]) {
    await move();
    await rows(page, 104);
    await settled(page);
    assert.equal((await row.boundingBox()).y, top);
    assert.equal(await page.getByLabel("Up to").inputValue(), "2016-12-31");
  }
});

test("a printed report says when it was made, and has no controls", async (t) => {
  const page = await open(t, await startGarage(t));
  await tab(page, "Reports");
  await page.emulateMedia({ media: "print" });
  assert.match(await page.locator("main").innerText(), /Made on \d+ \w+ 20\d\d/);
  assert.equal(await page.locator("nav:visible, select:visible, button:visible").count(), 0);
});

test("open lets in only the browser that was given its secret", async (t) => {
  const address = await (await startGarage(t)).open();
  const [plain, key] = address.split("#key=");
  const page = await openSite(t, browser(), address);
  await page.getByRole("heading", { name: "Audi TT" }).waitFor();
  assert.ok(!page.url().includes(key));

  for (const other of [plain, `${plain}#key=guess`]) {
    const stranger = await openSite(t, browser(), other);
    assert.match(await stranger.getByRole("alert").innerText(), /address that qauto-mcp open has printed/);
  }
});
