/** The celebration and the summary of a won game. */

import { find, make, motionIsWelcome, setText } from "../common/dom.js";
import { _, ngettext, pointsText, timeText } from "../common/words.js";

/** @import { Table } from "../table/table.js" */
/** @import { State } from "../common/types.js" */

const FOUNTAIN_CARDS = 52;
const LAUNCH_STAGGER_MS = 55;
const FLIGHT_MS = 2300;
const SUMMARY_DELAY_MS = 1600;
const ARC_POINTS = 24;

/** @type {HTMLDialogElement} */
const summary = find("#victory");
let timer = 0;

/**
 * @param {State} state
 * @param {Table} table
 * @param {boolean} justWon false for a game that was already won when the page opened
 */
export function showVictory({ score, elapsed_ms, view, helped, par }, table, justWon) {
  const part = (/** @type {string} */ name) => find(`[data-part="${name}"]`, summary);
  setText(part("points"), pointsText(score.points));
  setText(part("penalty"), pointsText(score.time_penalty));
  setText(part("bonus"), `+${score.time_bonus}`);
  setText(part("total"), pointsText(score.points + score.time_penalty + score.time_bonus));
  setText(part("time"), timeText(Math.floor(elapsed_ms / 1000)));
  const moves = ngettext("{count} move", "{count} moves", view.move_count);
  setText(part("moves"), par ? `${moves} · ${_("par {par}", { par })}` : moves);
  part("helped").hidden = !helped;
  part("review-cost").hidden = helped;
  if (justWon && motionIsWelcome()) {
    fountain(table);
    timer = setTimeout(() => summary.showModal(), SUMMARY_DELAY_MS);
  } else {
    summary.showModal();
  }
}

export function hideVictory() {
  clearTimeout(timer);
  summary.close();
  document.querySelector(".fountain")?.remove();
}

/**
 * Throws copies of the cards off the piles that they ended on, the top ones first.
 * @param {Table} table
 */
function fountain(table) {
  const { layout, element } = table;
  if (!layout) return;
  const spots = [...layout.spots.values()].filter(({ card }) => card.face);
  const layer = make("div", "fountain");
  layer.setAttribute("aria-hidden", "true");
  element.append(layer);
  const { clientWidth: width, clientHeight: height } = element;
  const thrown = spots.sort((a, b) => b.index - a.index).slice(0, FOUNTAIN_CARDS);
  const flights = thrown.map((spot, order) => {
    const original = table.run(spot.card.id)[0]?.element ?? layer;
    const copy = make("div", "card", find(".face", original).cloneNode(true));
    copy.dataset.suit = original.dataset.suit;
    layer.append(copy);
    const reach = Math.random() * (width - layout.width) - spot.x;
    const spin = (Math.random() - 0.5) * 540;
    const fall = height + 2 * layout.height;
    const arc = Array.from({ length: ARC_POINTS + 1 }, (_none, point) => {
      const time = point / ARC_POINTS;
      const y = spot.y + fall * time * (1.25 * time - 0.25);
      return {
        translate: `${spot.x + reach * time}px ${y}px`,
        rotate: `${spin * time}deg`,
        opacity: 1,
      };
    });
    return copy.animate(arc, { duration: FLIGHT_MS, delay: order * LAUNCH_STAGGER_MS }).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}
