"""Counts the deals that the win finder decides, with 5 s of CPU time for each."""

from collections.abc import Iterator
from statistics import median

from benchmarks.report import Figure, run
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import settings_of, strict_rules
from kabal.solver.budget import Budget
from kabal.solver.solving import solve_position

DEALS = {"forty-thieves": range(500_001, 500_201)}
USUAL_DEALS = range(1, 101)
SECONDS = 5
MEMORY_MB = 256
QUICK_SECONDS = 0.1
TARGETS = {"double-klondike": (90, 80), "spider": (99, 90, 50), "forty-thieves": (65,)}
"""The share of deals to decide, for each variant of a game."""


def measure(game: str) -> Iterator[Figure]:
    """Yield the figures for each variant of a game."""
    for index, rules in enumerate(each for each in strict_rules() if each.game == game):
        yield from _measure_variant(rules, TARGETS[game][index] if game in TARGETS else None)


def _measure_variant(rules: Rules, target: int | None) -> Iterator[Figure]:
    numbers = DEALS.get(rules.game, USUAL_DEALS)
    budget = Budget(SECONDS, memory_mb=MEMORY_MB, shortens=False)
    found = [solve_position(Deal.numbered(rules, number).start(), budget) for number in numbers]
    won = [each.ms for each in found if each.verdict == "winnable"]
    lost = [each.ms for each in found if each.verdict == "unwinnable"]

    name = "".join(f"{option} {value}: " for option, value in settings_of(rules).items())
    share, quick = 100 / len(numbers), sum(ms <= 1000 * QUICK_SECONDS for ms in won + lost)
    yield Figure(f"{name}decided", share * len(won + lost), "%", target, "at least")
    yield Figure(f"{name}decided within {QUICK_SECONDS} s", share * quick, "%")
    yield Figure(f"{name}won", share * len(won), "%")
    yield Figure(f"{name}proved unwinnable", share * len(lost), "%")
    yield Figure(f"{name}median time to a win", median(won), "ms")
    if lost:
        yield Figure(f"{name}median time to a proof of loss", median(lost), "ms")


if __name__ == "__main__":
    run(__doc__, measure)
