"""One sweep for a win, which can be paused and taken up again.

A stage holds the tables with the same cards undrawn, and expands the best first. Those that it
expands draw a card, and begin the next stage.
"""

from ctypes import Array, Structure, c_int32, c_int64, sizeof
from typing import NamedTuple, TypeAlias

from kabal.solver.back_end import reserved, zeroed
from kabal.solver.general.heap import Heap, pop, push
from kabal.solver.general.moves import CLICK
from kabal.solver.general.thieves.costs import CROWDING, Stages, cost_of
from kabal.solver.general.thieves.outline import (
    ALL_SOURCES,
    MOST_IN_STOCK,
    WASTE,
    Layout,
    choices,
    draw,
)
from kabal.solver.general.thieves.table import Table, gaps_of, lift, note, settle
from kabal.solver.jit import Numbers, copy, count_bits, entry, kernel, lowest_bit, scramble, wide

PAUSED, ENDED, WON = range(3)
"""What `sweep` returns."""

_DRAW = WASTE + 1
_INDEX_BITS = 24
_TABLES_PER_WIDTH, _SPARE_TABLES = 5, 500
_STEPS_PER_WIDTH = 2 * MOST_IN_STOCK
_LONGEST_LINE = 1 << 15
_BYTES_PER_WIDTH = (
    sizeof(Table) + _TABLES_PER_WIDTH * (sizeof(Table) + 8 + 3 * (8 + 4)) + 4 * _STEPS_PER_WIDTH
)
_SPARE_BYTES = 8 * _LONGEST_LINE + _SPARE_TABLES * _BYTES_PER_WIDTH // _TABLES_PER_WIDTH


class Progress(Structure):
    """How far a sweep has come."""

    _fields_ = (
        ("nodes", c_int64),
        # Whether a table has been left unexpanded.
        ("is_cut", c_int64),
        ("undrawn", c_int64),
        ("stored", c_int64),
        # How many tables are kept for the next stage, and how many of the last one's must draw.
        ("kept", c_int64),
        ("to_draw", c_int64),
        ("steps", c_int64),
        ("start", Table),
    )


Tables: TypeAlias = Array[Table]
Counts: TypeAlias = Array[c_int32]


class Sweep(NamedTuple):
    """A sweep under way."""

    progress: Progress
    tables: Tables
    kept: Tables
    heap: Heap
    seen: Numbers
    crowds: Counts
    """By hash: how many of a stage's expanded tables have had a waste, or a set of heights."""
    steps: Counts
    """Each is an earlier step's index, and four bits for the source or a draw."""
    line: Numbers


