"""No position that can be won is called unwinnable. Wins need no test: the engine replays them.

KABAL_SOUNDNESS=100 runs a hundred times as many positions.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest

from benchmarks.solver import reference_deals
from harness.tables import miniature_of
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.games import parse_deal, rules_for
from kabal.solver.budget import Budget
from kabal.solver.klondike.dives import EXHAUSTED
from kabal.solver.klondike.search import Search
from kabal.solver.klondike.state import layout_of
from kabal.solver.solving import solve_position
from tests.support.exhaustive import can_be_won

SCALE = int(os.environ.get("KABAL_SOUNDNESS", "1"))
MINIATURES = [(3, (2, 3)), (4, (1, 2, 3)), (4, (2, 3, 4)), (5, (3, 4, 5)), (5, (2, 3, 4, 5))]
NEEDS_A_CARD_BACK = (
    "AS 6S AD AH KH KD KS 2S 5S AC 5H 4D KC 2H 4H 3H 3D 6D 3S 3C 2D 5D 2C 4S 5C 6C 6H 4C "
    "QS QD QH QC JS JD JH JC TS TD TH TC 9S 9D 9H 9C 8S 8D 8H 8C 7S 7D 7H 7C"
)

both_draws = pytest.mark.parametrize("draw", [1, 3])


def strayed(position, chance, steps):
    """Play at random, with a liking for sending cards up too soon."""
    for _ in range(steps):
        if position.is_won or not (moves := legal_moves(position)):
            break
        weights = [8 if move.target[:1] == "f" else 1 for move in moves]
        position = apply(position, chance.choices(moves, weights)[0])
    return position


def miniatures(draw, passes=None):
    chance = random.Random(draw)
    for number in count(1):
        top_rank, columns = chance.choice(MINIATURES)
        rules = miniature_of(rules_for("klondike", draw=draw), top_rank=top_rank, columns=columns)
        rules = replace(rules, passes=passes)
        yield strayed(Deal.numbered(rules, number).start(), chance, chance.choice([0, 0, 5, 15]))


def late_positions(draw, passes=None):
    """Play full-size deals at random for long, and keep those that got far."""
    chance = random.Random(draw)
    for number in count(1):
        position = Deal.numbered(rules_for("klondike", draw=draw, passes=passes), number).start()
        if moves := solve_position(position, Budget(nodes=2000)).moves:
            for move in moves[: int(len(moves) * chance.uniform(0.2, 0.6))]:
                position = apply(position, move)
            yield strayed(position, chance, 40)


def refuted_by_the_ladder(position):
    """Ask high rungs from the first node on, as an easy deal is won before it reaches them."""
    layout = layout_of(position)
    rungs = {0} if layout.at_hand else {layout.stock_size // 3, layout.stock_size}
    return any(Search(layout, 1 << 26).run(10_000, rung) == EXHAUSTED for rung in rungs)


def cross_check(positions, most_positions=None):
    tally = Counter()
    for position in positions:
        solution = solve_position(position, Budget())
        if solution.verdict == "winnable":
            assert not refuted_by_the_ladder(position), position
            tally["won"] += 1
            tally["won with a card back"] += any(move.source[0] == "f" for move in solution.moves)
        else:
            assert solution.verdict == "unwinnable"
            truth = can_be_won(position, most_positions=most_positions)
            assert not truth, position
            tally["too large to exhaust" if truth is None else "lost"] += 1
    print(dict(tally))
    return tally


@pytest.mark.slow
@both_draws
def test_miniatures_agree_with_exhaustive_search(draw):
    tally = cross_check(islice(miniatures(draw), 400 * SCALE))
    assert min(tally["won"], tally["lost"]) > 50
    assert tally["won with a card back"] > 0


@pytest.mark.slow
@both_draws
def test_late_positions_agree_with_exhaustive_search(draw):
    tally = cross_check(islice(late_positions(draw), 100 * SCALE), most_positions=3000)
    assert tally["won"] > 0
    assert tally["lost"] > 0


@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (1, 2), (3, 1), (3, 3)])
def test_miniatures_with_limited_passes_agree_with_exhaustive_search(draw, passes):
    positions = list(islice(miniatures(draw, passes), 150 * SCALE))
    tally = cross_check(positions)
    assert min(tally["won"], tally["lost"]) > 20
    assert {position.turnovers for position in positions} == set(range(passes))


@both_draws
def test_late_positions_with_limited_passes_agree_with_exhaustive_search(draw):
    tally = cross_check(islice(late_positions(draw, draw), 20 * SCALE), most_positions=1000)
    assert tally["lost"] > 0


@both_draws
def test_miniatures_that_need_a_card_back_are_won(draw):
    def needs_a_card_back(position):
        moves = solve_position(position, Budget()).moves
        took_one = any(move.source[0] == "f" for move in moves)
        return took_one and not can_be_won(position, cards_back=False)

    assert any(map(needs_a_card_back, islice(miniatures(draw), 2000)))


def test_a_card_goes_up_and_straight_back_when_nothing_else_wins():
    position = parse_deal(NEEDS_A_CARD_BACK, "klondike", draw=3).start()
    solution = solve_position(position, Budget())
    assert solution.verdict == "winnable"
    assert any(move.source[0] == "f" for move in solution.moves)


@both_draws
def test_reference_verdicts(draw):
    decided = 0
    for cards, verdict in (deals := reference_deals(draw)[: 150 * SCALE]):
        position = parse_deal(cards, "klondike", draw=draw).start()
        ours = solve_position(position, Budget(nodes=100_000)).verdict
        assert {ours, verdict} != {"winnable", "unwinnable"}, cards
        assert ours != "winnable" or not refuted_by_the_ladder(position), cards
        decided += ours != "unknown"
    assert decided > 0.9 * len(deals)
