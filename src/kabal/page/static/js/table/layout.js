/** Where each card lies. Input is judged by this, so a card in flight is already there. */

import { CARD_HEIGHT, choosePlaces } from "./places.js";
import { canLift, isCleared, isTarget } from "./scene.js";

/** @import { Places, Room } from "./places.js" */
/** @import { Box, Point } from "./places.js" */
/** @import { Card, Pile, Scene } from "./scene.js" */

// In card widths: the strip that each style of face needs for its index.
const INDEX_HEIGHT = { large: 0.41, classic: 0.255, tight: 0.21 };
// A wider strip shows the tips of a classic face's pips, which only a finger's room is worth.
const CLASSIC_STEP = 0.28;
const LARGE_STEP = { least: 0.44, most: 0.9 };
const FACE_DOWN_STEP = { roomy: 0.13, least: 0.045 };
const SMALLEST_CLASSIC_PX = 72;
const FINGER_PX = 26;
const MISS_PX = 12;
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
    scene.piles.forEach((pile, order) => {
      const corner = places.corners.get(pile.name) ?? { x: 0, y: 0 };
      const width = (pile.zone === "hand" && places.handWidth) || this.width;
      const height = Math.round(width * CARD_HEIGHT);
      const place = { x: Math.round(corner.x), y: Math.round(corner.y), width, height };
      this.places.set(pile.name, place);
      // On a low screen a pile of the goal overlaps the one above it.
      const layer = pile.zone === "goal" ? order : pile.layer;
      if (pile.fan === "down") this.#fan(pile, place, places.bottom, LAYER_Z * layer);
      else this.#stack(pile, place, places, LAYER_Z * layer);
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
    const reach = { x: x - MISS_PX, y: y - MISS_PX, width: 2 * MISS_PX, height: 2 * MISS_PX };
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
   * @param {Point} corner
   */
  overlapped(corner) {
    const held = { ...corner, width: this.width, height: this.height };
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
   * A pile's place and cards, and for a column the room where its next card would lie.
   * @param {Pile} pile
   * @returns {Box}
   */
  #area(pile) {
    const top = this.topBox(pile);
    const place = this.places.get(pile.name) ?? top;
    const extra = pile.fan === "down" ? this.height / 2 : 0;
    return { ...place, height: top.y - place.y + top.height + extra };
  }

  /**
   * @param {Pile} pile
   * @param {Box} place
   * @param {Places} places
   * @param {number} lowestZ
   */
  #stack(pile, place, places, lowestZ) {
    const offsets = pile.cards.map((_card, index) => this.#sideways(pile, index, places));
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
   * @param {Places} places
   */
  #sideways({ cards, fan, fan_size }, index, { fansLeft }) {
    if (fan === "aside" && index === cards.length - 1) {
      return (this.#fixedSteps?.aside ?? ASIDE_STEP) * (fansLeft ? -1 : 1) * this.width;
    }
    if (fan === "sideways") {
      const step = this.#fixedSteps?.sideways ?? (this.style === "large" ? 0.52 : 0.38);
      const lowest = Math.max(0, cards.length - fan_size);
      const anchor = fansLeft ? cards.length - 1 : lowest;
      return (Math.max(index, lowest) - anchor) * step * this.width;
    }
    if (fan !== "packets") return 0;
    const packetsAbove = Math.ceil(cards.length / fan_size) - 1 - Math.floor(index / fan_size);
    return packetsAbove * (fansLeft ? -PACKET_STEP : PACKET_STEP) * this.width;
  }

  /**
   * @param {Pile} pile
   * @param {Box} place
   * @param {number} bottom
   * @param {number} lowestZ
   */
  #fan(pile, place, bottom, lowestZ) {
    const stepAfter = this.#columnSteps(pile, (bottom - place.y - this.height) / this.width);
    const legible = Math.min(INDEX_HEIGHT[this.style], LEGIBLE_PX / this.width);
    let y = place.y;
    pile.cards.forEach((card, index) => {
      const step = stepAfter(card);
      const style = index === pile.cards.length - 1 ? this.style : this.#styleFor(step);
      const corner = { ...place, y: Math.floor(y), z: lowestZ + index + 1 };
      this.spots.set(card.id, { card, pile, index, ...corner, style, shows: true });
      y += step * this.width;
      if (card.face && step < legible && card !== pile.cards.at(-1)) {
        this.cramped.add(pile.name);
      }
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
      spot.style = this.#styleFor(step / this.width);
    });
  }

  /** The strip of a covered card where there is room, in card widths. */
  #roomyStep() {
    const least = this.style === "large" ? LARGE_STEP.least : CLASSIC_STEP;
    return clamp(FINGER_PX / this.width, least, LARGE_STEP.most);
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
   * @param {number} strip how much of the card shows
   * @returns {FaceStyle}
   */
  #styleFor(strip) {
    if (this.#fixedSteps || strip >= INDEX_HEIGHT[this.style]) return this.style;
    return strip >= INDEX_HEIGHT.classic ? "classic" : "tight";
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {Box} box
 * @param {Point} point
 */
function contains(box, { x, y }) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}
