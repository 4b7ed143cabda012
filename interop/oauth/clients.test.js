import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { launchBrowser } from "../page/browser.js";
import { SDKS } from "../clients/connect.js";
import { emptyHome, runTool } from "../server.js";
import { openOnPhone, submit, switchForm } from "./phone.js";
import { listen, register, startClassServer } from "./server.js";

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

/**
 * Keeps in memory what a host would keep on disk.
 * @param {string} redirectUrl
 */
function memoryProvider(redirectUrl) {
  const saved = {};
  return {
    saved,
    redirectUrl,
    clientMetadata: { client_name: "Interop", redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
    clientInformation: () => saved.client,
    saveClientInformation(client) { saved.client = client; },
    discoveryState: () => saved.discovery,
    saveDiscoveryState(discovery) { saved.discovery = discovery; },
    codeVerifier: () => saved.verifier,
    saveCodeVerifier(verifier) { saved.verifier = verifier; },
    tokens: () => saved.tokens,
    saveTokens(tokens) { saved.tokens = tokens; },
    invalidateCredentials() { saved.tokens = undefined; },
    redirectToAuthorization(link) { saved.link = link; },
  };
}

/**
 * Connects as a host does: it is refused, sends its user to the page, and connects again with a token.
 * @param {import("node:test").TestContext} t
 * @param {typeof SDKS["1.x" | "2.x"]} sdk
 * @param {URL} url
 * @param {(page: import("playwright-core").Page) => Promise<void>} usePage
 */
async function signIn(t, sdk, url, usePage) {
  const callback = await listen(t, createServer((_, reply) => reply.setHeader("Connection", "close").end("Signed in")));
  const authProvider = memoryProvider(`${callback}/callback`);
  const newClient = () => new sdk.Client({ name: "qauto-interop", version: "1" }, sdk.options);
  const refused = new sdk.StreamableHTTPClientTransport(url, { authProvider });
  await assert.rejects(newClient().connect(refused));

  const page = await openOnPhone(t, browser, authProvider.saved.link);
  await usePage(page);
  const { searchParams } = new URL(page.url());
  await refused.finishAuth(searchParams.get("code"), searchParams.get("iss"));

  const client = newClient();
  t.after(() => client.close());
  await client.connect(new sdk.StreamableHTTPClientTransport(url, { authProvider }));
  return {
    saved: authProvider.saved,
    tools: (await client.listTools()).tools.map(({ name }) => name),
    call: async (name, args = {}) => (await sdk.callTool(client, { name, arguments: args })).structuredContent,
  };
}

for (const [version, sdk] of Object.entries(SDKS)) {
  test(`client ${version} signs in, writes, refreshes and is signed out`, async (t) => {
    const { url, student, users } = await startClassServer(t);
    const { saved, tools, call } = await signIn(t, sdk, url, (page) => submit(page, student));
    assert.ok(!tools.includes("signin") && !tools.includes("signup"));
    assert.equal((await call("add_car", { brand: "Audi", model: "TT", mileage: 1 })).status, "added");
    assert.deepEqual(JSON.parse(await users("list", "--json"))[0].apps, ["Interop"]);

    // Each of these calls is refused, and then sends the same refresh token.
    saved.tokens.access_token = "expired";
    for (const reply of await Promise.all(Array.from({ length: 5 }, () => call("get_cars")))) {
      assert.deepEqual([reply.account, reply.data.length], [student.email, 2]);
    }

    await users("signout", student.email);
    saved.link = undefined;
    await assert.rejects(call("get_cars"));
    assert.ok(saved.link, "the client asks its user to sign in again");
  });

  test(`client ${version} signs up with an invite code, to read only`, async (t) => {
    const { url } = await startClassServer(t, { MCP_SIGNUP: "code", MCP_SIGNUP_CODE: "spring-7f3a" });
    const { tools, call } = await signIn(t, sdk, url, async (page) => {
      await page.getByRole("checkbox").check();
      await switchForm(page);
      await submit(page, { name: "Test", lastName: "Student", email: "new@example.com", password: "Student2468", inviteCode: "spring-7f3a" });
    });
    assert.equal((await call("get_cars")).account, "new@example.com");
    assert.ok(!tools.includes("add_car"));
  });
}

/**
 * Runs a program that prints a link to the page, and signs in there while it waits.
 * @param {import("node:test").TestContext} t
 * @param {Awaited<ReturnType<typeof startClassServer>>} server
 * @param {string} name
 * @param {string[]} args
 */
async function runAndSignIn(t, { origin, student }, name, args) {
  const printed = Promise.withResolvers();
  const running = runTool(name, args, await emptyHome(t), {
    // Without a terminal the Inspector signs in only if it may open a browser. The program "true" opens none.
    env: { MCP_AUTO_OPEN_ENABLED: "true", BROWSER: "true" },
    onLine: (line) => line.includes("code_challenge=") && printed.resolve(line.slice(line.indexOf(origin))),
  });
  const link = await Promise.race([printed.promise, running]);
  assert.equal(typeof link, "string", `${name} printed no link: ${JSON.stringify(link)}`);
  await submit(await openOnPhone(t, browser, link), student);

  const { status, stdout, stderr } = await running;
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

for (const era of ["legacy", "modern"]) {
  test(`the Inspector signs in and calls a tool: ${era} protocol`, async (t) => {
    const server = await startClassServer(t);
    const stdout = await runAndSignIn(t, server, "mcp-inspector", [
      "--cli", String(server.url), "--protocol-era", era, "--callback-url", "http://127.0.0.1:0/callback",
      "--method", "tools/call", "--tool-name", "get_cars", "--format", "json",
    ]);
    const reply = JSON.parse(stdout).result.structuredContent;
    assert.deepEqual([reply.account, reply.data.length], [server.student.email, 1]);
  });
}

test("the conformance suite's authorization checks pass", async (t) => {
  const server = await startClassServer(t);
  const { clientId } = await register(server.origin, "Conformance");
  // The suite cannot choose a port by itself.
  const placeholder = createServer();
  const { port } = new URL(await listen(t, placeholder));
  await once(placeholder.close(), "close");

  const stdout = await runAndSignIn(t, server, "conformance",
    ["authorization", "--url", server.origin, `--client-id=${clientId}`, "--resource", String(server.url), "--port", port]);
  assert.match(stdout, /Total: 3 passed, 0 failed/);
  assert.deepEqual(JSON.parse(await server.users("list", "--json"))[0].apps, ["Conformance"]);
});
