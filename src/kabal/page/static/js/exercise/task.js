/** The sheet beside the table: what is asked, how it goes, the answer, and the buttons. */

import { find, make, setAttribute, setChildren, setText, showIcon } from "../common/dom.js";
import { _ } from "../common/words.js";
import { showCards } from "../speech/card-text.js";

/** @import { Exercise, Judged } from "../common/types.js" */

/** @type {Record<string, string>} */
const VERDICTS = { solved: _("Right!"), failed: _("Not quite.") };

const task = find("#task");

/** @param {Exercise} exercise */
export function showTask({ game, about, goal }) {
  // A line breaks only between the parts.
  setText(find("#about"), about.map((part) => part.replaceAll(" ", "\u00A0")).join("\u00A0· "));
  showCards(find("#goal"), goal);
  for (const keys of document.querySelectorAll("[data-keys-of]")) {
    keys.toggleAttribute("hidden", keys.getAttribute("data-keys-of") !== game);
  }
}

/**
 * @param {Judged} status
 * @param {boolean} hasMoved
 */
export function showStatus({ stage, says }, hasMoved) {
  show(stage, says, []);
  if (stage in VERDICTS) showIcon(find("#status"), stage === "solved" ? "check" : "close");
  label("answer", "eye", _("Answer"));
  enable({ undo: hasMoved, again: hasMoved, answer: true });
}

/**
 * @param {string} remark
 * @param {{lines: {label: string, words: string}[], isOver: boolean}} part
 * @param {boolean} hasBegun
 */
export function showAnswer(remark, { lines, isOver }, hasBegun) {
  const items = lines.map(({ label, words }) => {
    const sentence = make("span", "");
    showCards(sentence, words);
    return make("li", "", make("span", "numbers", label), " ", sentence);
  });
  show("answer", remark, items);
  label("answer", "play", _("Play step"));
  enable({ undo: hasBegun, again: true, answer: !isOver });
}

/** What is asked and how it stands, as a screen reader would say it. */
export function taskTexts() {
  const copy = /** @type {Element} */ (find("[aria-live]", task).cloneNode(true));
  for (const shown of copy.querySelectorAll("[aria-hidden]")) shown.remove();
  const texts = [...copy.querySelectorAll("h2, li > :last-child, #verdict, #says")];
  return texts.flatMap(({ textContent }) => textContent?.replace(/\.$/, "") || []);
}

/**
 * @param {string} stage
 * @param {string} says
 * @param {Element[]} steps
 */
function show(stage, says, steps) {
  setAttribute(task, "data-stage", stage);
  setText(find("#verdict"), VERDICTS[stage] ?? "");
  showCards(find("#says"), says);
  setChildren(find("#steps"), steps);
}

/**
 * @param {string} action
 * @param {string} icon
 * @param {string} text
 */
function label(action, icon, text) {
  const button = find(`[data-action="${action}"]`);
  showIcon(button, icon);
  setText(find("span", button), text);
}

/**
 * A disabled button would drop the keyboard's focus.
 * @param {Record<string, boolean>} actions
 */
function enable(actions) {
  for (const [action, isOn] of Object.entries(actions)) {
    setAttribute(find(`[data-action="${action}"]`), "aria-disabled", String(!isOn));
  }
}
