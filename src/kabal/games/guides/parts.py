"""What a guide is made of. All its words are English messages, translated when shown."""

from dataclasses import dataclass

from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules

_BLANK = "."
HIDDEN_CARDS = "hidden"


@dataclass(frozen=True, slots=True)
class Figure:
    """A position, cropped to the piles that matter."""

    position: Position
    crop: str = ""
    """The piles in rows, with a dot for a blank space: ``s w . f1 / t1 t2 t3 t4``. Or else all."""

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        """Where each pile that shows lies: in cards from the middle, and in rows from the top."""
        if self.crop:
            return {
                name: (x - len(row) / 2, y)
                for y, row in enumerate(map(str.split, self.crop.split("/")))
                for x, name in enumerate(row)
                if name != _BLANK
            }
        places = {pile.name: pile.place for pile in self.position.rules.piles}
        hand, goal, field = (
            max((place.x + 1 for place in places.values() if place.zone == zone), default=0)
            for zone in ("hand", "goal", "field")
        )
        half = max(hand + goal, field) / 2
        left = {"hand": -half, "goal": half - goal, "field": -field / 2}
        return {
            name: (left[zone] + x, y + (zone == "field")) for name, (zone, x, y) in places.items()
        }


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
class Tip:
    """A rule of thumb."""

    advice: str
    reason: str


@dataclass(frozen=True, slots=True)
class Guide:
    """All that is said about one game."""

    rules: Rules
    summary: str
    goal: str
    steps: tuple[Step, ...]
    tips: dict[str, Tip]
    """By name. A hint links to a tip under the name that `coach/explaining/tips.py` gives it."""
    variants_title: str = ""
    variants: tuple[Variant, ...] = ()
