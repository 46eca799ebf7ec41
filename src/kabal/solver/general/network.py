"""A small network that gives a board's log-odds of a win. `tools.learn_hints` trains it.

Each pile's features are summed into a few units. These are cut off at 0, all but the first, and
summed over the piles. The sums and the table's features feed as many units again. The stage of the
game says how much each unit of the two layers counts.
"""

from array import array
from ctypes import Structure, c_double
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import accumulate

from kabal.engine.rules import Rules
from kabal.games import KINDS, package_of
from kabal.games.weights import HintWeights, steered_costs_of, weights_of
from kabal.solver.back_end import zeroed
from kabal.solver.general.features import FEATURE_ROWS, STAGES, Features
from kabal.solver.jit import kernel, wide

UNITS = 8
"""`_sum_up` is written out for just so many."""
STEPS = 64
"""A file has one signed byte for each weight, with so many steps to 1."""
# Each layer's output has a row for all boards, one for those that must draw, and one a stage.
FROM_PILES, PILES_OUT, TABLE_OUT, ROWS = accumulate((FEATURE_ROWS, UNITS, 2 + STAGES, 2 + STAGES))
TRUST = 0.85


class Network(Structure):
    """The weights, and their share in a choice. The hand-made costs have the rest."""

    _fields_ = (("trust", c_double), ("weights", c_double * UNITS * ROWS))


class Units(Structure):
    """Room for the units' values."""

    _fields_ = (("piles", c_double * UNITS), ("latest", c_double * UNITS))


def file_of(rules: Rules) -> Traversable:
    """Return where a variant's weights are kept."""
    return files(package_of(rules.game)) / f"{rules.strict_key.rpartition('/')[2]}.network"


@cache
def no_network() -> Network:
    """Return a network that has no say."""
    return zeroed(Network)


@cache
def network_of(rules: Rules) -> Network:
    """Load a variant's network, if it has one."""
    if rules.game not in KINDS or not file_of(rules).is_file():
        return no_network()
    network, steps = zeroed(Network), array("b", file_of(rules).read_bytes())
    network.trust = TRUST
    for row, weights in enumerate(network.weights):
        weights[:] = [step / STEPS for step in steps[row * UNITS : (row + 1) * UNITS]]
    return network


def steering_of(rules: Rules) -> HintWeights:
    """Return the costs for a hint's beam. A game's `STEERING` leads to what its networks like."""
    return steered_costs_of(rules) if network_of(rules).trust else weights_of(rules).hint


@kernel
def log_odds(network: Network, features: Features, units: Units) -> float:
    """Judge the board that was last described."""
    weights, piles, latest = network.weights, units.piles, units.latest
    start = wide(0)
    for unit in range(UNITS):
        piles[unit] = 0
    for pile in range(features.piles):
        _sum_up(network, features, start, features.ends[pile], units)
        start = features.ends[pile]
        for unit in range(UNITS):
            piles[unit] += max(latest[unit], 0.0) if unit else latest[unit]
    _sum_up(network, features, start, features.count, units)
    total = 0.0
    for unit in range(UNITS):
        table = latest[unit]
        for source in range(UNITS):
            table += weights[FROM_PILES + source][unit] * piles[source]
        total += _say(network, features, wide(PILES_OUT), unit) * piles[unit]
        if table > 0 or unit == 0:
            total += _say(network, features, wide(TABLE_OUT), unit) * table
    return total


@kernel
def _sum_up(network: Network, features: Features, start: int, end: int, units: Units) -> None:
    # Eight names let the sums stay in registers.
    a = b = c = d = e = f = g = h = 0.0
    for index in range(start, end):
        row, by = network.weights[features.rows[index]], features.amounts[index]
        a, b, c, d = a + by * row[0], b + by * row[1], c + by * row[2], d + by * row[3]
        e, f, g, h = e + by * row[4], f + by * row[5], g + by * row[6], h + by * row[7]
    sums = units.latest
    sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = a, b, c, d, e, f, g, h


@kernel
def _say(network: Network, features: Features, row: int, unit: int) -> float:
    """Return how much a unit counts."""
    weights = network.weights
    say = weights[row][unit] + weights[row + 1][unit] * features.must_draw
    return float(say + weights[row + 2 + features.stage][unit])
