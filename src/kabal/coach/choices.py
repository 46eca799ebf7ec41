"""Finds the moves that cost the most chance, and the good finds, where nothing is proven.

Comparing two moves is dear, so only some steps are tried, and the best of those are tried again.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kabal.coach.causes import cause_of
from kabal.coach.chances import compare, compare_at_best
from kabal.coach.lines import (
    PLANS_AHEAD,
    can_be_taken_back,
    come_to_the_same,
    continuations,
    follows_a_hint,
    hinted,
    is_all_known,
    is_real,
    up_to_gain,
    up_to_news,
)
from kabal.coach.moments import Judged, Moment
from kabal.coach.plans import plan_from
from kabal.coach.shapes import is_same_move
from kabal.coach.verdicts import Cancelled
from kabal.engine.legality import legal_moves
from kabal.engine.notation import DRAW, WASTE, Move
from kabal.play.assist import goes_up, moved_card, turns_a_card
from kabal.play.game import Frame, Game, at_step, first_move

# How many choices stay in, and the worlds that they are played in. The deciding worlds are new,
# so that a choice is not marked for having been lucky in the earlier ones.
_HEATS = ((24, range(8)), (9, range(8, 28)))
_FINALISTS, _DECIDING_WORLDS = 4, range(28, 88)
MOST_COMPARISONS = sum(kept for kept, _ in _HEATS) + _FINALISTS
_MOST_STEPS_TRIED = 48
_NEGLIGIBLE = 0.03
_MOST_FINDS_TRIED = 10
_MOVES_AHEAD = 30
# The cost in chance, and the lead in standard errors.
_CLEAR = 0.10, 2.0
_LIKELY = 0.04, 1.3


class _Choice(NamedTuple):
    """Two lines from a step, each as far as its first new card."""

    step: int
    worse: list[Move]
    better: list[Move]
    is_find: bool = False


def judged_choices(
    game: Game, before: int, chances: dict[int, float], cancelled: Cancelled
) -> Iterator[Moment | None]:
    """Judge the steps before one. Yield after each comparison, with a moment if it gave one."""
    steps = [step for step in range(before) if not is_all_known(game.frames[step])]
    finds = list(islice(_finds(game, steps, chances), _MOST_FINDS_TRIED * game.is_won))
    choices = [*finds, *islice(_doubts(game, steps, chances), _HEATS[0][0] - len(finds))]
    costs = [0.0] * len(choices)

    def dearest(count: int, worlds: int) -> list[int]:
        ranked = sorted(range(len(choices)), key=lambda index: -costs[index])[:count]
        return [index for index in ranked if costs[index] >= _NEGLIGIBLE * worlds]

    for kept, worlds in _HEATS:
        for index in dearest(kept, worlds.start):
            if cancelled():
                return
            step, worse, better, _ = choices[index]
            compared = compare(game.frames[step], worse, better, worlds, cancelled)
            costs[index] += compared.cost * len(worlds)
            yield None
    for index in dearest(_FINALISTS, _DECIDING_WORLDS.start):
        if not cancelled():
            yield _moment(game, choices[index], cancelled)


def _doubts(game: Game, steps: list[int], chances: dict[int, float]) -> Iterator[_Choice]:
    """Yield the moves that part from the hint for good, first where the chart falls most."""
    charted, rises = sorted(chances), {}
    for step in steps:
        end = bisect_right(charted, step)
        before, after = chances[charted[end - 1]], chances[charted[end]]
        if before > _NEGLIGIBLE and after < 1 - _NEGLIGIBLE and _is_binding(game, step):
            rises[step] = after - before
    for step in sorted(rises, key=rises.__getitem__)[:_MOST_STEPS_TRIED]:
        frame, played = game.frames[step], first_move(game.frames[step + 1])
        plan = plan_from(frame, quick=True)
        if plan and not is_same_move(frame.position.rules, plan[0], played):
            lines = continuations(frame, [played], plan)
            if not any(come_to_the_same(frame, line, plan) for line in lines):
                yield _Choice(step, lines[0], plan)


def _is_binding(game: Game, step: int) -> bool:
    frame, played = game.frames[step], first_move(game.frames[step + 1])
    # Leafing on through the stock can spoil something only by passing a card that plays.
    plays = (move.source == WASTE for move in legal_moves(frame.position))
    return (is_real(frame.position, played) or any(plays)) and not can_be_taken_back(frame, played)


def _finds(game: Game, steps: list[int], chances: dict[int, float]) -> Iterator[_Choice]:
    """Yield the steps at which an obvious move was passed over, first where most was at stake."""
    charted, passed_over = sorted(chances), set()
    obvious = []
    for step in steps:
        frame, played = game.frames[step], first_move(game.frames[step + 1])
        moves = _obvious_moves(frame)
        if moves and played not in moves and not can_be_taken_back(frame, played):
            card = moved_card(frame.position, moves[0]).serial
            if card not in passed_over and not can_be_taken_back(frame, moves[0]):
                obvious.append((step, moves[0]))
                passed_over.add(card)
    obvious.sort(key=lambda each: abs(chances[charted[bisect_right(charted, each[0])]] - 0.6))
    for step, move in obvious:
        frame = game.frames[step]
        own = up_to_news(frame, _played_from(game, step))
        lines = continuations(frame, [move], own)
        if not any(come_to_the_same(frame, line, own) for line in lines):
            yield _Choice(step, lines[0], own, is_find=True)


def _obvious_moves(frame: Frame) -> list[Move]:
    """List the moves that turn a card, and then those that send one up or clear one."""
    position = frame.position
    moves = [move for move in legal_moves(position) if move != DRAW]
    turning = [move for move in moves if turns_a_card(position, move)]
    return turning + (list(filter(goes_up, moves)) if position.rules.builds_down else moves)


def _played_from(game: Game, step: int) -> list[Move]:
    moves = at_step(game, min(step + _MOVES_AHEAD, game.cursor)).moves
    return moves[game.frames[step].move_count :]


def _moment(game: Game, choice: _Choice, cancelled: Cancelled) -> Moment | None:
    step, frame, worse = choice.step, game.frames[choice.step], choice.worse[0]
    # A doubt came from a quick plan, but the player is shown the hint.
    rival = choice.better if choice.is_find else plan_from(frame)
    compared = compare_at_best(frame, [worse], rival, _DECIDING_WORLDS, cancelled)

    def reaches(cost: float, errors: float) -> bool:
        return compared.cost >= cost and compared.lead > errors * compared.error

    if not reaches(*(_CLEAR if choice.is_find else _LIKELY)):
        return None
    if not choice.is_find and follows_a_hint(game, step):
        return None
    verdict: Judged = "mistake" if reaches(*_CLEAR) else "unclear"
    if choice.is_find:
        verdict, line = "good find", _played_from(game, step)
    else:
        line = hinted(frame, PLANS_AHEAD)
    better = " ".join(map(str, up_to_gain(frame, line)))
    chances = compared.chance, compared.rival_chance
    return Moment(step, verdict, str(worse), better, *chances, cause_of(frame, worse, line))
