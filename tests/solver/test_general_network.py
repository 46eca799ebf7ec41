"""The networks that choose among the hints' lines, and their training."""

import numpy as np
import pytest

from harness.tables import DOUBLE, SPIDER, THIEVES, table, variant_name
from kabal.engine.deals import Deal
from kabal.games import strict_rules
from kabal.solver.back_end import zeroed
from kabal.solver.general.board import board_of
from kabal.solver.general.features import FEATURE_ROWS, Features, count_unseen, describe
from kabal.solver.general.game import game_of
from kabal.solver.general.hint_costs import hint_costs_of
from kabal.solver.general.lookahead import new_room, play_on
from kabal.solver.general.network import ROWS, UNITS, file_of, network_of, steering_of
from tools import learn_hints

learned = pytest.mark.parametrize(
    "rules",
    [rules for rules in strict_rules() if rules.game in {SPIDER.game, THIEVES.game}],
    ids=variant_name,
)


@pytest.fixture(autouse=True)
def _describe_uncompiled(monkeypatch):
    monkeypatch.setattr(learn_hints, "_describe", describe)


@learned
def test_a_file_has_one_weight_for_each_row_and_unit(rules):
    assert len(file_of(rules).read_bytes()) == ROWS * UNITS


def test_a_game_with_no_file_is_left_to_its_hand_made_costs():
    assert not network_of(DOUBLE).trust


@learned
def test_the_trainer_gives_a_board_the_same_odds_as_the_search_did(rules):
    network, room, beam = network_of(rules), new_room(10), (10, 5)
    game, costs = game_of(rules), hint_costs_of(rules, steering_of(rules))
    played, board = (
        learn_hints.played(rules, 1001, network),
        board_of(Deal.numbered(rules, 1001).start()),
    )
    odds, _ = learn_hints.judged(np.array(network.weights), played)
    assert len(odds) > 10
    assert 0 <= played.rows.min() <= played.rows.max() < FEATURE_ROWS
    for expected in odds:
        play_on(game, costs, network, board, *room, *beam, 1)
        assert room.state.choice_log_odds == pytest.approx(expected)


@pytest.mark.parametrize("won", [False, True])
def test_training_follows_the_slope_of_the_odds_towards_the_result(won, monkeypatch):
    played = learn_hints.played(SPIDER, 1001, network_of(SPIDER))._replace(won=won)
    chooser = np.random.default_rng(1)
    weights, nudge = chooser.normal(0, 0.05, (2, ROWS, UNITS))
    odds, slope = learn_hints.judged(weights, played)
    last = learn_hints.judged(weights + 1e-3 * slope / abs(slope).max(), played)[0][-1]
    assert (last > odds[-1]) == won
    monkeypatch.setattr(learn_hints, "_errors", lambda chances, _: np.ones_like(chances))
    rise = learn_hints.judged(weights + 1e-7 * nudge, played)[0].sum() - odds.sum()
    assert rise / 1e-7 == pytest.approx(
        (learn_hints.judged(weights, played)[1] * nudge).sum(), 1e-3
    )


def test_the_most_broken_table_has_room_for_its_features():
    cards = [str(card) for card in THIEVES.pack()]
    board, features = (
        board_of(table(THIEVES, t1=" ".join(cards[:40]), w=" ".join(cards[40:]))),
        zeroed(Features),
    )
    count_unseen(game_of(THIEVES), board, features)
    describe(game_of(THIEVES), board, features)
    assert 6 * len(cards) < features.count < len(features.rows)