def widest(size: int) -> int:
    """Return the greatest width that fits in so many bytes."""
    return min((size - _SPARE_BYTES) // _BYTES_PER_WIDTH, 1 << 19)


def new_sweep(start: Table, width: int) -> Sweep:
    """Begin a sweep that keeps `width` tables in a stage."""
    progress, capacity = zeroed(Progress), _TABLES_PER_WIDTH * width + _SPARE_TABLES
    copy(start, progress.start)
    slots = 1 << (3 * capacity).bit_length() - 1
    return Sweep(
        progress,
        reserved(Table * capacity),
        reserved(Table * width),
        zeroed(c_int64 * (capacity + 1)),
        zeroed(c_int64 * slots),
        zeroed(c_int32 * slots),
        reserved(c_int32 * (_STEPS_PER_WIDTH * width + 2 * _SPARE_TABLES)),
        zeroed(c_int64 * _LONGEST_LINE),
    )


@entry
def sweep(
    layout: Layout,
    stages: Stages,
    progress: Progress,
    tables: Tables,
    kept: Tables,
    heap: Heap,
    seen: Numbers,
    crowds: Counts,
    steps: Counts,
    line: Numbers,
    limit: int,
) -> int:
    """Go on until there are `limit` nodes. After a win, `line` holds its moves."""
    while progress.nodes < limit:
        new = tables[progress.stored]
        progress.nodes += 1
        if progress.nodes == 1:
            progress.undrawn = progress.start.outline.undrawn
            copy(progress.start, new)
            settle(layout, new, line)
            _queue(layout, stages, progress, new, heap, seen)
        elif progress.to_draw:
            progress.to_draw -= 1
            copy(kept[progress.to_draw], new)
            _draw(new)
            new.step = new.step << 4 | _DRAW
            _queue(layout, stages, progress, new, heap, seen)
        elif heap[0] and progress.kept < len(kept) and progress.stored + _DRAW < len(tables):
            if progress.steps == len(steps):
                progress.is_cut = True
                return ENDED
            table = tables[_choose(tables, heap, crowds)]
            # The columns' moves were tried before the draw.
            only_waste = table.step & 15 == _DRAW and progress.undrawn > 0
            asked = 1 << WASTE if only_waste else ALL_SOURCES
            steps[progress.steps], table.step = table.step, progress.steps
            progress.steps += 1
            is_cleared = count_bits(gaps_of(layout, table)) == layout.columns
            if is_cleared and table.outline.waste == progress.undrawn == 0:
                _retrace(layout, progress, steps, heap, line)
                return WON
            if _expand(layout, stages, progress, table, asked, tables, heap, seen, line):
                copy(table, kept[progress.kept])
                progress.kept += 1
        else:
            progress.is_cut |= heap[0] > 0
            if progress.kept == 0:
                return ENDED
            progress.to_draw, progress.undrawn = progress.kept, progress.undrawn - 1
            progress.kept = progress.stored = heap[0] = 0
            for slot in range(len(seen)):
                seen[slot] = crowds[slot] = 0
    return PAUSED


@kernel
def _choose(tables: Tables, heap: Heap, crowds: Counts) -> int:
    """Take the best table, after charging it for those like it that have been taken."""
    while True:
        waiting = pop(heap)
        index, charged = waiting & (1 << _INDEX_BITS) - 1, waiting >> _INDEX_BITS & 63
        outline = tables[index].outline
        by_waste = scramble(outline.waste) & len(crowds) - 1
        by_heights = scramble(~outline.heights) & len(crowds) - 1
        alike = wide(crowds[by_heights]) + 1
        crowd, doublings = alike * alike * (crowds[by_waste] + 1), 0
        while crowd >> doublings > 1:
            doublings += 1
        if doublings <= charged:
            crowds[by_waste] += 1
            crowds[by_heights] += 1
            return index
        push(heap, waiting + ((doublings - charged) * (CROWDING << 6 | 1) << _INDEX_BITS))


@kernel
def _expand(
    layout: Layout,
    stages: Stages,
    progress: Progress,
    table: Table,
    asked: int,
    tables: Tables,
    heap: Heap,
    seen: Numbers,
    line: Numbers,
) -> bool:
    """Queue a table's children, and say whether it may also draw."""
    sources, is_safe = choices(layout, table.outline, asked)
    while sources:
        source, child = lowest_bit(sources), tables[progress.stored]
        sources &= sources - 1
        copy(table, child)
        line[0] = 0
        if lift(layout, child, source, line):
            child.step = table.step << 4 | source
            _queue(layout, stages, progress, child, heap, seen)
            if is_safe:
                return False
    return bool(progress.undrawn > 0)


@kernel
def _queue(
    layout: Layout, stages: Stages, progress: Progress, new: Table, heap: Heap, seen: Numbers
) -> None:
    """Keep the newest table, unless one with the same outline and as many gaps has been met."""
    gaps = count_bits(gaps_of(layout, new))
    mark = scramble(new.outline.waste ^ scramble(new.outline.heights << 4 | gaps)) + 1
    slot = mark & len(seen) - 1
    while seen[slot]:
        if seen[slot] == mark:
            return
        slot = slot + 1 & len(seen) - 1
    seen[slot] = mark
    cost = cost_of(layout, stages[progress.undrawn], new, gaps)
    push(heap, cost << _INDEX_BITS + 6 | progress.stored)
    progress.stored += 1


@kernel
def _draw(table: Table) -> None:
    draw(table.outline)
    table.runs[WASTE] += 1


@kernel
def _retrace(
    layout: Layout, progress: Progress, steps: Counts, sources: Numbers, line: Numbers
) -> None:
    """Write down the moves that lead to the last step."""
    step, count = progress.steps - 1, 0
    while step:
        sources[count], step = steps[step] & 15, steps[step] >> 4
        count += 1
    line[0] = 0
    settle(layout, progress.start, line)
    for index in range(count - 1, -1, -1):
        if sources[index] == _DRAW:
            _draw(progress.start)
            note(line, wide(CLICK))
        else:
            lift(layout, progress.start, sources[index], line)
