"""Short wins, and that none is called the shortest unless it is.

KABAL_SOUNDNESS=100 runs a hundred times as many positions.
"""

import random
from collections import Counter
from functools import reduce
from itertools import count, islice

import pytest

import kabal
from kabal.coach import jobs
from kabal.coach.explaining import explain_line
from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.games import rules_for
from kabal.solver.budget import Budget
from kabal.solver.solving import solve_position
from tests.coach.test_advice import idle_moves
from tests.solver.test_klondike_soundness import SCALE, miniatures, strayed
from tests.support.exhaustive import can_be_won_within

every_variant = pytest.mark.parametrize(("draw", "passes"), [(1, None), (3, None), (1, 1), (3, 3)])


def endings(draw, passes):
    """Stray from the wins of full-size deals, shortly before the stock is used up."""
    chance = random.Random(draw)
    for number in count(1):
        start = Deal.numbered(rules_for("klondike", draw=draw, passes=passes), number).start()
        if moves := solve_position(start, Budget(nodes=2000)).moves:
            yield strayed(reduce(apply, moves[: -chance.randint(15, 40)], start), chance, 4)


def is_small(position):
    return SCALE > 1 or position.rules.top_rank < 5


def cross_check(positions):
    tally = Counter()
    for position in positions:
        first = solve_position(position, Budget())
        if first.moves:
            best = solve_position(position, Budget(shortest=True))
            assert best.shortest, position
            is_beaten = can_be_won_within(position, len(best.moves) - 1, 400 * min(SCALE, 5))
            assert not is_beaten, position
            tally["too large to exhaust" if is_beaten is None else "confirmed"] += 1
            tally["shortened"] += is_beaten is not None and len(best.moves) < len(first.moves)
    print(dict(tally))
    return tally


@every_variant
def test_proofs_in_miniatures_agree_with_breadth_first_search(draw, passes):
    tally = cross_check(islice(filter(is_small, miniatures(draw, passes)), 15 * SCALE))
    assert tally["shortened"] > 0


@every_variant
def test_proofs_in_endings_agree_with_breadth_first_search(draw, passes):
    assert cross_check(islice(endings(draw, passes), 4 * SCALE))["confirmed"] > 0


@every_variant
def test_the_coach_plays_out_a_shorter_win_that_it_can_explain(draw, passes):
    games = (kabal.deal("klondike", number, draw=draw, passes=passes) for number in count(1))
    game = next(game for game in games if kabal.solve(game, nodes=2000).moves)
    moves = solve_position(game.position, Budget(watched=True)).moves
    assert len(moves) < len(kabal.solve(game).moves)
    assert len(next(jobs.outlook(jobs.Packed.of(game), lambda: False)).solution) == len(moves)
    assert not idle_moves(game.position, moves)
    parts = explain_line(game.frame, moves, sees_all=True)
    assert [move for part in parts for move in part.moves] == moves


def test_a_small_budget_keeps_the_win_and_claims_no_proof():
    game = kabal.deal("klondike", 1)
    first = kabal.solve(game)
    for nodes in first.nodes + 1, 5000:
        found = kabal.solve(game, nodes=nodes, shortest=True)
        assert 0 < len(found.moves) <= len(first.moves)
        assert found.nodes <= nodes
        assert not found.shortest


def test_a_won_game_needs_no_moves_and_a_lost_one_has_no_shortest_win():
    game = kabal.deal("klondike", 1)
    won = kabal.solve(game.play(*kabal.solve(game).moves), shortest=True)
    assert (won.verdict, won.moves, won.shortest) == ("winnable", [], True)
    found = kabal.solve_many(range(1, 12), draw=3, nodes=2000, shortest=True)
    assert {each.shortest for each in found if each.verdict == "unwinnable"} == {False}


def test_a_higher_toll_leads_the_beams_out_of_a_dead_end(monkeypatch):
    position = kabal.deal("klondike", 102412).position
    freed = solve_position(position, Budget(watched=True))
    monkeypatch.setattr("kabal.solver.klondike.shortening._HIGHER_TOLLS", ())
    assert len(freed.moves) < len(solve_position(position, Budget(watched=True)).moves)
