// The way to the tools in a chat: MCP Apps, which is JSON-RPC with the host over postMessage.

import { connect, Failure, settings, showProgress } from "./tools.js";

/** @import { Download } from "./types.js" */

const METHOD_NOT_FOUND = -32601;
const MOST_CHANGES_TOLD = 20;

/** @type {Map<unknown, (message: {result?: any, error?: {message: string}}) => void>} */
const awaited = new Map();
let lastId = 0;

/**
 * Connects to the host, and returns its context. What the host cannot do is not offered.
 * @param {Record<string, (params: any) => void>} listeners By the method of the host's notification.
 * @returns {Promise<import("./types.js").HostContext>}
 */
export async function connectToHost(listeners) {
  window.addEventListener("message", ({ source, data }) => {
    if (source !== window.parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params = {} } = data;
    if (!method) awaited.get(id)?.(data);
    else if (method === "notifications/progress") showProgress(params);
    else if (id === undefined) listeners[method]?.(params);
    else if (method === "ping" || method === "ui/resource-teardown") post({ id, result: {} });
    else post({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
  });

  const { hostCapabilities: can = {}, hostContext = {} } = await askHost("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "qauto-garage", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
  });
  connect({
    request: askHost,
    readsFiles: Boolean(can.serverResources),
    download: can.downloadFile && offerDownload,
    onChange: can.updateModelContext && tellModel,
  }, (can.serverTools && settings.tools) ?? {});
  return hostContext;
}

/**
 * @param {string} method
 * @param {object} params
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function askHost(method, params, signal) {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    // A host's error does not say whether the call reached the server.
    const fail = (message = "") => reject(new Failure({ code: "no_answer", message }));
    signal?.addEventListener("abort", () => fail());
    awaited.set(id, ({ result, error }) => {
      awaited.delete(id);
      if (error) fail(error.message);
      else resolve(result);
    });
    post({ id, method, params: JSON.parse(JSON.stringify(params)) }); // JSON leaves out what is undefined
  });
}

/** @param {object} message */
export function post(message) {
  // A sandboxed view cannot know its host's origin.
  window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

/** @param {Download} file */
async function offerDownload({ name, type, content }) {
  const resource = { uri: `file:///${encodeURIComponent(name)}`, mimeType: type, blob: content };
  const { isError } = await askHost("ui/download-file", { contents: [{ type: "resource", resource }] });
  if (isError) throw new Failure({ code: "refused" });
}

/** @type {object[]} */
const changesMade = [];

/**
 * A host keeps only the latest update, so each has the earlier changes too. As JSON, a user's text stays data.
 * @param {object} change
 */
function tellModel(change) {
  changesMade.push(change);
  const text = `The user has made these changes on the garage's page, oldest first. They are stored; do not repeat them.\n${JSON.stringify(changesMade.slice(-MOST_CHANGES_TOLD))}`;
  askHost("ui/update-model-context", { content: [{ type: "text", text }] }).catch(() => {}); // the change stands anyway
}
