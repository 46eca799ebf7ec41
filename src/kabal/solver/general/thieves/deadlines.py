"""Works out how late a waste can be left: how many cards must be undrawn when its top is freed.

At that moment the waste is just these cards, and all other drawn cards are freed. So it is enough
to ask whether any heights of the columns leave room for them all.
"""

from ctypes import Array, Structure, c_int64
from typing import TypeAlias

from kabal.solver.general.board import STOCK
from kabal.solver.general.thieves.chains import Cards, has_room_for, minus, plus
from kabal.solver.general.thieves.outline import Layout, all_but, below_top, height_of
from kabal.solver.jit import kernel, lowest_bit, scramble, wide


class Deadline(Structure):
    """An answer that is remembered until another takes its slot."""

    _fields_ = (("waste", c_int64), ("undrawn", c_int64))


class Guess(Structure):
    """Some of the columns' heights. A card that is in doubt helps, and needs no room."""

    _fields_ = (
        *((name, c_int64 * 2) for name in ("homeless", "bases", "freed")),
        ("open_columns", c_int64),
        # Bit `STOCK * (place - 1) + column` asks whether that card is still in place.
        ("questions", c_int64),
    )


Deadlines: TypeAlias = Array[Deadline]
Guesses: TypeAlias = Array[Guess]


@kernel
def deadline_of(
    layout: Layout, waste: int, deadlines: Deadlines, guesses: Guesses
) -> tuple[int, int]:
    """Return a waste's deadline, and the number of guesses that it took."""
    work = 0
    while deadlines[_slot(deadlines, waste)].waste != waste:
        # The cards beneath are freed later still, so their deadline holds here too.
        pile, rest = waste, below_top(waste)
        while rest and deadlines[_slot(deadlines, rest)].waste != rest:
            pile, rest = rest, below_top(rest)
        undrawn = deadlines[_slot(deadlines, rest)].undrawn if rest else 0
        top = lowest_bit(pile)
        while undrawn <= top:
            freed = all_but(layout, pile | ~(-1 << undrawn))
            has_room, guessed = _try_heights(layout, wide(layout.stock[top]), freed, guesses)
            work += guessed
            if has_room:
                break
            undrawn += 1
        deadline = deadlines[_slot(deadlines, pile)]
        deadline.waste, deadline.undrawn = pile, undrawn
    return deadlines[_slot(deadlines, waste)].undrawn, work


@kernel
def _slot(deadlines: Deadlines, waste: int) -> int:
    return scramble(waste) & len(deadlines) - 1


@kernel
def _try_heights(layout: Layout, card: int, freed: Cards, guesses: Guesses) -> tuple[bool, int]:
    """Say whether any heights leave room for a card. `freed` has all of the columns' cards."""
    homeless, bases, open_columns, questions = freed, freed, layout.columns, 0
    for column in range(layout.columns):
        for place in range(height_of(layout.heights, column)):
            homeless = minus(homeless, wide(layout.dealt[column][place]))
            questions |= 1 << column
    waiting = work = 0
    while True:
        work += 1
        if not has_room_for(card, homeless, bases, freed, open_columns):
            if waiting == 0:
                return False, work
            waiting -= 1
            guess = guesses[waiting]
            homeless = guess.homeless[0], guess.homeless[1]
            bases, freed = (guess.bases[0], guess.bases[1]), (guess.freed[0], guess.freed[1])
            open_columns, questions = guess.open_columns, guess.questions
            continue
        if questions == 0:
            return True, work
        question = lowest_bit(questions)
        questions &= questions - 1
        column, place = question % STOCK, question // STOCK + 1
        dealt, height = layout.dealt[column], height_of(layout.heights, column)
        # That the card is in place is tried later.
        guess, closes = guesses[waiting], place == 1
        waiting += 1
        fewer = minus(freed, wide(dealt[place]))
        guess.freed[0], guess.freed[1] = minus(fewer, wide(dealt[0])) if closes else fewer
        guess.bases[0], guess.bases[1] = minus(bases, wide(dealt[place - 1]))
        guess.homeless[0], guess.homeless[1] = homeless
        guess.open_columns = open_columns - closes
        guess.questions = questions | (place + 1 < height) << question + STOCK
        for higher in range(place - closes, height):
            homeless = plus(homeless, wide(dealt[higher]))
