"""A position as sets of cards, by what each lies on. The order of columns and cells is gone."""

from ctypes import Structure, c_int64
from typing import NamedTuple

from kabal.solver.freecell.cardsets import CARDS, far, near, other_colour
from kabal.solver.freecell.table import CARD_SHIFT, TARGET, TO_CELL, TO_GAP, UP, Table
from kabal.solver.jit import count_bits, kernel, lowest_bit, wide

MOST_STEPS = 64
"""No board has more: four up, two onto each column, and three more from each column or cell."""


class Board(NamedTuple):
    """A card in none of the first five sets is on its foundation."""

    on_near: int
    """Each lies on the card that is `near` it and one higher."""
    on_far: int
    misfits: int
    """Each lies on a card that it does not fit, so it has not moved since the search began."""
    bases: int
    """The first card of each column."""
    cells: int
    tops: int
    """The last card of each column, which follows from the rest."""


class Layout(Structure):
    """The table that the search began from."""

    _fields_ = (
        ("columns", c_int64),
        ("cells", c_int64),
        # For each card, as sets: the card directly under it, all under it, and all over it.
        ("under", c_int64 * CARDS),
        ("beneath", c_int64 * CARDS),
        ("above", c_int64 * (CARDS + 1)),
        # What `list_steps` last found.
        ("steps", c_int64 * MOST_STEPS),
    )


@kernel
def lay_out(table: Table, layout: Layout) -> Board:
    """Fill the layout in, and return the table's board."""
    layout.columns, layout.cells = table.columns, table.cells
    on_near = on_far = misfits = bases = cells = tops = wide(0)
    for pile in range(table.columns):
        under = beneath = wide(0)
        for height in range(table.size[pile]):
            card = table.cards[pile][height]
            layout.under[card], layout.beneath[card], bit = under, beneath, 1 << wide(card)
            on_near |= bit & near(under) >> 4
            on_far |= bit & far(under) >> 4
            misfits |= bit & ~(other_colour(under) >> 4) if under else 0
            bases |= 0 if under else bit
            under, beneath = bit, beneath | bit
        tops |= under
        for height in range(table.size[pile]):
            card = table.cards[pile][height]
            layout.above[card] = beneath ^ layout.beneath[card] ^ 1 << wide(card)
    for pile in range(table.columns, table.columns + table.cells):
        if table.size[pile]:
            card = table.cards[pile][0]
            layout.above[card] = 0
            cells |= 1 << wide(card)
    return Board(on_near, on_far, misfits, bases, cells, tops)


@kernel
def cards_left(board: Board) -> int:
    """Return the cards that are not up yet."""
    return board.on_near | board.on_far | board.misfits | board.bases | board.cells


@kernel
def holders(board: Board, cards: int) -> int:
    """Return the cards that any of these lie on and fit."""
    return (near(cards & board.on_near) | far(cards & board.on_far)) << 4


@kernel
def riders(board: Board, cards: int) -> int:
    """Return the cards that lie on any of these and fit."""
    return near(cards) >> 4 & board.on_near | far(cards) >> 4 & board.on_far


@kernel
def safe_cards(board: Board) -> int:
    """Return the cards that can go up, and that no win needs as a place."""
    left = cards_left(board)
    waiting = left & left << 4
    places = other_colour(waiting) << 4
    needed = other_colour(left) << 4 & (places | other_colour(places) << 4)
    return (board.tops | board.cells) & ~(waiting | needed)


@kernel
def lifted(layout: Layout, board: Board, card: int) -> Board:
    """Take a card out of its place. Those on it stay on it."""
    bit = 1 << card
    uncovered = layout.under[card] if bit & board.misfits else holders(board, bit)
    return Board(
        board.on_near & ~bit,
        board.on_far & ~bit,
        board.misfits & ~bit,
        board.bases & ~bit,
        board.cells & ~bit,
        board.tops & ~bit | uncovered,
    )


@kernel
def after(layout: Layout, board: Board, step: int) -> Board:
    """Make a legal step."""
    card, target = step >> CARD_SHIFT & TARGET, step & TARGET
    bit, base, rest = 1 << card, 1 << target & board.tops, lifted(layout, board, card)
    new_top = bit & (board.tops | board.cells) if target <= TO_GAP else 0
    return Board(
        rest.on_near | bit & near(base) >> 4,
        rest.on_far | bit & far(base) >> 4,
        rest.misfits,
        rest.bases | (bit if target == TO_GAP else 0),
        rest.cells | (bit if target == TO_CELL else 0),
        rest.tops & ~base | new_top,
    )


@kernel
def settled(layout: Layout, board: Board) -> Board:
    """Send all safe cards up."""
    rest, safe = board, safe_cards(board)
    while safe:
        rest = lifted(layout, rest, lowest_bit(safe))
        safe = safe_cards(rest)
    return rest


@kernel
def list_steps(layout: Layout, board: Board) -> int:
    """List every step of one card that changes the board, and those of runs. Count them."""
    free, gaps = layout.cells - count_bits(board.cells), layout.columns - count_bits(board.bases)
    left, heads = cards_left(board), board.tops | board.cells
    count = _add(layout, wide(0), heads & ~(left << 4), wide(UP))
    if free:
        count = _add(layout, count, board.tops, wide(TO_CELL))
    movable = into_gap = wide(0)
    for size in range((free + 1) << gaps):
        movable |= heads
        # Part of a run can reach a gap card by card.
        if 2 * size < (free + 1) << gaps:
            into_gap |= heads & board.misfits if size else heads & ~board.bases
        heads = holders(board, heads)
        if not heads:
            break
    if gaps:
        count = _add(layout, count, into_gap, wide(TO_GAP))
    for turn in range(1, 3):
        cards = movable & (near(board.tops) if turn == 1 else far(board.tops)) >> 4
        while cards:
            card = lowest_bit(cards)
            layout.steps[count] = card << CARD_SHIFT | (card + 4) ^ turn
            cards, count = cards & cards - 1, count + 1
    return count


@kernel
def _add(layout: Layout, count: int, cards: int, target: int) -> int:
    while cards:
        layout.steps[count] = lowest_bit(cards) << CARD_SHIFT | target
        cards, count = cards & cards - 1, count + 1
    return count
