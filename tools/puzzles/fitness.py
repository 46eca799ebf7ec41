"""What every kind of proof demands of a puzzle."""

from typing import NamedTuple

from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.play.assist import moved_card

FEWEST_WRONG_STARTS = 2


class UnfitError(Exception):
    """Why a position is no puzzle."""


class Proof(NamedTuple):
    """What the search has found."""

    line: tuple[Move, ...]
    grade: int


def require(holds: object, otherwise: str) -> None:
    """Raise `UnfitError` with a reason, unless something holds."""
    if not holds:
        raise UnfitError(otherwise)


def require_wrong_starts(starts: int, right: int, fewest: int = FEWEST_WRONG_STARTS) -> None:
    """At least half of the first moves must fail."""
    require(starts - right >= max(fewest, right), "too few moves fail")


def touches_hidden(start: Position, position: Position, move: Move) -> bool:
    """Whether a move takes, or builds on, a card that was face down in a column at the start."""
    if move == DRAW or not any(start.hidden):
        return False
    touched = {c.serial for c in (moved_card(position, move), *position.pile(move.target)[-1:])}
    columns = zip(start.columns, start.hidden, strict=True)
    return any(card.serial in touched for cards, hidden in columns for card in cards[:hidden])
