/** Decides what the coach is asked and what it says, as the position changes under it. */

import { setAttribute } from "../common/dom.js";
import { hideToast } from "../common/toast.js";
import { _, ngettext } from "../common/words.js";
import { locate } from "../table/scene.js";
import { RETRY_MS } from "./ask.js";
import { Circling } from "./circling.js";
import { Hint } from "./hint.js";
import { showLight } from "./light.js";
import { Outlook } from "./outlook.js";
import { CoachPanel } from "./panel.js";
import { PlayedPlan } from "./played-plan.js";

/** @import { Speech } from "./panel.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Command, State } from "../common/types.js" */

const PLAYING_PACE_MS = 450;
const DRAWING_PACE_MS = 120;

export class Coach {
  #session;
  #table;
  #panel;
  #playedPlan;
  #circling = new Circling();
  /** @type {Hint | null} */
  #hint = null;
  /** @type {Outlook | null} */
  #outlook = null;
  /** How much of the outlook is on show. @type {"nothing" | "verdict" | "solution"} */
  #showing = "nothing";
  /** Moves that are yet to be sent: Infinity while a plan or the solution plays itself out. */
  #movesToPlay = 0;
  /** Whether the next change of position is the coach's own doing. */
  #leading = false;
  #timer = 0;
  /** Whether a plan's first move is due, which needs no pause before it. */
  #isStarting = false;
  #retry = { timer: 0, wait: RETRY_MS.first };

  /**
   * @param {Session} session
   * @param {Table} table
   */
  constructor(session, table) {
    this.#session = session;
    this.#table = table;
    this.#panel = new CoachPanel(table);
    this.#playedPlan = new PlayedPlan(session);
  }

  /** The move that the coach points out, if any. */
  get advice() {
    return this.#panel.arrow;
  }

  get isSpeaking() {
    return this.#hint !== null || this.#showing !== "nothing" || this.#stuckSpeech() !== null;
  }

  /**
   * While a move is shown, sending its cards on their way means that move.
   * @param {Command} command
   * @returns {Command}
   */
  #asAdvised(command) {
    const { source, card = null, target } = this.advice ?? {};
    if (command.action !== "tap" || command.source !== source || card === null || !target) {
      return command;
    }
    const run = locate(this.#session.scene(), card)?.run ?? [];
    const isMeant = command.card === null || run.some(({ id }) => id === command.card);
    return isMeant ? { action: "drop", card, piles: [target], source } : command;
  }

