/** Opens puzzles or lessons, and gives the buttons and keys their work. */

import { find } from "../common/dom.js";
import { ROOT } from "../common/site.js";
import { say } from "../common/toast.js";
import { _ } from "../common/words.js";
import { isVacant, showNotice } from "../exercise/notice.js";
import { Screen } from "../exercise/screen.js";
import { taskTexts } from "../exercise/task.js";
import { readActions } from "../input/actions.js";
import { announce } from "../speech/announcer.js";
import { openMoveList } from "../speech/move-list.js";
import { tableTexts } from "../speech/narration.js";

/** @import { Exercise } from "../common/types.js" */
/** @import { Notice } from "../exercise/notice.js" */

const puzzles =
  document.body.dataset.kind === "puzzles"
    ? new (await import("../exercise/puzzles.js")).Puzzles()
    : null;
const series = puzzles ?? new (await import("../exercise/lessons.js")).Lessons();
/** @type {Screen | null} */
let screen = null;
let isOpening = false;

/** @type {Record<string, () => void>} */
const actions = {
  undo: () => screen?.undo(),
  again: () => screen?.tryAgain(),
  answer: () => screen?.answer(),
  next: () => open(() => series.next()),
  daily: () => puzzles && open(() => puzzles.daily()),
  choose: () => /** @type {HTMLDialogElement} */ (find("#choose")).showModal(),
  share: () => puzzles?.share(),
  moves: () => screen && openMoveList(screen.state.view, (command) => screen?.send(command)),
  "read-table": async () => {
    await screen?.confirmed();
    announce(() => (screen ? tableTexts(screen.scene()) : []));
  },
  "read-task": () => announce(taskTexts),
};

const SHORTCUTS = {
  U: "undo",
  R: "again",
  A: "answer",
  N: "next",
  M: "moves",
  T: "read-table",
  S: "read-task",
};

readActions(SHORTCUTS, (action) => {
  if (isVacant()) return;
  if (!action.startsWith("read-")) screen?.letGo();
  actions[action]?.();
});
open(() => series.first());

/** @param {() => Promise<Exercise | Notice>} choose */
async function open(choose) {
  if (isOpening) return;
  isOpening = true;
  const chosen = await choose().catch(failure);
  isOpening = false;
  if (!chosen) return;
  if ("title" in chosen) showNotice(chosen);
  else if (screen) screen.begin(chosen);
  else screen = new Screen(chosen, (isRight) => series.ended(isRight));
}

/**
 * @param {Error & {status?: number}} error
 * @returns {Notice | void}
 */
function failure({ message, status }) {
  if (screen) return say(message);
  /** @type {[string, string]} */
  const way =
    status === 400 || status === 404
      ? [puzzles ? _("Puzzles") : _("Lessons"), location.pathname]
      : [_("Try again"), location.href];
  return { title: _("That did not work"), text: message, ways: [way, [_("To the table"), ROOT]] };
}
