"""Whether the review's chances are honest: of positions given 30 %, do the hints win 30 %?

Prints a reliability table for each variant. With --fit, it finds each variant's `Odds` instead,
on other deals.
"""

import argparse
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from kabal.coach.chances import sampled_share, unseen_share
from kabal.coach.plans import plan_from
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import strict_rules
from kabal.games.odds import Odds, log_odds, odds_of
from kabal.play.game import Game

FIRST_FITTED_DEAL = 10_001
# Each position is taken with the same chance. A fixed number from each game would favour short
# games, which are the lost ones.
_TAKEN = 1 / 16
_BANDS = 5
_NEWTON_STEPS = 25


class Sample(NamedTuple):
    """A position of a game that the hints played to its end."""

    share: float
    unseen: float
    won: bool


def has_luck(rules: Rules) -> bool:
    """Whether a deal hides any card. If not, a search decides, and there is nothing to fit."""
    return unseen_share(Game.start(Deal.numbered(rules, 1)).frame) > 0


def samples_of(rules: Rules, number: int) -> list[Sample]:
    """Follow the hints, and sample some of the positions at which a plan begins."""
    frame, chooser = Game.start(Deal.numbered(rules, number)).frame, Random(number)
    taken = []
    while not frame.position.is_won:
        if chooser.random() < _TAKEN * odds_of(rules).effort and (unseen := unseen_share(frame)):
            taken.append((sampled_share(frame), unseen))
        if not (plan := plan_from(frame)):
            break
        frame = frame.after(plan)
    return [Sample(*each, frame.position.is_won) for each in taken]


def fitted(samples: Sequence[Sample], effort: int) -> Odds:
    """Fit by logistic regression, pulled a little towards leaving the shares as they are."""
    inputs = np.array([(1, log_odds(each.share), each.unseen) for each in samples])
    won, unchanged = np.array([each.won for each in samples]), np.array([0.0, 1.0, 0.0])
    values = unchanged
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ values))
        slope = inputs.T @ (won - chances) - (values - unchanged)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + np.eye(3)
        values = values + np.linalg.solve(curvature, slope) / 2
    shift, steepness, unseen = (round(float(value), 2) for value in values)
    return Odds(shift, steepness, unseen, effort)


def reliability(samples: Sequence[Sample], odds: Odds) -> Iterator[str]:
    """Yield "given → won (positions)" for each fifth of the scale, then for all, raw and mapped."""
    given = [(odds.chance(each.share, each.unseen), each.won) for each in samples]
    for band in range(_BANDS):
        yield _cell([each for each in given if int(each[0] * _BANDS) == band])
    yield _cell(given)
    yield _cell([(each.share, each.won) for each in samples])


def _cell(pairs: list[tuple[float, bool]]) -> str:
    if not pairs:
        return ""
    given, won = (round(100 * fmean(column)) for column in zip(*pairs, strict=True))
    return f"{given} → {won} ({len(pairs)})"


def main() -> None:
    """Print a row for each variant."""
    parser = argparse.ArgumentParser(description=__doc__)
    names = sorted({name for rules in strict_rules() for name in (rules.game, rules.key)})
    parser.add_argument("--game", action="append", choices=names, help="default: every variant")
    parser.add_argument("--deals", type=int, default=350, help="how many to play of each variant")
    parser.add_argument("--fit", action="store_true", help="print the values for weights.py")
    asked = parser.parse_args()
    first = FIRST_FITTED_DEAL if asked.fit else 1
    if not asked.fit:
        print("| Game | 0–20 % | 20–40 % | 40–60 % | 60–80 % | 80–100 % | All | Uncalibrated |")
    for rules in strict_rules():
        if not has_luck(rules) or (asked.game and {rules.game, rules.key}.isdisjoint(asked.game)):
            continue
        numbers = range(first, first + asked.deals)
        samples = [each for number in numbers for each in samples_of(rules, number)]
        if asked.fit:
            print(f'"{rules.key}": {fitted(samples, odds_of(rules).effort)},', flush=True)
        else:
            print(
                "|", " | ".join([rules.key, *reliability(samples, odds_of(rules))]), "|", flush=True
            )


if __name__ == "__main__":
    main()
