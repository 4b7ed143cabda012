import { connectToHost, parseReply } from "./host.js";
import { show } from "./view.js";

const embedded = document.getElementById("reply");
if (embedded) {
  show(parseReply(embedded.textContent), true);
} else {
  show({ status: "ok", message: "Waiting for the report…" }, false);
  connectToHost((reply) => show(reply, false));
}
