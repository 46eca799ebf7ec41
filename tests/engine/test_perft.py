"""Counts of all move sequences of a length. Any change to what is legal changes them."""

import pytest

from harness.tables import easy_game, every_variant, variant_name
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply

STAGES = ("deal 1", "middle", "ending")
# Depth and count at each stage, from a separate program that shares no code with the engine.
COUNTS = {
    "klondike-draw1": [(7, 3480), (12, 297), (5, 11154)],
    "klondike-draw3": [(6, 1277), (4, 8398), (4, 3293)],
    "double-klondike-draw1": [(5, 6396), (10, 1646), (4, 2929)],
    "double-klondike-draw3": [(5, 4851), (10, 1915), (4, 7444)],
    "spider-suits1": [(4, 4581), (3, 3152), (3, 2978)],
    "spider-suits2": [(4, 3960), (3, 2891), (3, 2978)],
    "spider-suits4": [(4, 3399), (3, 2888), (3, 2978)],
    "forty-thieves": [(3, 9719), (2, 8593), (2, 8554)],
    "klondike-draw1-passes1": [(6, 880), (15, 1006), (4, 937)],
    "klondike-draw3-passes3": [(6, 1277), (3, 1027), (3, 223)],
    "freecell": [(2, 888), (2, 1776), (2, 1910)],
    "pyramid": [(8, 1440), (4, 1457), (7, 783)],
    "tripeaks": [(10, 1201), (9, 1230), (25, 50)],
}


def perft(position, depth):
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(apply(position, move), depth - 1) for move in moves)


def position_at(rules, stage):
    """Later stages have what a fresh deal lacks: gaps, runs and cards to take back."""
    if stage == "deal 1":
        return Deal.numbered(rules, 1).start()
    game, moves = easy_game(rules)
    tenths = 4 if stage == "middle" else 9
    return game.play(*moves[: len(moves) * tenths // 10]).position


@every_variant
@pytest.mark.parametrize("stage", STAGES)
def test_perft(rules, stage):
    depth, count = COUNTS[variant_name(rules)][STAGES.index(stage)]
    assert perft(position_at(rules, stage), depth) == count
