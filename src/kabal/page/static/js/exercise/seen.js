/** Lists the cards that the player has seen but the table hides: the stock's and the waste's. */

import { find, make, setChildren } from "../common/dom.js";
import { cardName } from "../common/words.js";
import { cardLabel } from "../speech/card-text.js";
import { sceneOf, stockAndWaste } from "../table/scene.js";

/** @import { Exercise, Sight } from "../common/types.js" */
/** @import { Pile } from "../table/scene.js" */

// More would leave a phone's table too little room.
const MOST_UNASKED = 26;

/** @type {HTMLDetailsElement} */
const details = find("#seen");
/** @type {HTMLElement} */
const list = find("div", details);

/** @param {Exercise} exercise */
export function offerSeen({ may_draw: mayDraw, start: { sight } }) {
  const { waste } = stockAndWaste(sceneOf(sight.view.table));
  const isOfUse = sight.stock.length > 0 || (waste && !isDiscarded(waste));
  list.style.minHeight = "";
  details.hidden = !mayDraw || !waste || !isOfUse;
  details.open = sight.stock.length + facesIn(waste).length <= MOST_UNASKED;
}

/** @param {Sight} sight */
export function showSeen({ view, stock: toCome }) {
  const scene = sceneOf(view.table);
  const { stock, waste } = stockAndWaste(scene);
  const size = Math.max(1, scene.stock.targets.length);
  setChildren(list, [
    ...row(waste?.title, facesIn(waste), size),
    ...row(stock?.title, toCome, size),
  ]);
  // It never shrinks during a try, as the cards would then move under the player's finger.
  list.style.minHeight = `${list.offsetHeight}px`;
}

/**
 * Whether its cards are out of play for good.
 * @param {Pile} waste
 */
function isDiscarded(waste) {
  return waste.cards.at(-1)?.locked ?? false;
}

/** @param {Pile | undefined} waste */
function facesIn(waste) {
  return !waste || isDiscarded(waste) ? [] : waste.cards.flatMap(({ face }) => face ?? []);
}

/**
 * @param {string | undefined} title
 * @param {string[]} faces in the order that they are drawn
 * @param {number} size how many are drawn at a time
 */
function row(title, faces, size) {
  if (!title || faces.length === 0) return [];
  const draws = Array.from({ length: Math.ceil(faces.length / size) }, (_none, index) =>
    make("span", "draw", ...faces.slice(index * size, (index + 1) * size).map(chip)),
  );
  return [make("p", "", make("span", "name", title), ...draws)];
}

/** @param {string} face such as "TH" */
function chip(face) {
  const element = make("span", "chip", `${cardLabel(face)}\uFE0E`);
  element.dataset.suit = face[1];
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", cardName(face));
  return element;
}
