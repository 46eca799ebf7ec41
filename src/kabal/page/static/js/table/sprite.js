/** One physical card on the screen. It keeps its element for the whole game. */

import { make, motionIsWelcome, setAttribute } from "../common/dom.js";
import { _, cardName } from "../common/words.js";
import { deckArt, showArt } from "./deck.js";

/** @import { Spot } from "./layout.js" */
/** @import { Point } from "./places.js" */

const HIDDEN_CARD = _("Hidden card");
const FLIP_MS = 200;
const IN_FLIGHT_Z = 500;
const HELD_Z = 1000;
// Starts at speed, so that the first frame after the input already shows the move.
const GLIDE_EASING = "cubic-bezier(0.25, 0.6, 0.3, 1)";

export class Sprite {
  #face = deckArt("face", null);
  #back = make("span", "back");
  element = make("button", "card", this.#face, this.#back);
  /** @type {Spot | null} */
  spot = null;
  /** Keeps the card under a pointer. @type {Animation | null} */
  #grip = null;
  /** @type {Point} */
  #corner = { x: 0, y: 0 };
  /** @type {Animation | null} */
  #flight = null;
  /** @type {Animation | null} */
  #height = null;
  #track;

  /** @param {(animation: Animation) => void} track told of every animation that starts */
  constructor(track) {
    this.#track = track;
    this.element.type = "button";
    this.element.tabIndex = -1;
  }

  get held() {
    return this.#grip !== null;
  }

  /**
   * Takes the card to its spot.
   * @param {Spot} spot
   * @param {number | null} delay in milliseconds, or null for no animation
   */
  moveTo(spot, delay) {
    const before = this.spot;
    this.spot = spot;
    this.#dress(spot);
    if (before && delay !== null && motionIsWelcome()) {
      if (Boolean(before.card.face) !== Boolean(spot.card.face)) this.#flip(spot, delay);
      if (!this.held) this.#glide(spot, delay, before.pile.name !== spot.pile.name, before.z);
      if (before.width !== spot.width) this.#resize(before, spot, delay);
    } else if (!this.held) {
      this.#stop();
      this.#put(spot);
    }
    if (!this.held) this.element.style.zIndex = String(spot.z);
  }

  /** @param {number} order its place among the cards that are picked up */
  pickUp(order) {
    this.#stop();
    this.#grip ??= this.element.animate(null, { duration: 1000, iterations: Infinity });
    this.element.classList.add("held");
    if (order === 0) this.element.previousElementSibling?.classList.remove("strip");
    this.element.style.zIndex = String(HELD_Z + order);
  }

  /**
   * Moves the card by an animation that stands still. For a change of style, Chromium would sort
   * all the cards into layers again, which halves the frame rate.
   * @param {Point} corner
   */
  dragTo(corner) {
    const place = `${corner.x}px ${corner.y}px`;
    const effect = /** @type {KeyframeEffect | undefined} */ (this.#grip?.effect);
    effect?.setKeyframes({ translate: [place, place] });
    this.#corner = corner;
  }

  /** Lets go. The card stays above the others on its way to the next `moveTo`. */
  putDown() {
    this.#put(this.#corner);
    this.#grip?.cancel();
    this.#grip = null;
    this.element.classList.remove("held");
    if (this.spot && motionIsWelcome()) this.#raise(this.spot, 0, this.#duration(this.spot), 0);
  }

  /** Where the card is seen right now, in flight or not. */
  seenAt() {
    if (this.#flight?.playState !== "running") return this.#corner;
    const [x = 0, y = 0] = getComputedStyle(this.element).translate.split(" ").map(parseFloat);
    return { x, y };
  }

  shake() {
    const sway = [0, -7, 7, -5, 4, 0].map((percent) => `translateX(${percent}%)`);
    const dim = [1, 0.8, 1].map((level) => `brightness(${level})`);
    this.#animate(motionIsWelcome() ? { transform: sway } : { filter: dim }, { duration: 280 });
  }

  /** Shows that a tap was taken, while it is not yet known where the card goes. */
  nudge() {
    if (!motionIsWelcome()) return;
    const lift = ["translateY(-3%)", "translateY(-8%)", "none"];
    this.#animate({ transform: lift }, { duration: 240 });
  }

  /** @param {Spot} spot */
  #dress({ card, pile, index, style, shows, isStrip = false }) {
    const { element } = this;
    const hooked = card.face !== null && shows;
    // Removed cards are dimmed like covered ones, but a finished run is for show.
    const isInPlay = pile.zone === "field" || (pile.by_tap && pile.zone === "goal");
    showArt(this.#face, card.face && `${style}-${card.face}`);
    setAttribute(element, "data-suit", card.face?.charAt(1) ?? null);
    setAttribute(element, "data-card", hooked ? card.face : null);
    setAttribute(element, "data-at", hooked ? pile.name : null);
    setAttribute(element, "data-index", hooked ? String(index) : null);
    setAttribute(element, "aria-label", card.face ? cardName(card.face) : HIDDEN_CARD);
    setAttribute(element, "aria-description", hooked ? pile.title : null);
    setAttribute(element, "aria-hidden", hooked ? null : "true");
    element.classList.toggle("down", !card.face);
    element.classList.toggle("strip", isStrip);
    element.classList.toggle("buried", !shows && index > 0);
    element.classList.toggle("in-stock", pile.draws && !card.face);
    element.classList.toggle("dimmed", hooked && card.dimmed === true && isInPlay);
  }

  /**
   * @param {Spot} spot
   * @param {number} delay
   * @param {boolean} changesPile
   * @param {number} oldZ
   */
  #glide(spot, delay, changesPile, oldZ) {
    if (spot.x === this.#corner.x && spot.y === this.#corner.y) return;
    const from = this.seenAt();
    const duration = this.#duration(spot);
    this.#flight?.cancel();
    this.#put(spot);
    this.#flight = this.#animate(
      { translate: [`${from.x}px ${from.y}px`, `${spot.x}px ${spot.y}px`] },
      { duration, delay, easing: GLIDE_EASING, fill: "backwards" },
    );
    this.element.classList.add("flying");
    this.#flight.onfinish = this.#flight.oncancel = ({ target }) => {
      if (target === this.#flight) this.element.classList.remove("flying");
    };
    // Starting one frame in shows movement in the very first frame that is painted.
    if (delay === 0) this.#flight.currentTime = 12;
    if (changesPile) this.#raise(spot, delay, duration, oldZ);
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} delay
   */
  #resize(from, to, delay) {
    const shift = `${(from.width - to.width) / 2}px, ${(from.height - to.height) / 2}px`;
    const transform = [`translate(${shift}) scale(${from.width / to.width})`, "none"];
    this.#animate({ transform }, { duration: FLIP_MS, delay, fill: "backwards" });
  }

  /** @param {Point} goal */
  #duration(goal) {
    const distance = Math.hypot(goal.x - this.#corner.x, goal.y - this.#corner.y);
    return Math.min(340, 170 + 5 * Math.sqrt(distance));
  }

  /**
   * Keeps the card above the table while it flies. This is an animation of its own because
   * z-index would otherwise pull the flight off the compositor.
   * @param {Spot} spot
   * @param {number} delay
   * @param {number} duration
   * @param {number} oldZ
   */
  #raise(spot, delay, duration, oldZ) {
    const takeOff = delay / (delay + duration);
    const zIndex = [oldZ, oldZ, IN_FLIGHT_Z + spot.z, IN_FLIGHT_Z + spot.z];
    this.#height?.cancel();
    this.#height = this.#animate(
      { zIndex, offset: [0, takeOff, takeOff, 1] },
      { duration: delay + duration },
    );
  }

  /**
   * @param {Spot} spot
   * @param {number} delay
   */
  #flip(spot, delay) {
    if (!spot.shows && spot.pile.draws) return;
    const timing = { duration: FLIP_MS, delay, fill: /** @type {const} */ ("backwards") };
    // A card that turns down loses its face at once, so only the second half of its turn shows.
    this.#animate({ scale: spot.card.face ? ["1", "0.02 1.04", "1"] : ["0.1 1", "1"] }, timing);
    if (!spot.card.face) return;
    const visibility = ["visible", "visible", "hidden", "hidden"];
    this.#back.animate({ visibility, offset: [0, 0.5, 0.5, 1] }, timing);
  }

  /** @param {Point} corner */
  #put({ x, y }) {
    this.#corner = { x, y };
    this.element.style.translate = `${x}px ${y}px`;
  }

  #stop() {
    this.#flight?.cancel();
    this.#height?.cancel();
  }

  /**
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} timing
   */
  #animate(keyframes, timing) {
    const animation = this.element.animate(keyframes, timing);
    this.#track(animation);
    return animation;
  }
}
