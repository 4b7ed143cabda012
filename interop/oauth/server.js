// Starts the binary as a shared server with OAuth, behind a proxy as in a real deployment.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import path from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";

import { binary, emptyHome, startHTTPServer } from "../server.js";

/**
 * Makes a server listen on a free loopback port until the test ends, and returns its origin.
 * @param {import("node:test").TestContext} t
 * @param {import("node:net").Server} server
 */
export async function listen(t, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => { server.close(); });
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Starts a server with one student, whose garage has one car. It ends with the test.
 * @param {import("node:test").TestContext} t
 * @param {Record<string, string>} [settings]
 */
export async function startClassServer(t, settings) {
  const home = await emptyHome(t);
  const database = { QAUTO_DATABASE: path.join(home, "class.db") };
  /** @param {...string} args */
  const users = async (...args) => (await promisify(execFile)(binary(), ["users", ...args], { env: { HOME: home, ...database } })).stdout;
  const [email, password] = (await users("add", "student@example.com", "--cars", "1")).split("\n")[1].split(",");

  // The server must know its public URL before it starts. The proxy has its port first, so no port is guessed.
  const proxy = createServer();
  const origin = await listen(t, proxy);
  const { port } = await startHTTPServer(t, { MCP_PUBLIC_URL: origin, MCP_SECRET: "a secret for this test only", ...database, ...settings });
  proxy.on("connection", (socket) => pipeline(socket, connect(Number(port), "127.0.0.1"), socket, () => {}));

  return { origin, url: new URL("/mcp", origin), student: { email, password }, users };
}

/**
 * Registers an app that returns to a loopback address, on any port.
 * @param {string} origin
 * @param {string} name
 * @returns {Promise<{clientId: string, authorizationEndpoint: string}>}
 */
export async function register(origin, name) {
  const metadata = await (await fetch(`${origin}/.well-known/oauth-authorization-server`)).json();
  const reply = await fetch(metadata.registration_endpoint, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ client_name: name, redirect_uris: ["http://127.0.0.1/callback"], token_endpoint_auth_method: "none" }),
  });
  return { clientId: (await reply.json()).client_id, authorizationEndpoint: metadata.authorization_endpoint };
}
