// Does on the sign-in page what a person does on a phone.

import assert from "node:assert/strict";
import path from "node:path";

import { NARROW } from "../page/browser.js";

/**
 * Opens a link on a narrow touch screen. The page is closed with the test.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {string | URL} link
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openOnPhone(t, browser, link, options) {
  const page = await browser.newPage({ viewport: { width: NARROW, height: 640 }, isMobile: true, hasTouch: true, locale: "en-GB", ...options });
  t.after(() => page.close());
  page.setDefaultTimeout(60_000);
  await page.goto(String(link));
  return page;
}

/**
 * Fills in fields by their names, and taps the first button. It returns when the next page has loaded.
 * @param {import("playwright-core").Page} page
 * @param {Record<string, string>} fields
 */
export async function submit(page, fields) {
  for (const [name, value] of Object.entries(fields)) await page.locator(`input[name=${name}]`).fill(value);
  await Promise.all([page.waitForEvent("load"), page.getByRole("button").first().tap()]);
}

/**
 * Goes from signing in to signing up, or back.
 * @param {import("playwright-core").Page} page
 */
export async function switchForm(page) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button").last().tap()]);
}

/**
 * Checks that the page fits the phone, and saves a picture of it if SCREENSHOTS names a folder.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
export async function checkFits(page, name) {
  const picture = process.env.SCREENSHOTS && path.join(process.env.SCREENSHOTS, `${name}.png`);
  if (picture) await page.screenshot({ path: picture, fullPage: true });
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), NARROW, `${name} scrolls sideways`);
  for (const control of await page.locator("button, input:not([type=checkbox])").all()) {
    assert.ok((await control.boundingBox()).height >= 44, `${name} has a control too small for a finger`);
  }
}
