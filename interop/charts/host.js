// Runs in the browser: a minimal chat host, built on the official MCP Apps bridge.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** What the extension allows a view that asks for nothing. */
const POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'none'";

/**
 * Shows an app in a sandboxed frame that takes the height the app asks for. The tests then drive window.bridge.
 * @param {{html: string, theme: "light" | "dark"}} app
 */
window.mountApp = async ({ html, theme }) => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  document.body.style.margin = "0";
  document.body.append(frame);

  const bridge = new AppBridge(null, { name: "test host", version: "1" }, {}, { hostContext: { theme } });
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
  await initialized;
  window.bridge = bridge;
};
