/** Where each card lies. Input is judged by this, so a card in flight is already there. */

import { CARD_HEIGHT, clamp, contains, overlap } from "./measures.js";
import { choosePlaces } from "./places.js";
import { canLift, isCleared, isTarget } from "./scene.js";

/** @import { Box, Point, Room } from "./places.js" */
/** @import { Card, Pile, Scene } from "./scene.js" */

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
const SMALLEST_CLASSIC_PX = 72;
const FINGER_PX = { least: 26, tall: 44 };
const TALL_FACE_DOWN_PX = 18;
const MISS_PX = 12;
// A thumb that reaches up the screen falls short.
const SHORT_PX = 28;
const ROUNDING_PX = 1e-6;
const LEGIBLE_PX = 16;
const PACKET_STEP = 0.16;
// Close against its own pile, so that it is not taken for the waste.
const ASIDE_STEP = 1.02;
const LANE_PITCH = 1.12;
// Room for a whole suit.
const LAYER_Z = 14;
// Above the veil that cards.css draws over the rest of the table.
const SPREAD_Z = 310;

/**
 * @typedef {keyof typeof INDEX_HEIGHT} FaceStyle
 *
 * @typedef {object} Spot
 * @property {Card} card
 * @property {Pile} pile
 * @property {number} index
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} width
 * @property {number} height
 * @property {FaceStyle} style
 * @property {boolean} shows false when another card covers all of it
 * @property {boolean} [isStrip] whether to draw its index alone, as the rest would be cut in half
 */

export class Layout {
  /** @type {Map<number, Spot>} */
  spots = new Map();
  /** @type {Map<string, Box>} */
  places = new Map();
  /** The columns whose cards lie too close to be read. @type {Set<string>} */
  cramped = new Set();
  /** The cramped column that is laid out over the others. @type {string | null} */
  spread = null;
  #fixedSteps;
  #bottom;

  /**
   * @param {Scene} scene
   * @param {Room & {largeFaces: boolean, spread: string | null}} room
   */
  constructor(scene, room) {
    const places = choosePlaces(scene, room);
    this.scene = scene;
    this.width = places.cardWidth;
    this.height = Math.round(places.cardWidth * CARD_HEIGHT);
    const large = room.largeFaces || this.width < SMALLEST_CLASSIC_PX;
    /** @type {FaceStyle} */
    this.style = room.fixed?.face ?? (large ? "large" : "classic");
    this.#fixedSteps = room.fixed?.steps;
    this.#bottom = places.bottom;
    /** Whether there is height to spend on strips and targets. */
    this.isTall = room.isUpright && !room.fixed;
    this.handBox = places.handBox;
    this.fansLeft = places.fansLeft;
    scene.piles.forEach((pile, order) => {
      const corner = places.corners.get(pile.name) ?? { x: 0, y: 0 };
      const width = (pile.zone === "hand" && places.handWidth) || this.width;
      const height = Math.round(width * CARD_HEIGHT);
      const place = { x: Math.round(corner.x), y: Math.round(corner.y), width, height };
      this.places.set(pile.name, place);
      // On a low screen a pile of the goal overlaps the one above it.
      const layer = pile.zone === "goal" ? order : pile.layer;
      if (pile.fan === "down") this.#fan(pile, place, LAYER_Z * layer);
      else this.#stack(pile, place, LAYER_Z * layer);
      if (pile.name === room.spread && this.cramped.has(pile.name)) {
        this.#spreadOut(pile, place, { x: room.width, y: places.bottom });
      }
    });
  }

  /**
   * The topmost card at a point.
   * @param {Point} point
   */
  spotAt(point) {
    const hits = [...this.spots.values()].filter((spot) => contains(spot, point));
    return hits.sort((a, b) => b.z - a.z)[0] ?? null;
  }

  /**
   * The nearest card that is free to move, if one is within reach of a finger that just missed.
   * @param {Point} point
   */
  freeSpotNear({ x, y }) {
    const up = this.isTall ? SHORT_PX : MISS_PX;
    const reach = { x: x - MISS_PX, y: y - up, width: 2 * MISS_PX, height: up + MISS_PX };
    const near = [...this.spots.values()].filter((spot) => canLift(spot) && overlap(spot, reach));
    return near.sort((a, b) => overlap(b, reach) - overlap(a, reach))[0] ?? null;
  }

