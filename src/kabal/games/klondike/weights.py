"""Klondike's own search needs no weights. The win finder, when tried on it, borrows these."""

from kabal.games.double_klondike.weights import DRAW_ONE, DRAW_THREE
from kabal.games.odds import Odds

WEIGHTS = {"klondike/draw1": DRAW_ONE, "klondike/draw3": DRAW_THREE}

ODDS = {
    "klondike/draw1": Odds(shift=0.14, slope=1.04, unseen=0.22, effort=3),
    "klondike/draw3": Odds(shift=0.75, slope=1.07, unseen=0.27, effort=3),
    "klondike/draw1/passes1": Odds(shift=0.21, slope=0.99, unseen=-0.16, effort=3),
    "klondike/draw3/passes3": Odds(shift=0.28, slope=0.85, unseen=0.03, effort=3),
}
