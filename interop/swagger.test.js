// A student's first homework, done in Swagger UI in headless Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser } from "./page/browser.js";
import { startClassServer } from "./oauth/server.js";
import { startListening } from "./server.js";

const browser = await launchBrowser();
after(() => browser.close());

/**
 * Opens Swagger UI. The test fails if the page asks for anything elsewhere, is stopped by its policy, or throws.
 * @param {import("node:test").TestContext} t
 * @param {URL} url
 */
async function openDocs(t, url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  await page.route((wanted) => wanted.origin !== url.origin, (route) => {
    faults.push(`request for ${route.request().url()}`);
    return route.abort();
  });
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url.href);
  return page;
}

/**
 * Sends one operation as a user does, and returns the status and the body that the page shows.
 * @param {import("playwright-core").Page} page
 * @param {string} id The operation's tag and id.
 * @param {object} [body] What to type in the place of the example.
 */
async function tryOut(page, id, body) {
  const operation = page.locator(`#operations-${id}`);
  await operation.locator(".opblock-summary-control").click();
  await operation.getByRole("button", { name: "Try it out" }).click();
  if (body) await operation.locator("textarea").fill(JSON.stringify(body));
  await operation.getByRole("button", { name: "Execute" }).click();
  const reply = operation.locator(".live-responses-table .response");
  return {
    status: Number(await reply.locator(".response-col_status").innerText()),
    body: JSON.parse(await reply.locator(".highlight-code pre").innerText()),
  };
}

/**
 * @param {import("playwright-core").Page} page
 * @param {{email: string, password: string}} student
 */
async function signInAndAddCar(page, student) {
  assert.equal((await tryOut(page, "users-getAccount")).status, 401);
  assert.equal((await tryOut(page, "auth-signIn", student)).status, 200);
  const added = await tryOut(page, "cars-addCar");
  assert.equal(added.status, 201);
  assert.equal((await tryOut(page, "cars-listCars")).body.data[0].id, added.body.data.id);
}

test("Swagger UI of the api command signs in and adds a car", async (t) => {
  const student = { email: "student@example.com", password: "Student2468" };
  const user = `${student.email}:${student.password}`;
  const api = await startListening(t, ["api", "--temporary", "--listen", "127.0.0.1:0", "--user", user]);
  await signInAndAddCar(await openDocs(t, new URL("/api-docs", api)), student);
});

test("Swagger UI of a class's server does so behind a proxy", async (t) => {
  const { origin, student } = await startClassServer(t, { MCP_SERVE_API: "true" });
  await signInAndAddCar(await openDocs(t, new URL("/api-docs/", origin)), student);
});
