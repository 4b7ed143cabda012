// The page in a chat: its card, and what it does with what the host offers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startServer } from "../server.js";
import { checkLayout, NARROW, openCard, settled, themeIs } from "./browser.js";
import { answer, daysAgo, enter, PHOTO, sharedBrowser, startGarage, tab, tap } from "./driver.js";
import { addLog, addUpkeep } from "./logs.js";

const browser = sharedBrowser();

test("the card fits the host's height with its buttons, whatever the garage holds", async (t) => {
  const server = await startServer(t);
  for (const model of ["X5", "X6", "Z3", "W".repeat(60)]) await addUpkeep(server, model, await addLog(server, { fills: 24, from: daysAgo(130), model }));
  for (const [tool, args] of [["get_overview"], ["get_fuel_report"], ["get_cost_report"], ["get_fuel_report", { car: "X5" }]]) {
    for (const maxHeight of [260, 500]) {
      const { page, view } = await openCard(t, browser(), server.client, { tool, args, width: NARROW, context: { containerDimensions: { maxHeight } } });
      await view.waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1);
      assert.ok(await page.evaluate((most) => window.received.heights.every((height) => height <= most), maxHeight));
      assert.ok(await view.locator("dd, li").count() > 0, `${tool} shows a figure in ${maxHeight} px`);
      await checkLayout(view, `card-${tool}-${args?.car ?? "all"}-${maxHeight}`);
    }
  }
});

test("the card opens to full screen inside the host's insets, tells the model of changes, and shows them afterwards", async (t) => {
  const server = await startGarage(t);
  const safeAreaInsets = { top: 40, right: 0, bottom: 30, left: 0 };
  const { page, view } = await openCard(t, browser(), server.client);
  assert.deepEqual(await page.evaluate(() => window.bridge.getAppCapabilities().availableDisplayModes), ["inline", "fullscreen"]);
  await tap(view, "Log a fill");
  await page.evaluate((insets) => window.bridge.sendHostContextChange({ safeAreaInsets: insets }), safeAreaInsets);
  await view.waitForFunction(() => innerHeight === 740 && document.querySelector("h1").getBoundingClientRect().top >= 40
    && document.querySelector("nav a").getBoundingClientRect().bottom <= innerHeight - 30);

  await enter(view, { Odometer: "85000", Volume: "35", Total: "60" });
  await view.getByLabel("Total").press("Enter");
  await answer(view, "Fill saved");
  await tab(view, "Add");
  await tap(view, "Cost");
  await enter(view, { Amount: "5", Category: "Wash", Title: 'Say "hi"' });
  await page.evaluate(() => window.setDisplayMode("inline"));
  await tap(view, "Open"); // the form is as it was left
  await tap(view, "Save");
  await answer(view, "Cost saved");
  const told = JSON.parse((await page.evaluate(() => window.received.modelContexts.at(-1))).split("\n")[1]);
  assert.deepEqual(told.map(({ tool }) => tool), ["add_expense", "add_cost"]);
  assert.equal(told[1].changeId, (await server.call("undo", {})).data.id);

  await page.evaluate(() => window.setDisplayMode("inline"));
  await view.getByText("85,000 km").waitFor();
  assert.equal(await view.locator("nav:visible, .toast:visible").count(), 0);
});

test("the card follows the host's theme and language, and a cancelled call", async (t) => {
  const server = await startGarage(t);
  const { page, view, result } = await openCard(t, browser(), server.client, { context: { theme: "dark", locale: "uk-UA" } });
  await themeIs(view, "dark");
  await view.getByRole("heading", { name: "Усе гаразд" }).waitFor();
  await page.evaluate(() => window.bridge.sendHostContextChange({ theme: "light" }));
  await themeIs(view, "light");

  await page.evaluate(() => window.bridge.sendToolCancelled({}));
  await view.getByRole("alert").waitFor();
  await page.evaluate((content) => window.bridge.sendToolResult({ content }), result.content);
  await view.getByText("Audi TT").waitFor();
  assert.deepEqual(await page.evaluate(() => window.bridge.teardownResource({})), {});
});

test("a host that calls no tools gets the model's report, within its height and with no controls", async (t) => {
  const server = await startGarage(t);
  const { page, view } = await openCard(t, browser(), server.client, { tool: "get_fuel_report", capabilities: {}, context: { availableDisplayModes: ["inline"] } });
  assert.deepEqual(await view.locator("button").allInnerTexts(), ["Open"]);
  await tap(view, "Open");
  assert.match(await view.locator("main").innerText(), /Consumption is unknown.*Fuel by period/s);
  assert.equal(await view.locator("button, nav:visible").count(), 0);
  await page.waitForFunction(() => window.received.heights.at(-1) === 480);
});

test("a host that cannot read or save a file is not asked to", async (t) => {
  const server = await startGarage(t);
  await server.call("attach_file", { car: "TT", name: PHOTO.name, content: PHOTO.buffer.toString("base64") });
  const { view } = await openCard(t, browser(), server.client, { capabilities: { serverTools: {} } });
  await tap(view, "Open");
  await tab(view, "More");
  assert.equal(await view.getByText("Downloads").count(), 0);
  await tap(view, /Audi TT/);
  assert.deepEqual(await view.locator(".files button").allInnerTexts(), ["Remove"]);
});

test("a read-only server's card offers no write", async (t) => {
  const { home } = await startGarage(t);
  const readOnly = await startServer(t, { QAUTO_DATABASE: `${home}/garage.db`, MCP_READ_ONLY: "true" });
  const { view } = await openCard(t, browser(), readOnly.client);
  assert.deepEqual(await view.locator("button").allInnerTexts(), ["Open"]);
  await tap(view, "Open");
  assert.deepEqual(await view.locator("nav a").allInnerTexts(), ["Garage", "History", "Reports", "More"]);
});

test("with only hosted QAuto's tools, the page keeps cars and fills", async (t) => {
  const server = await startServer(t, { MCP_TOOLSETS: "account,cars,fuel,files" });
  await addLog(server, { fills: 12, from: daysAgo(70) });
  const { view, server: bridge } = await openCard(t, browser(), server.client, { tool: "get_fuel_report" });
  const { callTool } = bridge;
  bridge.callTool = async (params) => {
    const result = await callTool(params);
    assert.doesNotMatch(result.structuredContent.message, /Ignored/i);
    return result;
  };
  await tap(view, "Log a fill");
  assert.equal(await view.locator("form [name]:visible").count(), 5);
  await enter(view, { Odometer: "47000", Volume: "40", Price: "55" });
  await tap(view, "Save");
  await answer(view, "Fill saved");
  assert.match(await view.locator(".car").innerText(), /47,000 km.*L\/100 km/s);
  await tab(view, "History");
  await tap(view, /2,200\.00/);
  await tap(view, "Delete");
  await tap(view, "Yes");
  await answer(view, "Deleted");
  await settled(view);
  assert.equal((await server.call("get_expenses", {})).data.total, 12);
});
