/** Keeps the table and everything around it in step with the session. */

import { Coach } from "../coach/coach.js";
import { find, setAttribute } from "../common/dom.js";
import { lessonsAddress, reviewAddress } from "../common/site.js";
import { hideToast, offer, say, showTrouble, warn } from "../common/toast.js";
import { _ } from "../common/words.js";
import { Keyboard } from "../input/keyboard.js";
import { Input } from "../input/pointer.js";
import { Session } from "../session/session.js";
import { announce, announceChange } from "../speech/announcer.js";
import { updateMoveList } from "../speech/move-list.js";
import { variantOf } from "../table/scene.js";
import { Table } from "../table/table.js";
import { showChallenge } from "./challenge.js";
import { followDays, showDays } from "./daily.js";
import { showDeal } from "./deals.js";
import { applyLooks } from "./looks.js";
import { Pause } from "./pause.js";
import { showScoreboard } from "./scoreboard.js";
import { renewShare } from "./share.js";
import { Sounds } from "./sounds.js";
import { followTotal, showVegas } from "./vegas.js";
import { Celebration } from "./victory.js";

/** @import { Command, Reply } from "../common/types.js" */
/** @import { Unsent } from "../session/unsent.js" */

const TICK_MS = 250;

/** @type {HTMLButtonElement[]} */
const pauseButtons = [button("pause"), find('[data-also="pause"]')];

export class Screen {
  #shownGame = -1;
  #sounds = new Sounds();
  #announced;
  #isDeadEndClosed = false;

  /**
   * @param {string} game
   * @param {Reply} opening
   * @param {Unsent} unsent
   * @param {(reply: Reply) => void} heard
   */
  constructor(game, opening, unsent, heard) {
    this.#announced = opening.state;
    this.table = new Table(find("#table"), { motionChanged: () => this.#showBusy() });
    this.input = new Input(this.table, (command) => this.send(command));
    this.session = new Session(game, opening, unsent, {
      changed: () => this.#show(),
      answered: (reply, commands) => {
        this.#tell(reply, commands);
        heard(reply);
      },
      refused: say,
      lost: warn,
      trouble: showTrouble,
      recovered: () => announce(() => [_("Your moves are saved again")]),
    });
    this.coach = new Coach(this.session, this.table);
    this.keyboard = new Keyboard(this.table, this.session, (command) => {
      this.input.cancel();
      this.send(command);
    });
    this.pause = new Pause(this.session, () => {
      this.input.cancel();
      this.keyboard.cancel();
      this.coach.stopPlaying();
    });
    this.celebration = new Celebration(this.session, this.table, () => this.#showBusy());
    this.celebration.update();
    // A game that was won before the page opened has had its celebration.
    this.celebration.open();
    this.#show();
    this.#tell(opening, []);
    followTotal(this.session);
    followDays(this.session);
    setInterval(() => showScoreboard(this.session), TICK_MS);
  }

  /** @param {Command} command */
  send(command) {
    hideToast("remark");
    this.session.send(this.coach.giveWay(command));
  }

  /** Closes what the coach says or, if it is silent, the notice of a dead end. */
  dismiss() {
    if (!this.coach.isSpeaking) this.#isDeadEndClosed = true;
    this.coach.dismiss();
    this.#show();
  }

  /** @param {string} [gameId] the game on the table, unless another is named */
  review(gameId) {
    this.#leaveFor(reviewAddress, gameId);
  }

  /** @param {string} [gameId] likewise */
  learn(gameId) {
    this.#leaveFor(lessonsAddress, gameId);
  }

  /**
   * @param {(game: string, id: string) => string} address
   * @param {string} [gameId]
   */
  async #leaveFor(address, gameId) {
    const { session } = this;
    await session.confirmed();
    location.assign(address(session.game, gameId ?? session.state.id));
  }

  #show() {
    const { state, options } = this.session;
    applyLooks(options);
    const { left_handed: leftHanded, large_indices: largeFaces } = options;
    this.table.looks = { leftHanded, largeFaces, stockBelow: options.stock_below };
    const scene = this.session.scene();
    if (this.session.gamesShown === this.#shownGame) {
      this.table.show(scene);
    } else {
      this.#shownGame = this.session.gamesShown;
      this.#isDeadEndClosed = false;
      this.input.cancel();
      this.keyboard.cancel();
      if (state.revision === 0) this.table.deal(scene);
      else this.table.show(scene, false);
      renewShare(this.session);
    }
    if (options.sounds) this.#sounds.follow(state.id, scene, state.view.status === "won");
    else this.#sounds.stop();
    showScoreboard(this.session);
    showVegas(this.session);
    showDeal(state);
    showChallenge(this.session);
    showDays(this.session);
    this.#showControls();
    this.coach.update();
    updateMoveList(state.view);
    this.keyboard.update();
    this.pause.update();
    this.#showBusy();
  }

  #showControls() {
    const { state, pending } = this.session;
    const { status, step, steps } = state.view;
    const undoing = pending.at(-1)?.action === "undo";
    const atStart = step === 0 && pending.length === 0;
    setAttribute(document.body, "data-lacks", variantOf(state.view.table).lacks.join(" "));
    // A disabled button would drop the keyboard's focus.
    setAttribute(button("undo"), "aria-disabled", String(atStart));
    setAttribute(button("redo"), "aria-disabled", String(step === steps && !undoing));
    button("finish").hidden = status !== "finishable" || pending.at(-1)?.action === "finish";
    if (status !== "stuck") this.#isDeadEndClosed = false;
    find("#dead-end").hidden = status !== "stuck" || this.#isDeadEndClosed;
    button("hint").disabled = button("outlook").disabled = status === "won";
    for (const each of pauseButtons) each.disabled = status === "won";
    button("review").disabled = atStart;
    this.table.element.toggleAttribute("data-won", status === "won");
    this.celebration.update();
  }

  #showBusy() {
    const busy = this.session.busy || this.table.inMotion;
    if (!busy) this.celebration.begin();
    this.table.element.toggleAttribute("data-busy", busy || this.celebration.isOpening);
  }

  /**
   * @param {Reply} reply
   * @param {Command[]} commands
   */
  #tell({ state, stale, set_aside, messages }, commands) {
    announceChange(this.#announced, state, commands);
    const { id, revision } = this.#announced;
    if ((id && id !== state.id) || revision !== state.revision) hideToast("offer");
    this.#announced = state;
    const message = messages.at(-1);
    if (stale) {
      this.input.cancel();
      this.keyboard.cancel();
    }
    if (message && !set_aside) say(message);
    if (set_aside) {
      const accept = () => this.session.replaceGame("resume", { game_id: set_aside });
      const review = {
        label: _("Review it"),
        accept: () => this.review(set_aside),
        note: _("After a review or a lesson, a win on that deal sets no records."),
      };
      const learn = { label: _("Learn from your mistakes"), accept: () => this.learn(set_aside) };
      const reviews = this.session.hasSolver ? [review, learn] : [];
      if (message) offer(message, { label: _("Go to the other"), accept });
      else
        offer(_("Your last game is put aside."), { label: _("Go back to it"), accept }, ...reviews);
    }
  }
}

/**
 * @param {string} action
 * @returns {HTMLButtonElement}
 */
function button(action) {
  return find(`[data-action="${action}"]`);
}
