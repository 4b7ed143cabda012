// The page as an MCP client. All that it reads or writes is a call of a tool, so every rule and scope holds for it.

import { embedded, html } from "./dom.js";

/** @import { Fact, Link, PageSettings, Reply, ToolResult } from "./types.js" */

const FACTS = "qauto/facts";
/** How long a call may take. One that carries a file gets longer. */
const [WAIT_MS, FILE_WAIT_MS] = [30_000, 300_000];

/** @type {PageSettings} */
export const settings = embedded("settings");

/** @type {Link} */
export let link;
/** @type {Record<string, string[]>} */
let offered = {};

/** A call that did not succeed. Besides the server's codes it has no_answer and signed_out. */
export class Failure extends Error {
  /** @param {Partial<Reply<unknown>>} reply */
  constructor(reply) {
    super(reply.message);
    this.reply = { status: "error", message: "", data: undefined, ...reply };
    /** A write may have been stored all the same. */
    this.isUncertain = reply.code === "no_answer" || reply.code === "outcome_unknown";
  }
}

/**
 * Anything but a Failure is a bug of the page, and is thrown on.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/**
 * @param {Link} way
 * @param {Record<string, string[]>} tools The arguments of each tool.
 */
export function connect(way, tools) {
  [link, offered] = [way, tools];
}

/**
 * A control is shown only if its tool is offered. That is all that read-only mode, toolsets and hosted QAuto need.
 * @param {string} tool
 * @param {string} [argument]
 */
export function offers(tool, argument) {
  return tool in offered && (!argument || offered[tool].includes(argument));
}

/**
 * Returns the reply of a tool, or throws a Failure.
 * @param {string} name
 * @param {Record<string, unknown>} [args]
 * @returns {Promise<Reply<any>>}
 */
export async function call(name, args = {}) {
  // Only an import tells how far it has got, and asking for that makes the answer a stream.
  const _meta = { [FACTS]: true, progressToken: name === "import_expenses" ? name : undefined };
  const reply = replyOf(await request("tools/call", { name, arguments: args, _meta }, args.content ? FILE_WAIT_MS : WAIT_MS));
  if (reply.status === "error") throw new Failure(reply);
  if (reply.changeId) link.onChange?.({ tool: name, changeId: reply.changeId, message: reply.message });
  return reply;
}

/**
 * Returns the bytes of an attached file, in base64.
 * @param {string} uri
 * @returns {Promise<string>}
 */
export async function readBlob(uri) {
  return (await request("resources/read", { uri }, FILE_WAIT_MS)).contents[0].blob;
}

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * Returns a chosen file as the tools take it.
 * @param {File} file
 * @returns {Promise<{name: string, content: string}>}
 */
export function upload(file) {
  return new Promise((resolve, reject) => {
    const refuse = (/** @type {string} */ kind) => reject(new Failure({ facts: [{ kind }] }));
    if (file.size > settings.maxFileBytes) return refuse("FileTooLarge");
    if (file.size === 0) return refuse("EmptyFile");
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: String(reader.result).replace(/^.*,/, "") });
    reader.onerror = () => refuse("DamagedFile");
    reader.readAsDataURL(file);
  });
}

/**
 * The text block holds the same JSON, for hosts that drop structured content. Any other text is an error's.
 * @param {ToolResult} result
 * @returns {Reply<any>}
 */
export function replyOf(result) {
  const facts = /** @type {Fact[] | undefined} */ (result._meta?.[FACTS]);
  const text = result.content?.find((block) => block.type === "text")?.text ?? "";
  try {
    return { status: "error", ...(result.structuredContent ?? JSON.parse(text)), facts };
  } catch {
    return { status: "error", message: text, data: undefined };
  }
}

const busyBar = html("progress", { hidden: true, "aria-label": "…" });
document.body.append(busyBar);
let running = 0;

/** @param {{progress: number, total?: number}} notice */
export function showProgress({ progress, total }) {
  if (total) busyBar.value = progress / total;
}

/**
 * @param {string} method
 * @param {object} params
 * @param {number} wait
 */
async function request(method, params, wait) {
  running++;
  busyBar.hidden = false;
  try {
    return await link.request(method, params, AbortSignal.timeout(wait));
  } finally {
    busyBar.hidden = --running === 0;
    busyBar.removeAttribute("value");
  }
}
