/** Opens a game's review, and gives its buttons and keys their work. */

import { askCoach } from "../coach/ask.js";
import { find, setText } from "../common/dom.js";
import { ROOT } from "../common/site.js";
import { isForPage } from "../input/shortcuts.js";
import { ReviewScreen } from "../review/screen.js";
import { ask } from "../session/transport.js";

/** @import { Step } from "../common/types.js" */

const LEAP = 10;

const { game } = find("#table").dataset;
const gameId =
  /\/review\/([^/]+)\/?$/.exec(location.pathname.slice(ROOT.length))?.[1] ??
  new URLSearchParams(location.search).get("id") ??
  "";
find("#again").addEventListener("click", () => location.reload());

const { steps, revision, isWon } = await loadSteps().catch((error) => {
  fail(error.message);
  for (const part of ["figure", ".steppers"]) find(part).hidden = true;
  // Asking again would get the same answer.
  if (error.status === 400) find("#again").hidden = true;
  throw error;
});
find(isWon ? "#cost-won" : "#cost-open").hidden = false;
const screen = new ReviewScreen(steps);
const leaving = new AbortController();
addEventListener("pagehide", () => leaving.abort());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
askCoach(`${game}/review`, { id: gameId, revision }, leaving.signal, {
  waiting: (cause) => setText(find("#cause"), cause),
  answered: (review) => screen.learn(review),
  failed: fail,
});

/** The step that each button leads to. @type {Record<string, () => number>} */
const buttons = {
  first: () => 0,
  previous: () => screen.step - 1,
  next: () => screen.step + 1,
  last: () => screen.lastStep,
  "turning-point": () => screen.review.last_winnable ?? 0,
};
/** @type {Record<string, (() => number) | undefined>} */
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.previous,
  ArrowRight: buttons.next,
  End: buttons.last,
  PageUp: () => screen.step - LEAP,
  PageDown: () => screen.step + LEAP,
};

for (const [id, step] of Object.entries(buttons)) {
  find(`#${id}`).addEventListener("click", () => screen.goTo(step()));
}

/** @type {HTMLInputElement} */
const slider = find("#step");
slider.addEventListener("input", () => screen.goTo(slider.valueAsNumber));
// The button hides itself, and the focus would be lost with it.
find("#turning-point").addEventListener("click", () => slider.focus());

document.addEventListener("keydown", (event) => {
  const step = keys[event.key];
  if (!step || !isForPage(event)) return;
  event.preventDefault();
  screen.goTo(step());
});

find("#play-on").addEventListener("click", ({ detail }) => {
  // A won game is copied, and a double-click would make two copies.
  if (detail > 1) return;
  ask(`${game}/play-on`, { game_id: gameId, step: screen.step }).then(
    () => location.assign(ROOT + game),
    (error) => setText(find("#trouble"), error.message),
  );
});

async function loadSteps() {
  /** @type {Step[]} */
  const steps = [];
  let revision = Infinity;
  let isWon = false;
  for (let lastStep = 0; steps.length <= lastStep; ) {
    const query = `game_id=${encodeURIComponent(gameId)}&first=${steps.length}`;
    const part = await ask(`${game}/steps?${query}`);
    // If the game changes between two parts, the oldest revision gets the review refused.
    revision = Math.min(revision, part.revision);
    isWon = part.is_won;
    lastStep = part.last_step;
    steps.push(...part.steps);
  }
  return { steps, revision, isWon };
}

/** @param {string} message */
function fail(message) {
  setText(find("#cause"), message);
  find("progress").hidden = true;
  find("#again").hidden = false;
}
