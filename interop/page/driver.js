// Does on the page what a driver does, in a browser or in a chat.

import { after, before } from "node:test";

import { startServer } from "../server.js";
import { launchBrowser, openCard, openSite, settled } from "./browser.js";

/** @typedef {import("playwright-core").Page | import("playwright-core").Frame} View */

/** A PNG of one pixel. */
export const PHOTO = {
  name: "receipt.png", mimeType: "image/png",
  buffer: Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==", "base64"),
};

/** Starts one Chromium for the tests of a file, and returns a function that gives it. */
export function sharedBrowser() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser?.close());
  return () => browser;
}

/** @param {number} days */
export function daysAgo(days) {
  return new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
}

/**
 * Starts a garage in euros, with one car that has had one full tank.
 * @param {import("node:test").TestContext} t
 */
export async function startGarage(t) {
  const server = await startServer(t, { MCP_TOOLSETS: "all" });
  await server.call("update_account", { currency: "eur" });
  await server.call("add_car", { brand: "Audi", model: "TT", mileage: 84_000 });
  await server.call("add_expense", { reportedAt: daysAgo(9), mileage: 84_500, liters: 40, totalCost: 70, full: true, station: "Shell", fuel: "diesel" });
  return server;
}

/** The two ways to the page. Each returns the view, and a function that gives the file that a tap downloads. */
export const WAYS = {
  async "a browser"(t, browser, server, options) {
    const page = await openSite(t, browser, await server.open(), options);
    await page.locator("nav a").first().waitFor();
    const download = async (label) => {
      const [file] = await Promise.all([page.waitForEvent("download"), tap(page, label)]);
      return { name: file.suggestedFilename(), bytes: Buffer.concat(await (await file.createReadStream()).toArray()) };
    };
    return { view: page, download };
  },
  async "a chat"(t, browser, server) {
    const { page, view } = await openCard(t, browser, server.client);
    await tap(view, "Open");
    const download = async (label) => {
      await tap(view, label);
      const { uri, blob } = await (await page.waitForFunction(() => window.received.downloads.pop())).jsonValue();
      return { name: uri.split("/").at(-1), bytes: Buffer.from(blob, "base64") };
    };
    return { view, download };
  },
};

/**
 * Taps a button or a link, and waits for what that loads.
 * @param {View} view
 * @param {string | RegExp} name
 */
export async function tap(view, name) {
  const label = { name, exact: true };
  await view.getByRole("button", label).or(view.getByRole("link", label)).or(view.locator("summary").getByText(name, { exact: true })).first().click();
  await settled(view);
}

/**
 * Goes to a tab.
 * @param {View} view
 * @param {string} name
 */
export async function tab(view, name) {
  await view.locator("nav").getByRole("link", { name }).click();
  await settled(view);
}

/**
 * Fills in fields by how their labels begin.
 * @param {View} view
 * @param {Record<string, string | boolean | object>} fields
 */
export async function enter(view, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const control = view.getByLabel(new RegExp(`^${label}`)).first();
    if (typeof value === "boolean") await control.setChecked(value);
    else if (typeof value === "object") await control.setInputFiles(value);
    else if (await control.evaluate((element) => element.matches("select"))) await control.selectOption({ label: value });
    else await control.fill(value);
  }
}

/**
 * Waits for the answer to a save, and returns its text.
 * @param {View} view
 * @param {string} title
 */
export async function answer(view, title) {
  await view.locator(".toast strong").getByText(title, { exact: true }).waitFor();
  return view.locator(".toast").innerText();
}

/**
 * Waits until the history has so many rows, and returns their texts.
 * @param {View} view
 * @param {number} count
 */
export async function rows(view, count) {
  await view.waitForFunction((wanted) => document.querySelectorAll(".log a").length === wanted, count);
  return view.locator(".log a").allTextContents();
}

/**
 * Waits for the error beside a field, and returns its text.
 * @param {View} view
 * @param {string} label
 */
export function errorAt(view, label) {
  return view.locator(".field", { has: view.getByLabel(new RegExp(`^${label}`)) }).locator(".error:not(:empty)").innerText();
}

/**
 * @param {string} text
 * @param {string} [name]
 */
export function csvFile(text, name = "log.csv") {
  return { name, mimeType: "text/csv", buffer: Buffer.from(text) };
}
