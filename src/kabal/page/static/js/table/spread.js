/** Spreads a column that is too long to read when it is pressed, and folds it again. */

import { isScreenReaderPress } from "../input/screen-reader-press.js";

/** @import { Table } from "./table.js" */

const HOLD_MS = 400;
const STILL_PX = 4;

/**
 * Listens ahead of the table's other input, and keeps from it the presses that it uses up.
 * @param {Table} table
 */
export function spreadOnPress(table) {
  const { element } = table;
  /** @type {{down: PointerEvent, timer: number} | null} */
  let hold = null;

  function forgetHold() {
    clearTimeout(hold?.timer);
    hold = null;
  }

  /** @param {PointerEvent} down */
  function press(down) {
    forgetHold();
    const { layout } = table;
    if (!layout || down.button !== 0) return;
    if (
      !(down.target instanceof Node && element.contains(down.target)) ||
      isScreenReaderPress(down)
    ) {
      return table.spread(null);
    }
    const origin = element.getBoundingClientRect();
    const spot = layout.spotAt({ x: down.clientX - origin.left, y: down.clientY - origin.top });
    if (layout.spread) {
      if (spot?.pile.name === layout.spread && !spot.card.locked) return;
      down.stopPropagation();
      return table.spread(null);
    }
    if (!spot || !layout.cramped.has(spot.pile.name)) return;
    const { card, pile } = spot;
    // A press on a card that cannot move has no other use, unless it puts chosen cards down.
    if (card.locked && !pile.unsure && !element.querySelector(".chosen, .held")) {
      down.stopPropagation();
      table.spread(pile.name);
    } else if (card !== pile.cards.at(-1)) {
      hold = { down, timer: setTimeout(takeOver, HOLD_MS, down, pile.name) };
    }
  }

  /**
   * Ends the press as a browser does when it takes a gesture over, so that no tap follows.
   * @param {PointerEvent} down
   * @param {string} name
   */
  function takeOver({ pointerId }, name) {
    element.dispatchEvent(new PointerEvent("pointercancel", { pointerId }));
    table.spread(name);
  }

  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", forgetHold, true);
  addEventListener("pointercancel", forgetHold, true);
  addEventListener("keydown", () => table.spread(null), true);
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!hold) return;
    if (Math.hypot(clientX - hold.down.clientX, clientY - hold.down.clientY) > STILL_PX)
      forgetHold();
  });
  element.addEventListener("contextmenu", (event) => {
    if (table.layout?.spread) event.preventDefault();
  });
}
