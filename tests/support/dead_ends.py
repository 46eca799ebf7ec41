"""A complete search for a way forward, through the engine and with no short cuts."""

from collections import deque
from itertools import pairwise

from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import WASTE


def order(position):
    if not position.rules.builds_down:
        return len(position.foundations and position.foundations[0]) - sum(
            map(len, position.columns)
        )
    joins = sum(
        position.rules.run.allows(card, base)
        for column, hidden in zip(position.columns, position.hidden, strict=True)
        for base, card in pairwise(column[hidden:])
    )
    return joins + 2 * sum(map(len, position.foundations))


def is_truly_stuck(start, most_positions):
    """Whether nothing turns a card, leaves the waste or improves the table. None if too large."""
    first, waiting, seen = order(start), deque([start]), {start}
    while waiting:
        position = waiting.popleft()
        for move in legal_moves(position):
            after = apply(position, move)
            if after in seen:
                continue
            if move.source == WASTE or after.hidden != start.hidden or order(after) > first:
                return False
            seen.add(after)
            waiting.append(after)
        if len(seen) > most_positions:
            return None
    return True
