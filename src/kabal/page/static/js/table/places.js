/** Chooses the card size and each pile's place, by fitting the plan's zones to the screen. */

import { CARD_HEIGHT, clamp, HAND_PITCH } from "./measures.js";
import { overlapsOthers, pilesIn } from "./scene.js";
import { handMargins, underThumb } from "./thumb.js";

/** @import { Pile, Scene } from "./scene.js" */

// Lengths are in card widths unless they say otherwise.
const ROW_GAP = 0.2;
const ROOM_PER_FACE_UP = 0.235;
// Larger cards in the hand are not worth a smaller index in the columns.
const ROOM_PER_LARGE_INDEX = 0.42;
const ROOM_PER_FACE_DOWN = 0.06;
const WIDEST_GAP = 0.24;
const NARROW_TABLE_PX = 700;
const LOW_TABLE_PX = 460;
// Of the plan's distance between rows that overlap.
const ROW_STRETCH = { least: 0.9, most: 1.2, upright: 1.55 };
const THUMB_PX = { least: 44, roomy: 64 };
const MARGIN_PX = 12;
const NOTICE_PX = 120;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 *
 * @typedef {object} Places
 * @property {number} cardWidth in pixels
 * @property {number} bottom where a column must end, in pixels
 * @property {Map<string, Point>} corners each pile's top left, in pixels
 * @property {boolean} fansLeft whether piles that fan sideways spread leftwards from their places
 * @property {number} [handWidth] of the hand's cards, in pixels, if they are larger than the rest
 * @property {Box} [handBox] the corner that the hand takes, if it lies under the thumb
 *
 * @typedef {object} FixedLayout For a picture that must look the same on any screen.
 * @property {number} width of the table
 * @property {Record<string, Point>} corners
 * @property {{faceDown: number, faceUp: number, sideways: number, aside?: number}} steps from card to card
 * @property {"classic" | "large"} face
 *
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height
 * @property {boolean} isUpright whether the screen is, whatever the table's own shape
 * @property {boolean} leftHanded
 * @property {boolean} [stockBelow] whether an upright table has the hand under the thumb
 * @property {FixedLayout} [fixed]
 */

/**
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
export function choosePlaces(scene, room) {
  if (room.fixed) return fixedPlaces(room.fixed, room);
  const overlaps = scene.piles.some(overlapsOthers);
  if (room.stockBelow && room.height > room.width) {
    return overlaps ? rowsOverThumb(scene, room) : columnsOverThumb(scene, room);
  }
  if (overlaps) return placesAround(scene, room);
  const above = placesAbove(scene, room);
  if (room.height >= LOW_TABLE_PX || room.width <= room.height) return above;
  const beside = placesBeside(scene, room);
  // The taller columns are worth slightly smaller cards.
  return beside.cardWidth > 0.95 * above.cardWidth ? beside : above;
}

/**
 * @param {FixedLayout} fixed
 * @param {Room} room
 * @returns {Places}
 */
function fixedPlaces(fixed, { width, height }) {
  const cardWidth = width / fixed.width;
  const corners = new Map();
  for (const [name, { x, y }] of Object.entries(fixed.corners)) {
    corners.set(name, { x: x * cardWidth, y: y * cardWidth });
  }
  return { cardWidth, bottom: height, corners, fansLeft: false };
}

/**
 * A zone's piles, and its size in cards.
 * @param {Scene} scene
 * @param {Pile["zone"]} name
 */
function zone(scene, name) {
  const piles = pilesIn(scene, name);
  const extent = (/** @type {"x" | "y"} */ axis) => Math.max(0, ...piles.map((p) => p[axis] + 1));
  return { piles, width: extent("x"), height: extent("y") };
}

/**
 * The height of the longest column.
 * @param {Scene} scene
 * @param {number} strip of each face-up card
 */
function longest({ longestColumn: [faceDown, faceUp] }, strip) {
  return faceDown * ROOM_PER_FACE_DOWN + (faceUp - 1) * strip + CARD_HEIGHT;
}

/**
 * Sizes and spaces a row of cards across the table. All is in pixels.
 * @param {number} slots
 * @param {Room} room
 * @param {number} widest that the table's height allows a card to be
 */
