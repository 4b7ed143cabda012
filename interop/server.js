// Runs the real binary, named by QAUTO_MCP, on a garage that is thrown away afterwards.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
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
 * Makes a home folder that is removed with the test.
 * @param {import("node:test").TestContext} t
 */
export async function emptyHome(t) {
  const { home, remove } = await throwawayHome();
  t.after(remove);
  return home;
}

/**
 * Starts a server on stdio and connects the official client. Both end with the test.
 * @param {import("node:test").TestContext} t
 * @param {Record<string, string>} [settings]
 */
export async function startServer(t, settings) {
  const command = binary();
  const { home, env, remove } = await throwawayHome();
  const client = new Client({ name: "qauto-interop", version: "1" }, { versionNegotiation: { mode: "auto" } });
  const stops = [() => client.close()];
  t.after(async () => {
    for (const stop of stops) await stop();
    await remove();
  });
  await client.connect(new StdioClientTransport({ command, env: { ...env, ...settings } }));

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
    /**
     * Runs "open" on the same garage, and returns the address that it prints.
     * @param {Record<string, string>} [more] Settings.
     * @param {string[]} [flags]
     * @returns {Promise<string>}
     */
    async open(more, flags = ["--no-browser"]) {
      const child = spawn(command, ["open", ...flags], { env: { ...env, ...settings, ...more }, stdio: ["ignore", "pipe", "ignore"] });
      const closed = once(child, "close");
      stops.push(() => child.kill() && closed);
      const [address] = await Promise.race([once(createInterface({ input: child.stdout }), "line"), closed]);
      assert.match(String(address), /^http:/, "open did not start");
      return address;
    },
  };
}

/**
 * Starts a server on Streamable HTTP, on a free loopback port, and returns its URL. It ends with the test.
 * @param {import("node:test").TestContext} t
 * @param {Record<string, string>} settings
 * @returns {Promise<URL>}
 */
export function startHTTPServer(t, settings) {
  return startListening(t, ["serve", "--http", "--port", "0"], settings);
}

/**
 * Runs a command of the binary that listens on a port, and returns the URL that it logs. It ends with the test.
 * @param {import("node:test").TestContext} t
 * @param {string[]} args
 * @param {Record<string, string>} [settings]
 * @returns {Promise<URL>}
 */
export async function startListening(t, args, settings) {
  const { env, remove } = await throwawayHome();
  const server = spawn(binary(), args, {
    env: { ...env, LOG_LEVEL: "INFO", LOG_FORMAT: "json", ...settings },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(server, "close");
  t.after(async () => {
    server.kill();
    await closed;
    await remove();
  });
  return new Promise((resolve, reject) => {
    let log = "";
    createInterface({ input: server.stderr }).on("line", (line) => {
      log += `${line}\n`;
      if (line.includes('"url":')) resolve(new URL(JSON.parse(line).url));
    });
    closed.then(() => reject(new Error(`The server did not start:\n${log}`)), reject);
  });
}

/**
 * Runs a program of this package's dependencies, and returns what it printed, whatever its exit status.
 * @param {string} name
 * @param {string[]} args
 * @param {string} home Where it may keep its own files.
 * @param {{env?: Record<string, string>, onLine?: (line: string) => void}} [more] onLine gets each line as it is printed.
 * @returns {Promise<{status: number | string, stdout: string, stderr: string}>}
 */
export function runTool(name, args, home, { env, onLine } = {}) {
  const script = path.join(import.meta.dirname, "node_modules", ".bin", name);
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, NO_COLOR: "1", ...env }, timeout: 120_000 };
  return new Promise((resolve) => {
    // With threads, Node can deadlock when a tool calls process.exit.
    const child = execFile(process.execPath, ["--single-threaded", script, ...args], options, (error, stdout, stderr) => {
      resolve({ status: error ? error.code ?? error.signal : 0, stdout, stderr });
    });
    if (onLine) for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", onLine);
  });
}
