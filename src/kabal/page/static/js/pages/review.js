/** Opens a game's review, and gives its buttons and keys their work. */

import { followSearch } from "../coach/ask.js";
import { find, setText } from "../common/dom.js";
import { lessonsAddress, ROOT } from "../common/site.js";
import { _ } from "../common/words.js";
import { characterOf, isForPage } from "../input/shortcuts.js";
import { invite } from "../review/invitation.js";
import { ReviewScreen } from "../review/screen.js";
import { game, gameId, isLinked, loadGame } from "../review/source.js";
import { passOn } from "../screen/link.js";
import { ask } from "../session/transport.js";

const LEAP = 10;

find("#learn").setAttribute("href", lessonsAddress(game, gameId));
find("#again").addEventListener("click", () => location.reload());
find("#play-on").hidden = isLinked;

const { steps, isWon, origin, path, question } = await loadGame().catch((error) => {
  setText(find("#ending"), _("The game cannot be shown."));
  fail(error.message);
  for (const part of ["figure", ".steppers", ".lines"]) find(part).hidden = true;
  // Asking again would get the same answer.
  if (error.status === 400) find("#again").hidden = true;
  throw error;
});
const screen = new ReviewScreen(steps);
const leaving = new AbortController();
addEventListener("pagehide", () => leaving.abort());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (origin) {
  invite(origin).then(askForReview);
} else {
  find(isWon ? "#cost-won" : "#cost-open").hidden = false;
  askForReview();
}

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

find("#share-game").hidden = false;
find("#share-game").addEventListener("click", () => {
  const text = _("Have a look at this game of {game}.", { game: find("body").dataset.title ?? "" });
  passOn(origin ?? ask(`${game}/share?what=game&game_id=${encodeURIComponent(gameId)}`), text);
});

function askForReview() {
  followSearch(path, question, leaving.signal, {
    waiting: (cause) => setText(find("#cause"), cause),
    answered: (review) => screen.learn(review),
    failed: fail,
  });
}

/** @param {string} message */
function fail(message) {
  setText(find("#cause"), message);
  find("progress").hidden = true;
  find("#again").hidden = false;
}
