/** Reads a page's buttons and shortcuts as the names of actions. */

import { characterOf, isForPage } from "./shortcuts.js";

// A double-click must not deal twice, or pass over a puzzle.
const ONCE = ["new", "replay", "daily", "next"];

/**
 * @param {Record<string, string>} shortcuts the action of each character, such as "P" or "Shift+P"
 * @param {(action: string) => void} perform
 */
export function readActions(shortcuts, perform) {
  // A selection that is dragged out of a dialog also ends in a click on the backdrop.
  let pressedBackdrop = false;
  document.addEventListener("pointerdown", ({ target }) => {
    pressedBackdrop = target instanceof HTMLDialogElement;
  });

  // Each action has one data-action button; data-also marks its doubles in notices and dialogs.
  document.addEventListener("click", ({ target, detail }) => {
    // The second half of a double-click must not close the dialog that it just brought.
    const repeated = detail > 1;
    if (target instanceof HTMLDialogElement && pressedBackdrop && !repeated) return target.close();
    const button = target instanceof Element && target.closest("[data-action], [data-also]");
    if (!(button instanceof HTMLElement) || button.matches("[aria-disabled=true]")) return;
    const action = button.dataset.action ?? button.dataset.also ?? "";
    button.closest("dialog")?.close();
    if (!repeated || !ONCE.includes(action)) perform(action);
  });

  document.addEventListener("keydown", (event) => {
    const action = actionOf(event, shortcuts);
    if (!action) return;
    if (action !== "dismiss") event.preventDefault();
    if (!event.repeat || action === "undo" || action === "redo") perform(action);
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Record<string, string>} shortcuts
 */
function actionOf(event, shortcuts) {
  if (isForPage(event)) {
    if (event.key === "Escape") return "dismiss";
    const key = characterOf(event);
    return (event.shiftKey && shortcuts[`Shift+${key}`]) || shortcuts[key];
  }
  // On Windows, AltGr arrives as Ctrl and Alt.
  if (event.altKey || document.querySelector("dialog[open]")) return undefined;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
}
