"""Deals to play in the page, each with its link and the engine's own copy of the game."""

from collections import Counter
from typing import NamedTuple

import kabal
from harness.tables import dealing_order
from kabal import Game
from kabal.app.links import link_to
from kabal.engine.cards import parse_cards
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import rules_for


class Line(NamedTuple):
    """A numbered deal, and moves to play on it."""

    name: str
    number: int
    draw: int
    spelling: str

    @property
    def game(self) -> Game:
        return kabal.deal(self.name, self.number, draw=self.draw)

    @property
    def moves(self) -> list[str]:
        return self.spelling.split()


WIN_DRAWING_ONE = Line(
    "klondike",
    79,
    1,
    """t6-t1 t4-t6 t6-t4:2 t2-t6 draw w-t3 t4-t3:3 draw draw w-f1 draw draw w-f2 draw w-t6
    t3-t6:5 t3-t5 t7-t3 w-t5 w-t7 draw w-t7 t2-t7 t6-t2:8 draw draw draw w-f1 t6-f1 t7-t6:4 t7-t2
    draw w-t3 draw w-f1 draw w-f2 draw draw w-t7 draw draw w-f2 t3-f2 t3-f1 draw draw w-t7
    t5-t7:3 w-t5 t7-t5:6 t7-t6 t2-t6 t2-f1 draw w-f1 draw w-f3 t1-f3 w-f3 w-f3 t6-f3 t3-f3
    t5-t3:8 draw w-f4 t4-f4 t1-f4 t5-f4 t7-t1 t5-t7 w-t7 t4-f4 t5-f2 t3-f2 t2-f2 t6-f4 t3-f4
    t2-f4 t6-f3 t3-f3 t6-f1 t3-f1 t6-f3 t3-f3 t7-f4 t6-f4 t6-f3 w-f3 t3-f4 t6-f2 t2-f2 t2-f1
    t7-f2 t2-f2 t2-f4 t2-f3 t3-f2 t1-f2 t3-f4 t7-f1 draw w-t1 draw w-f1 t1-f1""",
)
WIN_DRAWING_THREE = Line(
    "klondike",
    16,
    3,
    """t2-f1 t3-f2 t3-f3 t7-f3 draw draw draw draw w-t2 w-t4 w-t6 draw draw w-t2 t5-t2 t5-t7
    t5-t4 t5-t3 t5-f3 draw w-t2 w-t3 w-f4 draw draw w-t4 w-t7 w-f2 draw w-f3 w-t5 t6-t5:2 t6-f1
    draw w-f4 t1-f4 t6-t1 t4-t6:4 t4-t3 t7-f4 t2-t1:5 t4-t2 draw draw w-f1 t6-f1 t4-f1 t6-f4 draw
    w-f3 w-t5 w-t5 t6-t5:3 w-t1 w-f1 w-f1 t7-t1:2 t7-f3 t7-f2 w-t4 w-f3 t7-t4 t7-t3 w-t4 t6-t4
    w-t4 t6-f2 t1-f2 t1-f4 t5-f2 t1-f2 t1-f3 t5-f4 t3-f4 t4-f4 t5-f2 t3-f2 t5-f3 t3-f3 t5-f2
    t3-f2 t5-f3 t7-f1 t1-f1 t1-f4 t4-f1 t1-f1 t1-f3 t4-f4 t3-f4 t4-f2 t1-f2 t4-f4 t5-f1 t2-f1
    t5-f3""",
)
DEAD_END = Line("klondike", 2, 3, "draw " * 8)
# The 14th move draws past a card that had to be played.
MISTAKE = Line(
    "klondike",
    24,
    3,
    "t3-f1 t6-t5 t6-t2 t5-t1:2 t5-t7 draw draw draw draw draw w-f2 draw w-t4 draw draw draw",
)
# The 7th move sends up a card that turns out to be needed.
BAD_LUCK = Line("klondike", 20, 3, "t6-f1 t5-t2 t5-t4 draw draw w-t1 w-f2 draw draw")
# The 44th move sends up a card that is needed below, and the 49th shifts the stock for good.
TWO_MISTAKES = Line(
    "klondike",
    8,
    3,
    """t4-t1 t2-t1 t6-t3 t7-t6 draw draw t1-t7:3 draw draw t5-t1 t6-t5:2 draw draw draw draw draw
    w-t7 draw draw draw draw draw draw draw draw draw w-t5 draw draw w-t3 draw draw draw draw w-t1
    draw draw draw w-f1 t2-f1 t4-t2 draw draw t6-f1 w-t1 draw draw draw w-t4""",
)


def link(game: Game, scoring: str = "standard") -> str:
    """Return a game's address. Standard scoring keeps the clock out of the score."""
    return f"{link_to(game.deal)}&scoring={scoring}"


def dealt(rules: Rules, tops: str, stock: str = "") -> Game:
    """Deal a game with these cards last in its columns, and these first in the stock."""
    order = dealing_order(rules.columns)
    last_places = {column: place for place, column in enumerate(order)}
    chosen = dict(zip(last_places.values(), parse_cards(tops), strict=True))
    chosen |= dict(enumerate(parse_cards(stock), start=len(order)))
    pack = sorted(rules.pack(), key=lambda card: -card.rank)
    rest = (Counter(pack) - Counter(chosen.values())).elements()
    cards = [chosen.get(place) or next(rest) for place in range(len(pack))]
    return Game.start(Deal.of_cards(rules, cards))


def klondike(tops: str, stock: str = "", draw: int = 1) -> Game:
    """Deal Klondike with these seven cards face up, and these first in the stock."""
    return dealt(rules_for("klondike", draw=draw), tops, stock)


# 9H fits on both black tens, AS can go up, 2S can follow it or go on 3H, and 7D is stuck.
CHOICES = klondike("9H TS TC AS 2S 3H 7D", stock="8S 4C 5C")

LONGEST_COLUMN = klondike("2C 4C 6C 8C TC QC KS", stock="QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS")
LONGEST_COLUMN_MOVES = ["draw", "w-t7"] * 12


# A plan of several steps in CHOICES, once the stock has been seen.
PLAN = "t1-t2 draw w-t2 draw draw draw w-t2"
