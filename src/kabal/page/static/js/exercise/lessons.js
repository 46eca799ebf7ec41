/** The lessons of one game, after its review if need be, or else all that are due. */

import { askCoach } from "../coach/ask.js";
import { dateText, today } from "../common/calendar.js";
import { find, setText } from "../common/dom.js";
import { ROOT, reviewAddress } from "../common/site.js";
import { _, ngettext } from "../common/words.js";
import { ask } from "../session/transport.js";
import { showNotice } from "./notice.js";

/** @import { Course, Exercise, Review } from "../common/types.js" */
/** @import { Notice } from "./notice.js" */

const query = new URLSearchParams(location.search);
const [game, gameId] = [query.get("game") ?? "", query.get("id") ?? ""];

export class Lessons {
  /** @type {string[]} */
  #keys = [];
  #place = -1;
  /** Whether each lesson's first try was right. @type {Map<number, boolean>} */
  #results = new Map();

  /** @returns {Promise<Exercise | Notice>} */
  async first() {
    let course = await askCourse();
    if (course.unreviewed !== null) {
      await review(course.unreviewed);
      course = await askCourse();
    }
    // The game has moved on in another tab, or the findings could not be stored.
    if (course.unreviewed !== null) throw new Error(_("The review could not be saved."));
    this.#keys = course.keys;
    return course.keys.length ? this.next() : nothingToLearn(course);
  }

  /** @returns {Promise<Exercise | Notice>} */
  async next() {
    const key = this.#keys[this.#place + 1];
    if (!key) return this.#summary(await askCourse());
    const exercise = await ask("exercises/begin", { kind: "lesson", key }).catch((error) => {
      if (error.status !== 400 && error.status !== 404) throw error;
    });
    if (!exercise) {
      // One that is gone must not bar the way to the rest.
      this.#keys.splice(this.#place + 1, 1);
      return this.next();
    }
    this.#place += 1;
    const place = { number: this.#place + 1, count: this.#keys.length };
    setText(find("#standing"), _("{number} of {count}", place));
    return exercise;
  }

  /** @param {boolean} isRight */
  ended(isRight) {
    if (!this.#results.has(this.#place)) this.#results.set(this.#place, isRight);
  }

  /**
   * @param {Course} course
   * @returns {Notice}
   */
  #summary(course) {
    setText(find("#standing"), "");
    const right = [...this.#results.values()].filter(Boolean).length;
    const text = right
      ? _("Right at the first try: {right} of {count}.", { right, count: this.#keys.length })
      : _("What you missed comes back, so that you can try it again.");
    return { title: _("That was all"), text, note: agendaText(course), ways: waysOn(course) };
  }
}

/** @returns {Promise<Course>} */
function askCourse() {
  return ask("exercises/lessons", { game, game_id: gameId, today: today() });
}

/** @param {number} revision */
function review(revision) {
  const notice = {
    title: _("Looking for your mistakes"),
    text: _("Going through the game …"),
    note: cost(),
    progress: 0,
  };
  showNotice(notice);
  const leaving = new AbortController();
  addEventListener("pagehide", () => leaving.abort());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return new Promise((resolve, reject) => {
    askCoach(`${game}/review`, { id: gameId, revision }, leaving.signal, {
      waiting: (text) => showNotice({ ...notice, text }),
      answered: (/** @type {Review} */ { progress }) =>
        showNotice(Object.assign(notice, { progress })),
      failed: (message) => reject(new Error(message)),
    }).then(resolve);
  });
}

function cost() {
  return _(
    "Lessons count as help, so from now on this deal sets no records. A win that you already have still counts.",
  );
}

/**
 * @param {Course} course
 * @returns {Notice}
 */
function nothingToLearn(course) {
  const ways = waysOn(course);
  if (gameId) {
    const text = _(
      "No single move was clearly wrong, going by the cards that you could see. Small slips can add up, and the review shows how your chance went.",
    );
    return { title: _("No clear mistake"), text, note: cost(), ways };
  }
  const how = _("Review a game, and its clear mistakes become lessons here.");
  return { title: _("No lessons today"), text: how, note: agendaText(course), ways };
}

/** @param {Course} course */
function agendaText({ due, next_day: day }) {
  if (due) return ngettext("{count} lesson is waiting.", "{count} lessons are waiting.", due);
  return day ? _("The next lesson comes back on {day}.", { day: dateText(day) }) : "";
}

/**
 * @param {Course} course
 * @returns {[string, string][]}
 */
function waysOn({ due }) {
  /** @type {[string, string][]} */
  const ways = [[_("To the table"), ROOT + game]];
  if (gameId) ways.push([_("Review"), reviewAddress(game, gameId)]);
  ways.push(due ? [_("Lessons"), `${ROOT}lessons/`] : [_("Puzzles"), `${ROOT}puzzles/`]);
  return ways;
}
