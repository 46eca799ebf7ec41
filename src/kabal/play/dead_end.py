"""Tells when no series of moves can get the player any further."""

from collections import deque
from collections.abc import Hashable
from functools import lru_cache

from kabal.engine.cards import SUITS, Card
from kabal.engine.legality import legal_moves, takes
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, FOUNDATION, Move, pile_index
from kabal.engine.position import Position

# The search runs after every move. Past this many arrangements, the player is left to judge.
MOST_ARRANGEMENTS = 128

_Shown = tuple[int, ...]
"""How many cards of a column are hidden, and then a number for each face."""


def leads_nowhere(start: Position) -> bool:
    """Whether no moves can turn a card, play one from the stock or improve the table."""
    if start.is_won:
        return False
    return _is_stuck(start._replace(stock=(), waste=()), _waste_tops(start))


# Drawing changes neither argument, so a pass through the stock costs one search.
@lru_cache(maxsize=1024)
def _is_stuck(start: Position, playable: frozenset[Card]) -> bool:
    names = [name for name, _ in start.piles() if name[0] in {COLUMN, FOUNDATION}]
    if any(takes(start, name, card) for name in names for card in playable):
        return False
    hidden, shown = sum(start.hidden), _shown(start)
    queue, seen = deque([(start, shown, 0)]), {_arrangement(shown)}
    while queue:
        position, shown, order = queue.popleft()
        for move in legal_moves(position):
            shown_after = _shown_after(position, shown, move)
            if (arrangement := _arrangement(shown_after)) in seen:
                continue
            seen.add(arrangement)
            after = apply(position, move)
            order_after = order + _order_gained(position, move, after)
            if order_after > 0 or sum(after.hidden) < hidden or len(seen) > MOST_ARRANGEMENTS:
                return False
            changed = move.source, move.target
            if any(takes(after, name, card) for name in changed for card in playable):
                return False
            queue.append((after, shown_after, order_after))
    return True


def _waste_tops(position: Position) -> frozenset[Card]:
    """Collect the cards that drawing alone can bring to the top of the waste."""
    tops = set(position.waste[-1:])
    sizes_seen = {len(position.waste)}
    while position.stock or (position.waste and position.rules.redeal):
        position = apply(position, DRAW)
        if len(position.waste) in sizes_seen:
            break
        sizes_seen.add(len(position.waste))
        tops.add(position.waste[-1])
    return frozenset(tops)


def _order_gained(before: Position, move: Move, after: Position) -> int:
    """Measure how a move improves the table. A card counts more on a foundation than in a run."""
    card = before.pile(move.source)[-move.size]
    sent_up = sum(map(len, after.foundations)) - sum(map(len, before.foundations))
    return 2 * sent_up + _joins(before, move.target, card) - _joins(after, move.source, card)


def _joins(position: Position, name: str, card: Card) -> bool:
    column = position.pile(name) if name[0] == COLUMN else ()
    return bool(column) and position.rules.run.allows(card, column[-1])


def _face(card: Card) -> int:
    return card.rank * len(SUITS) + SUITS.index(card.suit)


def _shown(position: Position) -> list[_Shown]:
    """Say what each column shows, in a form that makes identical cards one."""
    return [
        (hidden, *map(_face, column[hidden:]))
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]


def _shown_after(position: Position, shown: list[_Shown], move: Move) -> list[_Shown]:
    """Most moves lead back to a table seen before, and this tells so sooner than `apply`."""
    after = shown.copy()
    if move.source[0] == COLUMN:
        source = pile_index(move.source)
        after[source], moved = shown[source][: -move.size], shown[source][-move.size :]
    else:
        moved = (_face(position.pile(move.source)[-1]),)
    if move.target[0] == COLUMN:
        after[pile_index(move.target)] += moved
    return after


def _arrangement(shown: list[_Shown]) -> Hashable:
    """Identify a table by its columns, in whichever order they stand."""
    return tuple(sorted(shown))
