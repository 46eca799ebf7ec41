"""The rules as kernels read them. A card is ``4 * rank + suit``, and a set of cards is a mask."""

from functools import cache
from typing import TypeAlias

import numpy as np

from kabal.engine.cards import KING, SUITS, Card
from kabal.engine.rules import Rules

NO_CARD = 0
"""What lies under a column's first card."""
ANY_CARD = -1
"""The set of all cards."""
CODES = 4 * (KING + 2)

GAME = np.dtype(
    [
        ("columns", np.int64),
        # Those that take single cards: none where whole runs leave.
        ("foundations", np.int64),
        ("leaving_run", np.int64),
        ("runs_need_room", np.int64),
        ("draw", np.int64),
        ("redeal", np.int64),
        # By card: the cards that may lie on it, and those that then move with it.
        ("takes", np.int64, CODES),
        ("joins", np.int64, CODES),
    ]
)
Game: TypeAlias = np.void
"""One record of `GAME`. Kernels pass a record as a bare pointer."""


def code_of(card: Card) -> int:
    """Return a card as kernels know it."""
    return 4 * card.rank + SUITS.index(card.suit)


@cache
def game_of(rules: Rules) -> Game:
    """Lay the rules out for the kernels."""
    game: Game = np.zeros(1, GAME)[0]
    game["columns"] = len(rules.columns)
    game["foundations"] = 0 if rules.whole_runs_leave else len(rules.suits)
    game["leaving_run"] = rules.top_rank if rules.whole_runs_leave else 0
    game["runs_need_room"] = rules.runs_need_room
    game["draw"] = rules.draw
    game["redeal"] = rules.redeal and rules.has_waste
    cards = set(rules.pack())
    for base in cards:
        for field, build in (("takes", rules.build), ("joins", rules.run)):
            fitting = (card for card in cards if build.allows(card, base))
            game[field][code_of(base)] = sum(1 << code_of(card) for card in fitting)
        if base.rank == rules.top_rank or not rules.only_king_in_gap:
            game["takes"][NO_CARD] |= 1 << code_of(base)
    return game
