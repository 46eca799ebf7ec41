from dataclasses import replace
from random import Random

import pytest

from benchmarks.chances import Sample, fitted, has_luck
from harness.tables import DRAW_ONE, every_variant
from kabal.games.odds import Odds, odds_of


@every_variant
def test_each_variant_is_calibrated_and_more_sampled_wins_mean_more_chance(rules):
    odds = odds_of(rules)
    chances = [odds.chance(share / 10, 0.5) for share in range(11)]
    assert (odds != Odds()) == has_luck(rules)
    assert chances == sorted(set(chances))


def test_a_game_without_a_map_keeps_its_share_of_wins():
    assert odds_of(replace(DRAW_ONE, game="new")).chance(0.3, 0.5) == pytest.approx(0.3, abs=0.01)


def test_the_fit_finds_the_map_that_made_the_results():
    truth, chooser = Odds(1, 0.7, -1), Random(0)
    positions = [(chooser.random(), chooser.random()) for _ in range(5000)]
    samples = [Sample(*each, chooser.random() < truth.chance(*each)) for each in positions]
    assert fitted(samples, 1) == pytest.approx(truth, abs=0.2)
