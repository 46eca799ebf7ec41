/** A line of moves as a row of buttons. A run of draws is one of them. */

import { find, make, motionIsWelcome, setAttribute, setText } from "../common/dom.js";
import { _ } from "../common/words.js";
import { moveText } from "../table/arrows.js";
import { sceneOf } from "../table/scene.js";
import { markOf, shortMove } from "./words.js";

/** @import { Step, Story } from "../common/types.js" */

export class Line {
  #element;
  #list;
  #chosen;
  /** The button that each step belongs to. @type {HTMLElement[]} */
  #buttons = [];
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {string} selector
   * @param {(index: number) => void} chosen
   */
  constructor(selector, chosen) {
    this.#element = find(selector);
    this.#list = find("ol", this.#element);
    this.#chosen = chosen;
    new ResizeObserver(() => this.#scroll(false)).observe(this.#list);
  }

  /**
   * @param {Step[]} steps
   * @param {Story[]} [stories] those to mark, if this is the game itself
   */
  fill(steps, stories = []) {
    const hadFocus = this.#list.contains(document.activeElement);
    const current = this.#current ? this.#buttons.indexOf(this.#current) : -1;
    const storyAt = (/** @type {number} */ index) => stories.find(({ step }) => step === index);
    const draws = (/** @type {number} */ index) =>
      steps[index]?.played?.card === null && !storyAt(index);
    this.#buttons = [];
    const items = [];
    for (let first = 0, last = 0; first < steps.length; first = ++last) {
      while (draws(last) && draws(last + 1)) last++;
      const button = this.#button(steps, first, last, storyAt(first));
      this.#buttons.push(...Array(last - first + 1).fill(button));
      items.push(make("li", "", button));
    }
    this.#list.replaceChildren(...items);
    this.#current = undefined;
    if (hadFocus) this.#buttons[current]?.focus({ preventScroll: true });
  }

  /**
   * @param {string} name
   * @param {string} [chance]
   */
  label(name, chance = "") {
    setText(find("b", this.#element), name);
    setText(find("small", this.#element), chance);
  }

  /**
   * Brings a step's button into view, and makes it the row's one stop for the Tab key.
   * @param {number} index
   * @param {boolean} isShown whether the table shows this line
   */
  point(index, isShown) {
    const [old, button] = [this.#current, this.#buttons[index]];
    if (!button) return;
    if (old) {
      old.tabIndex = -1;
      setAttribute(old, "aria-current", null);
    }
    this.#current = button;
    button.tabIndex = 0;
    setAttribute(button, "aria-current", isShown ? "step" : null);
    if (isShown && document.activeElement?.closest(".line")) button.focus({ preventScroll: true });
    if (button !== old) this.#scroll(Boolean(old) && motionIsWelcome());
  }

  /** @param {boolean} smoothly */
  #scroll(smoothly) {
    if (!this.#current) return;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#current;
    // Something of the move before stays in view.
    const [left, top] = [offsetLeft - offsetWidth / 4, offsetTop - offsetHeight * 1.15];
    this.#list.scrollTo({ left, top, behavior: smoothly ? "smooth" : "auto" });
  }

  /**
   * @param {Step[]} steps
   * @param {number} first
   * @param {number} last
   * @param {Story | undefined} story
   */
  #button(steps, first, last, story) {
    const { table, played, move_count } = /** @type {Step} */ (steps[first]);
    const button = make("button", "");
    button.type = "button";
    button.tabIndex = -1;
    button.addEventListener("click", () => this.#chosen(first));
    if (!played) {
      button.append(_("End"));
      return button;
    }
    const [scene, number] = [sceneOf(table), String(move_count + 1)];
    const after = sceneOf(/** @type {Step} */ (steps[last + 1]).table);
    const shown = make("span", "", make("i", "", number), ...shortMove(scene, played, after));
    shown.setAttribute("aria-hidden", "true");
    const mark = story && markOf(story);
    if (mark) shown.append(mark.sign);
    const spoken = [number, moveText(scene, played), mark?.name].filter(Boolean).join(", ");
    button.append(shown, make("span", "unseen", spoken));
    return button;
  }
}
