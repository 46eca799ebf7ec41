"""Grades a puzzle by how a casual player, who looks one move ahead, would do."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import exp, log2

from benchmarks.greedy import gain
from kabal.engine.moves import apply
from kabal.engine.position import Position
from kabal.puzzles.judging import card_moves
from tools.puzzles.fitness import require
from tools.puzzles.search import Node, Search, Step

# A step nearer the goal is worth about as much as a card sent up.
POINTS_PER_STEP = 6
# With cells, a step is as a rule taken into one, which looks this much worse.
_POINTS_PER_CELL = 4
# A finished run tidies a great deal, but hardly distracts from another goal.
_MOST_POINTS = 12
# A move that looks this much better is e times as likely.
WHIM = 4
# Where grades 3, 4 and 5 begin.
_THRESHOLDS = (8, 10, 13)

Steps = Sequence[tuple[Step, Node]]


def _points_per_step(node: Node) -> int:
    return POINTS_PER_STEP + _POINTS_PER_CELL * bool(node.position.cells)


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
    appeals = [_appeal(node, at_hand, points) for points in (0, _points_per_step(node))]
    return {to for appeal in appeals for to in appeal if appeal[to] == max(appeal.values())}


def is_plain(search: Search, moves: int) -> bool:
    """Whether it is enough to dig straight down to the goal, or just to join a run's pieces."""

    def digs(position: Position, source: str, left: int) -> bool:
        return search.goal.is_met(position) or any(
            digs(apply(position, move), source, left - 1)
            for move in (card_moves(position) if left else ())
            if move.source == source
        )

    if search.goal.theme in {"run", "up"}:
        return moves == search.root.estimate
    sources = {step.move.source for step, _ in search.steps(search.root)}
    return any(digs(search.start, source, moves) for source in sources)


def grade(search: Search, moves: int, *, obvious_fails: bool) -> int:
    """Grade a goal that is to be met in so many moves."""
    return graded(moves, _chance(search, moves), obvious_fails=obvious_fails)


def graded(length: float, chance: float, *, obvious_fails: bool) -> int:
    """Grade by length and by chance. A hard puzzle whose first move is obvious is unfit."""
    band = bisect(_THRESHOLDS, round(length - log2(chance), 9))
    require(obvious_fails or not band, "the first move is obvious, and the rest is not")
    return 2 + band if obvious_fails else 1


def _chance(search: Search, moves: int) -> float:
    """Work out how likely the casual player is to succeed on one try."""

    @cache
    def chance(node: Node, left: int) -> float:
        # Anyone sees a goal that is one move away.
        if left == 1:
            return 1
        appeal = _appeal(node, search.steps(node), _points_per_step(node))
        odds = {to: exp(points / WHIM) for to, points in appeal.items()}
        good = (to for to in odds if search.reaches(to, left - 1))
        return sum(odds[to] * chance(to, left - 1) for to in good) / sum(odds.values())

    return chance(search.root, moves)
