/** Small helpers for finding and making elements. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * Finds an element that the template is known to hold.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Element} holder an element with one icon in it
 * @param {string} name
 */
export function showIcon(holder, name) {
  setAttribute(find("use", holder), "href", `#icon-${name}`);
}

/**
 * Sets or, for null, removes an attribute. Leaving an equal value alone spares a repaint.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {Element[]} children left out if the element holds their like already
 */
export function setChildren(element, children) {
  const held = element.children;
  const same = children.every((child, index) => child.isEqualNode(held[index] ?? null));
  if (!same || children.length !== held.length) element.replaceChildren(...children);
}

/**
 * Puts something off while a pause hides the table.
 * @param {() => void} later called when the pause is over
 * @returns {boolean} false if there is no pause to wait for
 */
export function awaitsPause(later) {
  const veil = document.querySelector("#pause[open]");
  veil?.addEventListener("close", later, { once: true });
  return veil !== null;
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function motionIsWelcome() {
  return !reducedMotion.matches;
}
