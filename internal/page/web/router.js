// Where the driver is. In a browser that is the address, so Back and reload keep the place.
// A chat's frame shares its history with the chat, so there the page keeps a trail of its own.

import { html } from "./dom.js";

/** @typedef {Record<string, unknown>} Params Those that are empty are left out. */

/**
 * @typedef {object} Stop
 * @property {string} hash
 * @property {number} depth How many stops lie behind it.
 * @property {string} visit Tells it from other stops at the same place.
 * @property {number} [scroll]
 * @property {number} [rows] How much of a list was shown.
 */

/** @type {Stop[] | undefined} */
let trail;
/** @type {() => unknown} */
let onMove;

/**
 * @param {boolean} usesAddress
 * @param {() => unknown} show Shows the present place.
 */
export function startRouter(usesAddress, show) {
  onMove = show;
  if (!usesAddress) {
    trail = [{ hash: "#overview", depth: 0, visit: "" }];
    return;
  }
  history.scrollRestoration = "manual";
  window.addEventListener("popstate", show);
  show();
}

/** Returns the present place: the name of its view, that view's parameters, and how it was left. */
export function here() {
  /** @type {Stop} */
  const stop = trail?.at(-1) ?? { depth: 0, visit: location.hash, ...history.state, hash: location.hash };
  const [name, query] = stop.hash.slice(1).split("?");
  return { ...stop, name: name || "overview", params: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * Changes what is kept of the present place, and shows nothing new.
 * @param {Partial<Stop>} changes
 */
export function note(changes) {
  const { hash, depth, visit, scroll, rows } = here();
  const stop = { hash, depth, visit, scroll, rows, ...changes };
  if (trail) trail[trail.length - 1] = stop;
  else history.replaceState(stop, "", stop.hash || undefined);
}

/**
 * @param {string} name
 * @param {Params} params
 */
export function hashOf(name, params) {
  const query = new URLSearchParams(Object.entries(params).flatMap(([key, value]) => (value ? [[key, String(value)]] : [])));
  return `#${name}${query.size > 0 ? "?" : ""}${query}`;
}

/**
 * @param {string} name
 * @param {Params} [params]
 * @param {boolean} [replace] Back then skips the present place.
 */
export function go(name, params = {}, replace = name === here().name) {
  // Going between the forms of new records is one visit, so each keeps what was typed.
  const isSameVisit = replace && !params.id && !here().params.id;
  goTo({ hash: hashOf(name, params), visit: isSameVisit ? here().visit : String(Math.random()) }, replace);
}

/**
 * @param {Pick<Stop, "hash" | "visit">} place
 * @param {boolean} [replace]
 */
export function goTo({ hash, visit }, replace) {
  const stop = { hash, visit, depth: here().depth + 1 };
  note(replace ? { hash, visit, scroll: 0, rows: 0 } : { scroll: scrollY });
  if (!replace && trail) trail.push(stop);
  else if (!replace) history.pushState(stop, "", hash);
  onMove();
}

export function back() {
  if (here().depth === 0) return go("overview", {}, true);
  if (!trail) return history.back();
  trail.pop();
  onMove();
}

/** Shows the present place again, with fresh data. */
export function refresh() {
  note({ scroll: scrollY });
  onMove();
}

/**
 * Returns a link to a place.
 * @param {{to: string, params?: Params, replace?: boolean, class?: string, current?: boolean}} target
 * @param {...import("./dom.js").Child} children
 */
export function linkTo({ to, params = {}, replace, current, ...attributes }, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (!trail && (event.ctrlKey || event.metaKey || event.shiftKey)) return; // for another tab
    event.preventDefault();
    go(to, params, replace);
  };
  return html("a", { ...attributes, href: hashOf(to, params), "aria-current": current && "page", onclick }, ...children);
}
