"""Klondike with limited passes: verdicts keep to the limit, and hints spend the stock with care."""

from dataclasses import replace
from functools import reduce

import pytest

from harness.tables import ONE_PASS, miniature_of
from kabal.coach.plans import autoplay
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.games import rules_for
from kabal.play.assist import goes_up
from kabal.solver.back_end import zeroed
from kabal.solver.budget import Budget
from kabal.solver.kernels import fair_player
from kabal.solver.klondike.haste import Trial, World, play_hastily
from kabal.solver.klondike.state import layout_of
from kabal.solver.solving import solve_position

both_draws = pytest.mark.parametrize("draw", [1, 3])


def small(draw):
    return miniature_of(
        rules_for("klondike", draw=draw, passes=draw), top_rank=6, columns=(2, 3, 4)
    )


def is_winnable(position):
    return solve_position(position, Budget()).verdict == "winnable"


def test_a_pass_that_is_used_up_loses_some_deals_and_wins_none():
    starts = [Deal.numbered(small(3), number).start() for number in range(1, 61)]
    unlimited = replace(small(3), passes=None)
    won = [
        {index for index, start in enumerate(starts) if is_winnable(start._replace(**change))}
        for change in ({"turnovers": 2}, {"turnovers": 1}, {}, {"rules": unlimited})
    ]
    assert set() < won[0] < won[1] < won[2] < won[3]


@both_draws
def test_the_hasty_player_wins_only_what_can_be_won(draw):
    wins = 0
    for number in range(1, 101):
        start = Deal.numbered(small(draw), number).start()
        layout, trials = layout_of(start), zeroed(Trial * 1)
        trials[0].key = layout.start
        play_hastily(layout, zeroed(World), trials, 0, 1, 0)
        assert not trials[0].wins or is_winnable(start), start
        wins += trials[0].wins
    assert wins > 5


@both_draws
def test_hints_give_up_only_when_no_card_can_go_up(draw):
    lost = 0
    for number in range(1, 9):
        deal = Deal.numbered(small(draw), number)
        played = autoplay(deal)
        end = reduce(apply, played.moves, deal.start())
        assert not any(map(goes_up, legal_moves(end))), end
        lost += not played.won
    assert 0 < lost < 8


@pytest.mark.parametrize("number", [17, 22])
def test_hints_do_not_give_up_on_a_card_that_a_swap_of_runs_would_free(number):
    deal = Deal.numbered(ONE_PASS, number)
    end = reduce(apply, autoplay(deal).moves, deal.start())
    swaps = [move for move in legal_moves(end) if move.source[0] == move.target[0] == "t"]
    assert swaps
    assert not any(goes_up(move) for swap in swaps for move in legal_moves(apply(end, swap))), end


def test_a_hint_plays_an_ace_from_the_waste_before_it_is_buried():
    rules = rules_for("klondike", draw=1, passes=1)
    drawn = (apply(Deal.numbered(rules, number).start(), DRAW) for number in range(1, 100))
    position = next(each for each in drawn if each.waste[-1].rank == 1)
    plan = fair_player(rules).plan(position, stock_seen=False)
    assert any(move.source == "w" and goes_up(move) for move in plan)
    assert DRAW not in plan[:-1]