  /** @param {Point} point */
  pileAt(point) {
    const isHit = (/** @type {Pile} */ pile) =>
      !isCleared(pile) && contains(this.#area(pile), point);
    return this.scene.piles.findLast(isHit) ?? null;
  }

  /**
   * Names the targets that a card held here overlaps, the most overlapped first.
   * @param {Box} card which counts by its middle, if it is larger than those in the field
   */
  overlapped(card) {
    const { width, height } = this;
    const [x, y] = [card.x + (card.width - width) / 2, card.y + (card.height - height) / 2];
    const held = { x, y, width, height };
    const areaOf = (/** @type {Pile} */ pile) =>
      pile.fan === "aside" ? this.topBox(pile) : this.#area(pile);
    return this.scene.piles
      .filter(isTarget)
      .map((pile) => ({ name: pile.name, area: overlap(areaOf(pile), held) }))
      .filter(({ area }) => area > 0)
      .sort((a, b) => b.area - a.area)
      .map(({ name }) => name);
  }

  /**
   * The box of a pile's top card, or of its empty place.
   * @param {Pile} pile
   * @returns {Box}
   */
  topBox(pile) {
    const top = this.spots.get(pile.cards.at(-1)?.id ?? -1);
    const { x = 0, y = 0, width = 0, height = 0 } = top ?? this.places.get(pile.name) ?? {};
    return { x, y, width, height };
  }

  /**
   * A pile's place and cards, and for a column the room where its next card would lie. A tall
   * table adds the felt below each column, and round the stock except towards the waste.
   * @param {Pile} pile
   * @returns {Box}
   */
  #area(pile) {
    const top = this.topBox(pile);
    const place = this.places.get(pile.name) ?? top;
    if (pile.draws && this.isTall) {
      const x = place.x - (this.fansLeft ? 0 : MISS_PX);
      const height = place.height + 2 * MISS_PX;
      return { x, y: place.y - MISS_PX, width: place.width + MISS_PX, height };
    }
    let end = top.y + top.height;
    if (pile.fan === "down") {
      const floor = this.#floorUnder(place);
      // The last of the felt is left out, so that a card can be put back on the hand.
      const lane = this.isTall ? floor - this.height / 2 : 0;
      end = clamp(end + this.height / 2, lane, this.handBox ? floor : Infinity);
    }
    return { ...place, height: end - place.y };
  }

