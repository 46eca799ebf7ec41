/** One picture of the guide: a drawing from the server, with a button over each card. */

import { find, motionIsWelcome } from "../common/dom.js";
import { copyPartsUsedIn } from "../table/deck.js";

const GLIDE = { duration: 280, easing: "cubic-bezier(0.25, 0.6, 0.3, 1)" };

export class Board {
  /** @type {HTMLElement | null} the button of the card that is picked up */
  chosen = null;
  /** @type {SVGElement[]} */
  #held = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.#placeButtons();
  }

  /**
   * Replaces the picture, and lets each card glide from where it was.
   * @param {string} picture HTML from the server
   */
  show(picture) {
    const before = new Map(this.#cards().map((card) => [card.dataset.id, cornerOf(card)]));
    const focused = this.element.querySelector("button:focus")?.getAttribute("data-pile");
    this.choose(null);
    this.element.innerHTML = picture;
    copyPartsUsedIn(this.element);
    this.#placeButtons();
    if (focused) this.#all(`[data-pile="${focused}"]`).at(-1)?.focus({ preventScroll: true });
    if (!motionIsWelcome()) return;
    for (const card of this.#cards()) {
      const [from, to] = [before.get(card.dataset.id), cornerOf(card)];
      if (!from || Math.hypot(from.x - to.x, from.y - to.y) < 1) continue;
      this.#raise(card);
      card.animate({ translate: [this.#shift(from.x - to.x, from.y - to.y), "0 0"] }, GLIDE);
    }
  }

  /** @param {HTMLElement | null} button a card's, which takes the cards on it along */
  choose(button) {
    this.chosen?.setAttribute("aria-pressed", "false");
    for (const card of this.#held) card.classList.remove("chosen");
    this.chosen = button;
    this.#held = [];
    if (!button) return;
    button.setAttribute("aria-pressed", "true");
    const pile = this.#cards().filter((card) => card.dataset.in === button.dataset.pile);
    this.#held = pile.slice(-Number(button.dataset.size));
    for (const card of this.#held) {
      card.classList.add("chosen");
      this.#raise(card);
    }
  }

  /**
   * Holds the chosen cards this far from their place, in screen pixels.
   * @param {number} x
   * @param {number} y
   */
  carry(x, y) {
    for (const card of this.#held) card.style.translate = this.#shift(x, y);
  }

  /** Names the other pile that the carried card covers most of, if it touches any. */
  pileBelow() {
    const card = find("rect", this.#held[0]).getBoundingClientRect();
    const covered = this.#all("button")
      .filter((button) => button.dataset.pile !== this.chosen?.dataset.pile)
      .map((button) => ({ button, area: overlap(card, button.getBoundingClientRect()) }))
      .filter(({ area }) => area > 0);
    return covered.sort((a, b) => b.area - a.area)[0]?.button.dataset.pile;
  }

  /** The content security policy allows no style attributes, so the places come as data. */
  #placeButtons() {
    for (const button of this.#all("button")) {
      const [left, top, width, height] = (button.dataset.box ?? "").split(" ");
      Object.assign(button.style, { left, top, width, height });
    }
  }

  /** @param {Element} card */
  #raise(card) {
    find(".marks", this.element).before(card);
  }

  /**
   * Turns screen pixels into the drawing's units.
   * @param {number} x
   * @param {number} y
   */
  #shift(x, y) {
    const drawing = /** @type {SVGSVGElement} */ (find("svg", this.element));
    const scale = drawing.viewBox.baseVal.width / drawing.getBoundingClientRect().width;
    return `${x * scale}px ${y * scale}px`;
  }

  #cards() {
    return /** @type {SVGElement[]} */ ([...this.element.querySelectorAll(".card")]);
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(selector)]);
  }
}

/** @param {Element} card */
function cornerOf(card) {
  return find("rect", card).getBoundingClientRect();
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(0, width) * Math.max(0, height);
}
