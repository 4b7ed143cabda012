// Opens the charts page in headless Chromium, as an MCP App or as a file.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { build } from "esbuild";
import { chromium } from "playwright-core";

/** The width of a phone's chat column. */
export const NARROW = 320;

const host = await build({ entryPoints: [path.join(import.meta.dirname, "host.js")], bundle: true, write: false });

/** Starts Chromium: the one that CHROMIUM names, or else the first on PATH. */
export function launchBrowser() {
  const executablePath = process.env.CHROMIUM || process.env.PATH.split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)))
    .find(existsSync);
  assert.ok(executablePath, "Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}

/**
 * Opens a page that fails the test if it makes a request, logs an error (a refusal by its policy is one) or throws.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {number} width
 * @param {string} [ownUrl] The one address that it may load.
 */
async function watchedPage(t, browser, width, ownUrl) {
  const page = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("request", (request) => request.url() !== ownUrl && faults.push(`request for ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/**
 * Does what a chat host does: finds the tool's app, shows it, calls the tool and hands the result over.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {import("@modelcontextprotocol/client").Client} client
 * @param {{report?: "fuel" | "cost", args?: Record<string, unknown>, width?: number, theme?: "light" | "dark"}} options
 */
export async function openApp(t, browser, client, { report = "fuel", args = {}, width = 720, theme = "light" } = {}) {
  const tool = (await client.listTools()).tools.find(({ name }) => name === `get_${report}_report`);
  const [app] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  assert.equal(app.mimeType, "text/html;profile=mcp-app");
  const result = await client.callTool({ name: tool.name, arguments: args });

  const page = await watchedPage(t, browser, width);
  await page.addScriptTag({ content: host.outputFiles[0].text });
  await page.evaluate((mount) => window.mountApp(mount), { html: app.text, theme });
  const view = page.frames()[1];
  await page.evaluate(async (call) => {
    await window.bridge.sendToolInput({ arguments: call.args });
    await window.bridge.sendToolResult(call.result);
  }, { args, result });
  await view.getByText("Waiting for the report").waitFor({ state: "detached" });
  await settled(view);
  return { page, view, result, reply: result.structuredContent };
}

/**
 * Opens the file that "report --html" writes.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {Awaited<ReturnType<import("../server.js").startServer>>} server
 * @param {{flags?: string[], width?: number}} options
 */
export async function openFile(t, browser, server, { flags = [], width = 1200 } = {}) {
  const file = path.join(server.home, "report.html");
  await server.run("report", "--html", file, ...flags);
  return openPath(t, browser, file, width);
}

/**
 * Opens the history for a buyer that "export" writes.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {Awaited<ReturnType<import("../server.js").startServer>>} server
 * @param {number} width
 */
export async function openHistory(t, browser, server, width) {
  const file = path.join(server.home, "history.html");
  await server.run("export", file);
  return openPath(t, browser, file, width);
}

/**
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {number} width
 */
async function openPath(t, browser, file, width) {
  const url = pathToFileURL(file).href;
  const page = await watchedPage(t, browser, width, url);
  await page.goto(url);
  await settled(page.mainFrame());
  return { page, view: page.mainFrame() };
}

/**
 * Finds a chart, or another box, by its title.
 * @param {import("playwright-core").Frame} view
 * @param {string} title
 */
export function card(view, title) {
  return view.locator(".card", { has: view.getByRole("heading", { name: title, exact: true }) });
}

/**
 * Waits until the page has the colours of a theme.
 * @param {import("playwright-core").Frame} view
 * @param {"light" | "dark"} theme
 */
export async function themeIs(view, theme) {
  await view.waitForFunction((dark) => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128 === dark, theme === "dark");
}

/**
 * Waits until every visible chart is drawn and, in an app, the host's frame is exactly as high as the page.
 * @param {import("playwright-core").Frame} view
 */
export async function settled(view) {
  await view.waitForFunction(() => ![...document.querySelectorAll("figure svg:empty")].some((chart) => chart.checkVisibility())
    && (window === window.parent || window.innerHeight === Math.ceil(document.body.getBoundingClientRect().height)));
}

/**
 * Checks what must hold of any report, and saves a picture of it if SCREENSHOTS names a folder.
 * @param {import("playwright-core").Frame} view
 * @param {string} name
 */
export async function checkLayout(view, name) {
  await settled(view);
  if (process.env.SCREENSHOTS) await screenshot(view, path.join(process.env.SCREENSHOTS, `${name}.png`));
  const faults = await view.evaluate(() => {
    const found = [...(document.querySelector("main").outerHTML.match(/NaN|undefined|Infinity/g) ?? [])];
    if (document.documentElement.scrollWidth > window.innerWidth) found.push("the page scrolls sideways");
    for (const tile of document.querySelectorAll("dd")) {
      const range = document.createRange();
      range.selectNode(tile.firstChild);
      if (range.getClientRects().length > 1) found.push(`${range} breaks in two`);
    }
    for (const figure of document.querySelectorAll("figure:not(.unchosen *), .paper figure")) {
      const frame = figure.getBoundingClientRect();
      const labels = [...figure.querySelectorAll("text")].map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }));
      for (const [i, { text, box }] of labels.entries()) {
        if (box.left < frame.left || box.right > frame.right) found.push(`${text} sticks out`);
        const overlaps = (other) => box.left < other.right && other.left < box.right && Math.abs(box.top - other.top) < 10;
        if (labels.slice(i + 1).some((other) => overlaps(other.box))) found.push(`${text} overlaps another label`);
      }
    }
    return found;
  });
  assert.deepEqual(faults, [], name);
}

/**
 * Fits the window to the page first, since Chromium does not paint a sandboxed frame beyond the window.
 * @param {import("playwright-core").Frame} view
 * @param {string} file
 */
async function screenshot(view, file) {
  const page = view.page();
  await page.setViewportSize(await view.evaluate(() => ({ width: window.innerWidth, height: document.body.offsetHeight })));
  await view.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.screenshot({ path: file });
}
