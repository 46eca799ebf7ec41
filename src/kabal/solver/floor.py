"""A number of moves that no win can go below. A win that has just so many is the shortest.

docs/short-lines.md has the arguments.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from kabal.engine.cards import Card
from kabal.engine.position import Position
from kabal.engine.rules import Rules


def floor_of(position: Position) -> int:
    """Count the moves that every win must make, in a game that builds down in columns."""
    rules, stock = position.rules, position.stock
    draws = -(-len(stock) // (rules.draw or len(rules.columns)))
    if rules.whole_runs_leave:
        # A deal can put cards in their places for nothing.
        return draws or sum(_unjoined(rules, column) for column in position.columns)
    ups = sum(map(len, (*position.columns, *position.cells, position.waste, stock)))
    has_twins = len(set(rules.suits)) < len(rules.suits)
    blocking = sum(len(set(_blocking_runs(rules, column))) for column in position.columns)
    return ups + draws + (0 if has_twins else blocking)


def _unjoined(rules: Rules, column: Sequence[Card]) -> int:
    """Count the cards but kings that do not lie on the next of their suit."""
    joined = sum(rules.run.allows(card, under) for under, card in pairwise(column))
    return sum(card.rank != rules.top_rank for card in column) - joined


def _blocking_runs(rules: Rules, column: Sequence[Card]) -> Iterator[int]:
    """For each card above a lower one of its suit, yield the place where its run begins."""
    start = 0
    for place, (under, card) in enumerate(pairwise(column), 1):
        start = start if rules.run.allows(card, under) else place
        if any(low.suit == card.suit and low.rank < card.rank for low in column[:place]):
            yield start
