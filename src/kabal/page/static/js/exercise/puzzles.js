/** Which puzzle comes next, and the player's level. */

import { today } from "../common/calendar.js";
import { find, setAttribute, setChildren, setText } from "../common/dom.js";
import { ROOT } from "../common/site.js";
import { readStored, store } from "../common/storage.js";
import { _, ngettext, pointsText } from "../common/words.js";
import { showLink } from "../screen/link.js";
import { ask } from "../session/transport.js";

/** @import { Exercise, Level } from "../common/types.js" */

const WISH = "puzzle-wish";

/** @type {HTMLSelectElement} */
const games = find("#puzzle-game");
/** @type {HTMLSelectElement} */
const themes = find("#puzzle-theme");
const everyTheme = [...themes.options];

export class Puzzles {
  #key = "";
  #rating = 0;

  constructor() {
    const { game = "", theme = "" } = readStored(WISH) ?? {};
    games.value = game;
    themes.value = theme;
    fitThemes();
    games.addEventListener("change", fitThemes);
  }

  /** The puzzle that the link names, or else today's if it is not done. */
  first() {
    const key = new URLSearchParams(location.search).get("n");
    return this.#open(key === null ? { daily: "if new" } : { key });
  }

  daily() {
    return this.#open({ daily: "yes" });
  }

  next() {
    store(WISH, { game: games.value, theme: themes.value });
    return this.#open({ after: this.#key });
  }

  ended() {
    const key = this.#key;
    ask("exercises/level", { today: today() }).then(
      (level) => key === this.#key && showLevel(level, this.#rating),
      () => {},
    );
  }

  share() {
    /** @type {HTMLDialogElement} */ (find("#share")).showModal();
    showLink({ path: `/puzzles/?n=${encodeURIComponent(this.#key)}` });
  }

  /**
   * @param {object} wish
   * @returns {Promise<Exercise>}
   */
  async #open(wish) {
    const asked = { game: games.value, theme: themes.value, ...wish, today: today() };
    const { exercise, level } = await ask("exercises/puzzle", asked);
    this.#key = exercise.key;
    // A reload keeps the puzzle, and the address can be passed on as it is.
    const query = new URLSearchParams(location.search);
    query.set("n", exercise.key);
    history.replaceState(null, "", `${ROOT}puzzles/?${query}`);
    this.#rating = level.rating;
    showLevel(level);
    return exercise;
  }
}

/**
 * @param {Level} level
 * @param {number} [before] the rating as the puzzle began
 */
function showLevel({ rating, solved, daily_done: isDone }, before = rating) {
  const change = rating === before ? "" : pointsText(rating - before).replace(/^\d/, "+$&");
  setText(find("#standing"), `${_("Level {level}", { level: rating })} ${change}`.trim());
  setText(
    find("#solved"),
    ngettext("You have solved {count} puzzle.", "You have solved {count} puzzles.", solved),
  );
  const daily = find('[data-action="daily"]');
  const name = isDone ? _("Puzzle of the day: done") : _("Puzzle of the day");
  daily.classList.toggle("done", isDone);
  for (const attribute of ["aria-label", "title"]) setAttribute(daily, attribute, name);
}

/** Offers only the themes that the chosen game has. Safari shows an option that is hidden. */
function fitThemes() {
  if (games.selectedIndex < 0) games.value = "";
  const chosen = themes.value;
  const offered = everyTheme.filter(
    ({ dataset }) => !games.value || (dataset.games?.split(" ").includes(games.value) ?? true),
  );
  setChildren(themes, offered);
  themes.value = offered.some(({ value }) => value === chosen) ? chosen : "";
}
