/** A labelled pile: its place on the felt, and the elements of its cards in reading order. */

import { deckArt, make, setAttribute, setText, showArt } from "./dom.js";
import { wasteFan } from "./places.js";
import { isFoundation, pileNamed } from "./scene.js";
import { _, pileName } from "./words.js";

/** @import { Box, Pile, Scene } from "./types.js" */

export class PileGroup {
  #mark = deckArt("mark", null);
  #count = make("span", "count");
  place = make("button", "place", this.#mark);
  element = make("div", "pile", this.place);

  /** @param {string} name */
  constructor(name) {
    this.element.setAttribute("role", "group");
    this.element.setAttribute("aria-label", pileName(name));
    this.place.type = "button";
    this.place.dataset.pile = name;
    this.place.tabIndex = name === "s" ? 0 : -1;
    this.#count.setAttribute("aria-hidden", "true");
    if (name === "s") this.element.prepend(this.#count);
  }

  /**
   * @param {Pile} pile
   * @param {Scene} scene
   * @param {Box} box
   * @param {HTMLElement[]} cards
   */
  show(pile, scene, box, cards) {
    this.place.style.translate = this.#count.style.translate = `${box.x}px ${box.y}px`;
    showArt(this.#mark, markFor(pile, scene));
    setAttribute(this.place, "aria-label", placeLabel(pile));
    const clicksLeft = pile.cards.length / (wasteFan(scene) ? 1 : scene.stock.targets.length);
    setText(this.#count, clicksLeft ? String(Math.ceil(clicksLeft)) : "");
    /** @type {Element} */
    let previous = this.place;
    for (const card of cards) {
      if (previous.nextElementSibling !== card) previous.after(card);
      previous = card;
    }
  }
}

/**
 * @param {Pile} pile
 * @param {Scene} scene
 */
function markFor(pile, scene) {
  if (pile.name === "s") {
    const again = scene.stock.refills && pileNamed(scene, "w")?.cards.length;
    return again ? "mark-again" : "mark-end";
  }
  if (pile.takes) return `mark-${pile.takes}`;
  return isFoundation(pile) ? "rose" : null;
}

/** @param {Pile} pile */
function placeLabel({ name, cards }) {
  const values = { pile: pileName(name), count: cards.length };
  if (cards.length === 0) return _("{pile}, empty", values);
  return cards.length === 1 ? _("{pile}, 1 card", values) : _("{pile}, {count} cards", values);
}
