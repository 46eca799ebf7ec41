/** Puts a table in the place of each step's drawing. The server judges every move on it. */

import { find, make, setChildren, setText, shape } from "../common/dom.js";
import { readKeys, stopsIn } from "../guide/keys.js";
import { Input } from "../input/pointer.js";
import "../input/shortcuts.js";
import { ask, Refusal } from "../session/transport.js";
import { locate, sceneOf } from "../table/scene.js";
import { Table } from "../table/table.js";

/** @import { ArrowPaths, Command, Judgement, TableView } from "../common/types.js" */
/** @import { FixedLayout } from "../table/places.js" */
/** @import { Scene } from "../table/scene.js" */

const { game, offline = "" } = document.body.dataset;

/** @param {HTMLElement} step */
function enliven(step) {
  const [board, prompt] = [find(".board", step), find(".prompt", step)];
  /** @type {{fixed: FixedLayout, view: TableView}} */
  const { fixed, view } = JSON.parse(board.dataset.table ?? "");
  /** @type {Partial<Judgement> & Pick<Judgement, "prompt" | "played" | "table" | "arrows">} */
  const start = { prompt: prompt.textContent ?? "", played: [], table: view, arrows: [] };
  let current = start;
  let lastAttempt = Promise.resolve();

  const element = board.appendChild(make("div", ""));
  const table = new Table(element, { fixed });
  const input = new Input(table, judge, { pageScrolls: true });
  element.addEventListener("keydown", ({ key }) => key === "Escape" && input.cancel());
  const updateKeys = readKeys(table, judge, board.classList.contains("whole"));
  const drawing = find(".drawing", board);
  const nextArrows = drawing.appendChild(shape("g", { class: "next-arrows" }));
  drawing.setAttribute("aria-hidden", "true");
  board.classList.add("live");
  new MutationObserver(() => {
    board.classList.toggle("holding", element.querySelector(".chosen, .held, .picked") !== null);
  }).observe(element, { subtree: true, attributeFilter: ["class"] });

  /** @param {string} objection */
  function show(objection) {
    const done = current.verdict === "done";
    const focused = element.querySelector(".pile:focus-within");
    step.classList.toggle("begun", current.played.length > 0);
    step.classList.toggle("done", done);
    setText(prompt, current.prompt);
    setText(find(".objection", step), objection);
    setChildren(nextArrows, current.arrows.map(arrowOf));
    const scene = sceneOf(current.table);
    // The drawing has no room for a stock that is laid out in packets.
    for (const pile of scene.piles) if (pile.fan === "packets") pile.fan = "none";
    table.show(scene);
    updateKeys(!done);
    if (focused) {
      const stop = stopsIn(focused).at(-1) ?? stopsIn(element).at(-1) ?? find(".next", step);
      stop.focus({ preventScroll: true });
    }
    if (done) find(`.contents [href="#${step.id}"]`).classList.add("learnt");
    // Scrolling between two moves would pull the cards from under the reader's hand.
    if (done || objection) find(".practice", step).scrollIntoView({ block: "nearest" });
  }

  /**
   * Quick taps wait their turn, so that none is lost.
   * @param {Command} command
   */
  function judge(command) {
    lastAttempt = lastAttempt.then(() => attempt(command));
    return lastAttempt;
  }

  /** @param {Command} command */
  async function attempt(command) {
    if (current.verdict === "done" || hasMoved(command, sceneOf(current.table))) return show("");
    board.setAttribute("aria-busy", "true");
    setText(find(".objection", step), "");
    try {
      current = await ask(`${game}/practice/${step.id}`, { command, played: current.played });
      step.dataset.verdict = current.verdict;
      show(current.objection ?? "");
    } catch (error) {
      step.dataset.verdict = "unanswered";
      show(error instanceof Refusal ? error.message : offline);
    } finally {
      board.removeAttribute("aria-busy");
    }
  }

  show("");
  find(".again", step).addEventListener("click", () => {
    current = start;
    delete step.dataset.verdict;
    show("");
    stopsIn(element)[0]?.focus({ preventScroll: true });
  });
}

/**
 * Whether a command's card has left the pile that it was seen in, as after half a double click.
 * @param {Command} command
 * @param {Scene} scene
 */
function hasMoved(command, scene) {
  if (!("card" in command) || command.card === null || !command.source) return false;
  return locate(scene, command.card)?.pile.name !== command.source;
}

/** @param {ArrowPaths} arrow */
function arrowOf({ shaft, head }) {
  const paths = Object.entries({ rim: shaft, head, shaft });
  const parts = paths.map(([name, d]) => shape("path", { class: name, d }));
  return shape("g", { class: "arrow" }, ...parts);
}

for (const step of document.querySelectorAll("section.step")) {
  enliven(/** @type {HTMLElement} */ (step));
}
