/** The ordinary table and its input, except that a tap never chooses between places. */

import { find } from "../common/dom.js";
import { hideToast, say } from "../common/toast.js";
import { _ } from "../common/words.js";
import { Keyboard } from "../input/keyboard.js";
import { Input } from "../input/pointer.js";
import { Sounds } from "../screen/sounds.js";
import { Arrows } from "../table/arrows.js";
import { distinctTargets } from "../table/scene.js";
import { looksOfPage, Table } from "../table/table.js";

/** @import { Command } from "../common/types.js" */
/** @import { Session } from "../input/keyboard.js" */
/** @import { Mark } from "../table/arrows.js" */
/** @import { Scene } from "../table/scene.js" */

export class Board {
  #table;
  #input;
  #keyboard;
  #arrows;
  #session;
  #sounds;

  /**
   * @param {Session} session
   * @param {(command: Command) => void} send
   */
  constructor(session, send) {
    const element = find("#table");
    const asksWhere = (/** @type {number[]} */ cards) => this.#asksWhere(cards);
    this.#session = session;
    this.#sounds = document.documentElement.classList.contains("sounds") ? new Sounds() : null;
    this.#table = new Table(element, { motionChanged: () => this.#showBusy() });
    this.#table.looks = looksOfPage();
    this.#arrows = new Arrows(this.#table);
    this.#input = new Input(this.#table, send, { asksWhere });
    const sendByKey = (/** @type {Command} */ command) => {
      this.#input.cancel();
      send(command);
    };
    this.#keyboard = new Keyboard(this.#table, session, sendByKey, asksWhere);
    new MutationObserver(() => {
      if (!element.querySelector(".offered") || element.querySelector(".chosen, .picked")) return;
      this.#table.mark("offered", []);
      hideToast("remark");
    }).observe(element, { subtree: true, attributeFilter: ["class"] });
  }

  /**
   * @param {Mark[]} marks
   * @param {number | null} wanted the card that the goal names
   */
  show(marks, wanted) {
    const scene = this.#session.scene();
    this.#sounds?.follow("", scene, false);
    this.#table.show(scene, this.#table.layout !== null);
    this.#table.mark("wanted", wanted === null ? [] : [this.#table.run(wanted)[0]?.element]);
    this.#arrows.show(marks);
    this.#keyboard.update();
    this.#showBusy();
  }

  /** Puts back the cards that are held. */
  letGo() {
    this.#input.cancel();
    this.#keyboard.letGo();
  }

  clear() {
    this.letGo();
    this.#arrows.show([]);
    this.#table.clear();
    this.#sounds?.stop();
  }

  /** @param {number[]} cards those that the player may mean */
  #asksWhere(cards) {
    const scene = this.#session.scene();
    const places = cards.flatMap((card) => placesFor(scene, card));
    if (places.length < 2) return false;
    const elements = places.map((name) => this.#table.topElement(name));
    this.#table.mark("offered", elements);
    say(_("There is more than one place. Choose where it goes."));
    return true;
  }

  #showBusy() {
    this.#table.element.toggleAttribute("data-busy", this.#session.busy || this.#table.inMotion);
  }
}

/**
 * Names the piles that it matters which a card goes to. One foundation is as good as another.
 * @param {Scene} scene
 * @param {number} card
 */
function placesFor(scene, card) {
  const piles = distinctTargets(scene, card);
  const goal = piles.find(({ zone }) => zone === "goal");
  return piles.filter((pile) => pile.zone !== "goal" || pile === goal).map(({ name }) => name);
}
