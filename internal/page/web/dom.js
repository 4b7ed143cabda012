// Every element is made here. Strings become text nodes, so a user's text can never become markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes A function is a listener: onclick. */
/** @typedef {Node | string | false | 0 | undefined} Child What is empty, false or undefined is left out. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces all that is in an element.
 * @param {Element} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** The page's one main element. */
export const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * Reads what the server put into the page.
 * @param {string} id
 */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name === "style") element.style.cssText = String(value); // the page's policy forbids the attribute
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  refill(element, ...children);
  return element;
}
