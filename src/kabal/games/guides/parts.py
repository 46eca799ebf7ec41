"""What a guide is made of. All its words are English messages, translated when shown."""

from dataclasses import dataclass, field

from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules

_BLANK = "."
_BETWEEN_ZONES = 0.25
HIDDEN_CARDS = "hidden"


def overlapping_piles(rules: Rules) -> set[str]:
    """Name the piles that lie on or under others."""
    return {name for pile in rules.covered for name in (pile.name, *pile.covered_by)}


@dataclass(frozen=True, slots=True)
class Figure:
    """A position, cropped to the piles that matter."""

    position: Position
    crop: str = ""
    """The piles in rows, with a dot for a blank space: ``s w . f1 / t1 t2 t3 t4``. Or else all.

    Piles that overlap are named in one row, and keep the shape that they have on the table.
    """

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        """Where each pile that shows lies: in cards from the middle, and in rows from the top."""
        if self.crop:
            return {
                name: (x, y + depth)
                for y, row in enumerate(map(str.split, self.crop.split("/")))
                for name, (x, depth) in self._centred(row).items()
            }
        places = {pile.name: pile.place for pile in self.position.rules.piles}
        hand, goal, field = (
            max((place.x + 1 for place in places.values() if place.zone == zone), default=0)
            for zone in ("hand", "goal", "field")
        )
        half = max(hand + _BETWEEN_ZONES + goal, field) / 2
        left = {"hand": -half, "goal": half - goal, "field": -field / 2}
        return {
            name: (left[zone] + x, y + (zone == "field")) for name, (zone, x, y) in places.items()
        }

    def _centred(self, row: list[str]) -> dict[str, tuple[float, float]]:
        rules = self.position.rules
        if not overlapping_piles(rules).issuperset(row):
            return {name: (x - len(row) / 2, 0) for x, name in enumerate(row) if name != _BLANK}
        _, xs, ys = zip(*(rules.pile[name].place for name in row), strict=True)
        middle = (min(xs) + max(xs) + 1) / 2
        return {name: (x - middle, y - min(ys)) for name, x, y in zip(row, xs, ys, strict=True)}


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
    events: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The game's own words in the score table, by field of `Points`: one for each of its values."""
