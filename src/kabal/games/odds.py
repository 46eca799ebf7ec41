"""How a share of sampled wins becomes a chance. A game's `weights.py` has `ODDS`, by variant.

`python -m benchmarks.chances --fit` finds the values, and docs/review.md says how well they do.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from math import exp, log
from typing import NamedTuple

from kabal.engine.rules import Rules
from kabal.games import KINDS, package_of

_MARGIN = 0.01
"""No win in a hundred worlds does not prove that there is none."""


class Odds(NamedTuple):
    """A logistic map. The hasty player of the samples falls behind most where most is unseen."""

    shift: float = 0
    slope: float = 1
    unseen: float = 0
    effort: int = 1
    """How many times the usual number of samples a comparison of two moves can afford."""

    def chance(self, share: float, unseen: float) -> float:
        """Map a share of sampled wins, given the share of the pack that is unseen."""
        return 1 / (1 + exp(-self.shift - self.slope * log_odds(share) - self.unseen * unseen))


def log_odds(share: float) -> float:
    """Put a share on the scale that the map is straight in."""
    return log((share + _MARGIN) / (1 - share + _MARGIN))


@cache
def odds_of(rules: Rules) -> Odds:
    """Look up a variant's map. Without one, the share of sampled wins is the chance."""
    module = f"{package_of(rules.game)}.weights"
    if rules.game not in KINDS or find_spec(module) is None:
        return Odds()
    found: Odds = getattr(import_module(module), "ODDS", {}).get(rules.strict_key, Odds())
    return found