function across(slots, { width, height }, widest) {
  const least = leastGap(width);
  const cardWidth = Math.floor(Math.min(width / (slots * (1 + least) + least), widest));
  const gap = Math.min((width - slots * cardWidth) / (slots + 1), WIDEST_GAP * cardWidth);
  const pitch = cardWidth + gap;
  const left = (width - slots * pitch + gap) / 2;
  const top = Math.max(0.12 * cardWidth, Math.min(MARGIN_PX, height / 50));
  return { cardWidth, gap, pitch, left, top };
}

/** @param {number} width of the table */
function leastGap(width) {
  return width < NARROW_TABLE_PX ? 0.07 : 0.12;
}

/**
 * The goal above the columns, and the hand below them.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
function columnsOverThumb(scene, room) {
  const [hand, goal, field] = [zone(scene, "hand"), zone(scene, "goal"), zone(scene, "field")];
  const slots = Math.max(field.width, goal.width);
  const head = CARD_HEIGHT + ROW_GAP;
  const depth = head + longest(scene, ROOM_PER_FACE_UP) + CARD_HEIGHT + 0.2;
  const widest = (room.height - handMargins(room)) / depth;
  const { cardWidth, pitch, left, top } = across(slots, room, widest);
  const spare = room.height - top - (head + longest(scene, ROOM_PER_LARGE_INDEX)) * cardWidth;
  const places = underThumb(hand.piles, room, cardWidth, spare);
  const goalLeft = left + (room.leftHanded ? 0 : slots - goal.width) * pitch;
  for (const { name, x } of goal.piles) {
    places.corners.set(name, { x: goalLeft + x * pitch, y: top });
  }
  for (const { name, x } of field.piles) {
    places.corners.set(name, { x: left + x * pitch, y: top + head * cardWidth });
  }
  return { ...places, cardWidth, bottom: room.height - MARGIN_PX };
}

/**
 * A field of overlapping cards above the hand, and as near to it as leaves room for the notices.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
function rowsOverThumb(scene, room) {
  const [hand, goal, field] = [zone(scene, "hand"), zone(scene, "goal"), zone(scene, "field")];
  const gap = rowGap(room.width);
  const depth = (/** @type {number} */ stretch) => depthOfRows(field.height, stretch);
  const height = room.height - MARGIN_PX;
  const widest = (height - handMargins(room)) / (depth(ROW_STRETCH.least) + CARD_HEIGHT);
  const cardWidth = Math.floor(Math.min(room.width / (field.width * (1 + gap) + gap), widest));
  const places = underThumb(hand.piles, room, cardWidth, height - depth(1) * cardWidth);
  const free = places.handBox.y - MARGIN_PX - NOTICE_PX;
  // Where there is not room for both, the notices go over the top instead.
  const fullest = stretchToFill(field.height, (free + NOTICE_PX) / cardWidth, ROW_STRETCH.least);
  const least = Math.min(fullest, ROW_STRETCH.most);
  const stretch = stretchToFill(field.height, free / cardWidth, least);
  const top = MARGIN_PX + 0.7 * Math.max(0, free - depth(stretch) * cardWidth);
  const pitch = (1 + gap) * cardWidth;
  const left = (room.width - field.width * pitch + gap * cardWidth) / 2;
  for (const { name, x } of goal.piles) {
    const slot = room.leftHanded ? x : field.width - 1 - x;
    places.corners.set(name, { x: left + slot * pitch, y: top });
  }
  for (const { name, x, y } of field.piles) {
    const down = y * stretch * CARD_HEIGHT * cardWidth;
    places.corners.set(name, { x: left + x * pitch, y: top + down });
  }
  return { ...places, cardWidth, bottom: room.height };
}

/** @param {number} width of a table whose cards overlap in rows */
function rowGap(width) {
  return width < NARROW_TABLE_PX ? 0.035 : 0.05;
}

/**
 * @param {number} planned the field's height in the plan
 * @param {number} stretch
 */
function depthOfRows(planned, stretch) {
  return ((planned - 1) * stretch + 1) * CARD_HEIGHT;
}

/**
 * @param {number} planned the field's height in the plan
 * @param {number} depth that an upright table has for it
 * @param {number} least
 */
function stretchToFill(planned, depth, least) {
  return clamp((depth / CARD_HEIGHT - 1) / (planned - 1), least, ROW_STRETCH.upright);
}

