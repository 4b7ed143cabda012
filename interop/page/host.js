// Runs in the browser: a minimal chat host, built on the official MCP Apps bridge.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** What the extension allows a view that asks for nothing. */
const POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'none'";

/**
 * Shows an app in a sandboxed frame. Like a chat on a phone, it caps the frame's height and clips the rest.
 * The tests drive window.bridge, and read what the app has sent in window.received.
 * @param {{html: string, context: object, capabilities: object}} app
 */
window.mountApp = async ({ html, context, capabilities }) => {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  document.body.style.margin = "0";
  document.body.append(frame);

  const bridge = new AppBridge(null, { name: "test host", version: "1" }, capabilities, { hostContext: context });
  const received = (window.received = { heights: [], modelContexts: [], downloads: [] });
  let mode = "inline";
  window.setDisplayMode = (displayMode) => {
    mode = displayMode;
    if (mode === "fullscreen") frame.style.height = "100vh";
    bridge.sendHostContextChange({ displayMode });
    return { mode };
  };
  bridge.onsizechange = ({ height }) => {
    received.heights.push(height);
    if (mode === "inline") frame.style.height = `${Math.min(height, context.containerDimensions.maxHeight)}px`;
  };
  bridge.onrequestdisplaymode = async (asked) => window.setDisplayMode(asked.mode);
  if (capabilities.serverTools) bridge.oncalltool = (params) => window.callTool(params);
  if (capabilities.serverResources) bridge.onreadresource = (params) => window.readResource(params);
  if (capabilities.updateModelContext) bridge.onupdatemodelcontext = async ({ content }) => received.modelContexts.push(content[0].text) && {};
  if (capabilities.downloadFile) bridge.ondownloadfile = async ({ contents }) => received.downloads.push(contents[0].resource) && {};

  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
  await initialized;
  window.bridge = bridge;
};
