/** Where each card lies. Input is judged by this, so a card in flight is already there. */

import { CARD_HEIGHT, clamp, contains, overlap } from "./measures.js";
import { choosePlaces } from "./places.js";
import { canLift, isCleared, isTarget } from "./scene.js";
import { Strips } from "./strips.js";

/** @import { Box, Point, Room } from "./places.js" */
/** @import { Card, Pile, Scene } from "./scene.js" */
/** @import { FaceStyle } from "./strips.js" */

const SMALLEST_CLASSIC_PX = 72;
const MISS_PX = 12;
// A thumb that reaches up the screen falls short.
const SHORT_PX = 28;
const ROUNDING_PX = 1e-6;
const PACKET_STEP = 0.16;
// Close against its own pile, so that it is not taken for the waste.
const ASIDE_STEP = 1.02;
const LANE_PITCH = 1.12;
// Room for a whole suit.
const LAYER_Z = 14;
// Above the veil that cards.css draws over the rest of the table.
const SPREAD_Z = 310;

/**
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
  #strips;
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
    this.#strips = new Strips(this.width, this.style, this.#fixedSteps);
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
      (this.isTall && this.#strips.tallSteps(pile, roomTo(this.handBox?.y ?? this.#bottom))) ||
      this.#strips.columnSteps(pile, roomTo(this.#floorUnder(place)));
    const legible = this.#strips.legibleStep;
    let y = place.y;
    pile.cards.forEach((card, index) => {
      const step = stepAfter(card);
      const isLast = index === pile.cards.length - 1;
      const style = isLast ? this.style : this.#strips.styleFor(step);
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
    const roomy = this.#strips.roomyStep * this.width;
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
      spot.style = this.#strips.styleFor(step / this.width);
    });
  }
}
