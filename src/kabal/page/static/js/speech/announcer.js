/** Tells a screen reader what happens. It speaks of confirmed moves, never of forecasts. */

import { awaitsPause, find, make } from "../common/dom.js";
import { _ } from "../common/words.js";
import { sceneOf } from "../table/scene.js";
import { changeTexts, dealText, sentences } from "./narration.js";

/** @import { Command, State } from "../common/types.js" */

// Clear of the frame that shows the move, and of a change of focus, which cuts speech short.
const DELAY_MS = 80;
const LINES_KEPT = 6;

const STATUSES = {
  playing: [],
  finishable: [_("The win is certain, and Finish plays the rest")],
  stuck: [], // Its notice is an alert.
  won: [_("The game is won")],
};

const pageLog = find("#announcements");

// All that lies behind an open dialog is silent, so each dialog has a log of its own.
for (const dialog of document.querySelectorAll("dialog")) {
  const log = make("div", "unseen");
  log.setAttribute("aria-live", "polite");
  dialog.append(log);
  dialog.addEventListener("close", () => log.replaceChildren());
}

/**
 * Each line is a new element, so that the same words twice are also spoken twice.
 * @param {() => string[]} compose
 */
export function announce(compose) {
  setTimeout(() => {
    // A pause hides the cards from the ear too.
    if (awaitsPause(() => announce(compose))) return;
    const log = [...document.querySelectorAll("dialog[open] > .unseen")].at(-1) ?? pageLog;
    log.append(make("p", "", sentences(compose())));
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
  }, DELAY_MS);
}

/**
 * @param {State} before
 * @param {State} after
 * @param {Command[]} commands what led from the one to the other, if it was done here
 */
export function announceChange(before, after, commands) {
  const [from, to] = [before.view, after.view];
  const actions = commands.map(({ action }) => action);
  // Cards that went away and back look like a waste of one draw that was turned over.
  const onlyCards = actions.length && actions.every((action) => ["drop", "tap"].includes(action));
  if (onlyCards && before.id === after.id && !differ(from, to)) return;
  if (before.id !== after.id) {
    const scene = () => sceneOf(to.table);
    announce(() => (to.step ? [_("Your game is back")] : [_("New game"), dealText(scene())]));
  } else if (from.step !== to.step || (before.revision !== after.revision && differ(from, to))) {
    const forwards = to.step >= from.step;
    announce(() => [
      ...(forwards && !actions.includes("undo") ? [] : [_("Undone")]),
      ...(forwards && actions.at(-1) === "redo" ? [_("Redone")] : []),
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
