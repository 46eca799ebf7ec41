/** A pile: its labelled place on the felt, and the elements of its cards in reading order. */

import { make, setAttribute, setText } from "../common/dom.js";
import { passesText, pileText } from "../speech/narration.js";
import { deckArt, showArt } from "./deck.js";
import { isCleared, overlapsOthers, pileNamed } from "./scene.js";

/** @import { Box } from "./places.js" */
/** @import { Pile, Scene } from "./scene.js" */

export class PileGroup {
  #mark = deckArt("mark", null);
  #width = 0;
  #count = make("span", "count");
  #passes = make("span", "passes");
  place = make("button", "place", this.#mark);
  element = make("div", "pile", this.place);

  /** @param {Pile} pile */
  constructor(pile) {
    this.place.type = "button";
    Object.assign(this.place.dataset, { pile: pile.name, zone: pile.zone, fan: pile.fan });
    this.place.classList.toggle("draws", pile.draws);
    this.place.classList.toggle("overlapping", overlapsOthers(pile));
    this.place.classList.toggle("cell", pile.zone === "hand" && pile.accepts && !pile.by_tap);
    this.place.tabIndex = -1;
    for (const label of [this.#count, this.#passes]) label.setAttribute("aria-hidden", "true");
    if (pile.draws) this.element.prepend(this.#count, this.#passes);
    else if (pile.zone === "hand" && pile.by_tap) this.element.prepend(this.#count);
  }

  /**
   * @param {Pile} pile
   * @param {Scene} scene
   * @param {Box} box
   * @param {HTMLElement[]} cards
   */
  show(pile, scene, box, cards) {
    for (const { style } of [this.place, this.#count, this.#passes]) {
      style.translate = `${box.x}px ${box.y}px`;
    }
    if (box.width !== this.#width) {
      this.#width = box.width;
      this.element.style.setProperty("--card-width", `${box.width}px`);
      this.element.style.setProperty("--card-height", `${box.height}px`);
    }
    setAttribute(this.place, "aria-hidden", isCleared(pile) ? "true" : null);
    const mark = markFor(pile, scene);
    showArt(this.#mark, mark);
    this.place.classList.toggle("spent", mark === "mark-end");
    setAttribute(this.place, "aria-label", pileText(pile));
    setText(this.#count, countText(pile));
    setText(this.#passes, passesText(pile));
    /** @type {Element} */
    let previous = this.place;
    for (const card of cards) {
      if (previous.nextElementSibling !== card) previous.after(card);
      previous = card;
    }
  }
}

/**
 * The draws that are left, or the cards played in a row.
 * @param {Pile} pile
 */
function countText({ draws, cards, fan, fan_size, inARow }) {
  if (!draws) return inARow > 1 ? `×${inARow}` : "";
  const count = Math.ceil(cards.length / fan_size) - Number(fan === "aside");
  return count > 0 ? String(count) : "";
}

/**
 * @param {Pile} pile
 * @param {Scene} scene
 */
function markFor(pile, scene) {
  if (pile.draws) {
    if (pile.fan === "aside" && pile.cards.length) return "mark-on";
    const again = scene.stock.refills && pileNamed(scene, pile.turns_to)?.cards.length;
    return again ? "mark-again" : "mark-end";
  }
  if (pile.takes) return `mark-${pile.takes}`;
  return pile.zone === "goal" ? "rose" : null;
}
