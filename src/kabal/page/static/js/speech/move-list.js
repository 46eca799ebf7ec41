/** The dialog that lists the legal moves, each as a button that plays it. */

import { find, make, setChildren, setText } from "../common/dom.js";
import { _, cardName } from "../common/words.js";
import { distinctTargets, sceneOf } from "../table/scene.js";
import { isForRemoved, pileInSentence, runText } from "./narration.js";

/** @import { Command, GameView } from "../common/types.js" */
/** @import { Scene } from "../table/scene.js" */

/** @typedef {{text: string, command: Command}} Entry */

/** @type {HTMLDialogElement} */
const dialog = find("#move-list");
const list = find("ul", dialog);

list.addEventListener("keydown", (event) => {
  const buttons = [...list.querySelectorAll("button")];
  const here = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const next = { ArrowDown: here + 1, ArrowUp: here - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons.at(next % buttons.length)?.focus();
});

/**
 * @param {GameView} view
 * @param {(command: Command) => void} send
 */
export function openMoveList(view, send) {
  list.onclick = ({ target }) => {
    const command = target instanceof Element && target.closest("button")?.value;
    if (!command) return;
    dialog.close();
    send(JSON.parse(command));
  };
  fill(view);
  dialog.showModal();
  list.querySelector("button")?.focus();
}

/** @param {GameView} view */
export function updateMoveList(view) {
  if (!dialog.open) return;
  fill(view);
  if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
}

/** @param {GameView} view */
function fill({ table, status }) {
  const entries = cardMoves(sceneOf(table));
  if (status === "finishable") {
    entries.unshift({ text: _("finish the game"), command: { action: "finish" } });
  }
  if (table.stock.open) {
    entries.push({ text: _("draw from the stock"), command: { action: "move", move: "draw" } });
  }
  const items = entries.map(({ text, command }) => {
    const button = make("button", "", text.charAt(0).toUpperCase() + text.slice(1));
    button.type = "button";
    button.value = JSON.stringify(command);
    return make("li", "", button);
  });
  setChildren(list, items);
  setText(find("#move-list-note"), items.length ? "" : _("There are no legal moves."));
}

/**
 * Moves to the goal come first, and those from it last.
 * @param {Scene} scene
 * @returns {Entry[]}
 */
function cardMoves(scene) {
  const moves = scene.piles.flatMap((source) =>
    source.cards.flatMap(({ id }, index) =>
      distinctTargets(scene, id).flatMap((target) => {
        // A pair is legal in either order, and is listed in one.
        if (target.pairs_to && scene.piles.indexOf(target) < scene.piles.indexOf(source)) return [];
        const onto = target.cards.at(-1)?.face;
        const values = {
          cards: runText(source.cards.slice(index)),
          source: pileInSentence(source),
          target: pileInSentence(target),
          onto: onto ? cardName(onto) : "",
        };
        let text = _("{cards} from {source} to {target}", values);
        if (target.pairs_to) {
          text = _("remove {cards} from {source} and {onto} from {target}", values);
        } else if (isForRemoved(target, scene)) {
          text = _("remove {cards} from {source}", values);
        } else if (onto && target.zone !== "goal") {
          text = _("{cards} from {source} to {target}, on {onto}", values);
        }
        /** @type {Command} */
        const command = { action: "drop", card: id, piles: [target.name], source: source.name };
        const order = Number(source.zone === "goal") * 2 - Number(target.zone === "goal");
        return { text, command, order };
      }),
    ),
  );
  return moves.sort((a, b) => a.order - b.order);
}
