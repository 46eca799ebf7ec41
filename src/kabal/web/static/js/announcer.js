/** Tells a screen reader what happens. It speaks of confirmed moves, never of forecasts. */

import { find, make } from "./dom.js";
import { changeTexts, dealText, sentences } from "./narration.js";
import { sceneOf } from "./scene.js";
import { _ } from "./words.js";

/** @import { State } from "./types.js" */

// Clear of the frame that shows the move, and of a change of focus, which cuts speech short.
const DELAY_MS = 80;
const LINES_KEPT = 6;

const STATUSES = {
  playing: [],
  finishable: [_("The win is certain, and Finish plays the rest")],
  stuck: [_("Dead end")],
  won: [_("The game is won")],
};

const log = find("#announcements");

/**
 * Each line is a new element, so that the same words twice are also spoken twice.
 * @param {() => string[]} compose
 */
export function announce(compose) {
  setTimeout(() => {
    log.append(make("p", "", sentences(compose())));
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
  }, DELAY_MS);
}

/**
 * @param {State} before
 * @param {State} after
 * @param {boolean} redone
 */
export function announceChange(before, after, redone) {
  const [from, to] = [before.view, after.view];
  if (before.id !== after.id) {
    const scene = () => sceneOf(to.table);
    announce(() => (to.step ? [_("Your game is back")] : [_("New game"), dealText(scene())]));
  } else if (from.step !== to.step || (before.revision !== after.revision && differ(from, to))) {
    const forwards = to.step >= from.step;
    announce(() => [
      ...(forwards ? [] : [_("Undone")]),
      ...(forwards && redone ? [_("Redone")] : []),
      ...changeTexts(sceneOf(from.table), sceneOf(to.table), forwards),
      ...(to.status === from.status ? [] : STATUSES[to.status]),
    ]);
  }
}

/**
 * @param {State["view"]} one
 * @param {State["view"]} other
 */
function differ(one, other) {
  return JSON.stringify(one.table.piles) !== JSON.stringify(other.table.piles);
}
