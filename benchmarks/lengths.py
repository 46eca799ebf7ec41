"""How long the wins are outside Klondike: as first found, from `solve`, as watched, and at best."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt
from statistics import fmean, stdev

from benchmarks.report import Figure, show
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import strict_rules
from kabal.solver.budget import Budget
from kabal.solver.floor import floor_of
from kabal.solver.solving import Solution, solve_position

FIRST_NODES = 300_000
"""A deal that is not won within these is left out."""
TARGETS = {
    "double-klondike/draw1": 296,
    "double-klondike/draw3": 200,
    "spider/suits1": 91,
    "spider/suits2": 104,
    "spider/suits4": 134,
    "forty-thieves": 194,
}
"""A fifth below the win finder's first wins on deals 1 to 100."""


def measure(rules: Rules, deals: int, seconds: float | None) -> Iterator[Figure]:
    """Solve deals from number 1 in each way."""
    starts = (Deal.numbered(rules, number).start() for number in range(1, deals + 1))
    verdict = Budget(nodes=FIRST_NODES, shortens=False)
    won = [(start, first) for start in starts if (first := solve_position(start, verdict)).moves]
    yield Figure("deals won", len(won), "")
    yield from _figures("first win", [first for _, first in won])
    usual = Budget(nodes=2 * FIRST_NODES)
    solved = [solve_position(start, usual) for start, _ in won]
    yield from _figures("solve", solved, TARGETS.get(rules.key))
    watched = [solve_position(start, replace(usual, watched=True)) for start, _ in won]
    yield from _figures("watched", watched, TARGETS.get(rules.key))
    if seconds:
        best = replace(usual, nodes=None, seconds=seconds, shortest=True)
        found = [each for start, _ in won if (each := solve_position(start, best)).moves]
        yield from _figures(f"shortest in {seconds:g} s, of {len(found)}", found)
        yield Figure("proved shortest", sum(each.shortest for each in found), "deals")
    if rules.builds_down:
        yield Figure("floor", fmean(floor_of(start) for start, _ in won), "moves")


def _figures(name: str, wins: list[Solution], target: int | None = None) -> Iterator[Figure]:
    lengths = [len(win.moves) for win in wins]
    error = 1.96 * stdev(lengths) / sqrt(len(lengths))
    yield Figure(f"{name}: mean length, ± {error:.1f}", fmean(lengths), "moves", target)
    yield Figure(f"{name}: mean time", fmean(win.ms for win in wins), "ms")


def main() -> None:
    """Measure the variants that the command line names."""
    variants = {rules.key: rules for rules in strict_rules() if rules.game != "klondike"}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", action="append", choices=variants, help="default: all")
    parser.add_argument("--deals", type=int, default=100, help="from number 1")
    parser.add_argument("--shortest", type=float, metavar="SECONDS", help="measure that too")
    asked = parser.parse_args()
    keys = asked.variant or variants
    show((key, measure(variants[key], asked.deals, asked.shortest)) for key in keys)


if __name__ == "__main__":
    main()
