// Opens the page in headless Chromium: in a chat, in a browser, or as a saved file.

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

/** A phone, with a finger for a pointer. */
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/**
 * Opens a page that fails the test if it loads from elsewhere, logs an error (a refusal by its policy is one) or throws.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {string} [own] How the addresses that it may load begin.
 */
async function watchedPage(t, browser, options, own = "none") {
  const page = await browser.newPage({ locale: "en-US", ...options });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("request", (request) => !request.url().replace(/^blob:/, "").startsWith(own) && faults.push(`request for ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && !message.text().startsWith("Failed to load") && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/**
 * Opens an address of the page on a phone.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function openSite(t, browser, address, options) {
  const page = await watchedPage(t, browser, { ...PHONE, ...options }, new URL(address).origin);
  await page.goto(address);
  return page;
}

const ALL_CAPABILITIES = { serverTools: {}, serverResources: {}, downloadFile: {}, updateModelContext: { text: {} } };

/**
 * Does what a chat host does: finds the tool's app, shows it, calls the tool and hands the result over.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {import("@modelcontextprotocol/client").Client} client
 * @param {{tool?: string, args?: object, width?: number, context?: object, capabilities?: object}} options
 */
export async function openCard(t, browser, client, { tool = "get_overview", args = {}, width = PHONE.viewport.width, context, capabilities = ALL_CAPABILITIES } = {}) {
  const listed = (await client.listTools()).tools.find(({ name }) => name === tool);
  const [app] = (await client.readResource({ uri: listed._meta.ui.resourceUri })).contents;
  assert.equal(app.mimeType, "text/html;profile=mcp-app");
  const result = await client.callTool({ name: tool, arguments: args });

  const page = await watchedPage(t, browser, { viewport: { ...PHONE.viewport, width }, hasTouch: true, offline: true });
  const server = { callTool: (params) => client.callTool(params) };
  await page.exposeFunction("callTool", (params) => server.callTool(params));
  await page.exposeFunction("readResource", (params) => client.readResource(params));
  await page.addScriptTag({ content: host.outputFiles[0].text });
  const usual = { theme: "light", displayMode: "inline", availableDisplayModes: ["inline", "fullscreen"], containerDimensions: { maxHeight: 480 } };
  await page.evaluate((mount) => window.mountApp(mount), { html: app.text, context: { ...usual, ...context }, capabilities });
  const view = page.frames()[1];
  await page.evaluate(async (call) => {
    await window.bridge.sendToolInput({ arguments: call.args });
    await window.bridge.sendToolResult(call.result);
  }, { args, result });
  await view.locator("h1, [role=alert]").first().waitFor();
  await settled(view);
  return { page, view, server, result, reply: result.structuredContent };
}

/**
 * Opens a report in a chat, and then to full screen.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {import("@modelcontextprotocol/client").Client} client
 * @param {{report?: "fuel" | "cost", args?: Record<string, unknown>, width?: number, theme?: "light" | "dark"}} options
 */
export async function openReport(t, browser, client, { report = "fuel", args, width = 720, theme = "light" } = {}) {
  const opened = await openCard(t, browser, client, { tool: `get_${report}_report`, args, width, context: { theme } });
  await opened.view.getByRole("button", { name: "Open" }).click();
  await opened.view.locator(".made").waitFor();
  await settled(opened.view);
  return opened;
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
  const page = await watchedPage(t, browser, { viewport: { width, height: 800 }, offline: true }, url);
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
 * Waits until no call is running and every visible chart is drawn.
 * @param {import("playwright-core").Frame} view
 */
export async function settled(view) {
  await view.waitForFunction(() => ![...document.querySelectorAll("figure svg:empty")].some((chart) => chart.checkVisibility())
    && !document.querySelector("progress:not([hidden]), [inert]"));
}

/**
 * Checks what must hold of any view, and saves a picture of it if SCREENSHOTS names a folder.
 * @param {import("playwright-core").Frame | import("playwright-core").Page} view
 * @param {string} name
 */
export async function checkLayout(view, name) {
  await settled(view);
  if (process.env.SCREENSHOTS) await screenshot(view, path.join(process.env.SCREENSHOTS, `${name}.png`));
  const faults = await view.evaluate(() => {
    const found = [...([...document.querySelectorAll("main, .toast")].map((part) => part.outerHTML).join().match(/NaN|undefined|Infinity|\[object/g) ?? [])];
    if (document.documentElement.scrollWidth > document.documentElement.clientWidth) found.push("the page scrolls sideways");
    for (const tile of document.querySelectorAll(".tiles dd")) {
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
 * Saves what is on the screen. A report is long, so for that the window is fitted to the page first.
 * @param {import("playwright-core").Frame | import("playwright-core").Page} view
 * @param {string} file
 */
async function screenshot(view, file) {
  const page = view.page?.() ?? view;
  const size = page.viewportSize();
  if (await view.locator("figure, .inline").count() > 0) await page.setViewportSize({ ...size, height: await view.evaluate(() => document.body.offsetHeight) });
  await view.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.screenshot({ path: file });
  await page.setViewportSize(size);
}
