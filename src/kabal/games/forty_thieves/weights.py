"""What the searches charge for in Forty Thieves."""

from kabal.games.odds import Odds
from kabal.games.weights import Beam, FinderWeights, HintWeights, Shortening, Weights

# fmt: off
_WEIGHTS = Weights(
    FinderWeights(
        card=49, column=163, king_column=68, low_base=-3,
        misfit=101, rising=3, block=60, burial=7, stack=14,
        stock_card=109, stock_low=18, stock_block=3, stock_burial=6,
        move=1, noise=61, patience=7,
    ),
    HintWeights(
        card=68, base=102, king_base=30, low_base=-2.9, misfit=75, low_misfit=-0.84,
        king_misfit=-32, rising=28, block=37, burial=0.88, stack=0.54, stock_card=103,
        stock_low=15, stock_twins=-6.3, stock_block=4.6, stock_burial=0.37, lag=3.6, ease=-110,
        gap=89, first_gap=139, place=-1.4, move=2, split=5,
    ),
    hint_beam=Beam(128, 14), play_out_beam=Beam(3, 4),
)
_STEERING = HintWeights(
    card=10.9, base=139, king_base=-37.4, low_base=-1.79, misfit=93.5, low_misfit=-4.69,
    king_misfit=-29.6, rising=45.5, block=24.3, burial=1.03, stack=0.359, stock_card=100,
    stock_low=14.4, stock_twins=-3.43, stock_block=2.23, stock_burial=0.437, lag=2.23, ease=-92.8,
    length=2.42, gap=67.7, first_gap=162, place=-5.1, move=1.85, split=4,
)
# fmt: on

WEIGHTS = {"forty-thieves": _WEIGHTS}

STEERING = {"forty-thieves": _STEERING}

ODDS = {
    "forty-thieves": Odds(shift=2.16, slope=1.12, unseen=-1.19),
}

# fmt: off
SHORTENING = {
    "forty-thieves": Shortening(FinderWeights(
        card=101, column=72, king_column=84, low_base=4, misfit=83, rising=21, block=83, burial=11,
        stack=16, stock_card=180, stock_low=18, stock_block=30, stock_burial=3,
        move=121, noise=80, patience=3, lenience=75, entrants=8,
    ), width=32),
}
# fmt: on
