/** A picture's keys. Each card is a stop for Tab, so that there is no cursor to learn. */

import { isScreenReaderPress } from "../input/screen-reader-press.js";
import { needsPartner, pileNamed } from "../table/scene.js";

/** @import { Command } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */

/** @param {Element} element a table, or one of its piles */
export function stopsIn(element) {
  return [...element.querySelectorAll("button")].filter((button) => button.tabIndex === 0);
}

/**
 * @param {Table} table
 * @param {(command: Command) => void} send
 * @param {boolean} small whether cards that are stuck are too small to be worth a stop
 * @returns {(playable: boolean) => void} catches up with the table
 */
export function readKeys(table, send, small) {
  const { element } = table;
  /** @type {number | null} */
  let held = null;
  let byScreenReader = false;

  /** @param {number | null} card */
  function hold(card) {
    held = card;
    const run = card === null ? [] : table.run(card).map((sprite) => sprite.element);
    table.mark("picked", run);
    for (const each of element.querySelectorAll("[data-card]")) {
      each.setAttribute("aria-pressed", String(each === run[0]));
    }
  }

  element.addEventListener("pointerdown", (event) => {
    byScreenReader = isScreenReaderPress(event);
    if (!byScreenReader) hold(null);
  });

  element.addEventListener("click", ({ detail, target }) => {
    if (!table.layout || !(target instanceof HTMLElement) || (detail && !byScreenReader)) return;
    const pile = pileNamed(table.layout.scene, target.dataset.at ?? target.dataset.pile ?? "");
    const spot = table.spotOf(target);
    const card = spot?.card.id ?? null;
    if (!pile) return;
    if (pile.draws && card === null) send({ action: "move", move: "draw" });
    else if (spot && pile.by_tap && held === null && (spot.card.locked || !needsPartner(spot))) {
      send({ action: "tap", card, source: pile.name });
    } else if (held === null || pile.cards.some(({ id }) => id === held)) {
      hold(card === held ? null : card);
    } else send({ action: "drop", card: held, piles: [pile.name] });
  });

  element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") hold(null);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const stops = stopsIn(element);
    const here = stops.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    stops.at((here + step) % stops.length)?.focus();
  });

  return (playable) => {
    hold(null);
    for (const stop of stopsIn(element)) stop.tabIndex = -1;
    for (const pile of playable ? element.querySelectorAll(".pile") : []) {
      const open = [...pile.querySelectorAll("[data-card]")];
      const cards = open.filter((card) => !(small && table.spotOf(card)?.card.locked));
      // A stock is drawn from even when a card of it lies open, and a cleared place is gone.
      const places = pile.querySelectorAll(cards.length ? ".draws" : ".place:not(.overlapping)");
      for (const stop of [...places, ...cards]) stop.setAttribute("tabindex", "0");
    }
  };
}
