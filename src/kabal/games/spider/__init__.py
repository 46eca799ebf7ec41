"""Spider."""

from dataclasses import replace

from kabal.engine.cards import SUITS
from kabal.engine.errors import N_
from kabal.engine.piles import FOUNDATION_PILE, STOCK_PILE, Build, Takes, columns, row_of
from kabal.engine.rules import Points, Rules
from kabal.games.kinds import GameKind, Option

_FOUNDATION = replace(
    FOUNDATION_PILE,
    takes=Takes(N_("A run from king to ace in one suit goes up by itself.")),
    lifts="nothing",
    refusal_to_lift=N_("A finished run stays where it is."),
)
_PILES = (
    replace(STOCK_PILE, fan="packets", fan_size=10),
    *row_of(_FOUNDATION, 8),
    *columns([6] * 4 + [5] * 6, Build.ANY_SUIT),
)
_SUITS_OPTION = Option(
    "suits",
    N_("Suits"),
    {
        1: (N_("One"), N_("One suit")),
        2: (N_("Two"), N_("Two suits")),
        4: (N_("Four"), N_("Four suits")),
    },
)
_GAPS_OPTION = Option(
    "gaps",
    N_("Deal onto gaps"),
    {1: (N_("Deal onto gaps"), N_("Deal onto gaps"))},
    is_switch=True,
    note=N_("Empty columns need not be filled first."),
    when_off=N_("Fill gaps first"),
)
_STRICT = tuple(
    Rules(
        "spider",
        _PILES,
        settings=(("suits", len(suits)),),
        suits=suits * (8 // len(suits)),
        run=Build.SAME_SUIT,
        draw=0,
        passes=1,
        whole_runs_leave=True,
        points=Points(start=500, any_move=-1, run_finished=100),
    )
    for suits in ("S", "SH", SUITS)
)
_EASED = tuple(
    replace(rules, settings=(*rules.settings, ("gaps", 1)), eases=rules.key, deals_onto_gaps=True)
    for rules in _STRICT
)

GAME = GameKind(N_("Spider"), _STRICT + _EASED, (_SUITS_OPTION, _GAPS_OPTION))
