/** Lays the hand at the bottom of an upright table, in the corner that a thumb reaches best. */

import { CARD_HEIGHT, clamp, HAND_PITCH } from "./measures.js";

/** @import { Box, Point, Room } from "./places.js" */
/** @import { Pile } from "./scene.js" */

const LEAST_PX = 44;
const ROOMY_PX = { least: 58, most: 70 };
// More would hide the columns under a card that is dragged from the waste.
const GROWTH = 1.4;
const SIDE_PX = 14;
const ABOVE_PX = 10;
// Keeps quick taps off the tool bar.
const BELOW_PX = { least: 16, most: 26 };
// In card widths: three cards of the waste, or the stock's packets.
const FAN_ROOM = 1.05;

/**
 * @param {Room} room
 * @returns {number} the pixels that the hand needs besides the height of its cards
 */
export function handMargins({ height }) {
  return ABOVE_PX + clamp(height / 28, BELOW_PX.least, BELOW_PX.most);
}

/**
 * @param {Pile[]} piles
 * @param {Room} room
 * @param {number} cardWidth in the field
 * @param {number} spare the height that the rest of the table can do without
 * @returns {{corners: Map<string, Point>, handWidth: number, handBox: Box, fansLeft: boolean}}
 */
export function underThumb(piles, room, cardWidth, spare) {
  const { width, height, leftHanded } = room;
  const stock = piles.find(({ draws }) => draws);
  const grown = stock?.by_tap ? ROOMY_PX.most : GROWTH * cardWidth;
  // A card in a free cell is best compared with the rest at their size.
  const wanted = stock ? clamp(grown, ROOMY_PX.least, ROOMY_PX.most) : LEAST_PX;
  const fitting = clamp((spare - handMargins(room)) / CARD_HEIGHT, LEAST_PX, wanted);
  const handWidth = Math.floor(Math.max(cardWidth, fitting));
  const top = height - handMargins(room) - CARD_HEIGHT * handWidth;
  const reach = (/** @type {Pile} */ { x, fan_size }) =>
    SIDE_PX + (x * HAND_PITCH + 1 + (fan_size > 1 ? FAN_ROOM : 0)) * handWidth;
  const span = Math.max(...piles.map(reach));

  /** @type {Map<string, Point>} */
  const corners = new Map();
  const last = Math.max(...piles.map(({ x }) => x));
  for (const { name, x } of piles) {
    // The stock goes outermost, while cells keep the order of their keys.
    const slot = leftHanded || stock ? x : last - x;
    const inset = SIDE_PX + slot * HAND_PITCH * handWidth;
    corners.set(name, { x: leftHanded ? inset : width - inset - handWidth, y: top + ABOVE_PX });
  }
  const handBox = { x: leftHanded ? 0 : width - span, y: top, width: span, height: height - top };
  return { corners, handWidth, handBox, fansLeft: !leftHanded };
}
