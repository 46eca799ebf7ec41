"""Counts the wins that the win finder finds on deals 1 to 100, with 5 s of CPU time for each."""

from collections.abc import Iterator
from functools import reduce
from statistics import mean, median

from benchmarks.report import Figure, run
from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.rules import Rules
from kabal.games import VARIANTS, settings_of
from kabal.solver.budget import Budget
from kabal.solver.general.search import search
from kabal.solver.kernels import load

DEALS = range(1, 101)
SECONDS = 5
QUICK_SECONDS = 0.1
TARGETS = {"double-klondike": (90, 80), "spider": (99, 90, 50), "forty-thieves": (30,)}
"""The share of deals to win, for each variant of a game."""


def measure(game: str) -> Iterator[Figure]:
    """Yield the figures for each variant of a game."""
    load("general", "search")
    for index, rules in enumerate(VARIANTS[game]):
        yield from _measure_variant(rules, TARGETS[game][index] if game in TARGETS else None)


def _measure_variant(rules: Rules, target: int | None) -> Iterator[Figure]:
    seconds, lengths, lost = [], [], 0
    for number in DEALS:
        start, budget = Deal.numbered(rules, number).start(), Budget(seconds=SECONDS)
        verdict, moves, _ = search(start, budget)
        lost += verdict == "unwinnable"
        if verdict == "winnable":
            seconds.append(budget.seconds_spent)
            lengths.append(len(moves))
            assert reduce(apply, moves, start).is_won, f"deal {number} does not replay"

    name = "".join(f"{option} {value}: " for option, value in settings_of(rules).items())
    share, quick = 100 / len(DEALS), sum(spent <= QUICK_SECONDS for spent in seconds)
    yield Figure(f"{name}won", share * len(seconds), "%", target, "at least")
    yield Figure(f"{name}won within {QUICK_SECONDS} s", share * quick, "%")
    yield Figure(f"{name}proved unwinnable", share * lost, "%")
    yield Figure(f"{name}median time to a win", 1000 * median(seconds), "ms")
    yield Figure(f"{name}mean moves in a win, with draws", mean(lengths), "moves")


if __name__ == "__main__":
    run(__doc__, measure)
