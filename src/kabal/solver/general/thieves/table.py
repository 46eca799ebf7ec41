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
    """Free a source's next card and add the moves to a line, or spoil the table and say no.

    The freed cards on it, its riders, go with it if there is room, and else step aside in parts.
    """
    card = next_card(layout, table.outline, source)
    height = height_of(table.outline.heights, source)
    while True:
        riders, gaps = wide(table.runs[source]) * (height > 0), gaps_of(layout, table)
        room, foundation = 1 << count_bits(gaps), _foundation_for(table, card)
        if _hand_over(layout, table, source, riders, riders, line):
            continue
        target = NOTHING if riders else foundation
        if foundation < 0 and riders < room:
            target = _base_for(layout, table, card, source, line)
            if target < 0 and 2 * (riders + 1) <= room:
                target = lowest_bit(gaps)
        if target >= 0:
            break
        if _hand_over(layout, table, source, riders - 1, wide(1), line):
            continue
        if riders == 0 or gaps == 0:
            return False
        size, gap = min(riders, room >> 1), lowest_bit(gaps)
        if size == riders and foundation < 0:
            _make_way_up(layout, table, card, gap, line)
        _shift(layout, table, source, gap, size, line)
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
    column = wide(0)
    while column < layout.columns:
        size = wide(table.runs[column])
        foundation = _foundation_for(table, wide(table.ends[column])) if size else NOTHING
        is_open = height_of(table.outline.heights, column) == 0
        if foundation >= 0:
            _shift(layout, table, column, foundation, wide(1), line)
            column = wide(0)
        elif size and is_open and _hand_over(layout, table, column, size, size, line):
            column = wide(0)
        else:
            column += 1


@kernel
def _foundation_for(table: Table, card: int) -> int:
    for foundation in range(card >> 4 << 1, (card >> 4 << 1) + 2):
        if table.wanted[foundation] == card:
            return FIRST_FOUNDATION + foundation
    return NOTHING


@kernel
def _base_for(layout: Layout, table: Table, card: int, source: int, line: Numbers) -> int:
    """Find another column that takes a card, if need be by taking cards down to it."""
    best, least = wide(NOTHING), 1 << 20
    for column in range(layout.columns):
        end = wide(table.ends[column])
        if column != source and end > card and end >> 4 == card >> 4:
            trouble = (end - card) << 3 | height_of(table.outline.heights, column)
            if trouble < least and (end == card + 1 or _foundation_for(table, end) >= 0):
                best, least = column, trouble
    if least >> 3 > 1 and best >= 0:
        foundation = _foundation_for(table, wide(table.ends[best]))
        _take_down(layout, table, foundation, best, card + 1, line)
    return best


@kernel
def _hand_over(
    layout: Layout, table: Table, source: int, most: int, least: int, line: Numbers
) -> bool:
    """Move a column's last cards, as many as can be within these bounds, to another's end."""
    size = min(most, 1 << count_bits(gaps_of(layout, table))) if most > 1 else most
    while size >= max(least, 1):
        target = _base_for(layout, table, table.ends[source] + size - 1, source, line)
        if target >= 0:
            _shift(layout, table, source, target, size, line)
            return True
        size -= 1
    return False


@kernel
def _make_way_up(layout: Layout, table: Table, card: int, gap: int, line: Numbers) -> None:
    """Take a card's twin down to a gap, if it is up. It can then hold the card's riders."""
    for foundation in range(card >> 4 << 1, (card >> 4 << 1) + 2):
        if table.wanted[foundation] > card:
            _take_down(layout, table, FIRST_FOUNDATION + foundation, gap, card, line)
            return


@kernel
def _take_down(
    layout: Layout, table: Table, foundation: int, column: int, last: int, line: Numbers
) -> None:
    while table.wanted[foundation - FIRST_FOUNDATION] > last:
        note(line, layout.board_pile[foundation] | column << 5)
        table.wanted[foundation - FIRST_FOUNDATION] -= 1
        table.runs[column] += 1
    table.ends[column] = last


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
