/** Shows one step of a game, or of a line beside it, with what the review has found so far. */

import { find, make, setAttribute, setChildren, setText } from "../common/dom.js";
import { _, ngettext } from "../common/words.js";
import { showCards } from "../speech/card-text.js";
import { Arrows, moveText } from "../table/arrows.js";
import { sceneOf } from "../table/scene.js";
import { looksOfPage, Table } from "../table/table.js";
import { Chart } from "./chart.js";
import { Line } from "./line.js";
import { isLinked } from "./source.js";
import { chanceText, findings, lineChances, lineName, markOf } from "./words.js";

/** @import { Mark } from "../table/arrows.js" */
/** @import { Review, Step, Story } from "../common/types.js" */

// So many steps on, a story stays up, so that the two lines can be compared.
const STEPS_IN_A_STORY = 6;

export class ReviewScreen {
  step = 0;
  /** How far along the story's line the table is, if it has left the game. @type {number | null} */
  #aside = null;
  /** @type {Story | undefined} */
  #story;
  /** @type {Review} */
  #review = {
    progress: 0,
    chances: {},
    ending: null,
    last_winnable: null,
    first_lost: null,
    saving_move: null,
    blame: null,
    moments: [],
    way_on: "",
    stories: [],
    no_luck: false,
  };
  #steps;
  #table;
  #arrows;
  #chart;
  #own = new Line("#own-line", (step) => this.goTo(step));
  #other = new Line("#other-line", (index) => this.#goAside(index));
  #hasStepped = false;

  /** @param {Step[]} steps */
  constructor(steps) {
    const element = find("#table");
    const showBusy = () => element.toggleAttribute("data-busy", this.#table.inMotion);
    this.#steps = steps;
    this.lastStep = steps.length - 1;
    this.#table = new Table(element, { motionChanged: showBusy });
    this.#table.looks = looksOfPage();
    this.#arrows = new Arrows(this.#table);
    this.#chart = new Chart(this.lastStep, (step) => this.goTo(step));
    this.#own.fill(steps);
    this.#place(0, null);
    showBusy();
  }

  /** @param {number} step */
  goTo(step) {
    this.#hasStepped = true;
    this.#place(Math.max(0, Math.min(this.lastStep, step)), null);
  }

  /**
   * Steps along the line that the table shows. Back from the start of the other is the game.
   * @param {number} count
   */
  stepBy(count) {
    if (this.#aside === null || this.#aside + count < -1) this.goTo(this.step + count);
    else if (this.#aside + count < 0) this.goTo(this.step);
    else this.#goAside(this.#aside + count);
  }

  /** Changes between the player's own line and the one beside it. */
  changeLine() {
    if (this.#aside === null) this.#goAside(0);
    else this.goTo(this.step);
  }

  /** @param {Review} review */
  learn(review) {
    const hasNews = titlesOf(review) !== titlesOf(this.#review);
    this.#review = review;
    find("figure").classList.toggle("no-luck", review.no_luck);
    if (hasNews) {
      // A way on is about the position. On the move made there, its tick would read as praise.
      this.#own.fill(this.#steps, review.stories.filter(isAboutMove));
      this.#listMarks();
    }
    /** @type {HTMLProgressElement} */
    const progress = find("progress");
    progress.value = review.progress;
    progress.hidden = review.progress === 1;
    find("#learn").hidden = isLinked || !(progress.hidden && review.stories.some(isMistake));
    // A player who is already looking around is left where they are.
    const opening = this.#hasStepped ? null : (openingStory(review)?.step ?? provenLoss(review));
    if (opening !== null && opening !== this.step) this.#place(opening, null);
    else this.#annotate();
  }

  /** @param {number} index */
  #goAside(index) {
    const story = this.#story;
    if (!story?.line.length) return;
    this.#hasStepped = true;
    this.#place(story.step, Math.min(index, story.line.length - 1));
  }

  /**
   * @param {number} step
   * @param {number | null} aside
   */
  #place(step, aside) {
    const distance = Math.abs(step - this.step) + Math.abs((aside ?? 0) - (this.#aside ?? 0));
    this.step = step;
    this.#aside = aside;
    this.#table.show(sceneOf(this.#shown.table), distance === 1);
    this.#annotate();
    if (step > 0) dispatchEvent(new Event("kabal:stepped"));
  }

  get #shown() {
    const step = this.#aside === null ? this.#steps[this.step] : this.#story?.line[this.#aside];
    return /** @type {Step} */ (step);
  }

  #annotate() {
    this.#chooseStory();
    const [story, aside] = [this.#story, this.#aside];
    const [ending, summary] = findings(this.#review, this.#steps);
    setText(find("#ending"), story?.title ?? ending);
    showCards(find("#cause"), story?.words ?? summary);
    showCards(find("#advice"), story?.advice ?? "");
    const hasLine = Boolean(story?.line.length);
    find("#other-line").hidden = !hasLine;
    const [ownChance, otherChance] = lineChances(hasLine ? story : undefined);
    this.#own.label(isLinked ? _("The game") : _("Your game"), ownChance);
    this.#own.point(this.step, aside === null);
    if (story && hasLine) {
      this.#other.label(lineName(story), otherChance);
      this.#other.point(aside ?? 0, aside !== null);
    }
    for (const button of find("#marks").querySelectorAll("button")) {
      setAttribute(button, "aria-current", button.value === String(story?.step) ? "true" : null);
    }
    // With nowhere else to go, the row gives its room to the words.
    const isIdle =
      find("#learn").hidden && !document.querySelector("#marks > :not([aria-current])");
    if (isIdle && find(".marks").contains(document.activeElement)) find(".story").focus();
    find(".marks").hidden = isIdle;
    find(".telling").classList.toggle("overview", !story);
    this.#showControls();
    this.#showMoves();
  }

  #chooseStory() {
    if (this.#aside !== null) return;
    const [{ stories }, { step }, old] = [this.#review, this, this.#story];
    const stays = old && step > old.step && step <= old.step + STEPS_IN_A_STORY;
    const story = stories.find((each) => each.step === step) ?? (stays ? old : undefined);
    if (story?.title === old?.title) return;
    this.#story = story;
    this.#other.fill(story?.line ?? []);
    find(".story").scrollTop = 0;
  }

  #showControls() {
    const { step, lastStep } = this;
    const [aside, story, review] = [this.#aside, this.#story, this.#review];
    const all = this.#steps.at(-1)?.move_count ?? 0;
    const counts = { count: this.#steps[step]?.move_count ?? 0, all };
    const name = ngettext("{count} of {all} move made", "{count} of {all} moves made", all, counts);
    const chance = chanceText(review, step);
    const asideName =
      aside !== null && story && `${lineName(story)} ${aside}/${story.line.length - 1}`;
    setText(find("#step-name"), asideName || name);
    setText(find("#chance"), chance);
    document.body.classList.toggle("aside", aside !== null);
    /** @type {HTMLInputElement} */
    const slider = find("#step");
    slider.max = String(lastStep);
    slider.value = String(step);
    setAttribute(slider, "aria-valuetext", chance ? `${name}, ${chance}` : name);
    this.#chart.show(review, step);
    const isAtStart = step === 0 && aside === null;
    const atEnds = {
      first: isAtStart,
      previous: isAtStart,
      next: !this.#shown.played,
      last: step === lastStep && aside === null,
      // Only the game's own steps can be taken up.
      "play-on": Boolean(aside) || (review.ending === "won" && step === lastStep),
    };
    // A disabled button would drop the keyboard's focus.
    for (const [id, isOff] of Object.entries(atEnds)) {
      setAttribute(find(`#${id}`), "aria-disabled", String(isOff));
    }
  }

  #showMoves() {
    const { table, played } = this.#shown;
    const story = this.#story?.step === this.step ? this.#story : undefined;
    const isFind = story?.mark === "good find";
    const isAside = this.#aside !== null;
    const [own, other] = isAside ? [null, played] : [played, story?.line[0]?.played];
    /** @type {Mark[]} */
    const marks = [];
    const lines = [];
    if (own) {
      const isToBlame = story && (story.fatal || isMistake(story) || story.mark === "unclear");
      marks.push({ arrow: own, kind: isToBlame ? "fatal" : "played" });
      const move = moveText(sceneOf(table), own);
      lines.push(isLinked ? _("Played: {move}", { move }) : _("You played: {move}", { move }));
    }
    if (story && other && other.move !== own?.move) {
      marks.push({ arrow: other, kind: isFind ? "fatal" : "advice" });
      lines.push(`${lineName(story)}: ${moveText(sceneOf(table), other)}`);
    }
    this.#arrows.show(marks);
    find("#own-line b").className = (own && marks[0]?.kind) || "played";
    find("#other-line b").className = this.#story?.mark === "good find" ? "fatal" : "advice";
    setText(find("#moves-shown"), lines.join(". "));
  }

  #listMarks() {
    const buttons = this.#review.stories.map((story) => {
      const mark = markOf(story);
      const number = (this.#steps[story.step]?.move_count ?? 0) + 1;
      const button = make("button", "", make("span", "number", String(number)), mark.sign);
      button.append(make("span", "name", mark.name));
      const name = _("Move {number}: {mark}", { number, mark: mark.name });
      Object.assign(button, { type: "button", value: story.step, title: name });
      button.setAttribute("aria-label", name);
      button.addEventListener("click", () => this.goTo(story.step));
      return button;
    });
    setChildren(find("#marks"), buttons);
  }
}

/** @param {Review} review */
function titlesOf({ stories }) {
  return stories.map(({ title }) => title).join();
}

/** @param {Story} story */
function isAboutMove({ mark }) {
  return mark !== "way on";
}

/** @param {Review} review */
function provenLoss({ ending, progress, first_lost: step }) {
  return ending === "lost" && progress === 1 ? step : null;
}

/** @param {Story} story */
function isMistake({ mark }) {
  return mark === "mistake" || mark === "risky";
}

/**
 * The move that lost the game or else, once all are judged, the one that made most difference.
 * @param {Review} review
 */
function openingStory({ stories, progress, ending }) {
  if (ending === "won") return undefined;
  if (ending === "still winnable") return stories.at(-1);
  const weight = (/** @type {Story} */ story) =>
    Math.abs((story.line_chance ?? 0) - (story.own_chance ?? 0)) + Number(isMistake(story));
  const weighed =
    progress === 1 ? stories.filter(isAboutMove).sort((a, b) => weight(b) - weight(a)) : [];
  return stories.find(({ fatal }) => fatal) ?? weighed[0];
}
