"""A pile as data, and the kinds of pile that most games are built from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, NamedTuple

from kabal.engine.cards import ACE, KING, Card
from kabal.engine.errors import N_
from kabal.engine.notation import COLUMN, FOUNDATION, STOCK, WASTE

ANY_RANK = tuple(range(ACE, KING + 1))
EMPTY = 0

Ranks = tuple[tuple[int, ...], ...]
"""The ranks that a pile takes, by the rank of its top card, or by `EMPTY`."""


class Build(Enum):
    """Which suits may lie on a card."""

    OTHER_COLOUR = "other colour"
    SAME_SUIT = "same suit"
    ANY_SUIT = "any suit"

    def matches(self, card: Card, base: Card) -> bool:
        """Whether the two suits go together."""
        if self is Build.OTHER_COLOUR:
            return card.is_red != base.is_red
        return self is Build.ANY_SUIT or card.suit == base.suit

    def allows(self, card: Card, base: Card) -> bool:
        """Whether `card` may lie directly on `base`, going down."""
        return card.rank + 1 == base.rank and self.matches(card, base)


def ranks(first: Iterable[int], follows: Callable[[int, int], bool]) -> Ranks:
    """Tabulate what an empty pile takes, and whether a rank `follows` that of the top card."""
    later = (tuple(rank for rank in ANY_RANK if follows(rank, top)) for top in ANY_RANK)
    return (tuple(first), *later)


NO_RANKS = ranks((), lambda _rank, _top: False)


@dataclass(frozen=True, slots=True)
class Takes:
    """What may be put on a pile, and what the player is told of anything else."""

    refusal: str
    ranks: Ranks = NO_RANKS
    suits: Build = Build.ANY_SUIT
    refusal_when_empty: str = ""
    refusal_of_runs: str = ""
    """Left out where several cards may come at once."""
    pairs_to: str = ""
    """The pile that the card goes on to, together with the one it was put on."""


class Place(NamedTuple):
    """Where a pile lies, in cards from its zone's corner. The page fits the zones to the screen."""

    zone: Literal["hand", "goal", "field"]
    x: float = 0
    y: float = 0


@dataclass(frozen=True, slots=True)
class PileRules:
    """All that is fixed about one pile."""

    name: str
    title: str
    """What it is called aloud. ``{number}`` is the number in its name, and ``{row}`` and
    ``{place}`` count down and along its zone."""
    key: str
    """Overlapping places may share one, if no two of them can be free at once."""
    place: Place
    takes: Takes
    lifts: Literal["nothing", "top", "run"] = "top"
    refusal_to_lift: str = ""
    fan: Literal["none", "down", "sideways", "packets", "aside"] = "none"
    """With "aside", the top card lies one place on, so that the rest can be pressed apart."""
    fan_size: int = 1
    """How many cards show sideways, or make one packet."""
    covered_by: tuple[str, ...] = ()
    """Its cards stay where they are, and as they lie, until these piles are empty."""
    dealt: int = 0
    dealt_face_down: int = 0


_NO_DROPS = Takes(N_("Cards cannot be put on the stock or the waste."))
_BUILD_REFUSALS = {
    Build.OTHER_COLOUR: N_("A card goes on one that is one higher and of the other colour."),
    Build.SAME_SUIT: N_("A card goes on one that is one higher and of the same suit."),
    Build.ANY_SUIT: N_("A card goes on one that is one higher."),
}
ACE_TO_KING = Takes(
    N_("A foundation takes the next card of its own suit."),
    ranks([ACE], lambda rank, top: rank == top + 1),
    Build.SAME_SUIT,
    refusal_when_empty=N_("A foundation begins with an ace."),
    refusal_of_runs=N_("Cards go to a foundation one at a time."),
)

STOCK_PILE = PileRules(
    STOCK,
    N_("Stock"),
    "D",
    Place("hand"),
    _NO_DROPS,
    lifts="nothing",
    refusal_to_lift=N_("Click the stock to draw from it."),
)
WASTE_PILE = PileRules(WASTE, N_("Waste"), "W", Place("hand", 1), _NO_DROPS, fan="sideways")
FOUNDATION_PILE = PileRules(FOUNDATION, N_("Foundation {number}"), "F", Place("goal"), ACE_TO_KING)
FINAL_FOUNDATION_PILE = replace(
    FOUNDATION_PILE, lifts="nothing", refusal_to_lift=N_("Nothing comes back from a foundation.")
)


def row_of(pile: PileRules, count: int) -> list[PileRules]:
    """Number copies of a pile, and lay them side by side from its place."""
    zone, x, y = pile.place
    return [
        replace(pile, name=f"{pile.name[0]}{index + 1}", place=Place(zone, x + index, y))
        for index in range(count)
    ]


def columns(
    sizes: Iterable[int], build: Build, *, gap: Iterable[int] = ANY_RANK, face_down: bool = True
) -> list[PileRules]:
    """Make columns that are built downwards, dealt with so many cards each."""
    takes = Takes(
        _BUILD_REFUSALS[build],
        ranks(gap, lambda rank, top: rank == top - 1),
        build,
        refusal_when_empty=N_("Only a king can go in an empty column."),
    )
    return [
        PileRules(
            f"{COLUMN}{number}",
            N_("Column {number}"),
            str(number % 10),
            Place("field", number - 1),
            takes,
            lifts="run",
            fan="down",
            dealt=size,
            dealt_face_down=size - 1 if face_down else 0,
        )
        for number, size in enumerate(sizes, 1)
    ]


def overlapping(
    rows: Sequence[Sequence[float]], takes: Takes, *, face_down: bool
) -> list[PileRules]:
    """Lay single cards out in rows, each under those that are half a card away in the next."""
    spots = [(x, y) for y, row in enumerate(rows) for x in row]
    names = {spot: f"{COLUMN}{number}" for number, spot in enumerate(spots, 1)}
    # A place has the key of the card in the last row that its left edge leads down to.
    keys = {x: str(number % 10) for number, x in enumerate(rows[-1], 1)}
    piles = []
    for (x, y), name in names.items():
        cover = tuple(names[at] for at in ((x - 0.5, y + 1), (x + 0.5, y + 1)) if at in names)
        piles.append(
            PileRules(
                name,
                N_("Row {row} place {place}"),
                keys[x - (len(rows) - 1 - y) / 2],
                Place("field", x, y / 2),
                takes,
                covered_by=cover,
                dealt=1,
                dealt_face_down=int(face_down and bool(cover)),
            )
        )
    return piles
