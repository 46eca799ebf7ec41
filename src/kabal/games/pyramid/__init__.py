"""Pyramid."""

from dataclasses import replace

from kabal.engine.cards import KING
from kabal.engine.errors import N_
from kabal.engine.notation import FOUNDATION_NAMES
from kabal.engine.piles import STOCK_PILE, WASTE_PILE, PileRules, Place, Takes, overlapping, ranks
from kabal.engine.rules import Points, Rules
from kabal.games.kinds import GameKind

_ROWS = 7
_REMOVED = PileRules(
    FOUNDATION_NAMES[0],
    N_("Removed cards"),
    "F",
    Place("goal"),
    Takes(N_("Only a king goes alone."), ranks([KING], lambda rank, _top: rank == KING)),
    lifts="nothing",
    refusal_to_lift=N_("A removed card does not come back."),
)
_THIRTEEN = Takes(
    N_("The two cards must add up to 13."),
    ranks((), lambda rank, top: rank + top == KING),
    refusal_when_empty=N_("There is no card there to pair it with."),
    pairs_to=_REMOVED.name,
)
_PLACES = overlapping(
    [[(_ROWS - size) / 2 + x for x in range(size)] for size in range(1, _ROWS + 1)],
    _THIRTEEN,
    face_down=False,
)

_RULES = Rules(
    "pyramid",
    (
        replace(STOCK_PILE, lifts="top", takes=_THIRTEEN, fan="aside"),
        replace(WASTE_PILE, takes=_THIRTEEN, place=Place("hand", 2)),
        _REMOVED,
        *_PLACES,
    ),
    passes=3,
    turning_over_draws=False,
    stock_may_remain=True,
    points=Points(
        to_foundation=5,
        groups=tuple(
            tuple(pile.name for pile in _PLACES if pile.place.y == row / 2) for row in range(_ROWS)
        ),
        group_cleared=(25, 50, 75, 100, 150, 250, 500),
    ),
)

GAME = GameKind(N_("Pyramid"), (_RULES,))