  /** Whether a move is about to be pointed out. A plan that plays itself points out none. */
  get awaitsHint() {
    const hint = this.#hint;
    if (!hint || this.#movesToPlay) return false;
    return this.#session.busy || (hint.speech?.quiet ?? !hint.speech);
  }

  hint() {
    const hint = this.#hint;
    // A plan with a move on its way may be about to end.
    const mayEnd = hint?.movesLeft && (this.#movesToPlay || this.#session.pending.length);
    if (!this.#session.hasSolver || (hint && !hint.failed && !mayEnd)) return;
    this.dismiss();
    hideToast("remark");
    this.#hint = new Hint();
    this.#hint.ask(this.#session, () => this.update());
  }

  /** Plays the hint's plan, or pauses it. Returns whether there is one. */
  togglePlan() {
    if (!this.#hint?.movesLeft) return false;
    this.#isStarting = true;
    this.#present("nothing", this.#movesToPlay ? 0 : Infinity);
    return true;
  }

  /** Stops a plan or a solution that is playing itself out. It stays on show. */
  stopPlaying() {
    this.#present(this.#showing, 0);
  }

  outlook() {
    this.#dropHint();
    hideToast("remark");
    if (this.#outlook?.failure) this.#dropOutlook();
    this.#leading = this.#session.busy;
    this.#present("verdict", 0);
  }

  dismiss() {
    this.#circling.dismiss();
    this.#dropHint();
    this.#present("nothing", 0);
  }

  /**
   * The player gives a command of their own.
   * @param {Command} command
   * @returns {Command} what is meant by it
   */
  giveWay(command) {
    const meant = this.#playedPlan.widen(this.#asAdvised(command));
    // A longer plan stays until it is known whether the move keeps to it.
    if ((this.#hint?.movesLeft ?? 0) < 2) this.#dropHint();
    this.#movesToPlay = 0;
    this.#leading = false;
    return meant;
  }

  /** Catches up with the session. Searches for a position that has left the table are cancelled. */
  update() {
    const { state, busy } = this.#session;
    const won = state.view.status === "won";
    this.#circling.follow(state, this.#hint !== null || this.#showing !== "nothing");
    this.#followHint();
    const outlook = this.#outlook;
    if (outlook && !isSamePosition(outlook.about, state) && !outlook.followTo(state)) {
      this.#dropOutlook();
      if (!this.#leading || outlook.about.id !== state.id) this.#showing = "nothing";
    }
    if (won) this.#showing = "nothing";
    if (this.#showing === "nothing" && !this.#hint) this.#movesToPlay = 0;
    if (!busy) this.#leading = false;

    const lit = this.#session.options.live_light && this.#session.hasSolver && !won;
    const wanted = lit || this.#showing !== "nothing";
    if (!wanted && !this.#outlook?.solution.length) this.#dropOutlook();
    if (wanted && !this.#outlook && !busy && !document.hidden) {
      this.#outlook = new Outlook(state);
      this.#outlook.ask(this.#session.game, () => this.update());
    }
    showLight(lit, this.#outlook);
    if (lit) this.#keepLightTrying();
    const speech = this.#hint ? this.#hintSpeech(this.#hint) : this.#outlookSpeech();
    this.#panel.show(speech ?? (this.#hint ? null : this.#stuckSpeech()));
    setAttribute(this.#table.element, "data-hint", (this.#hint && this.advice?.move) ?? null);
    this.#playNextMove();
  }

  #followHint() {
    const [hint, { state }] = [this.#hint, this.#session];
    if (!hint?.about || isSamePosition(hint.about, state)) return;
    const { move_count: before } = hint.about.view;
    if (hint.followTo(state)) return;
    // Safe cards that go up by themselves can overtake a plan that is being played.
    const isOvertaken = this.#movesToPlay > 0 && state.view.move_count > before + 1;
    this.#dropHint();
    if (isOvertaken && state.view.status === "playing") this.hint();
  }

  /** The light must not stay dark for the rest of a position because one question failed. */
  #keepLightTrying() {
    const [outlook, retry] = [this.#outlook, this.#retry];
    if (outlook?.verdict) retry.wait = RETRY_MS.first;
    if (!outlook?.failure || outlook.verdict || retry.timer) return;
    retry.timer = setTimeout(() => {
      retry.timer = 0;
      retry.wait = Math.min(2 * retry.wait, RETRY_MS.most);
      if (this.#outlook === outlook) this.#dropOutlook();
      this.update();
    }, retry.wait);
  }

  #dropHint() {
    if (this.#hint) this.#movesToPlay = 0;
    this.#hint?.cancel();
    this.#hint = null;
  }

  #dropOutlook() {
    this.#outlook?.cancel();
    this.#outlook = null;
  }

  /**
   * @param {"nothing" | "verdict" | "solution"} showing
   * @param {number} movesToPlay
   */
  #present(showing, movesToPlay) {
    this.#showing = showing;
    this.#movesToPlay = movesToPlay;
    this.update();
  }

  #playNextMove() {
    if (this.#timer || !this.#nextMove()) return;
    const send = async () => {
      const move = this.#nextMove();
      this.#timer = 0;
      if (!move) return;
      this.#movesToPlay -= 1;
      this.#leading = !this.#hint;
      const before = this.#session.state;
      if (this.#hint) this.#playedPlan.add(this.#hint);
      this.#session.send({ action: "move", move });
      await this.#session.confirmed();
      // A refused move must not be sent again and again.
      if (isSamePosition(before, this.#session.state)) this.dismiss();
    };
    const isQuick = this.#hint !== null && this.#nextMove() === "draw";
    const pace = isQuick ? DRAWING_PACE_MS : PLAYING_PACE_MS;
    this.#timer = setTimeout(send, this.#movesToPlay === Infinity && !this.#isStarting ? pace : 0);
    this.#isStarting = false;
  }

  #nextMove() {
    if (this.#movesToPlay === 0 || this.#session.busy) return undefined;
    return (this.#hint ? this.#hint.marks[0]?.arrow : this.#outlook?.solution[0])?.move;
  }

  /**
   * @param {Hint} hint
   * @returns {Speech | null}
   */
  #hintSpeech({ speech, marks, movesInAll }) {
    if (!speech || marks.length === 0) return speech;
    const playing = this.#movesToPlay > 0;
    const label = playing ? _("Pause") : _("Play it");
    const offers = movesInAll > 1 ? [{ label, accept: () => this.togglePlan() }] : [];
    const inMotion = playing || this.#session.pending.length > 0;
    return {
      ...speech,
      isPlan: true,
      marks,
      arrow: inMotion ? undefined : marks[0]?.arrow,
      offers,
    };
  }

  /** @returns {Speech | null} */
  #stuckSpeech() {
    const { state, options, hasSolver } = this.#session;
    const isNews = hasSolver && !options.live_light && state.view.status === "playing";
    if (!isNews || !this.#circling.isNoticed) return null;
    return { text: _("You have been round the stock without a move."), isStuck: true };
  }

  /** @returns {Speech | null} */
  #outlookSpeech() {
    if (this.#showing === "nothing") return null;
    const { verdict, failure, waiting } = this.#outlook ?? {};
    if (verdict === "unwinnable") return { ...this.#noSpeech(), seesAll: true };
    if (failure) return { text: failure, offers: [{ label: _("Ask again"), action: "outlook" }] };
    if (verdict === "unknown") {
      return { text: _("Don't know. The search ran out of time."), seesAll: true };
    }
    if (this.#showing === "solution") return this.#solutionSpeech();
    if (!verdict) return { text: waiting || _("Can it still be won?"), quiet: true, seesAll: true };
    const offers = [
      { label: _("Show the next move"), accept: () => this.#present("solution", 0) },
      { label: _("Play it out"), accept: () => this.#present("solution", Infinity) },
    ];
    return { text: _("Yes, it can still be won."), offers, seesAll: true };
  }

  /** @returns {Speech} */
  #solutionSpeech() {
    const playing = this.#movesToPlay === Infinity;
    const { verdict, waiting, solution, stretch } = this.#outlook ?? {};
    const oneMore = () => this.#present("solution", playing ? 1 : this.#movesToPlay + 1);
    const toggle = () => this.#present("solution", playing ? 0 : Infinity);
    const offers = [
      { label: _("Make one move"), accept: oneMore },
      { label: playing ? _("Pause") : _("Play it out"), accept: toggle },
    ];
    if (playing) return { text: (!verdict && waiting) || _("Playing the solution."), offers };
    if (!verdict) return { text: waiting || _("The coach is thinking …"), offers };
    return {
      text: stretch?.words ?? _("This move leads to a win."),
      arrow: this.#session.pending.length ? undefined : solution?.[0],
      marks: stretch?.marks,
      offers,
    };
  }

  /** @returns {Speech} */
  #noSpeech() {
    const { wayBack, failure, about } = /** @type {Outlook} */ (this.#outlook);
    const newGame = { label: _("New game"), action: "new" };
    if (wayBack?.never_winnable) {
      return { text: _("No. This deal could never be won."), offers: [newGame] };
    }
    if (!wayBack && !failure) return { text: _("No. Looking for the way back …") };
    const review = { label: _("Review"), action: "review" };
    const step = wayBack?.step ?? null;
    if (step === null) {
      return { text: _("No, and the search found no way back."), offers: [review, newGame] };
    }
    const count = wayBack?.moves_ago ?? 0;
    const text =
      about.view.step - step === 1
        ? _("No, but it could be won before your last move.")
        : ngettext(
            "No, but it could be won {count} move ago.",
            "No, but it could be won {count} moves ago.",
            count,
          );
    return {
      text,
      offers: [{ label: _("Go back there"), accept: () => this.#jump(step) }, review],
    };
  }

  /** @param {number} step */
  #jump(step) {
    if (this.#session.busy) return;
    this.#leading = true;
    this.#session.send({ action: "jump", step });
  }
}

/**
 * @param {State} one
 * @param {State} other
 */
function isSamePosition(one, other) {
  return one.id === other.id && one.revision === other.revision;
}
