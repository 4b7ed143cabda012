// Each real host calls tools after `qauto-mcp install`. Run this with `.ci/run hosts`, which takes the network away.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { networkInterfaces, tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { promisify } from "node:util";

import { HOSTS } from "./hosts.js";
import { startModel } from "./model.js";

/** @typedef {import("node:test").TestContext} TestContext */
/** @typedef {Awaited<ReturnType<typeof newUser>>} User */

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "A host could reach the network here. Run: .ci/run hosts");

for (const host of HOSTS) {
  test(`${host.name} opens the garage of the command line`, async (t) => {
    const user = await newUser(t, host);
    await user.run(["qauto-mcp", "install", host.name]);
    await chat(user, host);
    assert.match(await user.run(["qauto-mcp", "doctor"]), new RegExp(`ok +${host.name} +starts on stdio`));
  });

  test(`${host.name} reaches a shared server`, async (t) => {
    const user = await newUser(t, host);
    await user.run(["qauto-mcp", "install", host.name, "--url", await startSharedServer(t, user)]);
    await chat(user, host);
  });
}

/**
 * Makes a user with one car, whose folders are not the usual ones, and whose env file asks for HTTP.
 * @param {TestContext} t
 * @param {import("./hosts.js").Host} host
 */
async function newUser(t, host) {
  const model = await startModel(t, [
    { name: "get_cars", args: {} },
    { name: "add_car", args: { brand: "Fiat", model: "Panda" } },
  ]);
  const home = await mkdtemp(path.join(tmpdir(), "qauto-hosts-"));
  t.after(() => rm(home, { recursive: true, force: true, maxRetries: 5 }));
  const project = path.join(home, "project");
  const files = {
    ...host.files(model.url, project),
    "config/qauto-mcp/.env": "MCP_TRANSPORT=streamable-http\n",
    // Gemini CLI passes a project's variables on to its servers.
    "project/.env": `QAUTO_BASE_URL=${model.url}/api\n`,
  };
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(home, name)), { recursive: true });
    await writeFile(path.join(home, name), content);
  }
  const env = { PATH: process.env.PATH, HOME: home, XDG_CONFIG_HOME: path.join(home, "config"), XDG_DATA_HOME: path.join(home, "data") };

  /**
   * Runs a command that must succeed, and returns what it printed.
   * @param {string[]} command
   * @param {Record<string, string>} [moreEnv]
   */
  async function run([program, ...args], moreEnv) {
    const running = promisify(execFile)(program, args, { cwd: project, env: { ...env, ...moreEnv }, timeout: 300_000 });
    running.child.stdin?.end();
    const { stdout, stderr } = await running;
    return stdout + stderr;
  }

  await run(["qauto-mcp", "call", "add_car", "brand=Audi", "model=TT", "mileage=123457"]);
  return { model, env, run };
}

/**
 * Has the host read the car that the command line added, and add one that the command line must see.
 * @param {User} user
 * @param {import("./hosts.js").Host} host
 */
async function chat(user, host) {
  const printed = await user.run(host.command, { ...host.env(user.model.url), LOG_LEVEL: "meant-for-another-program" });
  assert.ok(user.model.requests.some((body) => body.includes("123457")), `The model did not get the user's car.\n${printed}`);
  assert.match(await user.run(["qauto-mcp", "call", "get_cars"]), /Panda/, `The host's car is not in the garage.\n${printed}`);
}

/**
 * Serves the user's garage over HTTP until the test ends, and returns the URL.
 * @param {TestContext} t
 * @param {User} user
 * @returns {Promise<string>}
 */
function startSharedServer(t, user) {
  const server = spawn("qauto-mcp", ["serve", "--http", "--port", "0"], { env: { ...user.env, LOG_FORMAT: "json" } });
  const closed = once(server, "close");
  t.after(async () => {
    server.kill();
    await closed;
  });
  return new Promise((resolve, reject) => {
    createInterface({ input: server.stderr }).on("line", (line) => {
      if (line.includes("serving MCP")) resolve(JSON.parse(line).url);
    });
    closed.then(() => reject(new Error("The shared server did not start.")), reject);
  });
}