/**
 * The hand and the goal above the field.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
function placesAbove(scene, room) {
  const { width, height, leftHanded } = room;
  const [hand, goal, field] = [zone(scene, "hand"), zone(scene, "goal"), zone(scene, "field")];
  // A fan needs room, or else a gap, or it would pass for one more pile of the goal.
  const handSlots = hand.width + Number(hand.piles.some(({ fan }) => fan !== "none"));
  const crowded = handSlots + goal.width > field.width;
  const rows = crowded && height > width ? 2 : 1;
  const perRow = Math.ceil(goal.width / rows);
  const slots = Math.max(field.width, handSlots + perRow);

  const rowPitch = CARD_HEIGHT + leastGap(width);
  const headHeight = (rows - 1) * rowPitch + CARD_HEIGHT + ROW_GAP;
  const fieldHeight = longest(scene, ROOM_PER_FACE_UP) + (field.height - 1) * CARD_HEIGHT;
  const widest = height / (headHeight + fieldHeight + 0.2);
  const { cardWidth, gap, pitch, left, top } = across(slots, room, widest);
  // Zones with no slot between them close ranks, to be told apart when they are full of cards.
  const headPitch = hand.width + perRow === slots ? cardWidth + gap / 3 : pitch;
  const slotAt = (/** @type {number} */ slot, /** @type {boolean} */ fromRight) =>
    left + (fromRight ? (slots - 1) * pitch - slot * headPitch : slot * headPitch);

  /** @type {Map<string, Point>} */
  const corners = new Map();
  for (const { name, x } of hand.piles) corners.set(name, { x: slotAt(x, leftHanded), y: top });
  for (const { name, x } of goal.piles) {
    const slot = leftHanded ? x % perRow : perRow - 1 - (x % perRow);
    const y = top + Math.floor(x / perRow) * rowPitch * cardWidth;
    corners.set(name, { x: slotAt(slot, !leftHanded), y });
  }
  const fieldPitch = ((slots - 1) * pitch) / Math.max(1, field.width - 1);
  for (const { name, x, y } of field.piles) {
    const depth = headHeight + y * CARD_HEIGHT;
    corners.set(name, { x: left + x * fieldPitch, y: top + depth * cardWidth });
  }
  return { cardWidth, bottom: height - 0.08 * cardWidth, corners, fansLeft: leftHanded };
}

