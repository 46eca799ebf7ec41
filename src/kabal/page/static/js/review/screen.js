/** Shows one step of a game, with what the review has found so far. */

import { find, make, setAttribute, setChildren, setText } from "../common/dom.js";
import { _, ngettext } from "../common/words.js";
import { Arrows, moveText } from "../table/arrows.js";
import { sceneOf } from "../table/scene.js";
import { Table } from "../table/table.js";
import { Chart } from "./chart.js";
import { chanceText, findings } from "./words.js";

/** @import { Mark } from "../table/arrows.js" */
/** @import { Review, Step } from "../common/types.js" */

export class ReviewScreen {
  step = 0;
  /** @type {Review} */
  review = {
    progress: 0,
    chances: {},
    ending: null,
    last_winnable: null,
    first_lost: null,
    saving_move: null,
    blame: null,
    moments: [],
    way_on: "",
  };
  #steps;
  #table;
  #arrows;
  #chart;
  #hasStepped = false;

  /** @param {Step[]} steps */
  constructor(steps) {
    const element = find("#table");
    const looks = document.documentElement.classList;
    const showBusy = () => element.toggleAttribute("data-busy", this.#table.inMotion);
    this.#steps = steps;
    this.lastStep = steps.length - 1;
    this.#table = new Table(element, { motionChanged: showBusy });
    this.#table.looks = {
      leftHanded: looks.contains("left-handed"),
      largeFaces: looks.contains("four-colour"),
    };
    this.#arrows = new Arrows(this.#table);
    this.#chart = new Chart(this.lastStep, (step) => this.goTo(step));
    this.#place(0);
    this.learn(this.review);
    showBusy();
  }

  /** @param {number} step */
  goTo(step) {
    this.#hasStepped = true;
    this.#place(Math.max(0, Math.min(this.lastStep, step)));
    this.#annotate();
  }

  /** @param {Review} review */
  learn(review) {
    this.review = review;
    const [ending, cause] = findings(review, this.#steps);
    setText(find("#ending"), ending);
    setText(find("#cause"), cause);
    /** @type {HTMLProgressElement} */
    const progress = find("progress");
    progress.value = review.progress;
    progress.hidden = review.progress === 1;
    // A player who is already looking around is left where they are.
    if (review.saving_move && !this.#hasStepped) this.goTo(review.last_winnable ?? 0);
    else this.#annotate();
  }

  /** @param {number} step */
  #place(step) {
    const { table } = /** @type {Step} */ (this.#steps[step]);
    this.#table.show(sceneOf(table), Math.abs(step - this.step) === 1);
    this.step = step;
  }

  #annotate() {
    const { step, lastStep, review } = this;
    const counts = {
      count: this.#steps[step]?.move_count ?? 0,
      all: this.#steps.at(-1)?.move_count ?? 0,
    };
    const name = ngettext(
      "{count} of {all} move made",
      "{count} of {all} moves made",
      counts.all,
      counts,
    );
    const chance = chanceText(review, step);
    setText(find("#step-name"), name);
    setText(find("#chance"), chance);
    /** @type {HTMLInputElement} */
    const slider = find("#step");
    slider.max = String(lastStep);
    slider.value = String(step);
    setAttribute(slider, "aria-valuetext", chance ? `${name}, ${chance}` : name);
    this.#chart.show(review, step);
    // A disabled button would drop the keyboard's focus.
    for (const [id, end] of Object.entries({
      first: 0,
      previous: 0,
      next: lastStep,
      last: lastStep,
    })) {
      setAttribute(find(`#${id}`), "aria-disabled", String(step === end));
    }
    const atWin = review.ending === "won" && step === lastStep;
    /** @type {HTMLButtonElement} */ (find("#play-on")).disabled = atWin;
    find("#turning-point").hidden = !review.saving_move || step === review.last_winnable;
    this.#showMoves();
  }

  #showMoves() {
    const { table, played } = /** @type {Step} */ (this.#steps[this.step]);
    const { last_winnable, saving_move, blame } = this.review;
    const turning = this.step === last_winnable;
    /** @type {Mark[]} */
    const marks = played ? [{ arrow: played, kind: turning && blame ? "fatal" : "played" }] : [];
    if (turning && saving_move && saving_move.move !== played?.move) {
      marks.push({ arrow: saving_move, kind: "advice" });
    }
    this.#arrows.show(marks);
    const lines = marks.map(({ arrow, kind }) => {
      const move = moveText(sceneOf(table), arrow);
      const advised = kind === "advice";
      return make(
        "li",
        kind,
        advised ? _("Keeps it alive: {move}", { move }) : _("You played: {move}", { move }),
      );
    });
    setChildren(find("#moves-shown"), lines);
  }
}
