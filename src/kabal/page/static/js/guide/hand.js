/** Reads drags, taps, clicks and keys on a guide's picture as attempts at a move. */

/** @import { Board } from "./board.js" */
/** @typedef {{source: string, size: number, target?: string}} Attempt without a target, a tap */

const DRAG_PIXELS = 6;
const STOCK = "s";

/**
 * @param {Board} board
 * @param {(attempt: Attempt) => void} judge
 * @param {() => void} putBack
 */
export function readHand(board, judge, putBack) {
  const { element } = board;
  /** @type {{button: HTMLElement, down: PointerEvent, dragging: boolean} | null} */
  let press = null;
  let byFinger = false;

  /** @param {Event} event */
  function buttonOf({ target }) {
    return target instanceof HTMLButtonElement && !element.hasAttribute("aria-busy")
      ? target
      : null;
  }

  /**
   * @param {HTMLElement} button
   * @param {string} [target]
   */
  function send({ dataset }, target) {
    judge({ source: dataset.pile ?? "", size: Number(dataset.size ?? 1), target });
  }

  /**
   * @param {HTMLElement} button
   * @param {boolean} sends whether the gesture sends a card on its way, as at the table
   */
  function activate(button, sends) {
    const { chosen } = board;
    const { pile, size } = button.dataset;
    if (pile === STOCK) send(button);
    else if (chosen && chosen.dataset.pile !== pile) send(chosen, pile);
    else if (size && sends) send(button);
    else if (size) board.choose(button === chosen ? null : button);
  }

  element.addEventListener("pointerdown", (down) => {
    byFinger = down.pointerType === "touch";
    const button = buttonOf(down);
    if (!button || !down.isPrimary || down.button !== 0) return;
    press = { button, down, dragging: false };
    button.setPointerCapture(down.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.down.pointerId !== event.pointerId || !press.button.dataset.size) return;
    const [x, y] = [event.pageX - press.down.pageX, event.pageY - press.down.pageY];
    if (!press.dragging && Math.hypot(x, y) < DRAG_PIXELS) return;
    if (!press.dragging) board.choose(press.button);
    press.dragging = true;
    board.carry(x, y);
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.down.pointerId !== event.pointerId) return;
    const { button, dragging } = press;
    press = null;
    const target = dragging ? board.pileBelow() : undefined;
    if (target) send(button, target);
    else if (dragging) putBack();
    else activate(button, byFinger);
  });

  element.addEventListener("pointercancel", () => {
    if (press?.dragging) putBack();
    press = null;
  });

  // Pointers are read above. A click without one comes from a key or a screen reader.
  element.addEventListener("click", (event) => {
    const button = buttonOf(event);
    if (button && event.detail === 0) activate(button, false);
  });

  // Two quick taps also make a double click, but each has already sent its card.
  element.addEventListener("dblclick", (event) => {
    const button = buttonOf(event);
    if (button?.dataset.size && !byFinger) send(button);
  });

  element.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !press) board.choose(null);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const buttons = [...element.querySelectorAll("button")];
    const here = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons.at((here + step) % buttons.length)?.focus();
  });
}
