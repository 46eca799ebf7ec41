"""The rules as kernels read them. A card is ``4 * rank + suit``, and a set of cards is a mask."""

from ctypes import Structure, c_int64
from functools import cache

from kabal.engine.cards import KING, SUITS, Card
from kabal.engine.rules import Rules
from kabal.solver.back_end import zeroed

NO_CARD = 0
"""What lies under a column's first card."""
ANY_CARD = -1
"""The set of all cards."""
CODES = 4 * (KING + 2)
LOWER = tuple(sum(1 << card for card in range(code % 4, code, 4)) for code in range(CODES))
"""By card: the lower cards of its suit."""


class Game(Structure):
    """One variant's rules."""

    _fields_ = (
        ("columns", c_int64),
        # Those that take single cards: none where whole runs leave.
        ("foundations", c_int64),
        ("leaving_run", c_int64),
        ("runs_need_room", c_int64),
        ("draw", c_int64),
        ("redeal", c_int64),
        ("deals_onto_gaps", c_int64),
        # Whether the fewest moves are wanted, so that a card is not always worth drawing for.
        ("draws_are_dear", c_int64),
        # By card: the cards that may lie on it, and those that then move with it.
        ("takes", c_int64 * CODES),
        ("joins", c_int64 * CODES),
    )


def code_of(card: Card) -> int:
    """Return a card as kernels know it."""
    return 4 * card.rank + SUITS.index(card.suit)


def lowness_of(rules: Rules) -> tuple[int, ...]:
    """Count, by card, the ranks above it."""
    return tuple(max(rules.top_rank - code // 4, 0) for code in range(CODES))


@cache
def game_of(rules: Rules) -> Game:
    """Lay the rules out for the kernels."""
    game = zeroed(Game)
    game.columns = len(rules.columns)
    game.foundations = 0 if rules.whole_runs_leave else len(rules.suits)
    game.leaving_run = rules.top_rank if rules.whole_runs_leave else 0
    game.runs_need_room = rules.runs_need_room
    game.draw = rules.draw
    game.redeal = rules.redeal and rules.has_waste
    game.deals_onto_gaps = rules.deals_onto_gaps
    cards = set(rules.pack())
    for base in cards:
        for sets, build in ((game.takes, rules.build), (game.joins, rules.run)):
            fitting = (card for card in cards if build.allows(card, base))
            sets[code_of(base)] = sum(1 << code_of(card) for card in fitting)
        if base.rank == rules.top_rank or not rules.only_king_in_gap:
            game.takes[NO_CARD] |= 1 << code_of(base)
    return game
