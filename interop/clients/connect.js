// Connects either generation of the official TypeScript client to the binary, over either transport.

import assert from "node:assert/strict";

import * as v2 from "@modelcontextprotocol/client";
import * as v2Stdio from "@modelcontextprotocol/client/stdio";
import * as v2Ajv from "@modelcontextprotocol/client/validators/ajv";
import * as v1 from "@modelcontextprotocol/sdk/client/index.js";
import * as v1Stdio from "@modelcontextprotocol/sdk/client/stdio.js";
import * as v1HTTP from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as v1Ajv from "@modelcontextprotocol/sdk/validation/ajv";

import { binary, startHTTPServer, throwawayHome } from "../server.js";

export const SDKS = {
  "1.x": {
    ...v1, ...v1Stdio, ...v1HTTP, ...v1Ajv,
    options: {},
    callTool: (client, params, options) => client.callTool(params, undefined, options),
  },
  "2.x": {
    ...v2, ...v2Stdio, ...v2Ajv,
    options: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
    callTool: (client, params, options) => client.callTool(params, options),
  },
};

/**
 * Starts a server with every toolset, and connects a client. Both end with the test.
 * @param {import("node:test").TestContext} t
 * @param {typeof SDKS["1.x" | "2.x"]} sdk
 * @param {"stdio" | "HTTP"} transport
 */
export async function connect(t, sdk, transport) {
  const validator = countingValidator(new sdk.AjvJsonSchemaValidator());
  const client = new sdk.Client({ name: "qauto-interop", version: "1" }, { ...sdk.options, jsonSchemaValidator: validator });
  t.after(() => client.close());
  if (transport === "HTTP") {
    await client.connect(new sdk.StreamableHTTPClientTransport(await startHTTPServer(t, { MCP_TOOLSETS: "all", MCP_FALLBACK_ACCOUNT: "off" })));
  } else {
    const { env, remove } = await throwawayHome();
    t.after(remove);
    await client.connect(new sdk.StdioClientTransport({ command: binary(), env: { ...env, MCP_TOOLSETS: "all" } }));
  }

  const { tools } = await client.listTools(); // a client validates only what it has listed
  const identity = {};

  /**
   * Calls a tool, and checks what must hold of every reply.
   * @param {string} name
   * @param {Record<string, unknown>} args
   * @param {{onprogress?: (notice: {progress: number, total?: number}) => void}} [options]
   */
  async function send(name, args, options) {
    const tool = tools.find((listed) => listed.name === name);
    const session = tool.inputSchema.properties.session ? identity : {};
    const before = validator.runs;
    const result = await sdk.callTool(client, { name, arguments: { ...session, ...args } }, options);
    const reply = result.structuredContent;
    if (result.isError) { // 2.x does not validate these by itself
      const { valid, errorMessage } = validator.getValidator(tool.outputSchema)(reply);
      assert.ok(valid, `${name}: ${errorMessage}`);
    }
    assert.ok(validator.runs > before, `${name}: the client did not validate the reply`);
    assert.deepEqual(result.content.map(({ text }) => JSON.parse(text)), [reply]);
    assert.equal(Boolean(result.isError), reply.status === "error");
    return reply;
  }

  return {
    client,
    tools,
    send,
    /** The arguments that say who is calling: the latest handle over HTTP, and none on stdio. */
    identity,
    /** @type {typeof send} A call that must succeed. */
    async call(name, args, options) {
      const reply = await send(name, args, options);
      assert.notEqual(reply.status, "error", `${name}: ${reply.message}`);
      if (reply.data?.session) identity.session = reply.data.session;
      return reply;
    },
  };
}

/**
 * Wraps a client's own validator, so that a test can tell that it ran.
 * @param {import("@modelcontextprotocol/client").jsonSchemaValidator} inner
 */
function countingValidator(inner) {
  const counting = {
    runs: 0,
    getValidator(schema) {
      const validate = inner.getValidator(schema);
      return (value) => {
        counting.runs++;
        return validate(value);
      };
    },
  };
  return counting;
}
