"""Kabal: patience games with a small, typed API.

>>> import kabal
>>> game = kabal.deal("klondike", 1, draw=3)
>>> game = game.play(game.legal_moves()[0])
>>> game.moves
[<Move draw>]
>>> game.undo().score()
0
"""

from kabal.engine.cards import Card
from kabal.engine.deals import Deal as _Deal
from kabal.engine.deals import random_deal_number as _random_deal_number
from kabal.engine.errors import DealError, IllegalMoveError, KabalError, NotationError
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.games import GAMES
from kabal.games import parse_deal as _parse_deal
from kabal.games import rules_for as _rules_for
from kabal.play.game import Game
from kabal.solver.api import solve, solve_many, survey
from kabal.solver.solving import Solution
from kabal.solver.survey import Survey

__all__ = [
    "GAMES",
    "Card",
    "DealError",
    "Game",
    "IllegalMoveError",
    "KabalError",
    "Move",
    "NotationError",
    "Position",
    "Solution",
    "Survey",
    "deal",
    "solve",
    "solve_many",
    "survey",
]


def deal(  # noqa: PLR0913
    game: str = "klondike",
    cards: int | str | None = None,
    *,
    draw: int | None = None,
    suits: int | None = None,
    passes: int | None = None,
    gaps: int | None = None,
) -> Game:
    """Start a game from a deal number, from a line of cards, or from a random shuffle.

    `passes` limits the passes through Klondike's stock: 1 with `draw=1`, or 3 with `draw=3`.
    `gaps=1` lets Spider deal a row while a column is empty.
    Raises `DealError` or `NotationError`, naming the cause, if it cannot be dealt.
    """
    settings = {"draw": draw, "suits": suits, "passes": passes, "gaps": gaps}
    if isinstance(cards, str):
        return Game.start(_parse_deal(cards, game, **settings))
    number = _random_deal_number() if cards is None else cards
    return Game.start(_Deal.numbered(_rules_for(game, **settings), number))
