"""Tells when no series of moves can get the player any further."""

from collections import deque
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import pairwise

from kabal.engine.cards import SUITS, Card
from kabal.engine.legality import legal_moves, takes
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, FOUNDATION, Move, pile_index
from kabal.engine.position import Pile, Position
from kabal.play.game import Frame

# The search runs after every move. Past this many arrangements, the player is left to judge.
MOST_ARRANGEMENTS = 128

_Shown = tuple[int, ...]
"""How many cards of a column are hidden, and then a number for each face."""


def is_dead_end(frame: Frame) -> bool:
    """Whether no moves can turn a card, play one from the stock or improve the table.

    Says no until the whole stock has been seen, so that the answer gives nothing away.
    """
    start = frame.position
    if start.is_won or not frame.stock_seen:
        return False
    return _is_stuck(start._replace(stock=(), waste=()), _waste_tops(start))


# Drawing changes neither argument, so a pass through the stock costs one search.
@lru_cache(maxsize=1024)
def _is_stuck(start: Position, playable: frozenset[Card]) -> bool:
    hidden, order = sum(start.hidden), _order(start)
    shown = _shown(start)
    queue, seen = deque([(start, shown)]), {_arrangement(shown)}
    offered: set[Hashable] = set()
    while queue:
        position, shown = queue.popleft()
        for name, top in _tops(position):
            if (name[0], top) not in offered:
                offered.add((name[0], top))
                if any(takes(position, name, card) for card in playable):
                    return False
        for move in legal_moves(position):
            shown_after = _shown_after(position, shown, move)
            if (arrangement := _arrangement(shown_after)) not in seen:
                seen.add(arrangement)
                after = apply(position, move)
                gains = sum(after.hidden) < hidden or _order(after) > order
                if gains or len(seen) > MOST_ARRANGEMENTS:
                    return False
                queue.append((after, shown_after))
    return True


def _tops(position: Position) -> Iterator[tuple[str, Pile]]:
    """Yield the tops of the piles, which alone decide where a card from the waste fits."""
    for name, pile in position.piles():
        if name[0] in {COLUMN, FOUNDATION}:
            yield name, pile[-1:]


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


def _order(position: Position) -> int:
    """Measure how far the table has come. A card counts more on a foundation than in a run."""
    joined = position.rules.run.allows
    links = sum(
        joined(card, base)
        for column, hidden in zip(position.columns, position.hidden, strict=True)
        for base, card in pairwise(column[hidden:])
    )
    return links + 2 * sum(map(len, position.foundations))


def _shown(position: Position) -> list[_Shown]:
    """Say what each column shows, in a form that makes identical cards one."""
    return [
        (hidden, *[card.rank * len(SUITS) + SUITS.index(card.suit) for card in column[hidden:]])
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]


def _shown_after(position: Position, shown: list[_Shown], move: Move) -> list[_Shown]:
    """Most moves lead back to a table seen before, so those between columns take a short cut."""
    if not move.source[0] == move.target[0] == COLUMN:
        return _shown(apply(position, move))
    source, target, after = pile_index(move.source), pile_index(move.target), shown.copy()
    after[source] = shown[source][: -move.size]
    after[target] = shown[target] + shown[source][-move.size :]
    return after


def _arrangement(shown: list[_Shown]) -> Hashable:
    """Identify a table by its columns, in whichever order they stand."""
    return tuple(sorted(shown))
