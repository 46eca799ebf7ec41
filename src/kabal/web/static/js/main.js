/** Opens the game, and gives the buttons and keys their work. */

import { playDealOfTheDay } from "./deals.js";
import { find } from "./dom.js";
import { openOptions } from "./options.js";
import { Screen } from "./screen.js";
import { insist } from "./transport.js";
import { openShare } from "./share.js";
import { say, showTrouble } from "./toast.js";
import { _ } from "./words.js";

const game = find("#table").dataset.game ?? "";
const query = location.search.slice(1);
const opening = await insist(`${game}/open`, { query }, showTrouble).catch((refusal) => {
  showTrouble(refusal.message);
  throw refusal;
});
// From here on a reload must resume the game, not follow the link again.
history.replaceState(null, "", `/${game}`);
const screen = new Screen(game, opening);
const { session } = screen;

if (!localStorage.getItem("guide-offered") && opening.state.revision === 0) {
  localStorage.setItem("guide-offered", "yes");
  const accept = () => location.assign(`/${game}/rules`);
  say(_("New to the game?"), { label: _("See how to play"), accept });
}

/** @type {Record<string, () => void>} */
const actions = {
  undo: () => screen.send({ action: "undo" }),
  redo: () => screen.send({ action: "redo" }),
  finish: () => screen.send({ action: "finish" }),
  new: () => session.replaceGame("new", {}),
  replay: () => session.replaceGame("new", { replay: true }),
  options: () => openOptions(session),
  games: () => /** @type {HTMLDialogElement} */ (find("#games")).showModal(),
  menu: () => /** @type {HTMLDialogElement} */ (find("#menu")).showModal(),
  daily: () => playDealOfTheDay(session),
  hint: () => screen.coach.hint(),
  outlook: () => screen.coach.outlook(),
  dismiss: () => screen.coach.dismiss(),
  review: () => screen.review(),
  share: () => openShare(session),
};

/** @param {string} action */
function perform(action) {
  screen.input.cancel();
  actions[action]?.();
}

// A selection that is dragged out of a dialog also ends in a click on the backdrop.
let pressedBackdrop = false;
document.addEventListener("pointerdown", ({ target }) => {
  pressedBackdrop = target instanceof HTMLDialogElement;
});

// Each action has one data-action button; data-also marks its doubles in notices and dialogs.
document.addEventListener("click", ({ target, detail }) => {
  // The second half of a double-click must not close the dialog or drop the deal it just brought.
  const repeated = detail > 1;
  if (target instanceof HTMLDialogElement && pressedBackdrop && !repeated) return target.close();
  const button = target instanceof Element && target.closest("[data-action], [data-also]");
  if (!(button instanceof HTMLElement)) return;
  const action = button.dataset.action ?? button.dataset.also ?? "";
  button.closest("dialog")?.close();
  if (!repeated || (action !== "new" && action !== "replay")) perform(action);
});

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") perform("dismiss");
  if (!(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  perform(key === "y" || event.shiftKey ? "redo" : "undo");
});
