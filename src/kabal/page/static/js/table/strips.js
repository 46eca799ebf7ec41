/** How much of each covered card in a column shows, and which style of face fits there. */

import { clamp } from "./measures.js";

/** @import { FixedLayout } from "./places.js" */
/** @import { Card, Pile } from "./scene.js" */

// In card widths: the strip that each style of face needs for its index.
const INDEX_HEIGHT = { large: 0.41, classic: 0.255, tight: 0.21 };
// A wider strip shows the tips of a classic face's pips, which only a finger's room is worth.
const CLASSIC_STEP = 0.28;
const LARGE_STEP = { least: 0.44, most: 0.9 };
const FACE_DOWN_STEP = { tall: 0.3, roomy: 0.13, least: 0.045 };
// A classic face then shows its first row of pips whole.
const TALL_STEP = { large: 1.2, classic: 0.505 };
// A column closes up in so many leaps, so that most cards that come or go leave the rest in place.
const TALL_LEAPS = { large: 4, classic: 1 };
const FINGER_PX = { least: 26, tall: 44 };
const TALL_FACE_DOWN_PX = 18;
const LEGIBLE_PX = 16;

/** @typedef {keyof typeof INDEX_HEIGHT} FaceStyle */

export class Strips {
  #width;
  #style;
  #fixedSteps;

  /**
   * @param {number} width of a card, in pixels
   * @param {FaceStyle} style of a card that shows whole
   * @param {FixedLayout["steps"]} [fixedSteps]
   */
  constructor(width, style, fixedSteps) {
    this.#width = width;
    this.#style = style;
    this.#fixedSteps = fixedSteps;
  }

  /** The narrowest strip that can be read, in card widths. */
  get legibleStep() {
    return Math.min(INDEX_HEIGHT[this.#style], LEGIBLE_PX / this.#width);
  }

  /** The strip of a covered card where there is room, in card widths. */
  get roomyStep() {
    const least = this.#style === "large" ? LARGE_STEP.least : CLASSIC_STEP;
    return clamp(FINGER_PX.least / this.#width, least, LARGE_STEP.most);
  }

  /**
   * Shares out a column's height. Face-down cards give way first, then those that cannot move.
   * @param {Pile} pile
   * @param {number} room in card widths
   * @returns {(card: Card) => number}
   */
  columnSteps(pile, room) {
    const fixed = this.#fixedSteps;
    if (fixed) return (card) => (card.face ? fixed.faceUp : fixed.faceDown);
    const covered = pile.cards.slice(0, -1);
    const down = covered.filter((card) => !card.face).length;
    const locked = covered.filter((card) => card.face && card.locked).length;
    const up = covered.length - down;
    const roomy = this.roomyStep;
    const { least, roomy: most } = FACE_DOWN_STEP;
    const downStep = down ? clamp((room - up * roomy) / down, least, most) : 0;
    const left = room - down * downStep;
    const even = Math.min(roomy, left / Math.max(1, up));
    // A card that cannot move needs room for its index, but none for a finger.
    const forIndex = Math.min(even, INDEX_HEIGHT[this.styleFor(even)]);
    const lockedStep = clamp((left - (up - locked) * roomy) / Math.max(1, locked), forIndex, even);
    const freeStep = Math.min(roomy, (left - locked * lockedStep) / Math.max(1, up - locked));
    return (card) => {
      if (!card.face) return downStep;
      return card.locked ? lockedStep : freeStep;
    };
  }

  /**
   * Spends a column's spare height on its strips, until a face-up one is a full-size target.
   * @param {Pile} pile
   * @param {number} room in card widths
   * @returns {((card: Card) => number) | null} null if there is none to spare
   */
  tallSteps(pile, room) {
    const covered = pile.cards.slice(0, -1);
    const up = covered.filter((card) => card.face).length;
    const down = covered.length - up;
    const roomy = this.roomyStep;
    const { roomy: usual, tall } = FACE_DOWN_STEP;
    const spare = room - up * roomy - down * usual;
    if (spare <= 0) return null;
    const isLarge = this.#style === "large";
    const finger = Math.min(FINGER_PX.tall / this.#width, TALL_STEP.large);
    const moreUp = Math.max(0, (isLarge ? finger : TALL_STEP.classic) - roomy);
    const moreDown = clamp(TALL_FACE_DOWN_PX / this.#width, usual, tall) - usual;
    const fits = Math.min(1, spare / (up * moreUp + down * moreDown));
    const leaps = TALL_LEAPS[isLarge ? "large" : "classic"];
    const share = Math.floor(fits * leaps) / leaps;
    return (card) => (card.face ? roomy + share * moreUp : usual + share * moreDown);
  }

  /**
   * @param {number} strip how much of the card shows
   * @returns {FaceStyle}
   */
  styleFor(strip) {
    if (this.#fixedSteps || strip >= INDEX_HEIGHT[this.#style]) return this.#style;
    return strip >= INDEX_HEIGHT.classic ? "classic" : "tight";
  }
}
