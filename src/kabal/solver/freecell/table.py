"""The piles in their places, and a referee that knows nothing of how the search works.

A *step* is a card and where it goes, with the cards on it: onto a card, or to the first gap, the
first free cell or its foundation.
"""

from collections.abc import Iterable
from ctypes import Structure, c_int64, c_uint8

from kabal.engine.notation import CELL, COLUMN, FOUNDATION, Move
from kabal.engine.position import Position
from kabal.solver.back_end import zeroed
from kabal.solver.freecell.cardsets import CARDS, card_index
from kabal.solver.jit import kernel, wide

MOST_COLUMNS, MOST_CELLS = 10, 6
_MOST_PILES = MOST_COLUMNS + MOST_CELLS + 4

TO_GAP, TO_CELL, UP = CARDS, CARDS + 1, CARDS + 2
CARD_SHIFT, TARGET = 6, 63
"""A step is its card shifted by this much, and its target in these bits."""
REFUSED = -1


class Table(Structure):
    """The columns, then the cells, then the foundations."""

    _fields_ = (
        ("columns", c_int64),
        ("cells", c_int64),
        ("piles", c_int64),
        ("size", c_uint8 * _MOST_PILES),
        ("pile_of", c_uint8 * CARDS),
        ("height_of", c_uint8 * CARDS),
        ("cards", c_uint8 * CARDS * _MOST_PILES),
    )


def table_of(position: Position) -> Table:
    """Copy a position."""
    table, piles = zeroed(Table), (*position.columns, *position.cells, *position.foundations)
    table.columns, table.cells, table.piles = len(position.columns), len(position.cells), len(piles)
    for pile, cards in enumerate(piles):
        for card in cards:
            put(table, card_index(card), pile)
    return table


def moves_of(position: Position, played: Iterable[int]) -> list[Move]:
    """Spell out what `play` returned."""
    rows = (position.rules.row(letter) for letter in (COLUMN, CELL, FOUNDATION))
    names = [pile.name for row in rows for pile in row]
    return [Move(names[move >> 16], names[move >> 8 & 255], move & 255) for move in played]


@kernel
def put(table: Table, card: int, pile: int) -> None:
    """Lay a card on a pile."""
    height = table.size[pile]
    table.cards[pile][height] = card
    table.pile_of[card], table.height_of[card] = pile, height
    table.size[pile] = height + 1


@kernel
def play(table: Table, step: int) -> int:
    """Make a step if the rules allow it. Return its source, target and size, a byte each."""
    card, foundations = step >> CARD_SHIFT, table.columns + table.cells
    source, height = wide(table.pile_of[card]), wide(table.height_of[card])
    size, target = table.size[source] - height, _pile_for(table, card, step & TARGET)
    if source >= foundations or target == REFUSED:
        return REFUSED
    if size > 1 and not _may_carry(table, source, height, target):
        return REFUSED
    table.size[source] = height
    for place in range(height, height + size):
        put(table, wide(table.cards[source][place]), target)
    return wide(source << 16 | target << 8 | size)


@kernel
def is_cleared(table: Table) -> bool:
    """Whether every card is on a foundation."""
    left = 0
    for pile in range(table.columns + table.cells):
        left += table.size[pile]
    return left == 0


@kernel
def _pile_for(table: Table, card: int, target: int) -> int:
    """Find the pile that a step means, if that takes the card."""
    first, end = 0, table.columns
    if target == TO_CELL:
        first, end = end, end + table.cells
    elif target == UP:
        first, end = end + table.cells, table.piles
    if target < CARDS or (target == UP and card >= 4):
        base = card - 4 if target == UP else target
        pile = wide(table.pile_of[base])
        is_on_top = first <= pile < end and table.height_of[base] + 1 == table.size[pile]
        return pile if is_on_top and (target == UP or _fits(card, base)) else REFUSED
    for pile in range(first, end):
        if table.size[pile] == 0:
            return pile
    return REFUSED


@kernel
def _fits(card: int, base: int) -> bool:
    return (card >> 2) + 1 == base >> 2 and 0 < (card ^ base) & 3 < 3


@kernel
def _may_carry(table: Table, source: int, height: int, target: int) -> bool:
    """Whether the cards are a run, and single moves could take it to the target."""
    cards, room, gaps = table.cards[source], 1, 0
    for place in range(height + 1, table.size[source]):
        if not _fits(wide(cards[place]), wide(cards[place - 1])):
            return False
    for pile in range(table.columns + table.cells):
        if table.size[pile] == 0 and pile != target:
            gaps += pile < table.columns
            room += pile >= table.columns
    return bool(target < table.columns and table.size[source] - height <= room << gaps)
