// The page of a shared server, behind its sign-in.

import assert from "node:assert/strict";
import { test } from "node:test";

import { submit } from "../oauth/phone.js";
import { startClassServer } from "../oauth/server.js";
import { checkLayout, openSite } from "./browser.js";
import { answer, enter, errorAt, sharedBrowser, tab, tap } from "./driver.js";

const browser = sharedBrowser();

async function signedIn(t, origin, account, readOnly = false) {
  const page = await openSite(t, browser(), origin);
  if (readOnly) await page.locator("[name=readOnly]").check();
  await submit(page, account);
  await page.locator("nav a").first().waitFor();
  return page;
}

test("an owner invites a partner, who joins, logs a cost, and is removed", async (t) => {
  const { origin, student, users } = await startClassServer(t);
  const [email, password] = (await users("add", "partner@example.com")).split("\n")[1].split(",");
  const [owner, partner] = [await signedIn(t, origin, student), await signedIn(t, origin, { email, password })];
  await tab(owner, "More");
  await tap(owner, "Sharing");
  await tap(owner, "Make a code");
  await checkLayout(owner, "sharing");

  await tap(partner, "Join a garage");
  await enter(partner, { "Invite code": "guess" });
  await tap(partner, "Join");
  assert.match(await errorAt(partner, "Invite code"), /wrong, used or too old/);
  await enter(partner, { "Invite code": await owner.locator(".secret").innerText() });
  await tap(partner, "Join");
  await answer(partner, "You have joined");
  await tab(partner, "Add");
  await tap(partner, "Cost");
  await enter(partner, { Amount: "7", Category: "Wash", Title: "By the partner" });
  await tap(partner, "Save");
  await answer(partner, "Cost saved");

  await tab(owner, "History");
  await owner.getByText("By the partner").waitFor();
  await tab(owner, "More");
  await tap(owner, /Sharing/);
  await tap(owner, "Remove");
  await tap(owner, "Yes");
  await answer(owner, `Removed ${email}`);
  await tab(partner, "Garage");
  await partner.getByRole("heading", { name: "Your garage is empty" }).waitFor();
});

test("a phone's calendar gets an address that works", async (t) => {
  const { origin, student } = await startClassServer(t);
  const page = await signedIn(t, origin, student);
  await tab(page, "More");
  await tap(page, "Downloads");
  await tap(page, "Make an address to subscribe to");
  assert.match(await (await fetch(await page.locator(".secret").innerText())).text(), /^BEGIN:VCALENDAR/);
});

test("a read-only sign-in shows no control that writes, and signing out ends it", async (t) => {
  const { origin, student } = await startClassServer(t);
  const page = await signedIn(t, origin, student, true);
  assert.deepEqual(await page.locator("nav a").allInnerTexts(), ["Garage", "History", "Reports", "More"]);
  await tab(page, "More");
  assert.doesNotMatch(await page.locator("main").innerText(), /Add a car|Import|Currency|Sharing/);
  await page.getByRole("button", { name: "Sign out" }).tap();
  await page.locator("[name=password]").waitFor();
});

test("when the account's sessions end, a form keeps what was typed and offers the sign-in", async (t) => {
  const { origin, student, users } = await startClassServer(t);
  const page = await signedIn(t, origin, student);
  await tab(page, "Add");
  await enter(page, { Volume: "40", Total: "70" });
  await users("passwd", student.email);
  await tap(page, "Save");
  await page.getByRole("link", { name: "Sign in again" }).waitFor();
  assert.equal(await page.getByLabel("Volume").inputValue(), "40");
});
