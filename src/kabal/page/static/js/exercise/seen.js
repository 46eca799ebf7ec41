/** Lists the cards that the player has seen but the table hides: the stock's and the waste's. */

import { find, make, setChildren } from "../common/dom.js";
import { cardName } from "../common/words.js";
import { cardLabel } from "../speech/card-text.js";
import { sceneOf, stockAndWaste } from "../table/scene.js";

/** @import { Exercise, Sight } from "../common/types.js" */

// More would leave a phone's table too little room.
const MOST_UNASKED = 26;

/** @type {HTMLDetailsElement} */
const details = find("#seen");

/** @param {Exercise} exercise */
export function offerSeen({ may_draw: mayDraw, start: { sight } }) {
  const { waste } = stockAndWaste(sceneOf(sight.view.table));
  details.hidden = !mayDraw || !waste;
  details.open = sight.stock.length + (waste?.cards.length ?? 0) <= MOST_UNASKED;
}

/** @param {Sight} sight */
export function showSeen({ view, stock: toCome }) {
  const scene = sceneOf(view.table);
  const { stock, waste } = stockAndWaste(scene);
  const drawn = waste?.cards.flatMap(({ face }) => face ?? []) ?? [];
  const size = Math.max(1, scene.stock.targets.length);
  setChildren(find("div", details), [
    ...row(waste?.title, drawn, size),
    ...row(stock?.title, toCome, size),
  ]);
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
