// A car's history for a buyer.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { startServer } from "../server.js";
import { checkLayout, launchBrowser, NARROW, openHistory } from "./browser.js";
import { addLog, addUpkeep } from "./logs.js";

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

test("ten years fit a phone, a desk and a few sheets of paper", async (t) => {
  const server = await startServer(t);
  const stops = await addLog(server, { fills: 700, from: "2015-01-03" });
  await server.call("update_car", { car: "X5", year: 2014, plate: "AA 1234 BB", fuel: "diesel" });
  await addUpkeep(server, "X5", stops);
  const { costs } = (await server.call("get_costs", { limit: 500 })).data;
  const work = costs.filter(({ category }) => ["service", "repair", "tyres"].includes(category));

  const { page, view } = await openHistory(t, browser, server, NARROW);
  assert.equal(await view.locator("#work tbody tr").count(), work.length);
  await checkLayout(view, "history-narrow");
  await page.setViewportSize({ width: 1200, height: 800 });
  await checkLayout(view, "history");

  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, path: process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/history-${format}.pdf` });
    const sheets = pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
    assert.ok(sheets <= 3, `${sheets} sheets of ${format}`);
  }
});

test("users' text stays text, however long", async (t) => {
  const markup = "</title><img src=x onerror=alert(1)><!--<b>&amp;";
  const server = await startServer(t);
  await addLog(server, { fills: 8, brand: markup, model: "Van" });
  const [title, place] = [200, 199].map((length) => markup.padEnd(length, "W"));
  await server.call("add_cost", { category: "repair", amount: 100, date: "2024-02-04", title, place });
  await server.call("add_cost", { category: "tyres", amount: 100, date: "2024-02-05" });

  const { view } = await openHistory(t, browser, server, NARROW);
  const shown = await view.locator("body").innerText();
  for (const text of [`${markup} Van`, title, place, "tyres"]) assert.ok(shown.includes(text), text);
  assert.equal(await view.locator("img, b, script").count(), 0);
  await checkLayout(view, "history-markup");
});
