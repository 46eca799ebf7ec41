/** The place where the coach speaks: a sentence, a move on the table, and what can be done. */

import { find, make, setAttribute, setText } from "../common/dom.js";
import { makeWay } from "../common/toast.js";
import { showCards } from "../speech/card-text.js";
import { sentences } from "../speech/narration.js";
import { Arrows, moveText } from "../table/arrows.js";
import { overlap } from "../table/measures.js";
import { isFree, overlapsOthers } from "../table/scene.js";

/** @import { Mark } from "../table/arrows.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Arrow } from "../common/types.js" */

/**
 * @typedef {{label: string, accept?: () => void, action?: string}} Offer
 *   An `action` makes it the double of that data-action button.
 *
 * @typedef {object} Speech
 * @property {string} text
 * @property {string} [caution]
 * @property {{text: string, href: string}} [link] a rule of thumb
 * @property {Arrow} [arrow] the move to make now
 * @property {Mark[]} [marks] numbered steps, shown in its place
 * @property {boolean} [isPlan] whether the panel may move to make room for them
 * @property {boolean} [isStuck] whether to offer "Can it still be won?"
 * @property {Offer[]} [offers]
 * @property {boolean} [seesAll]
 * @property {boolean} [quiet]
 */

// In square pixels. To hide so little is no reason to go up, where whole cards are hidden.
const SLIVER = 100;
const EDGE_PX = 10;
const PLACES_TO_TRY = 24;

export class CoachPanel {
  #element = find("#coach");
  #offers = find(".offers", this.#element);
  #notices = find(".notices");
  #table;
  #arrows;
  #lastTaken = "";
  /** The words of the plan for which the panel has found its place. */
  #placedFor = "";
  #isPointing = false;
  /** The move that the arrow shows. @type {Arrow | undefined} */
  arrow;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#arrows = new Arrows(table);
    new ResizeObserver(() => this.#makeRoomFor(this.#placedFor)).observe(table.element);
    const observer = new ResizeObserver(() => this.#keepOffPlay());
    for (const element of [this.#notices, table.element]) observer.observe(element);
  }

  /** @param {Speech | null} speech */
  show(speech) {
    const element = this.#element;
    if (!speech && !element.classList.contains("speaking")) return;
    if (!element.classList.contains("speaking")) makeWay();
    const { text = "", arrow, marks, offers = [] } = speech ?? {};
    const { isPlan = false, seesAll = false, isStuck = false } = speech ?? {};
    const hadFocus = element.contains(document.activeElement);
    const closable = seesAll || isStuck || offers.length > 0;
    element.className = speech ? "panel speaking" : "";
    element.classList.toggle("waiting", speech?.quiet ?? false);
    element.classList.toggle("plan", isPlan);
    element.classList.toggle("closable", closable && !isPlan);
    element.classList.toggle("stuck", isStuck);
    find(".dismiss", element).hidden = !closable;
    this.#say(speech ?? { text });
    this.#offer(offers);
    this.arrow = arrow;
    this.#arrows.show(marks ?? (arrow ? [{ arrow, kind: "advice" }] : []));
    const plan = isPlan ? text : "";
    if (plan !== this.#placedFor) this.#makeRoomFor(plan);
    this.#isPointing = Boolean(marks ?? arrow);
    this.#keepOffPlay();
    // Buttons must stay where the finger is, from one move of the solution to the next.
    if (!isPlan && this.#arrows.hiddenBy(element.getBoundingClientRect())) {
      element.classList.add("see-through");
    }
    if (hadFocus && !element.querySelector(":focus:not([hidden], [hidden] *)")) {
      find(offers.length ? "#coach .offers button" : '[data-action="hint"]').focus();
    }
  }

  /** @param {Speech} speech */
  #say({ text, caution = "", link, arrow, offers = [], seesAll = false, isStuck = false }) {
    const scene = this.#table.layout?.scene;
    showCards(find("#coach-says"), text);
    showCards(find("#coach-caution"), caution);
    setText(find("#coach-move"), arrow && scene ? sentences([moveText(scene, arrow)]) : "");
    find("#coach-tip").hidden = !link;
    setText(find("#coach-tip a"), link?.text ?? "");
    setAttribute(find("#coach-tip a"), "href", link?.href ?? null);
    find(".question", this.#element).hidden = !isStuck;
    find("#coach-note").hidden = !seesAll;
    const offersReview = offers.some(({ action }) => action === "review");
    find("#question-note").hidden = offersReview;
    find("#review-note").hidden = find("#coach-learn").hidden = !offersReview;
  }

  /**
   * Goes where it hides the least, and to an edge if that will do. It then stays, as its buttons
   * must not move.
   * @param {string} plan or none, for the usual place
   */
  #makeRoomFor(plan) {
    const notices = this.#notices;
    this.#placedFor = plan;
    notices.classList.remove("aside", "raised");
    notices.style.translate = "";
    if (!plan) return;
    const { x, y, width, height } = this.#element.getBoundingClientRect();
    const room = Math.max(0, notices.offsetTop - EDGE_PX);
    const between = Array.from(
      { length: PLACES_TO_TRY },
      (_each, at) => (room * at) / PLACES_TO_TRY,
    );
    const hides = (/** @type {number} */ lift) =>
      this.#arrows.hiddenBy({ x, y: y - lift, width, height });
    const lifts = [0, room, ...between];
    const best = lifts.reduce((one, other) => (hides(other) + SLIVER < hides(one) ? other : one));
    if (best === room) notices.classList.add("aside");
    else notices.style.translate = `0 ${-Math.round(best)}px`;
  }

  /** Keeps buttons, and on a tall table all notices, off the stock and the free cards. */
  #keepOffPlay() {
    const [notices, { element: felt, layout }] = [this.#notices, this.#table];
    notices.classList.remove("raised");
    if (this.#isPointing || !layout) return;
    if (!layout.isTall && !notices.querySelector(".offer, #coach.closable")) return;
    const cover = notices.getBoundingClientRect();
    const free = layout.scene.piles.filter((pile) => overlapsOthers(pile) && isFree(pile));
    const places = free.map(({ name }) => this.#table.place(name));
    const hides = [felt.querySelector(".draws:not(.spent)"), ...places].some((place) => {
      const box = place?.getBoundingClientRect();
      return box && overlap(cover, box) > (box.width * box.height) / 4;
    });
    if (hides || felt.matches(".played-low")) notices.classList.add("raised");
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
