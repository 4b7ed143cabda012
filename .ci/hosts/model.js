// A stand-in for a model. It asks for the tool calls of a script, one in each turn, in the API of whichever host asks.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** @typedef {{name: string, args: Record<string, unknown>}} Call */
/** @typedef {{type?: string, [key: string]: unknown}} Event */

/**
 * For each API: its path, what marks a tool's result in a request, and the events of one turn. Without a call, the turn is the last.
 * @type {{path: string, result: string, turn: (id: string, call?: Call) => Event[]}[]}
 */
const APIS = [
  {
    path: "/v1/messages",
    result: '"tool_use_id":',
    turn: (id, call) => [
      { type: "message_start", message: { id, type: "message", role: "assistant", model: "script", content: [], usage: { input_tokens: 1, output_tokens: 1 } } },
      { type: "content_block_start", index: 0, content_block: call ? { type: "tool_use", id, name: `mcp__qauto__${call.name}`, input: {} } : { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: call ? { type: "input_json_delta", partial_json: JSON.stringify(call.args) } : { type: "text_delta", text: "Done." } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
      { type: "message_stop" },
    ],
  },
  {
    path: "/responses",
    result: '"type":"function_call_output"',
    turn: (id, call) => [
      { type: "response.created", response: { id } },
      {
        type: "response.output_item.done",
        item: call
          ? { type: "function_call", call_id: id, namespace: "mcp__qauto", name: call.name, arguments: JSON.stringify(call.args) }
          : { type: "message", id, role: "assistant", content: [{ type: "output_text", text: "Done." }] },
      },
      { type: "response.completed", response: { id } },
    ],
  },
  {
    path: ":streamGenerateContent",
    result: '"functionResponse":',
    turn: (_id, call) => {
      const part = call ? { functionCall: { name: `mcp_qauto_${call.name}`, args: call.args } } : { text: "Done." };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
    },
  },
];

/**
 * Starts the stand-in on a free loopback port. It ends with the test.
 * @param {import("node:test").TestContext} t
 * @param {Call[]} script
 * @returns {Promise<{url: string, requests: string[]}>} requests has the body of each request so far.
 */
export async function startModel(t, script) {
  /** @type {string[]} */
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push(body);
    const api = APIS.find(({ path }) => request.url?.includes(path));
    if (!api) {
      response.writeHead(404).end("{}");
      return;
    }
    const answered = body.split(api.result).length - 1;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of api.turn(`turn_${answered}`, script[answered])) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, requests };
}
