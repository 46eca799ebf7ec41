"""FreeCell's search and hints, held to the engine. KABAL_SOUNDNESS=100 runs many more positions."""

import os
import random
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import count, islice
from statistics import fmean

import pytest

import kabal
from harness.tables import FREECELL, miniature_of
from kabal.coach.plans import autoplay
from kabal.engine.deals import Deal
from kabal.engine.errors import IllegalMoveError
from kabal.engine.moves import apply
from kabal.engine.notation import CELL
from kabal.play.assist import goes_up, safe_moves
from kabal.solver.budget import Budget
from kabal.solver.freecell import coverage
from kabal.solver.kernels import fair_player
from kabal.solver.solving import solve_position
from tests.solver.test_coverage import with_piles, with_takes
from tests.solver.test_klondike_soundness import strayed
from tests.support.exhaustive import can_be_won

SCALE = int(os.environ.get("KABAL_SOUNDNESS", "1"))
LOST = 11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948
MINIATURES = [(3, (4, 4, 4), 0), (4, (4, 4, 4, 4), 1), (4, (8, 8), 2), (5, (7, 7, 6), 2)]


def miniature(top_rank, columns, cells):
    rules = miniature_of(FREECELL, top_rank=top_rank, columns=columns)
    return replace(rules, piles=rules.piles[:cells] + rules.piles[4:])


def miniatures():
    chance, games = random.Random(1), [miniature(*each) for each in MINIATURES]
    for number in count(1):
        start = Deal.numbered(chance.choice(games), number).start()
        yield strayed(start, chance, chance.choice([0, 0, 3, 8]))


def late_positions():
    """Follow a win for a while, and then play at random."""
    chance = random.Random(2)
    for number in count(1):
        start = Deal.numbered(FREECELL, number).start()
        moves = solve_position(start, Budget(nodes=5000, shortens=False)).moves
        yield strayed(reduce(apply, moves[: chance.randrange(30)], start), chance, 12)


def cross_check(positions, most_positions=None):
    tally = Counter()
    for position in positions:
        verdict = solve_position(position, Budget(shortens=False)).verdict
        if verdict == "unwinnable":
            is_won = can_be_won(position, most_positions=most_positions)
            assert not is_won, position
            verdict = "too large to exhaust" if is_won is None else verdict
        tally[verdict] += 1
    print(tally)
    assert not tally["unknown"]
    return tally


def test_miniatures_agree_with_exhaustive_search():
    tally = cross_check(islice(miniatures(), 200 * SCALE))
    assert min(tally["winnable"], tally["unwinnable"]) > 40


def test_late_positions_agree_with_exhaustive_search():
    tally = cross_check(islice(late_positions(), 30 * SCALE), most_positions=300)
    assert min(tally["winnable"], tally["unwinnable"]) > 3


def test_the_known_losses_are_proven():
    assert kabal.survey(LOST, "freecell", nodes=400_000) == kabal.Survey(0, 8, 0)
    assert kabal.solve(kabal.deal("freecell", LOST[0])).verdict == "unwinnable"


@pytest.mark.parametrize("limit", [{"nodes": 3000}, {"memory_mb": 2}, {"cancelled": lambda: True}])
def test_a_search_that_is_cut_short_claims_nothing(limit):
    solution = solve_position(Deal.numbered(FREECELL, LOST[0]).start(), Budget(**limit))
    assert solution.verdict == "unknown"
    assert solution.nodes <= limit.get("nodes", 100_000)


def test_shortening_keeps_to_the_budget_and_never_costs_the_win():
    game = kabal.deal("freecell", 5)
    first = solve_position(game.position, Budget(shortens=False))
    for nodes in (first.nodes + 1, first.nodes + 100, first.nodes + 3000):
        solution = kabal.solve(game, nodes=nodes)
        assert solution.nodes <= nodes
        assert 0 < len(solution.moves) <= len(first.moves)
    assert len(kabal.solve(game).moves) < len(first.moves)


def test_a_won_position_is_won_in_no_moves():
    game = kabal.deal("freecell", 1)
    solution = kabal.solve(game.play(*kabal.solve(game).moves))
    assert (solution.verdict, solution.moves) == ("winnable", [])


@pytest.fixture(scope="module")
def followed():
    deals = [Deal.numbered(FREECELL, number) for number in range(1, 9)]
    return {deal: autoplay(deal) for deal in deals}


def test_following_the_hints_wins_in_few_moves(followed):
    assert all(each.won for each in followed.values())
    assert fmean(len(each.moves) for each in followed.values()) < 90


def test_the_hints_win_a_deal_with_more_dead_ends_than_a_phone_can_store():
    assert autoplay(Deal.numbered(FREECELL, 214670)).won


def test_a_hint_sends_safe_cards_up_first(followed):
    for deal, played in followed.items():
        frame = kabal.Game.start(deal).frame
        for move in played.moves:
            assert goes_up(move) or not safe_moves(frame)
            frame = frame.after([move])


def test_a_card_goes_to_a_cell_only_when_that_is_needed(followed):
    """The move after it sends a card up, goes to a cell too, or could not have come first."""
    for deal, played in followed.items():
        position = deal.start()
        for move, following in zip(played.moves, played.moves[1:], strict=False):
            if move.target[0] == CELL and following.target[0] == "t":
                end = apply(apply(position, move), following)
                try:
                    other_way = apply(apply(position, following), move)
                except IllegalMoveError:
                    other_way = None
                assert other_way != end, (deal.number, move, following)
            position = apply(position, move)


def test_a_player_who_strays_gets_a_win_if_there_is_one_and_the_same_every_time():
    player, chances = fair_player(FREECELL), set()
    for position in islice(late_positions(), 12):
        plan = player.plan(position, stock_seen=True)
        chances.add(chance := player.chance(position, stock_seen=True, samples=9, seed=0))
        assert reduce(apply, plan, position).is_won == bool(plan) == chance
        assert plan == player.plan(position, stock_seen=True)
    assert chances == {0, 1}


UNCOVERED = {
    "runs need no room": replace(FREECELL, runs_need_room=False),
    "cards come back": with_piles(FREECELL, "f", lifts="top"),
    "a hidden card": with_piles(FREECELL, "t1", dealt_face_down=1),
    "cards left over": with_piles(FREECELL, "t1", dealt=6),
    "deep cells": with_takes(FREECELL, "c", ranks=FREECELL.pile["t1"].takes.ranks),
    "two of a suit": replace(FREECELL, suits="SHSH"),
    "eleven columns": miniature_of(FREECELL, columns=(5,) * 10 + (2,)),
}


@pytest.mark.parametrize("change", UNCOVERED)
def test_other_rules_are_not_covered(change):
    assert coverage.covers(replace(FREECELL, game="other"))
    assert not coverage.covers(UNCOVERED[change])
