import { connectToHost } from "./host.js";
import { redrawPlots } from "./plot.js";
import { show } from "./view.js";

const embedded = document.getElementById("replies");
if (embedded) {
  show(JSON.parse(embedded.textContent), true);
} else {
  show([{ status: "ok", message: "Waiting for the report…" }], false);
  connectToHost((reply) => show([reply], false));
}

// No script runs while the browser lays out its pages. So the page takes the paper's width first, and draws its charts for that.
window.addEventListener("beforeprint", () => {
  document.body.classList.add("paper");
  redrawPlots();
});
window.addEventListener("afterprint", () => document.body.classList.remove("paper"));
