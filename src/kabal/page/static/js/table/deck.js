/** The cards' art. Each part is copied into the page when it is first shown. */

import { copies, fetchArt } from "../common/art.js";
import { find, setAttribute, shape } from "../common/dom.js";

/** @type {Document | null} */
let deck = null;
// Not awaited: Safari can run a module before one that it imports has finished waiting.
fetchArt("deck.svg").then((art) => {
  deck = art;
  copyPartsUsedIn(document.body);
});

/**
 * Makes a card-shaped picture of one part of the deck.
 * @param {string} className
 * @param {string | null} part
 */
export function deckArt(className, part) {
  const attributes = { class: className, viewBox: "0 0 100 140", "aria-hidden": "true" };
  const svg = shape("svg", attributes, shape("use", {}));
  showArt(svg, part);
  return svg;
}

/**
 * @param {SVGElement} svg made by `deckArt`
 * @param {string | null} part
 */
export function showArt(svg, part) {
  if (part) copyPart(part);
  setAttribute(find("use", svg), "href", part && `#${part}`);
}

/**
 * Makes the pictures in an element show copies, also those that the server drew from the file.
 * @param {Element} element
 */
function copyPartsUsedIn(element) {
  for (const use of element.querySelectorAll("use")) {
    const id = use.href.baseVal.replace(/^.*\/deck\.svg/, "").slice(1);
    if (!deck?.getElementById(id)) continue;
    copyPart(id);
    setAttribute(use, "href", `#${id}`);
  }
}

/** @param {string} id */
function copyPart(id) {
  if (!deck || document.getElementById(id)) return;
  const part = find(`#${id}`, deck);
  copies.append(part.cloneNode(true));
  copyPartsUsedIn(part);
}
