// The page in a chat: a card with the result of the model's call, which opens to the whole page.

import { button } from "./controls.js";
import { html, main, refill } from "./dom.js";
import { hasDraft } from "./drafts.js";
import { askHost, connectToHost, post } from "./host.js";
import { say } from "./language.js";
import { applyPreferences, ofHost } from "./preferences.js";
import { isCostReport, reportParts } from "./reports/layout.js";
import { go, here, refresh, startRouter } from "./router.js";
import { hideShell, showPlace } from "./shell.js";
import { asFailure, call, offers, replyOf } from "./tools.js";
import { overviewCard, overviewParts } from "./views/overview.js";

/** @import { HostContext, Reply } from "./types.js" */

/** The heights of the card and of the open page, where the host allows as much. */
const [CARD_HEIGHT, OPEN_HEIGHT] = [520, 680];

/** @type {HostContext} */
const context = {};
/** @type {Record<string, unknown>} The arguments of the model's call. */
let modelArguments = {};
/** @type {Reply<any> | undefined} */
let shownReply;
let isOpen = false;

export async function startInChat() {
  startRouter(false, () => (isOpen ? showPlace() : expand()));
  follow(await connectToHost({
    "ui/notifications/tool-input": (params) => (modelArguments = params.arguments ?? {}),
    "ui/notifications/tool-result": (result) => receive(replyOf(result)),
    "ui/notifications/tool-cancelled": () => receive({ status: "error", message: say("It was cancelled.", "Запит скасовано."), data: undefined }),
    "ui/notifications/host-context-changed": follow,
  }));
  post({ method: "ui/notifications/initialized", params: {} });
  let width = innerWidth;
  window.addEventListener("resize", () => {
    if (width !== innerWidth && !isOpen) showCard();
    width = innerWidth;
  });
  new ResizeObserver(tellHeight).observe(document.body);
}

/** @param {HostContext} changes */
function follow(changes) {
  const wasFullscreen = context.displayMode === "fullscreen";
  Object.assign(context, changes);
  Object.assign(ofHost, { locale: context.locale, theme: context.theme, timeZone: context.timeZone });
  applyPreferences();
  for (const [side, size] of Object.entries(context.safeAreaInsets ?? {})) document.documentElement.style.setProperty(`--inset-${side}`, `${size}px`);

  const isFullscreen = context.displayMode === "fullscreen";
  if (isFullscreen && !isOpen) openPage();
  else if (wasFullscreen && !isFullscreen) closePage();
  else if (!isOpen) showCard();
  tellHeight();
}

/** @param {Reply<any>} reply */
function receive(reply) {
  shownReply = reply;
  if (!isOpen) showCard();
  else if (!offers("get_cars")) openPage();
  return renew();
}

/** The model's reply has no facts, may be shortened, and is out of date once the driver has changed something. */
async function renew() {
  const given = shownReply;
  const tool = { overview: "get_overview", costs: "get_cost_report", fuel: "get_fuel_report" }[subject()];
  if (!given?.data || !offers(tool)) return;
  const reply = await call(tool, { ...modelArguments, car: namedCar(), detail: subject() === "overview" ? undefined : "exact" }).catch(asFailure);
  if (reply instanceof Error || shownReply !== given) return;
  shownReply = reply;
  if (!isOpen) showCard();
}

/** The id of the car that the model asked about. Its name may mean another by now. */
function namedCar() {
  return modelArguments.car ? shownReply?.data?.cars?.[0]?.carId : undefined;
}

function subject() {
  if (!shownReply?.data?.total) return "overview";
  return isCostReport(shownReply.data) ? "costs" : "fuel";
}

/** @param {number} wanted */
function heightWithin(wanted) {
  const { height, maxHeight = Infinity } = context.containerDimensions ?? {};
  return height ?? Math.min(wanted, maxHeight);
}

function tellHeight() {
  if (context.displayMode === "fullscreen") return;
  const height = heightWithin(isOpen ? OPEN_HEIGHT : Math.ceil(document.body.getBoundingClientRect().height));
  post({ method: "ui/notifications/size-changed", params: { height } });
}

/** A host clips what is too high. So the card gives up its last parts until it fits, and its buttons always show. */
function showCard() {
  hideShell();
  document.body.className = "inline";
  const hasCars = shownReply?.data?.cars?.length > 0;
  const canOpen = shownReply?.data && (hasCars || offers("get_cars"));
  const footer = html("footer", { class: "buttons" },
    canOpen && button(say("Open", "Відкрити"), () => expand(), "primary"),
    hasCars && offers("add_expense") && button(say("Log a fill", "Записати заправку"), () => expand("fill")));
  refill(main, ...cardParts(), footer);
  const isTooHigh = () => document.body.offsetHeight > heightWithin(CARD_HEIGHT);
  if (isTooHigh()) main.classList.add("brief"); // a chart says more than a second row of figures
  if (isTooHigh()) main.className = "";
  const parts = [...main.querySelectorAll(".tiles > *, .entries > li, .note, figure, .side")];
  while (parts.length > 0 && isTooHigh()) parts.pop()?.remove();
}

function cardParts() {
  if (!shownReply) return [html("p", { role: "status" }, say("Waiting for the result…", "Очікування результату…"))];
  if (!shownReply.data) return [html("p", { role: "alert" }, shownReply.message || say("No result arrived.", "Результату немає."))];
  if (subject() === "overview") return overviewCard(shownReply);
  const whole = html("div", {}, ...reportParts([shownReply], false));
  const first = (/** @type {string} */ selector) => whole.querySelector(`:scope > ${selector}`) ?? undefined;
  return [first("header"), first("[role=status]"), first(".tiles"), first(".note"), first(".side") ?? first(".plots > figure")];
}

/** @param {string} [place] */
async function expand(place) {
  openPage(place);
  if (!context.availableDisplayModes?.includes("fullscreen")) return;
  const answer = await askHost("ui/request-display-mode", { mode: "fullscreen" }).catch(asFailure);
  if (answer.mode) follow({ displayMode: answer.mode });
}

/**
 * Where the host has no full screen, the page opens in the card's place, and scrolls there.
 * @param {string} [place]
 */
function openPage(place) {
  isOpen = true;
  document.body.className = "";
  tellHeight();
  if (!offers("get_cars")) { // this host calls no tools, so there is only the model's result
    if (shownReply?.data) refill(main, ...(subject() === "overview" ? overviewParts(shownReply) : reportParts([shownReply], false)));
    return;
  }
  const [{ from, to, groupBy, tripDistance }, car] = [modelArguments, namedCar()];
  if (hasDraft() && (!place || place === here().name)) refresh(); // the driver left a form half filled in
  else if (place) go(place, { car });
  else if (subject() === "overview") go("overview");
  else go("reports", { kind: subject(), car, from, to, groupBy, tripDistance });
}

function closePage() {
  isOpen = false;
  showCard();
  return renew();
}
