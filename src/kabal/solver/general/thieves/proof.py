"""Exhausts the easier game in which a card can be freed whenever some arrangement has room for it.

docs/win-finder.md gives the argument for each rule.
"""

from ctypes import Array, Structure, c_int32, c_int64, sizeof
from typing import NamedTuple, TypeAlias

from kabal.solver.back_end import reserved, zeroed
from kabal.solver.general.board import STOCK
from kabal.solver.general.thieves.deadlines import Deadline, Deadlines, Guess, Guesses, deadline_of
from kabal.solver.general.thieves.outline import (
    ALL_SOURCES,
    MOST_IN_PLACE,
    MOST_IN_STOCK,
    WASTE,
    Layout,
    Outline,
    choices,
    draw,
    free,
)
from kabal.solver.jit import copy, entry, kernel, lowest_bit, scramble, wide

UNFINISHED, LOST, NO_PROOF = range(3)
"""What `exhaust` returns. There is no proof if the easier game is won, or too large."""

_GUESSES_PER_NODE = 64


class Tally(Structure):
    """How far a proof has come."""

    _fields_ = (("nodes", c_int64), ("stored", c_int64), ("expanded", c_int64))


Outlines: TypeAlias = Array[Outline]
Slots: TypeAlias = Array[c_int32]


class Proof(NamedTuple):
    """A proof under way."""

    tally: Tally
    outlines: Outlines
    seen: Slots
    deadlines: Deadlines
    guesses: Guesses


def new_proof(start: Outline, size: int) -> Proof:
    """Begin a proof in at most so many bytes."""
    slots = 1 << (size // 16).bit_length() - 1
    seen, deadlines = zeroed(c_int32 * slots), zeroed(Deadline * (slots // 16))
    capacity = min((size - sizeof(seen) - sizeof(deadlines)) // sizeof(Outline), slots * 3 // 4)
    tally, outlines = zeroed(Tally), reserved(Outline * capacity)
    copy(start, outlines[0])
    tally.stored = 1
    return Proof(tally, outlines, seen, deadlines, reserved(Guess * (STOCK * MOST_IN_PLACE)))


@entry
def exhaust(
    layout: Layout,
    tally: Tally,
    outlines: Outlines,
    seen: Slots,
    deadlines: Deadlines,
    guesses: Guesses,
    limit: int,
) -> int:
    """Go on until there are `limit` nodes, or a few more."""
    now = outlines[len(outlines) - 1]
    while tally.expanded < tally.stored:
        if tally.nodes >= limit:
            return UNFINISHED
        copy(outlines[tally.expanded], now)
        is_won = now.waste == now.heights == now.undrawn == 0
        if is_won or tally.stored + WASTE + MOST_IN_STOCK + 2 >= len(outlines):
            return NO_PROOF
        tally.expanded += 1
        tally.nodes += 1
        asked = wide(ALL_SOURCES)
        while True:
            sources, is_safe = choices(layout, now, asked)
            while sources:
                copy(now, outlines[tally.stored])
                free(layout, outlines[tally.stored], lowest_bit(sources))
                tally.stored += _is_new(outlines, tally.stored, seen)
                sources &= sources - 1
            if is_safe or now.undrawn == 0:
                break
            if now.waste:
                deadline, guessed = deadline_of(layout, now.waste, deadlines, guesses)
                tally.nodes += guessed // _GUESSES_PER_NODE
                if deadline >= now.undrawn:
                    break
            draw(now)
            asked = 1 << WASTE
    return LOST


@kernel
def _is_new(outlines: Outlines, index: int, seen: Slots) -> bool:
    """Enter an outline in the table, unless it is there. The first never comes again."""
    new = outlines[index]
    slot = scramble(new.waste ^ scramble(new.heights << 7 | new.undrawn)) & len(seen) - 1
    while seen[slot]:
        old = outlines[seen[slot]]
        if old.waste == new.waste and old.heights == new.heights and old.undrawn == new.undrawn:
            return False
        slot = slot + 1 & len(seen) - 1
    seen[slot] = index
    return True
