/**
 * Shows commands before the server has answered them. It only carries cards to where the server
 * said they may go; the answer overrules any guess.
 */

import { fits, isFree, locate, pileNamed, sceneOf, stockAndWaste } from "../table/scene.js";

/** @import { Command, GameView, TableView } from "../common/types.js" */
/** @import { Card, Pile, Scene } from "../table/scene.js" */

export class Forecast {
  /** Tables seen at each step of this game, for undo and redo. @type {Map<number, TableView>} */
  #tables = new Map();
  /** Faces that the player has seen, for later passes of the stock. @type {Map<number, string>} */
  #faces = new Map();

  /**
   * @param {{state: {view: GameView}, previous?: TableView | null}} reply
   * @param {number} sharedSteps the last step that is sure to be the same as before
   */
  learn({ state: { view }, previous }, sharedSteps) {
    for (const step of this.#tables.keys()) if (step > sharedSteps) this.#tables.delete(step);
    if (sharedSteps < 0) this.#faces.clear();
    this.#tables.set(view.step, view.table);
    if (previous) this.#tables.set(view.step - 1, previous);
    for (const pile of sceneOf(view.table).piles) {
      for (const { id, face } of pile.cards) if (face) this.#faces.set(id, face);
    }
  }

  /**
   * @param {{view: GameView}} state as confirmed
   * @param {Command[]} commands not yet confirmed
   */
  scene({ view }, commands) {
    let scene = sceneOf(view.table);
    let step = view.step;
    let lastKnownStep = view.steps;
    for (const command of commands) {
      if (command.action === "undo" || command.action === "redo") {
        step = command.action === "undo" ? Math.max(0, step - 1) : step + 1;
        const table = step <= lastKnownStep && this.#tables.get(step);
        if (table) scene = sceneOf(table);
      } else if (this.#show(scene, command)) {
        lastKnownStep = Math.min(lastKnownStep, step);
        step += 1;
      }
    }
    return scene;
  }

  /**
   * @param {Scene} scene
   * @param {Command} command
   * @returns {boolean} whether any card moved
   */
  #show(scene, command) {
    if (command.action === "move") return command.move === "draw" && this.#draw(scene);
    if (command.action !== "tap" && command.action !== "drop") return false;
    const card = command.card ?? likeliestCard(scene, command);
    const found = locate(scene, card);
    if (!found) return false;
    const target = found.pile.by_tap
      ? fittingTarget(scene, found, command.action === "drop" ? command.piles : null)
      : command.action === "tap"
        ? tapTarget(scene, card, found.pile)
        : dropTarget(scene, card, found.pile, command.piles);
    if (!target) return false;
    target.cards.push(...found.pile.cards.splice(-found.run.length));
    target.unsure = found.pile.unsure = true;
    if (target.pairs_to) pileNamed(scene, target.pairs_to)?.cards.push(...target.cards.splice(-2));
    this.#uncover(scene);
    return true;
  }

  /**
   * Frees the places that nothing covers any more, and shows a stock's top card if it is known.
   * @param {Scene} scene
   */
  #uncover(scene) {
    const isGone = (/** @type {string} */ name) => pileNamed(scene, name)?.cards.length === 0;
    for (const pile of scene.piles) {
      const top = pile.cards.at(-1);
      const isOpen = pile.by_tap && pile.lifts === "top" && pile.covered_by.every(isGone);
      if (!top?.locked || !isOpen) continue;
      Object.assign(top, { face: this.#faces.get(top.id) ?? null, locked: false, dimmed: false });
      pile.unsure = true;
    }
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const { stock, waste } = stockAndWaste(scene);
    if (!stock || !scene.stock.open) return false;
    let targets = stock.fan === "aside" ? [stock.turns_to] : scene.stock.targets;
    if (!stock.cards.length && waste && scene.stock.refills) {
      const turnedOver = waste.cards.splice(0).reverse();
      stock.cards = turnedOver.map((card) => ({ ...card, face: null, locked: true }));
      // Such a stock shows its first card as it is turned over, so nothing is drawn.
      if (stock.fan === "aside") targets = [];
    }
    for (const name of targets) {
      const target = pileNamed(scene, name);
      const card = stock.cards.pop();
      if (!target || !card) break;
      target.cards.push({ id: card.id, face: this.#faces.get(card.id) ?? null, locked: false });
      target.unsure = true;
    }
    this.#uncover(scene);
    return true;
  }
}

/**
 * Guesses which card of a pile the server will take.
 * @param {Scene} scene
 * @param {{source?: string | null, piles?: string[]}} command
 */
function likeliestCard(scene, { source, piles }) {
  const ids = pileNamed(scene, source ?? "")?.cards.map(({ id }) => id) ?? [];
  const tapOf = (/** @type {number} */ id) => scene.moves[id]?.tap ?? "";
  const fitting = piles
    ? ids.find((id) => scene.moves[id]?.targets.some((name) => piles.includes(name)))
    : (ids.find((id) => pileNamed(scene, tapOf(id))?.zone === "goal") ?? ids.find(tapOf));
  return fitting ?? ids.at(-1) ?? -1;
}

/**
 * Goes by the plan, which holds however many moves are waiting.
 * @param {Scene} scene
 * @param {{pile: Pile, card: Card}} source
 * @param {string[] | null} names those that the card is put on, or null for a tap
 */
function fittingTarget(scene, { pile, card }, names) {
  if (!isFree(pile) || card !== pile.cards.at(-1)) return null;
  const piles =
    names?.flatMap((name) => pileNamed(scene, name) ?? []) ??
    scene.piles.filter(({ pairs_to }) => !pairs_to);
  return piles.find(
    (each) => each !== pile && fits(each, card) && (!each.pairs_to || isFree(each)),
  );
}

/**
 * @param {Scene} scene
 * @param {number} card
 * @param {Pile} source
 */
function tapTarget(scene, card, source) {
  const target = pileNamed(scene, scene.moves[card]?.tap ?? "");
  if (!target || target.unsure || source.unsure) return null;
  // A foundation that has just grown may now be the better place.
  const outdated = scene.piles.some((pile) => pile.unsure && pile.zone === "goal");
  return outdated && target.zone !== "goal" ? null : target;
}

/**
 * @param {Scene} scene
 * @param {number} card
 * @param {Pile} source
 * @param {string[]} names most overlapped first
 */
function dropTarget(scene, card, source, names) {
  const piles = names.flatMap((name) => pileNamed(scene, name) ?? []);
  const legal = piles.find((pile) => scene.moves[card]?.targets.includes(pile.name));
  return legal ?? piles.find((pile) => source.unsure || pile.unsure);
}
