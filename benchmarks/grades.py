"""Grades fresh deals as the catalogue does, and has the greedy player play each of them once."""

from collections.abc import Iterator
from itertools import islice, pairwise
from math import sqrt
from statistics import mean, variance

from benchmarks.greedy import work_done
from benchmarks.report import Figure, run_variants
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games.catalogue import GRADES
from tools.catalogue import graded, proven

FIRST_FRESH_DEAL = 1_000_001
DEALS = {"klondike/draw1": 900, "klondike/draw3": 900, "pyramid": 900, "tripeaks": 900}
USUAL_DEALS = 240


def measure(rules: Rules) -> Iterator[Figure]:
    """Yield, for each grade, how often the player wins and how far it gets."""
    numbers = islice(proven(rules, FIRST_FRESH_DEAL), DEALS.get(rules.key, USUAL_DEALS))
    grades = graded(rules, numbers)
    progress = {
        grade: [work_done(Deal.numbered(rules, n)) for n in grades if grades[n] == grade]
        for grade in GRADES
    }
    for grade, shares in progress.items():
        yield Figure(f"{grade}: won", 100 * shares.count(1) / len(shares), "%")
        yield Figure(f"{grade}: work done", 100 * mean(shares), "%")
    for (easier, ahead), (harder, behind) in pairwise(progress.items()):
        error = sqrt(variance(ahead) / len(ahead) + variance(behind) / len(behind))
        lead = (mean(ahead) - mean(behind)) / error
        yield Figure(f"lead of {easier} on {harder}", lead, "s.e.", 0, "at least")


if __name__ == "__main__":
    run_variants(__doc__, measure)
