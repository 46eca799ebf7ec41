"""Forty Thieves."""

from kabal.engine.cards import SUITS
from kabal.engine.errors import N_
from kabal.engine.piles import FOUNDATION_PILE, STOCK_PILE, WASTE_PILE, Build, columns, row_of
from kabal.engine.rules import Rules
from kabal.games.kinds import GameKind

_RULES = Rules(
    "forty-thieves",
    (
        STOCK_PILE,
        WASTE_PILE,
        *row_of(FOUNDATION_PILE, 8),
        *columns([4] * 10, Build.SAME_SUIT, face_down=False),
    ),
    suits=SUITS * 2,
    run=Build.SAME_SUIT,
    runs_need_room=True,
    passes=1,
)

GAME = GameKind(N_("Forty Thieves"), (_RULES,))
