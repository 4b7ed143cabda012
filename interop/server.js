// Runs the real binary, named by QAUTO_MCP, on a garage that is thrown away afterwards.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/** Returns the path of the binary under test. */
export function binary() {
  assert.ok(process.env.QAUTO_MCP, "Build the server (go build ./cmd/qauto-mcp) and set QAUTO_MCP to its path.");
  return path.resolve(process.env.QAUTO_MCP);
}

/**
 * Makes an empty home folder and the whole environment of a server that lives in it.
 * None of the user's own settings is passed on, so no real garage can be reached.
 */
export async function throwawayHome() {
  const home = await mkdtemp(path.join(tmpdir(), "qauto-interop-"));
  return {
    home,
    env: { HOME: home, USERPROFILE: home, APPDATA: home, QAUTO_DATABASE: path.join(home, "garage.db"), LOG_LEVEL: "ERROR" },
    remove: () => rm(home, { recursive: true, force: true }),
  };
}

/**
 * Starts a server on stdio and connects the official client. Both end with the test.
 * @param {import("node:test").TestContext} t
 */
export async function startServer(t) {
  const command = binary();
  const { home, env, remove } = await throwawayHome();
  const client = new Client({ name: "qauto-interop", version: "1" }, { versionNegotiation: { mode: "auto" } });
  t.after(async () => {
    await client.close();
    await remove();
  });
  await client.connect(new StdioClientTransport({ command, env }));

  return {
    home,
    client,
    /**
     * Calls a tool that must succeed, and returns its reply.
     * @param {string} name
     * @param {Record<string, unknown>} args
     */
    async call(name, args) {
      const result = await client.callTool({ name, arguments: args });
      assert.ok(!result.isError, `${name}: ${result.structuredContent?.message}`);
      return result.structuredContent;
    },
    /**
     * Runs a command of the binary on the same garage.
     * @param {...string} args
     */
    run: (...args) => promisify(execFile)(command, args, { env }),
  };
}
