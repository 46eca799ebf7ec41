"""A move as the table shows it."""

from dataclasses import dataclass

from kabal.engine.notation import DRAW, STOCK, Move
from kabal.engine.position import Position
from kabal.play.assist import moved_card


@dataclass(frozen=True, slots=True)
class Arrow:
    """A move from a card to a pile. A draw has the stock as its source, and neither of those."""

    move: str
    source: str
    card: int | None
    target: str | None

    @staticmethod
    def of(position: Position, move: Move) -> "Arrow":
        """Describe a legal move."""
        if move == DRAW:
            return Arrow(str(move), STOCK, None, None)
        return Arrow(str(move), move.source, moved_card(position, move).serial, move.target)
