"""Klondike's own search needs no weights. The win finder, when tried on it, borrows these."""

from kabal.games.double_klondike.weights import DRAW_ONE, DRAW_THREE

WEIGHTS = {"klondike/draw1": DRAW_ONE, "klondike/draw3": DRAW_THREE}
