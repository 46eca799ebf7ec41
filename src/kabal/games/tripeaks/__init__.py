"""TriPeaks."""

from dataclasses import replace

from kabal.engine.cards import KING
from kabal.engine.errors import N_
from kabal.engine.piles import STOCK_PILE, WASTE_PILE, Takes, overlapping, ranks
from kabal.engine.rules import Points, Rules
from kabal.games.kinds import GameKind

_NEIGHBOURS = Takes(
    N_("The waste takes a card that is one higher or one lower."),
    ranks((), lambda rank, top: (rank - top) % KING in {1, KING - 1}),
)
_NOTHING = Takes(N_("Cards go on the waste."))
_ROWS = ((1.5, 4.5, 7.5), (1, 2, 4, 5, 7, 8), [x + 0.5 for x in range(9)], range(10))

_RULES = Rules(
    "tripeaks",
    (
        replace(STOCK_PILE, takes=_NOTHING),
        replace(
            WASTE_PILE,
            takes=_NEIGHBOURS,
            dealt=1,
            lifts="nothing",
            refusal_to_lift=N_("A card on the waste stays there."),
        ),
        *overlapping(_ROWS, _NOTHING, face_down=True),
    ),
    passes=1,
    stock_may_remain=True,
    points=Points(
        draw=-5, in_a_row=1, groups=(("t1",), ("t2",), ("t3",)), group_cleared=(15, 15, 30)
    ),
)

GAME = GameKind(N_("TriPeaks"), (_RULES,))
