"""Goes through a variant's deals, and keeps a varied choice of the puzzles in them.

Limits are counted in deals and positions, so the same solver always finds the same puzzles.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled
from kabal.puzzles.collection import Entry
from kabal.puzzles.packing import pack, unpack
from kabal.puzzles.puzzle import GRADES, Theme
from tools.puzzles.candidates import before_goals, forks
from tools.puzzles.proving import Proof, UnfitError, prove, winning_moves

_MOST_OF_A_SHAPE = 4


class Quota(NamedTuple):
    """How many deals to try for a theme, and how many puzzles to keep at most."""

    deals: int
    per_grade: int
    """The easiest grade gets half as many."""


class Recipe(NamedTuple):
    """How one variant's puzzles are found."""

    first: int
    """Each variant has deal numbers of its own."""
    quotas: dict[Theme, Quota]


RECIPES = {
    "klondike/draw1": Recipe(1, {"turn": Quota(1200, 20), "gap": Quota(1500, 12)}),
    "double-klondike/draw1": Recipe(20_001, {"turn": Quota(250, 14), "gap": Quota(1000, 10)}),
    "double-klondike/draw3": Recipe(25_001, {"turn": Quota(250, 16), "gap": Quota(800, 12)}),
    "spider/suits1": Recipe(
        30_001, {"turn": Quota(350, 10), "gap": Quota(500, 6), "run": Quota(350, 12)}
    ),
    "spider/suits2": Recipe(
        35_001, {"turn": Quota(300, 12), "gap": Quota(500, 10), "run": Quota(300, 16)}
    ),
    "spider/suits4": Recipe(
        40_001, {"turn": Quota(350, 12), "gap": Quota(500, 8), "run": Quota(300, 10)}
    ),
    "forty-thieves": Recipe(45_001, {"gap": Quota(2400, 46)}),
    "klondike/draw3": Recipe(
        10_001, {"turn": Quota(1400, 28), "gap": Quota(1200, 14), "only": Quota(2200, 40)}
    ),
}


def shape_of(start: Position, proof: Proof) -> Hashable:
    """Describe an answer apart from its cards and columns, to tell when two are much alike."""
    names: dict[str, int] = {}
    shape, position = [], start
    for move in proof.line:
        if move != DRAW:
            piles = [
                names.setdefault(name, len(names)) if zone == "field" else zone
                for name in move[:2]
                for zone in [start.rules.pile[name].place.zone]
            ]
            shape.append((*piles, move.size > 1, not position.pile(move.target)))
        position = apply(position, move)
    return tuple(shape)


class Shelf:
    """The puzzles of one variant and theme that have been kept."""

    def __init__(self, theme: Theme, quota: Quota) -> None:
        self.theme, self.quota = theme, quota
        self._grades: Counter[int] = Counter()
        self._shapes: Counter[Hashable] = Counter()

    @property
    def is_full(self) -> bool:
        """Whether every grade has its share."""
        return not any(map(self._has_room, GRADES))

    def take_first(self, deal_number: int, tables: Iterable[Position]) -> Entry | None:
        """Keep at most one puzzle from a deal: the first that there is room for."""
        for start in tables:
            try:
                proof = prove(self.theme, start, easy_too=self._has_room(GRADES[0]))
            except UnfitError:
                continue
            shape = shape_of(start, proof)
            if self._has_room(proof.grade) and self._shapes[shape] < _MOST_OF_A_SHAPE:
                self._grades[proof.grade] += 1
                self._shapes[shape] += 1
                packed = pack(deal_number, start, proof.line)
                _, stored, line = unpack(start.rules, packed)
                assert (str(stored), line) == (str(start), proof.line)
                return Entry("", start.rules.key, self.theme, proof.grade, packed)
        return None

    def _has_room(self, grade: int) -> bool:
        return self._grades[grade] < self.quota.per_grade // (2 if grade == GRADES[0] else 1)


def mine(rules: Rules, recipe: Recipe) -> Iterator[Entry]:
    """Yield a variant's puzzles, as yet without ids. No two come from one deal."""
    shelves = [Shelf(theme, quota) for theme, quota in recipe.quotas.items()]
    number = recipe.first
    for shelf in shelves:
        for _ in range(shelf.quota.deals):
            if shelf.is_full:
                break
            deal, number = Deal.numbered(rules, number), number + 1
            if entry := shelf.take_first(number - 1, _tables(deal, shelf.theme)):
                yield entry


def _tables(deal: Deal, theme: Theme) -> Iterable[Position]:
    if theme == "only":
        return forks(deal)
    # In any order, so that puzzles come from all through a game.
    return shuffled(list(before_goals(deal, winning_moves(deal.start()), theme)), deal.number or 0)
