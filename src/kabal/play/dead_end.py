"""Tells when no series of moves can get the player any further."""

from collections import deque
from collections.abc import Hashable
from itertools import pairwise

from kabal.engine.cards import Card
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE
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
    playable = _waste_tops(start)
    hidden, order = sum(start.hidden), _order(start)
    queue = deque([start._replace(stock=(), waste=())])
    seen = {_arrangement(start)}
    while queue:
        position = queue.popleft()
        if _takes_any(position, playable) or len(seen) > MOST_ARRANGEMENTS:
            return False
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


def _waste_tops(position: Position) -> set[Card]:
    """Collect the cards that drawing alone can bring to the top of the waste."""
    tops = set(position.waste[-1:])
    sizes_seen = {len(position.waste)}
    while position.stock or (position.waste and position.rules.redeal):
        position = apply(position, DRAW)
        if len(position.waste) in sizes_seen:
            break
        sizes_seen.add(len(position.waste))
        tops.add(position.waste[-1])
    return tops


def _takes_any(position: Position, cards: set[Card]) -> bool:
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
    """Identify a table by its face-up cards, whichever empty column they were put in."""
    return tuple(
        sorted(
            (index if hidden else -1, *[(card.rank, card.suit) for card in column[hidden:]])
            for index, (column, hidden) in enumerate(
                zip(position.columns, position.hidden, strict=True)
            )
        )
    )
