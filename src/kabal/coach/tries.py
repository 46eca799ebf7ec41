"""Judges another try at a mistake, from the cards seen. Any move that is as good is accepted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from kabal.coach.causes import Cause, cause_of
from kabal.coach.chances import compare_at_best
from kabal.coach.lines import (
    PLANS_AHEAD,
    can_be_taken_back,
    come_to_the_same,
    continuations,
    hinted,
    is_all_known,
    is_real,
    layout,
    moves_to_news,
    up_to_news,
)
from kabal.coach.moments import Moment
from kabal.coach.review_words import cause_in_words
from kabal.coach.verdicts import Cancelled, solve_frame
from kabal.engine.errors import N_
from kabal.engine.notation import DRAW, Move
from kabal.play.game import Frame

Outcome = Literal["unfinished", "best", "as good", "same mistake", "worse"]

_WORLDS = range(200, 300)
_SECONDS = 2.0
_MOST_COST = 0.08


@dataclass(frozen=True, slots=True)
class Try:
    """What a try is worth. It is unfinished until a move is made that cannot be taken back."""

    outcome: Outcome
    moves: tuple[Move, ...]
    """The try, as far as the move that was judged."""
    chance: float | None = None
    best_chance: float | None = None
    cause: Cause = Cause()  # noqa: RUF009 - it is frozen

    @property
    def is_right(self) -> bool:
        """Whether the lesson is passed."""
        return self.outcome in {"best", "as good"}

    def in_words(self, frame: Frame, translate: Callable[..., str]) -> str:
        """Say why. A wrong try is told what it spoils, which may give the answer away."""
        if self.chance is None or self.best_chance is None:
            if self.moves[-1:] == (DRAW,):
                return translate(N_("Draw on until you find the move that you want to make."))
            return translate(N_("Nothing is decided yet. What comes next?"))
        shares = {"own": round(100 * self.chance), "best": round(100 * self.best_chance)}
        is_certain = self.best_chance == 1
        if self.outcome == "best" and is_certain:
            return translate(N_("That is the move. It keeps the win."))
        if self.outcome == "best":
            return translate(N_("That is the move. It leaves a chance of {own}%."), **shares)
        if self.outcome == "as good":
            return translate(N_("As far as the coach can tell, that move is just as good."))
        verdict = N_("That leaves a chance of {own}%, and the best move {best}%.")
        if is_certain and not self.chance:
            verdict = N_("After that move the game cannot be won.")
        position = frame.after(self.moves[:-1]).position
        sentences = [
            translate(N_("That is what you played in the game."))
            if self.outcome == "same mistake"
            else "",
            cause_in_words(position, self.moves[-1], self.cause, translate),
            translate(verdict, **shares),
        ]
        return " ".join(filter(None, sentences))


def judge_try(frame: Frame, moment: Moment, moves: Sequence[Move], cancelled: Cancelled) -> Try:
    """Judge the moves made from a moment's frame. Raises `IllegalMoveError` for an illegal one."""
    tried = _decisive_part(frame, moment, moves)
    if not tried:
        return Try("unfinished", tuple(moves))
    # After a look through the stock, the same move may be the right one.
    knows_more = moves_to_news(frame, tried[:-1])
    if not knows_more and come_to_the_same(frame, tried, [moment.worse_move]):
        return Try("same mistake", tried, moment.worse_chance, moment.better_chance, moment.cause)
    if come_to_the_same(frame, tried, _answer(frame, moment)):
        return Try("best", tried, moment.better_chance, moment.better_chance)
    return _weighed(frame, moment, tried, cancelled)


def is_whole_try(frame: Frame, moment: Moment, moves: Sequence[Move]) -> bool:
    """Whether there is something to judge. This needs no search."""
    return bool(_decisive_part(frame, moment, moves))


def _decisive_part(frame: Frame, moment: Moment, moves: Sequence[Move]) -> tuple[Move, ...]:
    """Cut a try after the mistake, the answer, or a real move that cannot be taken back."""
    lines = [moment.worse_move], _answer(frame, moment)
    known = [layout(frame.after(line).position) for line in lines]
    for length, move in enumerate(moves, 1):
        before, frame = frame, frame.after([move])
        is_binding = is_real(before.position, move) and not can_be_taken_back(before, move)
        if is_binding or layout(frame.position) in known:
            return tuple(moves[:length])
    return ()


def _answer(frame: Frame, moment: Moment) -> list[Move]:
    """Cut the better line after its first real move."""
    line = moment.better_moves
    for length, move in enumerate(line, 1):
        if is_real(frame.position, move):
            return line[:length]
        frame = frame.after([move])
    return line


def _weighed(frame: Frame, moment: Moment, tried: tuple[Move, ...], cancelled: Cancelled) -> Try:
    *leading, last = tried
    here, better, start = frame.after(leading), moment.better_moves, list(tried)
    ahead = hinted(here, PLANS_AHEAD)
    if moves_to_news(frame, leading):
        # The player knows more by now, and is held to the best that can be done with that.
        frame, better, start = here, ahead, [last]
    if is_all_known(frame):
        # A loss that cannot be proved is not held against the player.
        is_lost = solve_frame(frame.after(start), _SECONDS, cancelled).verdict == "unwinnable"
        is_worse, chances = is_lost, (float(not is_lost), 1.0)
    else:
        rival = up_to_news(frame, better)
        if any(come_to_the_same(frame, line, rival) for line in continuations(frame, start, rival)):
            return Try("as good", tried, moment.better_chance, moment.better_chance)
        compared = compare_at_best(frame, start, rival, _WORLDS, cancelled)
        allowed = min(_MOST_COST, (moment.better_chance - moment.worse_chance) / 2)
        is_worse = compared.cost > allowed and compared.lead > compared.error
        chances = compared.chance, compared.rival_chance
    if not is_worse:
        return Try("as good", tried, *chances)
    return Try("worse", tried, *chances, cause_of(here, last, ahead if leading else better))
