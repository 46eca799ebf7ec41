"""What a guide is made of. All its words are English messages, translated when shown."""

from dataclasses import dataclass

from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules

BLANK = "."
HIDDEN_CARDS = "hidden"


@dataclass(frozen=True, slots=True)
class Figure:
    """A position, cropped to the piles that matter."""

    position: Position
    crop: str
    """The piles in rows, with a dot for a blank space: ``s w . f1 / t1 t2 t3 t4``."""

    @property
    def rows(self) -> list[list[str]]:
        """The crop, row by row."""
        return [row.split() for row in self.crop.split("/")]

    @property
    def piles(self) -> list[str]:
        """The piles that show."""
        return [name for row in self.rows for name in row if name != BLANK]


@dataclass(frozen=True, slots=True)
class Step:
    """One rule, with a picture and moves to try on it."""

    name: str
    title: str
    text: str
    figure: Figure
    callouts: dict[str, str]
    """Legends by what they mark: piles (``f1 f2``), last cards (``t1:3``) or ``t1:hidden``."""
    tasks: dict[str, str]
    """What the reader is asked, by the move that answers it, in order."""
    outcome: str

    @property
    def moves(self) -> list[Move]:
        """The moves to try."""
        return [Move.parse(move) for move in self.tasks]

    def positions(self) -> list[Position]:
        """Return the pictured position, and the one after each move."""
        positions = [self.figure.position]
        for move in self.moves:
            positions.append(apply(positions[-1], move))
        return positions


@dataclass(frozen=True, slots=True)
class Variant:
    """One choice of a game's option. The figure's rules tell which."""

    title: str
    text: str
    figure: Figure


@dataclass(frozen=True, slots=True)
class Guide:
    """All that is said about one game."""

    rules: Rules
    summary: str
    goal: str
    steps: tuple[Step, ...]
    tips: dict[str, str]
    """The reason for each piece of advice."""
    variants_title: str = ""
    variants: tuple[Variant, ...] = ()
