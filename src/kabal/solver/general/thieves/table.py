"""Real moves that free a card. They follow rules of thumb, so no "unwinnable" rests on them."""

from ctypes import Structure, c_int8, c_int32

from kabal.solver.general.board import FIRST_FOUNDATION, MOST_FOUNDATIONS
from kabal.solver.general.thieves.outline import (
    WASTE,
    Layout,
    Outline,
    free,
    height_of,
    next_card,
)
from kabal.solver.jit import Numbers, count_bits, kernel, lowest_bit, wide

NOTHING = -1


class Table(Structure):
    """An outline, and one way for the freed cards to lie."""

    _fields_ = (
        ("outline", Outline),
        # By column: its last card or `NOTHING`, and how many of its cards are freed.
        # The waste has its size here.
        ("ends", c_int8 * (WASTE + 1)),
        ("runs", c_int8 * (WASTE + 1)),
        # The card that each foundation takes next, two to a suit.
        ("wanted", c_int8 * MOST_FOUNDATIONS),
        # For the beam: the step that led here.
        ("step", c_int32),
    )


@kernel
def gaps_of(layout: Layout, table: Table) -> int:
    """Return the set of empty columns."""
    gaps = 0
    for column in range(layout.columns):
        gaps |= (table.ends[column] == NOTHING) << column
    return gaps


@kernel
def lift(layout: Layout, table: Table, source: int, line: Numbers) -> bool:
    """Free a source's next card and add the moves to a line, or spoil the table and say no."""
    card, gaps = next_card(layout, table.outline, source), gaps_of(layout, table)
    height, room = height_of(table.outline.heights, source), 1 << count_bits(gaps)
    riders = wide(table.runs[source]) * (height > 0)
    twin = _base_for(layout, table, card - 1, source, line) if 0 < riders <= room else NOTHING
    if twin >= 0:
        _shift(layout, table, source, twin, riders, line)
        riders = 0
    target = _foundation_for(table, card)
    if target >= 0 and riders:
        if 2 * riders > room:
            return False
        _shift(layout, table, source, lowest_bit(gaps), riders, line)
        riders = 0
    if target < 0 and riders < room:
        target = _base_for(layout, table, card, source, line)
    if target < 0:
        if 2 * (riders + 1) > room:
            return False
        target = lowest_bit(gaps)
    free(layout, table.outline, source)
    table.runs[source] += (height > 0) + (height == 2)
    table.ends[source] = card - riders
    _shift(layout, table, source, target, riders + 1, line)
    if height:
        table.ends[source] = layout.dealt[source][height - 2]
    settle(layout, table, line)
    return True


@kernel
def settle(layout: Layout, table: Table, line: Numbers) -> None:
    """Send freed cards up, and empty what columns can be emptied. All of it can be undone."""
    column = 0
    while column < layout.columns:
        size, end = wide(table.runs[column]), wide(table.ends[column])
        target = _foundation_for(table, end) if size else NOTHING
        if target >= 0:
            size = wide(1)
        elif size and not height_of(table.outline.heights, column):
            fits = size == 1 or size <= 1 << count_bits(gaps_of(layout, table))
            target = _base_for(layout, table, end + size - 1, column, line) if fits else NOTHING
        if target >= 0:
            _shift(layout, table, column, target, size, line)
        column = 0 if target >= 0 else column + 1


@kernel
def _foundation_for(table: Table, card: int) -> int:
    for foundation in range(card >> 4 << 1, (card >> 4 << 1) + 2):
        if table.wanted[foundation] == card:
            return FIRST_FOUNDATION + foundation
    return NOTHING


@kernel
def _base_for(layout: Layout, table: Table, card: int, source: int, line: Numbers) -> int:
    """Find another column that takes a card, if need be by taking cards down to it."""
    best, least = NOTHING, 1 << 20
    for column in range(layout.columns):
        end = wide(table.ends[column])
        if column != source and end > card and end >> 4 == card >> 4:
            trouble = (end - card) << 3 | height_of(table.outline.heights, column)
            if trouble < least and (end == card + 1 or _foundation_for(table, end) >= 0):
                best, least = column, trouble
    if least >> 3 > 1 and best >= 0:
        foundation = _foundation_for(table, wide(table.ends[best]))
        while table.ends[best] > card + 1:
            note(line, layout.board_pile[foundation] | best << 5)
            table.wanted[foundation - FIRST_FOUNDATION] -= 1
            table.ends[best] -= 1
            table.runs[best] += 1
    return best


@kernel
def _shift(
    layout: Layout, table: Table, source: int, target: int, size: int, line: Numbers
) -> None:
    table.runs[source] -= size
    place = height_of(table.outline.heights, source) + table.runs[source]
    note(line, source | layout.board_pile[target] << 5 | place << 10)
    if target >= FIRST_FOUNDATION:
        table.wanted[target - FIRST_FOUNDATION] += 1
    else:
        table.ends[target] = table.ends[source]
        table.runs[target] += size
    table.ends[source] = table.ends[source] + size if place else NOTHING


@kernel
def note(line: Numbers, move: int) -> None:
    """Add a move to a line, whose element 0 counts them."""
    line[0] += 1
    line[line[0]] = move
