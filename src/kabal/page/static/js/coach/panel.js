/** The place where the coach speaks: a sentence, a move on the table, and what can be done. */

import { find, make, setAttribute, setText } from "../common/dom.js";
import { sentences } from "../speech/narration.js";
import { Arrows, moveText } from "../table/arrows.js";

/** @import { Table } from "../table/table.js" */
/** @import { Arrow } from "../common/types.js" */

/**
 * @typedef {{label: string, accept?: () => void, action?: string}} Offer
 *   An `action` makes it the double of that data-action button.
 *
 * @typedef {object} Speech
 * @property {string} text
 * @property {Arrow} [arrow]
 * @property {Offer[]} [offers]
 * @property {boolean} [seesAll]
 * @property {boolean} [quiet]
 */

export class CoachPanel {
  #element = find("#coach");
  #offers = find(".offers", this.#element);
  #notices = find(".notices");
  #table;
  #arrows;
  #lastTaken = "";
  /** The move that the arrow shows. @type {Arrow | undefined} */
  arrow;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#arrows = new Arrows(table);
  }

  /** @param {Speech | null} speech */
  show(speech) {
    const element = this.#element;
    if (!speech && !element.classList.contains("speaking")) return;
    const { text = "", arrow, offers = [], seesAll = false, quiet = false } = speech ?? {};
    const scene = this.#table.layout?.scene;
    const hadFocus = element.contains(document.activeElement);
    element.className = speech ? "panel speaking" : "";
    this.#notices.classList.remove("aside");
    element.classList.toggle("waiting", quiet);
    setText(find("#coach-says"), text);
    setText(find("#coach-move"), arrow && scene ? sentences([moveText(scene, arrow)]) : "");
    find("#coach-note").hidden = !seesAll;
    find("#review-note").hidden = seesAll || !offers.some(({ action }) => action === "review");
    const closable = seesAll || offers.length > 0;
    element.classList.toggle("closable", closable);
    find(".dismiss", element).hidden = !closable;
    this.#offer(offers);
    this.arrow = arrow;
    this.#arrows.show(arrow ? [{ arrow, kind: "advice" }] : []);
    if (arrow && this.#arrows.lieUnder(element)) {
      // Buttons must stay where the finger is, so only a bare sentence steps aside.
      if (offers.length) element.classList.add("see-through");
      else this.#notices.classList.add("aside");
      if (this.#arrows.lieUnder(element)) this.#notices.classList.remove("aside");
    }
    if (hadFocus && !element.querySelector("button:focus:not([hidden])")) {
      find(closable ? "#coach button" : '[data-action="hint"]').focus();
    }
  }

  /**
   * Reuses the buttons, so that neither the focus nor a press in progress is lost.
   * @param {Offer[]} offers
   */
  #offer(offers) {
    const buttons = [...this.#offers.querySelectorAll("button")];
    for (const spare of buttons.slice(offers.length)) spare.remove();
    offers.forEach(({ label, accept, action }, index) => {
      const button = buttons[index] ?? this.#offers.appendChild(make("button", ""));
      button.type = "button";
      setText(button, label);
      setAttribute(button, "data-also", action ?? null);
      button.onclick = ({ detail }) => {
        // The second half of a double-click must not take the offer that the first half brought.
        if (detail > 1 && label !== this.#lastTaken) return;
        this.#lastTaken = label;
        accept?.();
      };
    });
    this.#offers.hidden = offers.length === 0;
  }
}
