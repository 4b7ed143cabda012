// The frame around every view: the tabs, and the showing of a place.

import { button, icon } from "./controls.js";
import { html, main, refill } from "./dom.js";
import { garage, readGarage } from "./garage.js";
import { say } from "./language.js";
import { failureOf } from "./notices/notices.js";
import { back, here, linkTo, note, refresh } from "./router.js";
import { showToast } from "./toast.js";
import { asFailure, offers } from "./tools.js";
import { carPage } from "./views/car.js";
import { costPage } from "./views/cost.js";
import { exportPage } from "./views/export.js";
import { fillPage } from "./views/fill.js";
import { historyPage } from "./views/history.js";
import { importPage } from "./views/import.js";
import { morePage } from "./views/more.js";
import { overviewPage } from "./views/overview.js";
import { reminderPage, remindersPage } from "./views/reminders.js";
import { reportsPage } from "./views/reports.js";
import { settingsPage } from "./views/settings.js";
import { sharingPage } from "./views/sharing.js";
import { tripPage } from "./views/trip.js";

/** @type {Map<string, {view: import("./types.js").View, tab: string, needs?: string, adds?: string, needsCar?: boolean}>} needs and adds are tools. */
const PLACES = new Map(Object.entries({
  overview: { view: overviewPage, tab: "overview" },
  reminders: { view: remindersPage, tab: "overview", needs: "get_reminders", needsCar: true },
  history: { view: historyPage, tab: "history", needs: "get_expenses" },
  fill: { view: fillPage, tab: "fill", needs: "get_expenses", adds: "add_expense", needsCar: true },
  cost: { view: costPage, tab: "fill", needs: "get_costs", adds: "add_cost", needsCar: true },
  trip: { view: tripPage, tab: "fill", needs: "get_trips", adds: "add_trip", needsCar: true },
  reminder: { view: reminderPage, tab: "fill", needs: "get_reminders", adds: "set_reminder", needsCar: true },
  reports: { view: reportsPage, tab: "reports", needs: "get_fuel_report" },
  more: { view: morePage, tab: "more" },
  car: { view: carPage, tab: "more", adds: "add_car" },
  import: { view: importPage, tab: "more", needs: "import_expenses" },
  export: { view: exportPage, tab: "more", needs: "export_expenses", needsCar: true },
  settings: { view: settingsPage, tab: "more", needs: "update_account" },
  sharing: { view: sharingPage, tab: "more", needs: "share_garage" },
}));

const tabs = html("nav", { hidden: true });
main.before(tabs);

/** Counts the moves, so that a slow view cannot replace a later one. */
let moves = 0;
let isLoading = false;

export async function showPlace() {
  const move = ++moves;
  const { name, params, scroll = 0 } = here();
  isLoading = true;
  main.inert = true; // a second tap must not reach the view that is leaving
  try {
    await readGarage();
    const wanted = PLACES.get(name);
    const tools = [wanted?.needs, params.id ? undefined : wanted?.adds];
    const isThere = wanted && tools.every((tool) => !tool || offers(tool)) && (!wanted.needsCar || garage.cars.length > 0);
    const { view, tab } = isThere ? wanted : { view: overviewPage, tab: "overview" };
    const parts = await view(isThere ? params : {});
    if (move !== moves) return;
    const isInner = isThere && (tab === "fill" ? params.id : name !== tab);
    refill(main, isInner && button([icon("back"), say("Back", "Назад")], back, "plain back"), ...parts);
    main.className = tab === "reports" || tab === "overview" ? "wide" : "";
    showTabs(params.id && tab === "fill" ? "" : tab);
  } catch (error) {
    if (move !== moves) return;
    showFailure(error, refresh);
  }
  arrive(scroll);
}

/**
 * The focus goes to the heading, so that a screen reader tells of the move, and Tab goes on from there.
 * @param {number} scroll
 */
function arrive(scroll) {
  main.inert = isLoading = false;
  const heading = main.querySelector("h1");
  document.title = heading ? `${heading.textContent} · QAuto` : "QAuto";
  const first = main.querySelector("[data-first]") ?? heading ?? main;
  if (first instanceof HTMLElement) {
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  }
  scrollTo(0, scroll);
  showToast();
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function showFailure(error, retry) {
  refill(main, html("p", { class: "error", role: "alert" }, ...failureOf(asFailure(error).reply, garage.units)), button(say("Try again", "Спробувати ще раз"), retry));
}

/** Makes room for a chat's card. */
export function hideShell() {
  moves++;
  main.inert = false;
  main.className = "";
  tabs.hidden = true;
  showToast();
}

/** @param {string} current */
function showTabs(current) {
  const tab = (/** @type {string} */ to, /** @type {string} */ label) => linkTo({ to, current: to === current, class: to }, icon(to), label);
  refill(tabs,
    tab("overview", say("Garage", "Гараж")),
    offers("get_expenses") && tab("history", say("History", "Історія")),
    offers("add_expense") && garage.cars.length > 0 && tab("fill", say("Add", "Додати")),
    offers("get_fuel_report") && tab("reports", say("Reports", "Звіти")),
    tab("more", say("More", "Ще")));
  tabs.hidden = false;
}

let scrollTimer = 0;
window.addEventListener("scroll", () => {
  const move = moves;
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(() => move === moves && !isLoading && !tabs.hidden && note({ scroll: scrollY }), 100);
});

// On a home screen the page stays open for days, and has no button to reload it.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !tabs.hidden && here().name === "overview") refresh();
});