/**
 * For a field of overlapping cards, which never grows and leaves its top corners empty. The goal
 * takes one corner. The hand takes the other if that makes the cards larger, and else lies below.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
function placesAround(scene, { width, height, leftHanded, isUpright }) {
  const [hand, goal, field] = [zone(scene, "hand"), zone(scene, "goal"), zone(scene, "field")];
  const gap = rowGap(width);
  const depth = (/** @type {number} */ stretch) => depthOfRows(field.height, stretch);
  const fit = (/** @type {number} */ slots, /** @type {number} */ below) =>
    Math.floor(
      Math.min(
        width / (slots * (1 + gap) + gap),
        height / (depth(ROW_STRETCH.least) + below + 0.3),
      ),
    );
  const indent = Math.min(...field.piles.filter(({ y }) => y <= 1).map(({ x }) => x));
  const overhang = Math.max(0, (hand.width * HAND_PITCH) / (1 + gap) - indent);
  const [withBelow, withBeside] = [
    fit(field.width, ROW_GAP + CARD_HEIGHT),
    fit(field.width + overhang + 2 * gap, 0),
  ];
  const isBelow = withBelow >= withBeside;
  const cardWidth = Math.max(withBelow, withBeside);
  const pitch = (1 + gap) * cardWidth;

  const spareAt = (/** @type {number} */ stretch, /** @type {number} */ handWidth) =>
    height - depth(stretch) * cardWidth - (isBelow ? (ROW_GAP + CARD_HEIGHT) * handWidth : 0);
  // The stock is tapped most of all, so where the field's cards are small it gets larger ones.
  const grows = isBelow && cardWidth < THUMB_PX.least && spareAt(1, THUMB_PX.roomy) > cardWidth;
  const handWidth = grows ? THUMB_PX.roomy : cardWidth;
  const isRoomy = spareAt(ROW_STRETCH.most, handWidth) > cardWidth;
  const usual = isRoomy ? ROW_STRETCH.most : ROW_STRETCH.least;
  const free = depth(0) + (spareAt(0, handWidth) - NOTICE_PX - 2 * MARGIN_PX) / cardWidth;
  const stretch = isUpright ? stretchToFill(field.height, free, usual) : usual;
  const spare = spareAt(stretch, handWidth);
  // Most of what is spare stays at the bottom, where the notices come.
  const top = Math.min(0.3 * spare, Math.max(MARGIN_PX, 0.4 * (spare - NOTICE_PX)));
  const span = field.width * pitch - gap * cardWidth;
  const left = Math.max((width - span) / 2, isBelow ? 0 : overhang * pitch + 2 * gap * cardWidth);

  const handPitch = HAND_PITCH * handWidth;
  const handSpan = (hand.width - 1) * handPitch + handWidth;
  const handTop = top + depth(stretch) * cardWidth + ROW_GAP * handWidth + 0.4 * top;
  // On a phone on its side, the notices take the middle.
  const isLow = height < LOW_TABLE_PX && width > 1.5 * height;
  const start = isBelow
    ? { x: isLow ? left : (width - handSpan) / 2, y: handTop }
    : { x: left - overhang * pitch, y: top };
  const sided = (/** @type {number} */ x, /** @type {number} */ size) =>
    leftHanded ? width - size - x : x;

  /** @type {Map<string, Point>} */
  const corners = new Map();
  for (const { name, x } of hand.piles) {
    corners.set(name, { x: sided(start.x + x * handPitch, handWidth), y: start.y });
  }
  for (const { name, x } of goal.piles) {
    corners.set(name, { x: sided(left + (field.width - 1 - x) * pitch, cardWidth), y: top });
  }
  for (const { name, x, y } of field.piles) {
    const down = y * stretch * CARD_HEIGHT * cardWidth;
    corners.set(name, { x: sided(left, span) + x * pitch, y: top + down });
  }
  return { cardWidth, bottom: height, corners, fansLeft: leftHanded, handWidth };
}

/**
 * For a phone on its side: a rail two cards wide, so that the field gets the full height.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
function placesBeside(scene, { width, height, leftHanded }) {
  const [hand, goal, field] = [zone(scene, "hand"), zone(scene, "goal"), zone(scene, "field")];
  const gap = 0.07;
  const railGap = 0.2;
  const span = (field.width + 2) * (1 + gap) + railGap + gap;
  const tallest = Math.max(4, field.height) * (CARD_HEIGHT + gap) + 0.2;
  const cardWidth = Math.floor(Math.min(width / span, height / tallest));
  const pitch = (1 + gap) * cardWidth;
  const rowPitch = (CARD_HEIGHT + gap) * cardWidth;
  const left = (width - (span - 2 * gap) * cardWidth) / 2;
  const railLeft = leftHanded ? left + field.width * pitch + railGap * cardWidth : left;
  const fieldLeft = leftHanded ? left : left + 2 * pitch + railGap * cardWidth;
  const top = gap * cardWidth;
  const bottom = height - top;

  /** @type {Map<string, Point>} */
  const corners = new Map();
  // Cards that fan sideways need the rail's whole width.
  const perRow = hand.piles.some(({ fan, fan_size }) => fan === "sideways" && fan_size > 1) ? 1 : 2;
  for (const { name, x } of hand.piles) {
    const slot = leftHanded ? 1 - (x % perRow) : x % perRow;
    corners.set(name, { x: railLeft + slot * pitch, y: top + Math.floor(x / perRow) * rowPitch });
  }
  const firstRow = top + Math.ceil(hand.width / perRow) * rowPitch + railGap * cardWidth;
  const roomForRows = bottom - firstRow - CARD_HEIGHT * cardWidth;
  const goalPitch = Math.min(rowPitch, roomForRows / Math.max(1, Math.ceil(goal.width / 2) - 1));
  for (const { name, x } of goal.piles) {
    const y = firstRow + Math.floor(x / 2) * goalPitch;
    corners.set(name, { x: railLeft + (x % 2) * pitch, y });
  }
  for (const { name, x, y } of field.piles) {
    corners.set(name, { x: fieldLeft + x * pitch, y: top + y * CARD_HEIGHT * cardWidth });
  }
  return { cardWidth, bottom, corners, fansLeft: leftHanded };
}
