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
from kabal.puzzles.goals import PLAYED_OUT, Goal, Theme
from kabal.puzzles.packing import pack
from kabal.puzzles.puzzle import GRADES
from tools.puzzles.candidates import before_goals, forks
from tools.puzzles.endings import on_last_pass
from tools.puzzles.fitness import Proof, UnfitError
from tools.puzzles.graph import Graph
from tools.puzzles.proving import prove, winning_moves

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
    "klondike/draw1/passes1": Recipe(50_001, {"most": Quota(550, 16)}),
    "klondike/draw3/passes3": Recipe(51_001, {"most": Quota(900, 16)}),
    "freecell": Recipe(1, {"up": Quota(800, 19), "gap": Quota(800, 15)}),
    "pyramid": Recipe(55_001, {"remove": Quota(700, 17), "win": Quota(1500, 17)}),
    "tripeaks": Recipe(
        60_001, {"row": Quota(800, 14), "peak": Quota(1500, 9), "win": Quota(1200, 14)}
    ),
}


def shape_of(start: Position, proof: Proof) -> Hashable:
    """Describe an answer apart from its cards and columns, to tell when two are much alike."""
    if start.rules.covered:
        # No two places are alike.
        return proof.line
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

    def take_first(self, deal: Deal) -> Entry | None:
        """Keep at most one puzzle from a deal: the first that there is room for."""
        graph = Graph()
        for goal in _goals(deal, self.theme, graph):
            try:
                proof = prove(goal, graph, easy_too=self._has_room(GRADES[0]))
            except UnfitError:
                continue
            shape = shape_of(goal.start, proof)
            if self._has_room(proof.grade) and self._shapes[shape] < _MOST_OF_A_SHAPE:
                self._grades[proof.grade] += 1
                self._shapes[shape] += 1
                return _entry(deal, goal, proof)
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
            if entry := shelf.take_first(deal):
                yield entry


def _goals(deal: Deal, theme: Theme, graph: Graph) -> Iterable[Goal]:
    if theme == "only":
        return forks(deal)
    if theme in PLAYED_OUT:
        return on_last_pass(deal, theme, graph)
    # In any order, so that puzzles come from all through a game.
    return shuffled(list(before_goals(deal, winning_moves(deal.start()), theme)), deal.number or 0)


def _entry(deal: Deal, goal: Goal, proof: Proof) -> Entry:
    """Pack a puzzle, and see that it comes back. Only discarded cards may change their order."""
    packed = pack(deal.number or 0, goal.theme, goal.start, proof.line)
    entry = Entry("", deal.rules.key, goal.theme, proof.grade, packed)
    stored = entry.unpacked()
    assert (stored.line, stored.goal.card) == (proof.line, goal.card)
    assert (stored.start.columns, stored.start.hidden) == (goal.start.columns, goal.start.hidden)
    assert stored.start.waste[-1:] == goal.start.waste[-1:]
    assert not goal.may_draw or stored.start.stock == goal.start.stock
    return entry
