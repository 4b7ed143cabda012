import assert from "node:assert/strict";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { launchBrowser } from "../page/browser.js";
import { checkFits, openOnPhone, submit, switchForm } from "./phone.js";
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
  const { origin, student, users } = await startClassServer(t, { MCP_SIGNUP: "code", MCP_SIGNUP_CODE: "spring-7f3a" });
  const { clientId, authorizationEndpoint } = await register(origin, appName);
  const app = await listen(t, createServer((_, reply) => reply.setHeader("Connection", "close").end("Back in the app")));
  const query = new URLSearchParams({
    response_type: "code", client_id: clientId, redirect_uri: `${app}/callback`, state: "mine", code_challenge_method: "S256", code_challenge: "A".repeat(43),
  });
  return { link: `${authorizationEndpoint}?${query}`, app, student, users };
}

/**
 * Returns the names of the fields that are marked as wrong and have their error beside them.
 * It checks that the list of them all is on the screen as the page opens.
 * @param {import("playwright-core").Page} page
 */
async function wrongFields(page) {
  const inputs = await page.locator("input[aria-invalid=true]:has(+ .error)").all();
  const list = page.getByRole("alert");
  const { y, height } = await list.boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `the mistakes lie from ${y} to ${y + height}`);
  assert.equal(await list.getByRole("listitem").count(), inputs.length);
  return Promise.all(inputs.map((input) => input.getAttribute("name")));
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

    await switchForm(page);
    assert.equal(await page.locator("input[name=email]").inputValue(), student.email);
    await submit(page, { email: "new@example", password: "weak" });
    assert.deepEqual(await wrongFields(page), ["email", "password", "name", "lastName", "inviteCode"]);
    await checkFits(page, `signup-all-wrong-${locale}`);
    await submit(page, { name: "Test", lastName: "Student", email: "new@example.com", password: "Student2468", inviteCode: "autumn" });
    assert.deepEqual(await wrongFields(page), ["password", "inviteCode"]);
    await checkFits(page, `signup-wrong-${locale}`);
  });
}

test("an app's name stays text, and a long one does not widen the page", async (t) => {
  const name = `<i>${"W".repeat(50)}</i>`;
  const page = await openOnPhone(t, browser, (await startSignIn(t, name)).link);
  assert.ok((await page.getByRole("heading").textContent()).includes(name));
  await checkFits(page, "signin-long-name");
});

test("a double tap signs up, under the address and the name as they were typed", async (t) => {
  const { link, app, users } = await startSignIn(t, "Pump & Go");
  const page = await openOnPhone(t, browser, link);
  await switchForm(page);
  const fields = { email: "olena@пошта.укр", password: "Student2468", name: "Олена", lastName: "O'Neil", inviteCode: "spring-7f3a" };
  for (const [name, value] of Object.entries(fields)) await page.locator(`input[name=${name}]`).fill(value);
  // The first tap reaches the server, and the browser drops its reply.
  await page.route("**/oauth/authorize?*", async (route) => {
    await route.fetch({ maxRedirects: 0 });
    await route.continue();
  }, { times: 1 });
  await submit(page, {});
  assert.ok(page.url().startsWith(`${app}/callback?code=`), page.url());
  assert.match(await users("list"), /olena@пошта\.укр/);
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
