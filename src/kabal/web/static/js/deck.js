/**
 * The cards' art. Each part is copied into the page when it is first shown. A reference to the file
 * would fetch it again each time a card turns, and leave the card blank while the server is away.
 */

import { find, setAttribute, shape } from "./dom.js";

const response = await fetch("/static/art/deck.svg");
const deck = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
const copies = shape("defs", {});
document.body.append(shape("svg", { display: "none" }, copies));
copyPartsUsedIn(document.body);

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

/** @param {string} id */
function copyPart(id) {
  if (document.getElementById(id)) return;
  const part = find(`#${id}`, deck);
  copies.append(part.cloneNode(true));
  copyPartsUsedIn(part);
}

/** @param {Element} element */
function copyPartsUsedIn(element) {
  for (const use of element.querySelectorAll("use")) {
    if (use.href.baseVal.startsWith("#")) copyPart(use.href.baseVal.slice(1));
  }
}
