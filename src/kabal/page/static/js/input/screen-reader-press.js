/**
 * Tells a screen reader's press from a mouse's. Chromium sends it as a mouse button with no
 * pressure, in the middle of the element. Some real mice have no pressure either, but they move.
 */

/** @type {PointerEvent | null} */
let lastMove = null;
addEventListener("pointermove", (event) => {
  lastMove = event;
});

/** @param {PointerEvent} press */
export function isScreenReaderPress({ pointerType, pressure, target, clientX, clientY }) {
  if (pointerType !== "mouse" || pressure > 0 || !(target instanceof Element)) return false;
  const isAt = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.hypot(x - clientX, y - clientY) < 2;
  if (lastMove && isAt(lastMove.clientX, lastMove.clientY)) return false;
  const { x, y, width, height } = target.getBoundingClientRect();
  return isAt(x + width / 2, y + height / 2);
}
