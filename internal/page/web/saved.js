// Where the saved report starts. It has the reports' views, and none of the controls.

import { embedded, html, main, refill } from "./dom.js";
import { madeOn } from "./format.js";
import { say, speak } from "./language.js";
import { reportParts } from "./reports/layout.js";

speak();
const created = new Date(document.querySelector("meta[name=created]")?.getAttribute("content") ?? "");

// A file can be passed on, so it says whom it is for.
const ownersNotice = html("aside", { class: "quiet" },
  `${madeOn(created)}. `,
  html("strong", {}, say("This is the owner's own page.", "Це сторінка власника.")),
  say(" It shows amounts, notes and reminders. For a buyer, run ", " Вона містить суми, нотатки й нагадування. Для покупця запустіть "),
  html("code", {}, "qauto-mcp export history.html --car CAR"));

main.className = "wide";
refill(main, ownersNotice, ...reportParts(embedded("replies"), true));
for (const details of main.querySelectorAll("details")) details.open = true;
document.title = main.querySelector("h1")?.textContent ?? "";
