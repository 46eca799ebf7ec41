"""The search and the fair player for Pyramid and TriPeaks, held to the engine.

KABAL_SOUNDNESS=100 runs a hundred times as many miniatures.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import count, islice

import pytest

from harness.tables import PYRAMID, TRIPEAKS, table, variant_name
from kabal.coach.sight import as_seen
from kabal.engine.deals import Deal
from kabal.engine.errors import IllegalMoveError
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.engine.piles import Build
from kabal.play.game import Game
from kabal.solver.budget import Budget
from kabal.solver.clearing.coverage import covers
from kabal.solver.kernels import fair_player
from kabal.solver.solving import solve_position
from tests.solver.test_coverage import with_piles, with_takes
from tests.support.clearing import small_peaks, small_pyramid
from tests.support.exhaustive import can_be_won

SCALE = int(os.environ.get("KABAL_SOUNDNESS", "1"))
MINIATURES = {
    "pairs": [
        small_pyramid(rows=3, top_rank=top_rank, suits=suits, passes=passes)
        for top_rank, suits in ((5, "CDH"), (7, "CD"), (3, "CDHS"))
        for passes in (1, 2, 3)
    ],
    "chains": [
        small_peaks(top_rank=7, suits="CD"),
        small_peaks(top_rank=5, suits="CDH", wraps=False),
    ],
}
both_games = pytest.mark.parametrize("rules", [PYRAMID, TRIPEAKS], ids=variant_name)


def solve(position):
    return solve_position(position, Budget())


def spelled(moves):
    return " ".join(map(str, moves))


def miniatures(kind):
    """Yield small deals after a few moves, most of them draws."""
    chance = random.Random(1)
    for number in count(1):
        position = Deal.numbered(chance.choice(MINIATURES[kind]), number).start()
        for _ in range(chance.choice([0, 2, 5, 12] if kind == "pairs" else [0, 2])):
            if moves := legal_moves(position):
                weights = [10 if move == DRAW else 1 for move in moves]
                position = apply(position, chance.choices(moves, weights)[0])
        yield position


@pytest.mark.parametrize("kind", MINIATURES)
def test_miniatures_agree_with_exhaustive_search(kind):
    tally = Counter()
    for position in islice(miniatures(kind), 150 * SCALE):
        tally[verdict := solve(position).verdict] += 1
        # The engine has replayed each win.
        assert verdict == "winnable" or not can_be_won(position), position
    print(tally)
    assert tally.keys() == {"winnable", "unwinnable"}
    assert min(tally.values()) > 20


def test_a_card_deep_in_the_last_waste_is_reached_by_pairing_off_those_on_it():
    last_pass = table(PYRAMID, t1="AS", w="QH 5C 9D", s="4S KD 2C JC 8H")._replace(turnovers=2)
    assert spelled(solve(last_pass).moves) == "s-w s-f1 draw s-w s-w w-t1"


def test_two_cards_in_the_waste_pair_only_in_another_pass():
    position = table(PYRAMID, t1="AS", t2="2S", w="QH 5C 8D", s="JH")
    assert solve(position._replace(turnovers=2)).verdict == "unwinnable"
    assert spelled(solve(position._replace(turnovers=1)).moves) == "s-t2 draw s-t1"


def test_a_card_whose_partners_all_lie_on_it_is_seen_to_be_lost_at_once():
    solution = solve(table(PYRAMID, t1="AS", t2="QS", t3="2S", s="JH 5C 8D"))
    assert (solution.verdict, solution.nodes) == ("unwinnable", 0)


def test_a_won_position_needs_no_moves():
    for position in table(PYRAMID), table(PYRAMID, s="2C"), table(TRIPEAKS, w="2C"):
        solution = solve(position)
        assert (solution.verdict, solution.moves) == ("winnable", [])


@both_games
def test_no_draw_can_be_left_out_of_a_win(rules):
    def wins(start, moves):
        try:
            return reduce(apply, moves, start).is_won
        except IllegalMoveError:
            return False

    starts = [Deal.numbered(rules, number).start() for number in range(1, 7)]
    lines = [(start, moves) for start in starts if (moves := solve(start).moves)]
    assert len(lines) > 1
    for start, moves in lines:
        draws = [index for index, move in enumerate(moves) if move == DRAW]
        assert not any(wins(start, moves[:index] + moves[index + 1 :]) for index in draws)


def test_a_budget_that_ends_first_gives_unknown():
    solution = solve_position(Deal.numbered(TRIPEAKS, 1).start(), Budget(nodes=10))
    assert (solution.verdict, solution.nodes) == ("unknown", 10)


@both_games
def test_the_fair_player_does_not_look_at_the_unseen_cards(rules):
    fair, frame = fair_player(rules), Game.start(Deal.numbered(rules, 3)).frame
    for _ in range(8):
        worlds = frame.position, as_seen(frame, 1).position
        assert worlds[0] != worlds[1]
        plan, other = (fair.plan(world, stock_seen=False) for world in worlds)
        assert plan == other
        assert len({fair.chance(world, False, 20, 1) for world in worlds}) == 1
        frame = frame.after(plan)


def test_the_chance_is_that_of_the_unseen_cards():
    # The last card of the stock is the five or the nine, and the other lies under the six.
    position = table(TRIPEAKS, t19="6S", t10="5H |", w="KC", s="9D")
    assert fair_player(TRIPEAKS).chance(position, False, 400, 0) == 0
    position = table(TRIPEAKS, t19="6S", t10="5H |", w="7C", s="9D")
    assert fair_player(TRIPEAKS).chance(position, False, 400, 0) == pytest.approx(0.5, abs=0.08)


def test_a_pair_is_passed_by_if_it_would_strand_a_card():
    # The ace on top needs the one queen that does not lie on it.
    position = table(PYRAMID, t1="AS", t2="QS", t3="2S", w="AH", s="QH 5C JD 8D")
    assert spelled(fair_player(PYRAMID).plan(position, stock_seen=False)) == "w-t2 draw"


def test_no_card_is_stranded_just_because_no_sampled_world_is_won():
    position = table(PYRAMID, t1="AS", t2="QS", t4="2S", t28="AH", w="JH 5C QH", s="6C 6D 6H")
    fair, last_pass = fair_player(PYRAMID), position._replace(turnovers=2)
    assert fair.chance(last_pass, False, 20, 0) == 0
    assert fair.plan(last_pass, stock_seen=False) == [DRAW]


def test_with_no_stock_left_the_hint_makes_for_a_hidden_card():
    position = table(TRIPEAKS, t10="KH |", t19="6S", t20="5S", t28="8D", t25="9D", w="7C")
    assert spelled(fair_player(TRIPEAKS).plan(position, stock_seen=True)) == "t19-w t20-w"


def test_in_a_lost_game_the_hint_clears_what_it_can():
    position = table(PYRAMID, t1="AS", t2="QS", t3="2S", s="5C JH 8D")
    assert spelled(fair_player(PYRAMID).plan(position, stock_seen=True)) == "draw s-t3"


UNCOVERED = {
    "an even sum": small_pyramid(rows=3, top_rank=6, suits="CD"),
    "a long stock": small_pyramid(rows=6, top_rank=13, suits="CDHS"),
    "five suits": small_pyramid(rows=3, top_rank=3, suits="CDHSS"),
    "endless passes": replace(PYRAMID, passes=None),
    "draw three": replace(PYRAMID, draw=3),
    "turning over draws": replace(PYRAMID, turning_over_draws=True),
    "the stock must go": replace(PYRAMID, stock_may_remain=False),
    "a stock face down": with_piles(PYRAMID, "s", lifts="nothing"),
    "cards come back": with_piles(PYRAMID, "f", lifts="top"),
    "pairs in suit": with_takes(PYRAMID, "t", suits=Build.SAME_SUIT),
    "two cards in a place": with_piles(TRIPEAKS, "t28", dealt=2),
    "covered from above": with_piles(TRIPEAKS, "t28", covered_by=("t1",)),
    "chains twice round": replace(TRIPEAKS, passes=2),
    "building on places": with_piles(TRIPEAKS, "t", takes=TRIPEAKS.pile["w"].takes),
}


@pytest.mark.parametrize("change", UNCOVERED)
def test_other_rules_are_not_covered(change):
    assert not covers(UNCOVERED[change])
