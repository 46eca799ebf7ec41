"""Tells when no series of moves can get the player any further."""

from collections import deque
from collections.abc import Hashable
from functools import lru_cache
from itertools import pairwise

from kabal.engine.cards import Card
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, FOUNDATION, WASTE
from kabal.engine.position import Position
from kabal.play.assist import is_column_swap
from kabal.play.game import Frame

# Past this many ways to rearrange the table, the player is left to judge.
MOST_ARRANGEMENTS = 400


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
    queue, seen = deque([start]), {_arrangement(start)}
    offered: set[Hashable] = set()
    while queue:
        position = queue.popleft()
        places = _places(position)
        if len(seen) > MOST_ARRANGEMENTS or (places - offered and _takes_any(position, playable)):
            return False
        offered |= places
        for move in legal_moves(position):
            if is_column_swap(position, move):
                continue
            after = apply(position, move)
            if (arrangement := _arrangement(after)) not in seen:
                if sum(after.hidden) < hidden or _order(after) > order:
                    return False
                seen.add(arrangement)
                queue.append(after)
    return True


def _places(position: Position) -> set[Hashable]:
    """Collect the tops of the piles, which alone decide where a card from the waste fits."""
    return {(COLUMN, *pile[-1:]) for pile in position.columns} | {
        (FOUNDATION, *pile[-1:]) for pile in position.foundations
    }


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


def _takes_any(position: Position, cards: frozenset[Card]) -> bool:
    ranks = {len(pile) + 1 for pile in position.foundations}
    ranks |= {column[-1].rank - 1 for column in position.columns if column}
    has_gap = not all(position.columns)
    return any(
        move.source == WASTE
        for card in cards
        if has_gap or card.rank in ranks
        for move in legal_moves(position._replace(waste=(card,)))
    )


def _order(position: Position) -> int:
    """Measure how far the table has come. A card counts more on a foundation than in a run."""
    joined = position.rules.run.allows
    links = sum(
        joined(card, base)
        for column, hidden in zip(position.columns, position.hidden, strict=True)
        for base, card in pairwise(column[hidden:])
    )
    return links + 2 * sum(map(len, position.foundations))


def _arrangement(position: Position) -> Hashable:
    """Identify a table by its columns, in whichever order they stand."""
    return frozenset([tuple([card.serial for card in column]) for column in position.columns])
