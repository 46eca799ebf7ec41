/** The chart of a game's chances, over zones that say what is proven of each step. */

import { find, setChildren } from "../common/dom.js";
import { markOf } from "./words.js";

/** @import { Review } from "../common/types.js" */

export class Chart {
  #element = find("#chart");
  #lastStep;

  /**
   * @param {number} lastStep
   * @param {(step: number) => void} chosen
   */
  constructor(lastStep, chosen) {
    const element = this.#element;
    this.#lastStep = lastStep;
    const choose = (/** @type {PointerEvent} */ event) => {
      const { left, width } = element.getBoundingClientRect();
      chosen(Math.round(((event.clientX - left) / width) * lastStep));
    };
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      choose(event);
    });
    element.addEventListener("pointermove", (event) => {
      if (element.hasPointerCapture(event.pointerId)) choose(event);
    });
  }

  /**
   * @param {Review} review
   * @param {number} step
   */
  show({ chances, last_winnable, first_lost, stories }, step) {
    const points = Object.entries(chances).map(([at, chance]) => `${this.#x(+at)},${1 - chance}`);
    find("polyline", this.#element).setAttribute("points", points.join(" "));
    const signs = stories.map((story) => {
      const sign = markOf(story).sign;
      sign.style.setProperty("left", `${100 * this.#x(story.step + 0.5)}%`);
      return sign;
    });
    setChildren(find(".signs", this.#element), signs);
    // Each step owns the half step on either side of it, so that the zones meet on a move.
    const places = {
      winnable: last_winnable === null ? 0 : this.#x(last_winnable + 0.5),
      lost: first_lost === null ? 1 : this.#x(first_lost - 0.5),
      cursor: this.#x(step),
    };
    for (const [name, x] of Object.entries(places)) {
      this.#element.style.setProperty(`--${name}`, `${100 * x}%`);
    }
  }

  /** @param {number} step */
  #x(step) {
    return Math.max(0, Math.min(1, step / (this.#lastStep || 0.5)));
  }
}
