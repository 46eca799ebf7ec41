/** Keeps the table and the task beside it in step with an attempt, or with the answer. */

import { followSearch, RETRY_MS } from "../coach/ask.js";
import { hideToast, say } from "../common/toast.js";
import { _ } from "../common/words.js";
import { ask } from "../session/transport.js";
import { announce } from "../speech/announcer.js";
import { updateMoveList } from "../speech/move-list.js";
import { changeTexts } from "../speech/narration.js";
import { sceneOf } from "../table/scene.js";
import { partShown } from "./answer.js";
import { Attempt } from "./attempt.js";
import { Board } from "./board.js";
import { hideNotice, isVacant } from "./notice.js";
import { offerSeen, showSeen } from "./seen.js";
import { showAnswer, showStatus, showTask } from "./task.js";

/** @import { Answer, Command, Exercise, Judged, Sight } from "../common/types.js" */

export class Screen {
  #attempt;
  #board;
  #ended;
  /** What the coach says of a try, or waits for. @type {Judged | null} */
  #judged = null;
  #judging = new AbortController();
  /** @type {Answer | null} */
  #answer = null;
  /** How many of the answer's steps have been played. */
  #step = 0;

  /**
   * @param {Exercise} exercise
   * @param {(isRight: boolean) => void} ended called after each try, and when the player gives up
   */
  constructor(exercise, ended) {
    this.#ended = ended;
    this.#attempt = this.#attemptAt(exercise);
    this.#board = new Board(this, (command) => this.send(command));
    this.#introduce();
  }

  get exercise() {
    return this.#attempt.exercise;
  }

  /** @returns {Sight} */
  get state() {
    return this.#answer?.sights[this.#step] ?? this.#attempt.state;
  }

  get busy() {
    return this.#attempt.busy;
  }

  scene() {
    return this.#answer ? sceneOf(this.state.view.table) : this.#attempt.scene();
  }

  confirmed() {
    return this.#attempt.confirmed();
  }

  /** @param {Exercise} exercise */
  begin(exercise) {
    this.#startOver(exercise);
    this.#board.clear();
    this.#introduce();
  }

  /** @param {Command} command */
  send(command) {
    if (isVacant()) return;
    hideToast("remark");
    if (this.#answer) say(_("This is the answer. Press “Try again” to play it yourself."));
    else this.#attempt.send(command);
  }

  letGo() {
    this.#board.letGo();
  }

  undo() {
    if (this.#answer) this.#stepTo(this.#step - 1);
    else if (this.busy || this.state.view.step > 0) this.send({ action: "undo" });
  }

  tryAgain() {
    this.#startOver(this.exercise);
    announce(() => [_("Back at the start")]);
    this.#show();
  }

  /** Shows the answer and then, press by press, plays it. */
  async answer() {
    if (this.#answer) return this.#stepTo(this.#step + 1);
    const attempt = this.#attempt;
    await attempt.confirmed();
    const answer = await ask("exercises/answer", attempt.subject).catch(({ message }) =>
      say(message),
    );
    if (!answer || attempt !== this.#attempt) return;
    this.#startOver(this.exercise);
    this.#answer = answer;
    this.#ended(false);
    this.#show();
  }

  /** @param {Exercise} exercise */
  #startOver(exercise) {
    hideToast("remark");
    this.#judging.abort();
    this.#judged = this.#answer = null;
    this.#step = 0;
    this.#attempt = this.#attemptAt(exercise);
  }

  /** @param {Exercise} exercise */
  #attemptAt(exercise) {
    /** @type {Attempt} */
    const attempt = new Attempt(exercise, {
      changed: () => attempt === this.#attempt && this.#show(),
      answered: (before) => attempt === this.#attempt && this.#moved(before),
      refused: say,
    });
    return attempt;
  }

  #introduce() {
    hideNotice();
    showTask(this.exercise);
    offerSeen(this.exercise);
    this.#show();
  }

  /** @param {Sight} before */
  #moved(before) {
    const { sight, judged } = this.#attempt.standing;
    narrate(before, sight);
    this.#judging.abort();
    this.#judged = null;
    if (judged.stage === "ready") this.#judge();
    else if (judged.stage !== "open") this.#ended(judged.stage === "solved");
  }

  /** @param {number} [pause] before asking again, should the coach fail */
  #judge(pause = RETRY_MS.first) {
    this.#judging = new AbortController();
    const { signal } = this.#judging;
    const tell = (/** @type {Judged} */ judged) => {
      this.#judged = judged;
      this.#show();
    };
    followSearch("exercises/judge", this.#attempt.subject, signal, {
      waiting: (says) => tell({ stage: "ready", says }),
      failed: (says) => {
        tell({ stage: "ready", says });
        setTimeout(() => signal.aborted || this.#judge(Math.min(2 * pause, RETRY_MS.most)), pause);
      },
      answered: (judged) => {
        this.#ended(judged.stage === "solved");
        tell(judged);
      },
    });
  }

  /** @param {number} step */
  #stepTo(step) {
    const [before, after] = [this.state, this.#answer?.sights[step]];
    if (!after) return;
    this.#step = step;
    narrate(before, after);
    this.#show();
  }

  #show() {
    const { view } = this.state;
    const { mistake, wanted } = this.exercise;
    showSeen(this.state);
    updateMoveList(view);
    if (this.#answer) {
      const part = partShown(this.#answer, this.#step);
      showAnswer(this.#answer.remark, part, view.step > 0);
      this.#board.show(part.marks, wanted);
    } else {
      const isAtStart = view.step === 0 && !this.busy;
      showStatus(this.#judged ?? this.#attempt.standing.judged, !isAtStart);
      this.#board.show(mistake && isAtStart ? [{ arrow: mistake, kind: "fatal" }] : [], wanted);
    }
  }
}

/**
 * @param {Sight} before
 * @param {Sight} after
 */
function narrate({ view: from }, { view: to }) {
  const forwards = to.step > from.step;
  announce(() => [
    ...(forwards ? [] : [_("Undone")]),
    ...changeTexts(sceneOf(from.table), sceneOf(to.table), forwards),
  ]);
}
