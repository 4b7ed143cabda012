// The way to the tools in a browser: JSON-RPC over Streamable HTTP.

import { html } from "./dom.js";
import { dropDrafts } from "./drafts.js";
import { preference, prefer } from "./preferences.js";
import { bytesOf, connect, Failure, settings, showProgress } from "./tools.js";

/** @import { Download } from "./types.js" */

// qauto-mcp open puts its secret into the address. It must not stay there, to be bookmarked or shown.
const givenKey = new URLSearchParams(location.hash.slice(1)).get("key");
if (givenKey && !settings.signOut) {
  prefer("key", givenKey);
  history.replaceState(null, "", location.pathname);
}

/** The server takes its cookie only with this header, which no other site can send. */
function credentials() {
  const key = settings.signOut ? undefined : preference("key");
  return { "Qauto-Page": "1", ...(key && { Authorization: `Bearer ${key}` }) };
}

export async function connectToServer() {
  /** @type {{tools: {name: string, inputSchema: {properties?: object}}[]}} */
  const { tools } = await send("tools/list", {}, AbortSignal.timeout(30_000));
  const way = { request: send, download: saveFile, readsFiles: true };
  connect(way, Object.fromEntries(tools.map(({ name, inputSchema }) => [name, Object.keys(inputSchema.properties ?? {})])));
}

export async function signOut() {
  const response = await fetch(settings.signOut ?? "", { method: "POST", headers: credentials() }).catch(() => undefined);
  if (!response?.ok) throw new Failure({ code: "unavailable" });
  dropDrafts();
  location.replace(location.pathname);
}

/**
 * @param {string} method
 * @param {object} params
 * @param {AbortSignal} signal
 */
async function send(method, params, signal) {
  const headers = { ...credentials(), "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
  let answer;
  try {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    answer = await answerIn(await fetch(settings.endpoint ?? "", { method: "POST", headers, body, signal }));
  } catch (error) {
    throw error instanceof Failure ? error : new Failure({ code: "no_answer" });
  }
  if (answer.error) throw new Failure({ code: "refused", message: answer.error.message });
  return answer.result;
}

/** @param {Response} response */
async function answerIn(response) {
  if (response.status === 413) throw new Failure({ facts: [{ kind: "FileTooLarge" }] });
  const code = { 401: "signed_out", 403: "refused", 429: "rate_limited", 503: "unavailable" }[response.status];
  if (code) throw new Failure({ code });
  if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) return response.json();

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter((text) => text.startsWith("data:"))) {
      const message = JSON.parse(line.slice("data:".length));
      if (!message.method) return message;
      showProgress(message.params);
    }
  }
  throw new Failure({ code: "no_answer" });
}

/**
 * The file is only ever saved. Opened at this address, it could run as a part of the page.
 * @param {Download} file
 */
async function saveFile({ name, type, content }) {
  const href = URL.createObjectURL(new Blob([bytesOf(content)], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
