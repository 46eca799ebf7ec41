/** Opens a game's review, and gives its buttons and keys their work. */

import { askCoach } from "../coach/ask.js";
import { find, setText } from "../common/dom.js";
import { lessonsAddress, ROOT } from "../common/site.js";
import { characterOf, isForPage } from "../input/shortcuts.js";
import { ReviewScreen } from "../review/screen.js";
import { ask } from "../session/transport.js";

/** @import { Step } from "../common/types.js" */

const LEAP = 10;

const { game } = find("#table").dataset;
const gameId =
  /\/review\/([^/]+)\/?$/.exec(location.pathname.slice(ROOT.length))?.[1] ??
  new URLSearchParams(location.search).get("id") ??
  "";
find("#learn").setAttribute("href", lessonsAddress(game ?? "", gameId));
find("#again").addEventListener("click", () => location.reload());

const { steps, revision, isWon } = await loadSteps().catch((error) => {
  fail(error.message);
  for (const part of ["figure", ".steppers", ".lines"]) find(part).hidden = true;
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

/** @type {Record<string, () => void>} */
const buttons = {
  first: () => screen.goTo(0),
  previous: () => screen.stepBy(-1),
  next: () => screen.stepBy(1),
  last: () => screen.goTo(screen.lastStep),
};
/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.previous,
  ArrowRight: buttons.next,
  End: buttons.last,
  PageUp: () => screen.stepBy(-LEAP),
  PageDown: () => screen.stepBy(LEAP),
  B: () => screen.changeLine(),
};

for (const [id, press] of Object.entries(buttons)) find(`#${id}`).addEventListener("click", press);

/** @type {HTMLInputElement} */
const slider = find("#step");
slider.addEventListener("input", () => screen.goTo(slider.valueAsNumber));

document.addEventListener("keydown", (event) => {
  const press = keys[characterOf(event) || (event.key.length > 1 ? event.key : "")];
  if (!press || !isForPage(event)) return;
  event.preventDefault();
  press();
});

find("#play-on").addEventListener("click", ({ detail }) => {
  // A won game is copied, and a double-click would make two copies.
  if (detail > 1 || find("#play-on").getAttribute("aria-disabled") === "true") return;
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
