/** Chooses the card size and each pile's place, for any game on any screen. */

import { isColumn, isFoundation } from "./scene.js";

/** @import { Scene } from "./scene.js" */

// Lengths are in card widths unless they say otherwise.
export const CARD_HEIGHT = 1.4;
const ROW_GAP = 0.2;
const ROOM_PER_FACE_UP = 0.235;
const ROOM_PER_FACE_DOWN = 0.06;
const WIDEST_GAP = 0.24;
const NARROW_TABLE_PX = 700;
const LOW_TABLE_PX = 460;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 *
 * @typedef {object} Places
 * @property {number} cardWidth in pixels
 * @property {number} bottom where a column must end, in pixels
 * @property {Map<string, Point>} corners each pile's top left, in pixels
 * @property {boolean} fansLeft whether the stock and the waste spread leftwards from their places
 *
 * @typedef {{width: number, height: number, leftHanded: boolean}} Room
 */

/**
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
export function choosePlaces(scene, room) {
  const above = placesAbove(scene, room);
  if (room.height >= LOW_TABLE_PX || room.width <= room.height) return above;
  const beside = placesBeside(scene, room);
  // The taller columns are worth slightly smaller cards.
  return beside.cardWidth > 0.95 * above.cardWidth ? beside : above;
}

/** @param {Scene} scene */
export function wasteFan(scene) {
  return scene.stock.targets.filter((name) => name === "w").length;
}

/**
 * Stock, waste and foundations above the columns.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
function placesAbove(scene, { width, height, leftHanded }) {
  const columns = scene.piles.filter(isColumn);
  const foundations = scene.piles.filter(isFoundation);
  // A waste needs room for its fan, or else a gap, or it would pass for one more foundation.
  const wasteSlots = wasteFan(scene) ? 2 : 1;
  const crowded = 1 + wasteSlots + foundations.length > columns.length;
  const rows = crowded && height > width ? 2 : 1;
  const perRow = foundations.length / rows;
  const slots = Math.max(columns.length, 1 + wasteSlots + perRow);

  const leastGap = width < NARROW_TABLE_PX ? 0.07 : 0.12;
  const [faceDown, faceUp] = scene.longestColumn;
  const longest = faceDown * ROOM_PER_FACE_DOWN + (faceUp - 1) * ROOM_PER_FACE_UP + CARD_HEIGHT;
  const headHeight = rows * CARD_HEIGHT + (rows - 1) * leastGap + ROW_GAP;
  const cardWidth = Math.floor(
    Math.min(width / (slots * (1 + leastGap) + leastGap), height / (headHeight + longest + 0.2)),
  );
  const gap = Math.min((width - slots * cardWidth) / (slots + 1), WIDEST_GAP * cardWidth);
  const pitch = cardWidth + gap;
  const left = (width - slots * pitch + gap) / 2;
  const top = Math.max(0.12 * cardWidth, Math.min(12, height / 50));

  /** @type {Map<string, Point>} */
  const corners = new Map();
  corners.set("s", { x: left + (leftHanded ? slots - 1 : 0) * pitch, y: top });
  corners.set("w", { x: left + (leftHanded ? slots - 2 : 1) * pitch, y: top });
  foundations.forEach(({ name }, index) => {
    const slot = (leftHanded ? 0 : slots - perRow) + (index % perRow);
    const y = top + Math.floor(index / perRow) * (CARD_HEIGHT + leastGap) * cardWidth;
    corners.set(name, { x: left + slot * pitch, y });
  });
  const columnPitch = ((slots - 1) * pitch) / (columns.length - 1);
  columns.forEach(({ name }, index) => {
    corners.set(name, { x: left + index * columnPitch, y: top + headHeight * cardWidth });
  });
  return { cardWidth, bottom: height - 0.08 * cardWidth, corners, fansLeft: leftHanded };
}

/**
 * For a phone on its side: a rail two cards wide, so that the columns get the full height.
 * @param {Scene} scene
 * @param {Room} room
 * @returns {Places}
 */
function placesBeside(scene, { width, height, leftHanded }) {
  const columns = scene.piles.filter(isColumn);
  const foundations = scene.piles.filter(isFoundation);
  const gap = 0.07;
  const railGap = 0.2;
  const span = (columns.length + 2) * (1 + gap) + railGap + gap;
  const cardWidth = Math.floor(Math.min(width / span, height / (4 * (CARD_HEIGHT + gap) + 0.2)));
  const pitch = (1 + gap) * cardWidth;
  const rowPitch = (CARD_HEIGHT + gap) * cardWidth;
  const left = (width - (span - 2 * gap) * cardWidth) / 2;
  const railLeft = leftHanded ? left + columns.length * pitch + railGap * cardWidth : left;
  const columnsLeft = leftHanded ? left : left + 2 * pitch + railGap * cardWidth;
  const top = gap * cardWidth;
  const bottom = height - top;

  /** @type {Map<string, Point>} */
  const corners = new Map();
  const fanned = wasteFan(scene) > 1;
  const stock = { x: railLeft + (leftHanded ? pitch : 0), y: top };
  const nextToStock = { x: railLeft + (leftHanded ? 0 : pitch), y: top };
  corners.set("s", stock);
  corners.set("w", fanned ? { x: stock.x, y: top + rowPitch } : nextToStock);
  const firstRow = top + (fanned ? 2 : 1) * rowPitch + railGap * cardWidth;
  const roomForRows = bottom - firstRow - CARD_HEIGHT * cardWidth;
  const foundationPitch = Math.min(rowPitch, roomForRows / (foundations.length / 2 - 1));
  foundations.forEach(({ name }, index) => {
    const y = firstRow + Math.floor(index / 2) * foundationPitch;
    corners.set(name, { x: railLeft + (index % 2) * pitch, y });
  });
  columns.forEach(({ name }, index) => {
    corners.set(name, { x: columnsLeft + index * pitch, y: top });
  });
  return { cardWidth, bottom, corners, fansLeft: leftHanded };
}
