/** A pile: its labelled place on the felt, and the elements of its cards in reading order. */

import { make, setAttribute, setText } from "../common/dom.js";
import { pileText } from "../speech/narration.js";
import { deckArt, showArt } from "./deck.js";
import { overlapsOthers, pileNamed } from "./scene.js";

/** @import { Box } from "./places.js" */
/** @import { Pile, Scene } from "./scene.js" */

export class PileGroup {
  #mark = deckArt("mark", null);
  #count = make("span", "count");
  place = make("button", "place", this.#mark);
  element = make("div", "pile", this.place);

  /** @param {Pile} pile */
  constructor(pile) {
    this.place.type = "button";
    Object.assign(this.place.dataset, { pile: pile.name, zone: pile.zone, fan: pile.fan });
    this.place.classList.toggle("draws", pile.draws);
    this.place.classList.toggle("overlapping", overlapsOthers(pile));
    this.place.tabIndex = -1;
    this.#count.setAttribute("aria-hidden", "true");
    if (pile.draws) this.element.prepend(this.#count);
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
    setAttribute(this.place, "aria-label", pileText(pile));
    const clicksLeft = pile.cards.length / pile.fan_size;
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
  if (pile.draws) {
    const again = scene.stock.refills && pileNamed(scene, pile.turns_to)?.cards.length;
    return again ? "mark-again" : "mark-end";
  }
  if (pile.takes) return `mark-${pile.takes}`;
  return pile.zone === "goal" ? "rose" : null;
}
