// Where the page starts. The views are the same in a chat and in a browser; only the way to the tools differs.

import { connectToServer } from "./browser.js";
import { startInChat } from "./chat.js";
import { applyPreferences } from "./preferences.js";
import { startRouter } from "./router.js";
import { showFailure, showPlace } from "./shell.js";
import { settings } from "./tools.js";

async function startInBrowser() {
  try {
    await connectToServer();
    startRouter(true, showPlace);
  } catch (error) {
    showFailure(error, startInBrowser);
  }
}

applyPreferences();
if (settings.endpoint) startInBrowser();
else startInChat();
