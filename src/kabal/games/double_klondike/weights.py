"""What the searches charge for in Double Klondike."""

from kabal.games.odds import Odds
from kabal.games.weights import Beam, FinderWeights, HintWeights, Shortening, Weights

# fmt: off
DRAW_ONE = Weights(
    FinderWeights(
        card=16, column=90, king_column=13,
        misfit=20, rising=15, hidden=40, deep=3, block=35, burial=10, stack=-4,
        move=4, click=50, noise=26, patience=2,
    ),
    HintWeights(
        card=9.8, base=110, king_base=-2.8, low_base=3.1, misfit=58, low_misfit=3.8,
        king_misfit=9.3, rising=-16, hidden=127, on_hidden=-3.1, turned=-17, unopened=-11,
        deep=6.7, cover=7.8, block=9.2, burial=-0.27, stack=-0.48, stock_card=50, stock_low=-1.3,
        stock_twins=36, stock_block=1.1, stock_burial=0.22, lag=0.95, ease=-100, gap=60,
        first_gap=13, place=2.6, news=99, move=2, split=5, click=0.6,
    ),
    hint_beam=Beam(16, 4), play_out_beam=Beam(1, 3),
)
DRAW_THREE = Weights(
    FinderWeights(
        card=17, column=72, king_column=27, low_base=6,
        misfit=44, rising=-3, hidden=96, deep=6, block=47, burial=21, stack=-6,
        stock_low=3, stock_block=4, stock_burial=-4,
        move=2, click=21, noise=26, patience=2,
    ),
    HintWeights(
        card=16, base=99, king_base=22, low_base=6.2, misfit=101, low_misfit=6, king_misfit=44,
        rising=7.7, hidden=93, on_hidden=66, turned=-9.8, unopened=81, deep=5.2, cover=8.4,
        block=-25, burial=0.3, stack=-0.69, stock_card=49, stock_low=9.4, stock_twins=23,
        stock_block=3.3, stock_burial=-0.05, lag=2.9, ease=15, gap=21, first_gap=-13, place=3.6,
        news=58, move=2, split=5, click=0.1,
    ),
    hint_beam=Beam(24, 4), play_out_beam=Beam(1, 3),
)
# fmt: on

WEIGHTS = {"double-klondike/draw1": DRAW_ONE, "double-klondike/draw3": DRAW_THREE}

ODDS = {
    "double-klondike/draw1": Odds(shift=0.65, slope=0.9, unseen=1.12),
    "double-klondike/draw3": Odds(shift=1.05, slope=0.93, unseen=0.41),
}

# fmt: off
SHORTENING = {
    "double-klondike/draw1": Shortening(FinderWeights(
        card=126, column=37, low_base=2, misfit=28, rising=28, hidden=54, on_hidden=43, deep=5,
        block=95, burial=9, stack=-2, stock_card=110, stock_low=-4,
        move=120, click=120, noise=100, patience=2, lenience=20, entrants=8,
    ), width=6),
    "double-klondike/draw3": Shortening(FinderWeights(
        card=133, column=28, king_column=16, misfit=22, low_break=3, rising=16, hidden=65,
        on_hidden=19, deep=4, block=88, burial=4, stack=-2, stock_card=134, stock_low=3,
        stock_burial=-2, move=138, click=138, noise=120, patience=2, lenience=50, entrants=12,
    ), width=14),
}
# fmt: on
