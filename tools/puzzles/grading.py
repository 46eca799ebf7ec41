"""Grades a puzzle by how a casual player, who looks one move ahead, would do."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import exp, log2

from benchmarks.greedy import gain
from kabal.engine.moves import apply
from kabal.engine.position import Position
from kabal.puzzles.judging import card_moves, is_reached
from tools.puzzles.search import Node, Search, Step

# A step nearer the goal is worth about as much as a card sent up.
_POINTS_PER_STEP = 6
# A finished run tidies a great deal, but hardly distracts from another goal.
_MOST_POINTS = 12
# A move that looks this much better is e times as likely.
_WHIM = 4
# Where grades 3, 4 and 5 begin.
_THRESHOLDS = (8, 10, 13)

Steps = Sequence[tuple[Step, Node]]


def _appeal(node: Node, steps: Steps, points_per_step: int) -> dict[Node, int]:
    """Say how good each move looks. Moves that lead to the same table count once."""
    return {
        to: min(gain(step.before, step.after), _MOST_POINTS)
        + points_per_step * (node.estimate - to.estimate)
        for step, to in steps
        if to is not node
    }


def obvious(node: Node, steps: Steps) -> set[Node]:
    """Find where the best-looking moves lead, with an eye on the goal and without. Ties count.

    The greedy player draws only until some move gains.
    """
    draws = min((step.draws for step, _ in steps if gain(step.before, step.after) > 0), default=0)
    at_hand = [(step, to) for step, to in steps if step.draws == draws] or steps
    appeals = [_appeal(node, at_hand, points) for points in (0, _POINTS_PER_STEP)]
    return {to for appeal in appeals for to in appeal if appeal[to] == max(appeal.values())}


def is_plain(search: Search, moves: int) -> bool:
    """Whether it is enough to dig straight down one column, or just to join a run's pieces."""

    def digs(position: Position, source: str, left: int) -> bool:
        return is_reached(search.theme, search.start, position) or any(
            digs(apply(position, move), source, left - 1)
            for move in (card_moves(position) if left else ())
            if move.source == source
        )

    if search.theme == "run":
        return moves == search.root.estimate
    sources = {step.move.source for step, _ in search.steps(search.root)}
    return any(digs(search.start, source, moves) for source in sources)


def grade(search: Search, moves: int, *, obvious_fails: bool) -> int | None:
    """Grade by length and by chance. A hard puzzle whose first move is obvious gets no grade."""
    band = bisect(_THRESHOLDS, moves - log2(_chance(search, moves)))
    if obvious_fails:
        return 2 + band
    return None if band else 1


def _chance(search: Search, moves: int) -> float:
    """Work out how likely the casual player is to succeed on one try."""

    @cache
    def chance(node: Node, left: int) -> float:
        # Anyone sees a goal that is one move away.
        if left == 1:
            return 1
        appeal = _appeal(node, search.steps(node), _POINTS_PER_STEP)
        odds = {to: exp(points / _WHIM) for to, points in appeal.items()}
        good = (to for to in odds if search.reaches(to, left - 1))
        return sum(odds[to] * chance(to, left - 1) for to in good) / sum(odds.values())

    return chance(search.root, moves)
