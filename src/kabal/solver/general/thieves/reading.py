"""Lays a position out for these kernels."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate

from kabal.engine.cards import SUITS, Card
from kabal.engine.position import Position
from kabal.solver.back_end import zeroed
from kabal.solver.general.board import FIRST_FOUNDATION, MOST_FOUNDATIONS, board_of
from kabal.solver.general.thieves.chains import Cards, plus
from kabal.solver.general.thieves.outline import MOST_IN_PLACE, MOST_IN_STOCK, WASTE, Layout
from kabal.solver.general.thieves.table import NOTHING, Table


def fits(position: Position) -> bool:
    """Whether a layout can hold a position, as it can any that comes of a deal."""
    return (
        not any(position.hidden)
        and max(Counter(_all_cards(position)).values(), default=0) <= 2
        and len(position.stock + position.waste) <= MOST_IN_STOCK
        and max(_in_place(_codes(column)) for column in position.columns) <= MOST_IN_PLACE
    )


def read(position: Position) -> tuple[Layout, Table]:
    """Lay a position out, so that the moves found can be played on its board."""
    layout, table, board = zeroed(Layout), zeroed(Table), board_of(position)
    freed = _codes(card for pile in position.foundations for card in pile)
    for column, cards in enumerate(map(_codes, position.columns)):
        height = _in_place(cards)
        layout.heights |= height << 3 * column
        layout.dealt[column][:height] = cards[:height]
        table.ends[column], table.runs[column] = (NOTHING, *cards)[-1], len(cards) - height
        freed += cards[height:]
    layout.columns, layout.pack = len(position.columns), _counted(_all_cards(position))
    undrawn, drawn = len(position.stock), len(position.waste)
    layout.stock[: undrawn + drawn] = _codes(position.stock + position.waste[::-1])
    layout.undrawn[: undrawn + 1] = list(accumulate(layout.stock[:undrawn], plus, initial=(0, 0)))
    table.outline = ((1 << drawn) - 1 << undrawn, layout.heights, undrawn, _counted(freed))
    table.runs[WASTE] = drawn
    layout.board_pile[:FIRST_FOUNDATION] = range(FIRST_FOUNDATION)
    table.wanted[:] = [NOTHING] * MOST_FOUNDATIONS
    for index in range(len(position.foundations)):
        rank, suit = divmod(board.tops[index], 4)
        foundation = 2 * suit + (table.wanted[2 * suit] != NOTHING)
        table.wanted[foundation] = 16 * suit + rank
        layout.board_pile[FIRST_FOUNDATION + foundation] = FIRST_FOUNDATION + index
    return layout, table


def _codes(cards: Iterable[Card]) -> list[int]:
    return [16 * SUITS.index(card.suit) + card.rank - 1 for card in cards]


def _all_cards(position: Position) -> list[int]:
    piles = position.stock, position.waste, *position.columns, *position.foundations
    return _codes(card for pile in piles for card in pile)


def _counted(cards: Iterable[int]) -> Cards:
    return reduce(plus, cards, (0, 0))


def _in_place(cards: list[int]) -> int:
    """Count a column's cards down to the first of its last run, or none if it is all one run."""
    breaks = (place + 1 for place in range(1, len(cards)) if cards[place] != cards[place - 1] - 1)
    return max(breaks, default=0)
