import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chmod, mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { binary, emptyHome, runTool } from "./server.js";

const PACK = path.join(import.meta.dirname, "../packaging/mcpb/pack.sh");

test("the bundle starts as Claude Desktop would start it", async (t) => {
  const home = await emptyHome(t);
  const bundle = path.join(home, "qauto.mcpb");
  const extensionPath = path.join(home, "Claude Extensions");
  const repository = { GITHUB_SERVER_URL: "https://example.com", GITHUB_REPOSITORY: "owner/qauto-mcp" };
  await promisify(execFile)(PACK, [binary(), process.platform, "1.2.3", bundle], { env: { ...process.env, ...repository } });
  const unpacked = await runTool("mcpb", ["unpack", bundle, extensionPath], home);
  assert.equal(unpacked.status, 0, unpacked.stderr);
  const manifest = JSON.parse(await readFile(path.join(extensionPath, "manifest.json"), "utf8"));
  assert.equal(manifest.version, "1.2.3");
  assert.deepEqual(manifest.compatibility.platforms, [process.platform]);
  assert.deepEqual(manifest.privacy_policies, ["https://example.com/owner/qauto-mcp/blob/HEAD/docs/hosts.md#privacy"]);
  await chmod(path.join(extensionPath, manifest.server.entry_point), 0o644); // as Claude Desktop unpacks it on macOS

  async function start(step, userConfig) {
    const { command, args, env } = await getMcpConfigForManifest({ manifest, extensionPath, userConfig, systemDirs: {}, pathSeparator: path.sep });
    assert.doesNotMatch(JSON.stringify(env), /\$\{/, "a setting with no default stays a placeholder");
    const client = new Client({ name: "qauto-interop", version: "1" });
    step.after(() => client.close());
    await client.connect(new StdioClientTransport({ command, args, env: { ...env, HOME: home, LOG_LEVEL: "ERROR" } }));
    return client;
  }

  await t.test("with no setting filled in, on the local garage", async (step) => {
    const client = await start(step, {});
    const { structuredContent: reply } = await client.callTool({ name: "add_car", arguments: { brand: "Audi", model: "TT" } });
    assert.deepEqual([reply.status, reply.account], ["added", "local"]);
  });

  await t.test("with a password that the app would change, from the env file", async (step) => {
    const [email, password] = ["ann@example.com", "Pa$$word1"];
    const { env } = await getMcpConfigForManifest({ manifest, extensionPath, userConfig: { password }, systemDirs: {}, pathSeparator: path.sep });
    assert.notEqual(env.QAUTO_PASSWORD, password, "the app keeps a $ now, so the manifest needs no warning");
    assert.match(manifest.user_config.password.description, /QAUTO_PASSWORD in qauto-mcp\/\.env/);

    await (await start(step, {})).callTool({ name: "signup", arguments: { name: "Ann", lastName: "Driver", email, password } });
    const folder = path.join(home, process.platform === "darwin" ? "Library/Application Support" : ".config", "qauto-mcp");
    await mkdir(folder, { recursive: true });
    await writeFile(path.join(folder, ".env"), `QAUTO_PASSWORD=${password}\n`);
    step.after(() => writeFile(path.join(folder, ".env"), ""));
    const { structuredContent: reply } = await (await start(step, { email })).callTool({ name: "get_cars", arguments: {} });
    assert.deepEqual([reply.status, reply.account], ["ok", email]);
  });

  await t.test("with settings", async (step) => {
    const client = await start(step, { toolsets: "cars", read_only: true, database: path.join(home, "other.db") });
    const names = (await client.listTools()).tools.map(({ name }) => name);
    assert.ok(!names.includes("add_car") && !names.includes("get_expenses"), `${names}`);
    assert.deepEqual((await client.callTool({ name: "get_cars", arguments: {} })).structuredContent.data, []);
  });
});
