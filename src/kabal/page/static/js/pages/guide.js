/** Lets the reader try each step of the guide. The server judges every move. */

import { find, setText } from "../common/dom.js";
import { Board } from "../guide/board.js";
import { readHand } from "../guide/hand.js";
import "../input/shortcuts.js";
import { ask, Refusal } from "../session/transport.js";

/** @import { Attempt } from "../guide/hand.js" */

const { game, offline = "" } = document.body.dataset;
const largeFaces = document.documentElement.classList.contains("four-colour");

/** @param {HTMLElement} step */
function enliven(step) {
  const element = find(".board", step);
  const prompt = find(".prompt", step);
  const objection = find(".objection", step);
  const start = { picture: element.innerHTML, message: prompt.textContent ?? "", played: [] };
  const board = new Board(element);
  /** @type {{picture: string, message: string, played: string[]}} */
  let current = start;

  /**
   * @param {string} verdict
   * @param {string} complaint
   */
  function show(verdict, complaint) {
    const hadFocus = element.contains(document.activeElement);
    step.dataset.verdict = verdict;
    step.classList.toggle("begun", current.played.length > 0);
    step.classList.toggle("done", verdict === "done");
    setText(prompt, current.message);
    setText(objection, complaint);
    board.show(current.picture);
    if (verdict === "done") {
      find(`.contents [href="#${step.id}"]`).classList.add("learnt");
      if (hadFocus) find(".next", step).focus({ preventScroll: true });
    }
    // Scrolling between two moves would pull the cards from under the reader's hand.
    if (verdict === "done" || complaint) {
      find(".practice", step).scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Attempt} attempt */
  async function judge(attempt) {
    element.setAttribute("aria-busy", "true");
    setText(objection, "");
    try {
      const body = { ...attempt, played: current.played, large_faces: largeFaces };
      const answer = await ask(`${game}/guide/${step.id}`, body);
      const moved = answer.played.length > current.played.length;
      if (moved) current = answer;
      show(answer.verdict, moved ? "" : answer.message);
    } catch (error) {
      show("unanswered", error instanceof Refusal ? error.message : offline);
    } finally {
      element.removeAttribute("aria-busy");
    }
  }

  function restart() {
    current = start;
    show("", "");
  }

  readHand(board, judge, () => board.show(current.picture));
  find(".again", step).addEventListener("click", () => {
    restart();
    find("button", element).focus({ preventScroll: true });
  });
  // A picture that has been played has lost its arrow and its call-outs.
  addEventListener("beforeprint", () => {
    restart();
    for (const glide of element.getAnimations({ subtree: true })) glide.finish();
  });
}

for (const step of document.querySelectorAll("section.step")) {
  enliven(/** @type {HTMLElement} */ (step));
}
