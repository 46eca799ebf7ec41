"""Moves and their spelling."""

import re
from typing import NamedTuple

from kabal.engine.errors import N_, NotationError, quoted

STOCK = "s"
WASTE = "w"
FOUNDATION = "f"
COLUMN = "t"
CELL = "c"

_MOST_PILES = 99
COLUMN_NAMES = tuple(f"{COLUMN}{number}" for number in range(1, _MOST_PILES + 1))
FOUNDATION_NAMES = tuple(f"{FOUNDATION}{number}" for number in range(1, _MOST_PILES + 1))

_PILE = r"([sw]|[ftc][1-9][0-9]?)"
_MOVE = re.compile(rf"{_PILE}\s*[-–]\s*{_PILE}(?:\s*:\s*([1-9][0-9]?))?")


class Move(NamedTuple):
    """`size` cards from one pile to another, or a click on the stock.

    >>> Move.parse("T2-T5:3")
    <Move t2-t5:3>
    """

    source: str
    target: str
    size: int = 1

    @staticmethod
    def parse(text: str) -> "Move":
        """Read ``draw``, ``w-t3`` or ``t2-t5:3``."""
        spelling = text.strip().lower()
        if spelling == "draw":
            return DRAW
        match = _MOVE.fullmatch(spelling)
        if match is None:
            raise NotationError(
                N_("“{text}” is not a move. Write draw, w-t3 or t2-t5:3, for example."),
                text=quoted(text),
            )
        return Move(match[1], match[2], int(match[3] or 1))

    def __str__(self) -> str:
        if self == DRAW:
            return "draw"
        return f"{self.source}-{self.target}" + (f":{self.size}" if self.size > 1 else "")

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW = Move(STOCK, "", 0)


_PILE_INDICES = {STOCK: 0, WASTE: 0} | {
    f"{row}{index + 1}": index for row in (COLUMN, FOUNDATION, CELL) for index in range(_MOST_PILES)
}
# A pile's place in its row, counted from 0.
pile_index = _PILE_INDICES.__getitem__
