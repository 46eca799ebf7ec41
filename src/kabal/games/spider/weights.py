"""What the searches charge for in Spider."""

from kabal.games.odds import Odds
from kabal.games.weights import Beam, FinderWeights, HintWeights, Shortening, Weights

# fmt: off
_FINDER = FinderWeights(
    card=16, column=147, king_column=128, low_base=1, gap_before_deal=55,
    loose=139, misfit=98, rising=43, hidden=102, deep=-7, block=24, burial=5, stack=-3,
    move=9, noise=43, patience=13,
)
_ONE_SUIT = Weights(
    _FINDER,
    HintWeights(
        card=39, base=31, king_base=9.1, low_base=8.1, misfit=117, low_misfit=9.6, king_misfit=51,
        rising=20, hidden=43, on_hidden=80, turned=-63, unopened=59, deep=-8.6, cover=3.2,
        block=-6.3, burial=0.53, stack=-1.7, ease=8.1, length=1.1, gap=64, first_gap=35, place=8.2,
        news=56, move=2, split=40,
    ),
    hint_beam=Beam(64, 8), play_out_beam=Beam(2, 3),
)
_SEVERAL_SUITS = Weights(
    _FINDER,
    HintWeights(
        card=28, base=30, king_base=-21, low_base=1.9, loose=110, low_loose=4.5, misfit=146,
        low_misfit=0.87, king_misfit=-7.8, rising=-10, hidden=30, on_hidden=66, turned=-65,
        unopened=69, deep=2.2, cover=0.36, block=32, burial=0.45, stack=-1.7, ease=72, gap=16,
        first_gap=74, place=7.2, news=-20, move=2, split=10,
    ),
    hint_beam=Beam(256, 8), play_out_beam=Beam(4, 4),
)
_STEERING = HintWeights(
    card=44.6, base=61.9, king_base=21.7, low_base=-0.888, loose=140, low_loose=2.17, misfit=153,
    low_misfit=-1.04, king_misfit=-35.4, rising=-15.9, hidden=12.7, on_hidden=41, turned=-76.2,
    unopened=73, deep=-1.55, cover=0.549, block=23, burial=-0.233, stack=-2.11, ease=42.6,
    length=1.64, gap=-18.6, first_gap=127, place=12.8, news=-71.2, move=1.63, split=9.13,
)
# fmt: on

WEIGHTS = {
    "spider/suits1": _ONE_SUIT,
    "spider/suits2": _SEVERAL_SUITS,
    "spider/suits4": _SEVERAL_SUITS,
}

STEERING = {"spider/suits2": _STEERING, "spider/suits4": _STEERING}

ODDS = {
    "spider/suits1": Odds(shift=0.82, slope=1.07, unseen=0.8),
    "spider/suits2": Odds(shift=1.35, slope=0.7, unseen=0.83),
    "spider/suits4": Odds(shift=1.24, slope=0.7, unseen=1.55),
}

# fmt: off
SHORTENING = {
    "spider/suits1": Shortening(FinderWeights(
        card=-4, column=149, king_column=87, low_base=-1, gap_before_deal=53, misfit=142, rising=4,
        welcome=-118, hidden=21, on_hidden=170, deep=2, block=15, burial=4, stack=1,
        move=200, noise=50, patience=4, lenience=55, entrants=12,
    ), width=16),
    "spider/suits2": Shortening(FinderWeights(
        column=173, king_column=65, low_base=-5, loose=171, misfit=183, low_break=5,
        welcome=-95, hidden=28, on_hidden=206, deep=2, block=14, burial=4, stack=1,
        move=220, noise=60, patience=4, lenience=70, entrants=32,
    ), width=40),
    "spider/suits4": Shortening(FinderWeights(
        card=22, column=171, king_column=145, loose=154, misfit=93, low_break=4, rising=52,
        welcome=-66, hidden=93, on_hidden=79, deep=-2, block=19, burial=4, stack=-2,
        move=120, noise=100, patience=6, lenience=84, entrants=16,
    ), width=80),
}
# fmt: on
