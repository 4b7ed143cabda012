// The view's side of MCP Apps: JSON-RPC with the host, over postMessage.

/** @import { Reply } from "./types.js" */
/** @typedef {{structuredContent?: Reply, content?: {type: string, text?: string}[]}} ToolResult */
/** @typedef {{theme?: string}} HostContext */
/** @typedef {{jsonrpc?: string, id?: string | number, method?: string, params?: Params, result?: Result}} Message */
/** @typedef {ToolResult & HostContext & {arguments?: object}} Params */
/** @typedef {ToolResult & {hostContext?: HostContext, hostCapabilities?: {serverTools?: object}}} Result */

const INITIALIZE_ID = 1;
const WHOLE_REPORT_ID = 2;
const METHOD_NOT_FOUND = -32601;

/**
 * Connects to the host. After that the page follows the host's theme and reports its own height.
 * @param {(reply: Reply) => void} onReply
 */
export function connectToHost(onReply) {
  const sizes = new ResizeObserver(() => {
    post({ method: "ui/notifications/size-changed", params: { height: Math.ceil(document.body.getBoundingClientRect().height) } });
  });

  let callsTools = false;
  /** @type {object | undefined} */
  let input;

  window.addEventListener("message", (/** @type {MessageEvent<Message | null>} */ event) => {
    if (event.source !== window.parent || event.data?.jsonrpc !== "2.0") return;
    const { id, method, params, result } = event.data;
    switch (method) {
      case undefined: // a response
        if (id === WHOLE_REPORT_ID && result && replyOf(result).data) onReply(replyOf(result));
        if (id !== INITIALIZE_ID || !result) break;
        callsTools = result.hostCapabilities?.serverTools !== undefined;
        followTheme(result.hostContext);
        post({ method: "ui/notifications/initialized", params: {} });
        sizes.observe(document.body);
        break;
      case "ui/notifications/tool-input":
        input = params?.arguments;
        break;
      case "ui/notifications/tool-result":
        onReply(replyOf(params ?? {}));
        if (callsTools && input) askForWholeReport(replyOf(params ?? {}), input);
        break;
      case "ui/notifications/tool-cancelled":
        onReply({ status: "error", message: "The report was cancelled." });
        break;
      case "ui/notifications/host-context-changed":
        followTheme(params);
        break;
      case "ui/resource-teardown":
        sizes.disconnect();
        post({ id, result: {} });
        break;
      case "ping":
        post({ id, result: {} });
        break;
      default:
        if (id !== undefined) post({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
    }
  });

  post({
    id: INITIALIZE_ID,
    method: "ui/initialize",
    params: { protocolVersion: "2026-01-26", appInfo: { name: "qauto-fuel-report", version: "1" }, appCapabilities: {} },
  });
}

/**
 * A model's report may be shortened, and its figures are rounded. Turned into gallons, they would be rounded twice.
 * @param {Reply} reply
 * @param {object} input The arguments of the call that gave it.
 */
function askForWholeReport({ data }, input) {
  if (!data || !data.shortened && data.distanceUnits === "km" && (data.volumeUnit ?? "l") === "l") return;
  const name = "fuelCost" in data.total ? "get_cost_report" : "get_fuel_report";
  post({ id: WHOLE_REPORT_ID, method: "tools/call", params: { name, arguments: { ...input, detail: "exact" } } });
}

/**
 * Reads a reply from its JSON. Any other text is taken for an error message.
 * @param {string} text
 * @returns {Reply}
 */
function parseReply(text) {
  try {
    const reply = JSON.parse(text);
    if (typeof reply.message === "string") return reply;
  } catch {
    // Not a reply, so it is shown as it is.
  }
  return { status: "error", message: text || "No report arrived." };
}

/**
 * The text block holds the same JSON, for hosts that drop structured content.
 * @param {ToolResult} result
 */
function replyOf(result) {
  return result.structuredContent ?? parseReply(result.content?.find((block) => block.type === "text")?.text ?? "");
}

/** @param {HostContext | undefined} context Only what has changed. */
function followTheme(context) {
  if (context?.theme) document.documentElement.style.colorScheme = context.theme;
}

/** @param {object} message */
function post(message) {
  // A sandboxed view cannot know its host's origin, and sends it nothing private.
  window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}
