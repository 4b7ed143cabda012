import assert from "node:assert/strict";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { launchBrowser } from "../charts/browser.js";
import { checkFits, openOnPhone, submit } from "./phone.js";
import { listen, register, startClassServer } from "./server.js";

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

/**
 * Starts a server and an app, and returns the link that the app would open.
 * @param {import("node:test").TestContext} t
 * @param {string} appName
 */
async function startSignIn(t, appName) {
  const { origin, student } = await startClassServer(t, { MCP_SIGNUP: "code", MCP_SIGNUP_CODE: "spring-7f3a" });
  const { clientId, authorizationEndpoint } = await register(origin, appName);
  const app = await listen(t, createServer((_, reply) => reply.setHeader("Connection", "close").end("Back in the app")));
  const query = new URLSearchParams({
    response_type: "code", client_id: clientId, redirect_uri: `${app}/callback`, state: "mine", code_challenge_method: "S256", code_challenge: "A".repeat(43),
  });
  return { link: `${authorizationEndpoint}?${query}`, app, student };
}

/**
 * Returns the names of the fields that are marked as wrong and have their error beside them.
 * @param {import("playwright-core").Page} page
 */
async function wrongFields(page) {
  return Promise.all((await page.locator("input[aria-invalid=true]:has(+ [role=alert])").all()).map((input) => input.getAttribute("name")));
}

for (const [locale, colorScheme] of [["en-GB", "light"], ["uk-UA", "dark"]]) {
  test(`the page fits a phone and shows errors beside their fields: ${locale}, ${colorScheme}`, async (t) => {
    const { link, student } = await startSignIn(t, "Pump & Go");
    const page = await openOnPhone(t, browser, link, { locale, colorScheme });
    assert.equal(await page.locator("html").getAttribute("lang"), locale.slice(0, 2));
    const text = await page.evaluate("getComputedStyle(document.body).color");
    assert.equal(Number(text.match(/\d+/)[0]) > 128, colorScheme === "dark", `the text is ${text}`);
    await checkFits(page, `signin-${locale}`);

    await submit(page, { email: student.email, password: "Wrong2468" });
    assert.deepEqual(await wrongFields(page), ["password"]);
    assert.equal(await page.locator("input[name=email]").inputValue(), student.email);
    await checkFits(page, `signin-wrong-${locale}`);

    await Promise.all([page.waitForEvent("load"), page.getByRole("link").tap()]);
    await submit(page, { name: "Test", lastName: "Student", email: "new@example.com", password: "Student2468", inviteCode: "autumn" });
    assert.deepEqual(await wrongFields(page), ["inviteCode"]);
    await checkFits(page, `signup-wrong-${locale}`);
  });
}

test("an app's name stays text, and a long one does not widen the page", async (t) => {
  const name = `<i>${"W".repeat(50)}</i>`;
  const page = await openOnPhone(t, browser, (await startSignIn(t, name)).link);
  assert.ok((await page.getByRole("heading").textContent()).includes(name));
  await checkFits(page, "signin-long-name");
});

test("without scripts, Cancel refuses the app and the Enter key allows it", async (t) => {
  const { link, app, student } = await startSignIn(t, "Pump & Go");
  const page = await openOnPhone(t, browser, link, { javaScriptEnabled: false });
  const answer = async () => {
    await page.waitForURL((url) => url.origin === app);
    return new URL(page.url()).searchParams;
  };
  await page.getByRole("button", { name: "Cancel" }).tap();
  const refused = await answer();
  assert.deepEqual([refused.get("error"), refused.get("code"), refused.get("state")], ["access_denied", null, "mine"]);

  await page.goto(link);
  await page.getByLabel("Email").fill(student.email);
  await page.getByLabel("Password").fill(student.password);
  await page.keyboard.press("Enter");
  assert.ok((await answer()).get("code"));
});