  /**
   * Where a column must end: above the hand, unless it passes beside it.
   * @param {Box} place
   */
  #floorUnder(place) {
    const hand = this.handBox;
    return hand && overlap(hand, { ...place, y: hand.y }) ? hand.y : this.#bottom;
  }

  /**
   * @param {Pile} pile
   * @param {Box} place
   * @param {number} lowestZ
   */
  #stack(pile, place, lowestZ) {
    const offsets = pile.cards.map((_card, index) => this.#sideways(pile, index) * place.width);
    pile.cards.forEach((card, index) => {
      const x = place.x + Math.round(offsets[index] ?? 0);
      const shows = offsets[index] !== offsets[index + 1];
      const z = lowestZ + index + 1;
      this.spots.set(card.id, { card, pile, index, ...place, x, z, style: this.style, shows });
    });
  }

  /**
   * How far a card lies from its pile's place, in a fan of the last cards or in a row of packets.
   * @param {Pile} pile
   * @param {number} index
   */
  #sideways({ cards, fan, fan_size }, index) {
    const { fansLeft } = this;
    if (fan === "aside" && index === cards.length - 1) {
      return (this.#fixedSteps?.aside ?? ASIDE_STEP) * (fansLeft ? -1 : 1);
    }
    if (fan === "sideways") {
      const step = this.#fixedSteps?.sideways ?? (this.style === "large" ? 0.52 : 0.38);
      const lowest = Math.max(0, cards.length - fan_size);
      const anchor = fansLeft ? cards.length - 1 : lowest;
      return (Math.max(index, lowest) - anchor) * step;
    }
    if (fan !== "packets") return 0;
    const packetsAbove = Math.ceil(cards.length / fan_size) - 1 - Math.floor(index / fan_size);
    return packetsAbove * (fansLeft ? -PACKET_STEP : PACKET_STEP);
  }

  /**
   * @param {Pile} pile
   * @param {Box} place
   * @param {number} lowestZ
   */
  #fan(pile, place, lowestZ) {
    const roomTo = (/** @type {number} */ floor) => (floor - place.y - this.height) / this.width;
    // Only need takes a column down beside the hand, so that columns of one length look alike.
    const stepAfter =
      (this.isTall && this.#tallSteps(pile, roomTo(this.handBox?.y ?? this.#bottom))) ||
      this.#columnSteps(pile, roomTo(this.#floorUnder(place)));
    const legible = Math.min(INDEX_HEIGHT[this.style], LEGIBLE_PX / this.width);
    let y = place.y;
    pile.cards.forEach((card, index) => {
      const step = stepAfter(card);
      const isLast = index === pile.cards.length - 1;
      const style = isLast ? this.style : this.#styleFor(step);
      const isStrip = this.isTall && !isLast && style === "large";
      const corner = { ...place, y: Math.floor(y + ROUNDING_PX), z: lowestZ + index + 1 };
      this.spots.set(card.id, { card, pile, index, ...corner, style, shows: true, isStrip });
      y += step * this.width;
      if (card.face && step < legible && !isLast) this.cramped.add(pile.name);
    });
  }

  /**
   * Lays a column's face-up cards in lanes side by side, to be read like the columns of a page.
   * @param {Pile} pile
   * @param {Point} place
   * @param {Point} limit the table's bottom right corner
   */
  #spreadOut(pile, place, limit) {
    this.spread = pile.name;
    const spots = pile.cards.flatMap((card) => (card.face && this.spots.get(card.id)) || []);
    const pitch = Math.round(LANE_PITCH * this.width);
    const room = limit.y - place.y - this.height;
    const roomy = this.#roomyStep() * this.width;
    const wanted = Math.ceil(spots.length / (Math.floor(room / roomy) + 1));
    const lanes = Math.min(wanted, Math.floor(limit.x / pitch));
    const perLane = Math.ceil(spots.length / lanes);
    const step = Math.min(roomy, room / (perLane - 1));
    const left = Math.min(place.x, limit.x - lanes * pitch);
    spots.forEach((spot, order) => {
      spot.x = left + Math.floor(order / perLane) * pitch;
      spot.y = Math.floor(place.y + (order % perLane) * step);
      spot.z += SPREAD_Z;
      spot.isStrip = false;
      spot.style = this.#styleFor(step / this.width);
    });
  }

  /** The strip of a covered card where there is room, in card widths. */
  #roomyStep() {
    const least = this.style === "large" ? LARGE_STEP.least : CLASSIC_STEP;
    return clamp(FINGER_PX.least / this.width, least, LARGE_STEP.most);
  }

  /**
   * Shares out a column's height. Face-down cards give way first, then those that cannot move.
   * @param {Pile} pile
   * @param {number} room in card widths
   * @returns {(card: Card) => number}
   */
  #columnSteps(pile, room) {
    const fixed = this.#fixedSteps;
    if (fixed) return (card) => (card.face ? fixed.faceUp : fixed.faceDown);
    const covered = pile.cards.slice(0, -1);
    const down = covered.filter((card) => !card.face).length;
    const locked = covered.filter((card) => card.face && card.locked).length;
    const up = covered.length - down;
    const roomy = this.#roomyStep();
    const { least, roomy: most } = FACE_DOWN_STEP;
    const downStep = down ? clamp((room - up * roomy) / down, least, most) : 0;
    const left = room - down * downStep;
    const even = Math.min(roomy, left / Math.max(1, up));
    // A card that cannot move needs room for its index, but none for a finger.
    const forIndex = Math.min(even, INDEX_HEIGHT[this.#styleFor(even)]);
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
  #tallSteps(pile, room) {
    const covered = pile.cards.slice(0, -1);
    const up = covered.filter((card) => card.face).length;
    const down = covered.length - up;
    const roomy = this.#roomyStep();
    const { roomy: usual, tall } = FACE_DOWN_STEP;
    const spare = room - up * roomy - down * usual;
    if (spare <= 0) return null;
    const isLarge = this.style === "large";
    const finger = Math.min(FINGER_PX.tall / this.width, TALL_STEP.large);
    const moreUp = Math.max(0, (isLarge ? finger : TALL_STEP.classic) - roomy);
    const moreDown = clamp(TALL_FACE_DOWN_PX / this.width, usual, tall) - usual;
    const fits = Math.min(1, spare / (up * moreUp + down * moreDown));
    const leaps = TALL_LEAPS[isLarge ? "large" : "classic"];
    const share = Math.floor(fits * leaps) / leaps;
    return (card) => (card.face ? roomy + share * moreUp : usual + share * moreDown);
  }

  /**
   * @param {number} strip how much of the card shows
   * @returns {FaceStyle}
   */
  #styleFor(strip) {
    if (this.#fixedSteps || strip >= INDEX_HEIGHT[this.style]) return this.style;
    return strip >= INDEX_HEIGHT.classic ? "classic" : "tight";
  }
}
