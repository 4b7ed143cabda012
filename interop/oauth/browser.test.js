// The two ways in to the garage's page, in a real browser. What the page then shows is not tested here.

import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchBrowser } from "../page/browser.js";
import { startServer } from "../server.js";
import { checkFits, openOnPhone, submit, switchForm } from "./phone.js";
import { listen, startClassServer } from "./server.js";

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

/**
 * Posts a call of get_cars as the garage's page would, and returns the status, or 0 if the browser hides the reply.
 * @param {import("playwright-core").Page} page
 * @param {string} url
 * @returns {Promise<number>}
 */
function post(page, url) {
  return page.evaluate((to) => fetch(to, {
    method: "POST",
    credentials: "include",
    headers: { "Content-Type": "application/json", "Qauto-Page": "1" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "get_cars" } }),
  }).then((reply) => reply.status, () => 0), url);
}

/** @param {import("playwright-core").Page} page */
const showsForm = (page) => page.locator("input[name=password]").isVisible();

for (const [locale, colorScheme] of [["en-GB", "light"], ["uk-UA", "dark"]]) {
  test(`the form at / fits a phone, and signs a new user up: ${locale}, ${colorScheme}`, async (t) => {
    const { origin, users } = await startClassServer(t);
    const page = await openOnPhone(t, browser, origin, { locale, colorScheme });
    await checkFits(page, `garage-signin-${locale}`);
    await switchForm(page);
    await checkFits(page, `garage-signup-${locale}`);
    await submit(page, { email: "new@example.com", password: "Student2468", name: "Test", lastName: "Student" });
    assert.equal(await showsForm(page), false);
    assert.match(await users("list"), /new@example\.com.*Browser/);
  });
}

test("a sign-in keeps the place, and lasts until the sign-out", async (t) => {
  const { origin, student } = await startClassServer(t);
  const page = await openOnPhone(t, browser, `${origin}/#a-place`, { bypassCSP: true });
  await submit(page, { email: student.email, password: "Wrong2468" });
  await page.addInitScript("window.arrivedAt = location.href");
  await submit(page, student);
  assert.equal(await page.evaluate("window.arrivedAt"), `${origin}/#a-place`);

  await page.reload();
  assert.equal(await post(page, "/mcp"), 200);
  assert.equal(await page.evaluate("document.cookie"), "");

  assert.equal(await post(page, "/signout"), 204);
  assert.equal(await post(page, "/mcp"), 401);
  await page.reload();
  assert.equal(await showsForm(page), true);
});

test("a site on another port gets the cookie sent, and can do nothing with it", async (t) => {
  const { origin, student } = await startClassServer(t);
  const page = await openOnPhone(t, browser, origin);
  await submit(page, student);
  const html = `<iframe src="${origin}"></iframe><form method="post" action="${origin}"><button>Go</button></form>`;
  await page.goto(await listen(t, createServer((_, reply) => {
    reply.writeHead(200, { "Content-Type": "text/html", Connection: "close" }).end(html);
  })));

  assert.notEqual(page.frames()[1].url(), `${origin}/`);
  assert.deepEqual([await post(page, `${origin}/mcp`), await post(page, `${origin}/signout`)], [0, 0]);
  await submit(page, {});
  assert.match(await page.getByRole("alert").textContent(), /another site/);

  await page.goto(origin);
  assert.equal(await showsForm(page), false);
});

test("the file that open gives the browser leads to the address with the key", async (t) => {
  const { home, open } = await startServer(t);
  const address = await open({ BROWSER: "no-such-browser" }, []);
  const file = (await readdir(home)).find((name) => name.endsWith(".html"));

  const page = await openOnPhone(t, browser, "about:blank");
  await page.addInitScript("window.arrivedAt = location.href");
  await page.goto(pathToFileURL(path.join(home, file)).href, { waitUntil: "commit" });
  await page.waitForURL((url) => url.protocol === "http:");
  assert.equal(await page.evaluate("window.arrivedAt"), address);
});
