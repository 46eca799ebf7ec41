"""Builds the lists in each game's folder: deals that are proven winnable, and their grades.

A list that exists is never written again: another solver would find other deals within the limits.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import find_spec
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import kabal
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import strict_rules
from kabal.games.catalogue import GRADES, Grade, Kind, list_file
from kabal.solver.kernels import PACKAGES

DAILY_DEALS = 366
TRIES = 100
_DAILY_OFFSET = 50_000
_MEMORY_MB = 256


class Recipe(NamedTuple):
    """How one variant's deals are found."""

    first: int
    """Each variant has numbers of its own, so that draw three does not deal draw one's cards."""
    size: int
    nodes: int


RECIPES = {
    "klondike/draw1": Recipe(100_001, 3000, 200_000),
    "klondike/draw3": Recipe(200_001, 3000, 200_000),
    "klondike/draw1/passes1": Recipe(1_100_001, 600, 200_000),
    "klondike/draw3/passes3": Recipe(1_200_001, 600, 200_000),
    "double-klondike/draw1": Recipe(300_001, 300, 100_000),
    "double-klondike/draw3": Recipe(400_001, 300, 100_000),
    "spider/suits1": Recipe(500_001, 300, 100_000),
    "spider/suits2": Recipe(600_001, 300, 100_000),
    "spider/suits4": Recipe(700_001, 300, 100_000),
    "forty-thieves": Recipe(800_001, 300, 100_000),
    "freecell": Recipe(900_001, 300, 100_000),
    "pyramid": Recipe(1_400_001, 900, 2_000_000),
    "tripeaks": Recipe(1_500_001, 900, 2_000_000),
}


def proven(rules: Rules, first: int) -> Iterator[int]:
    """Yield the numbers from `first` on whose deals the solver wins within the variant's limit."""
    nodes = RECIPES[rules.key].nodes
    for number in count(first):
        game = kabal.Game.start(Deal.numbered(rules, number))
        if kabal.solve(game, nodes=nodes, memory_mb=_MEMORY_MB).verdict == "winnable":
            yield number


def results_of(deal: Deal, tries: int) -> tuple[float, float]:
    """Return how often a novice wins a deal, and its mean share of the work done.

    The novice is that of the first solver package that covers the rules and has a `novice.py`.
    """
    for package in (f"kabal.solver.{name}" for name in PACKAGES):
        covers = import_module(f"{package}.coverage").covers
        if covers(deal.rules) and find_spec(f"{package}.novice"):
            win_rate, progress = import_module(f"{package}.novice").results_of(deal, tries)
            return win_rate, progress
    raise LookupError(f"No solver package has a novice for {deal.rules.key}.")


def graded(rules: Rules, numbers: Iterable[int]) -> dict[int, Grade]:
    """Split deals into thirds by how the novice does. They keep their order."""
    results = {number: results_of(Deal.numbered(rules, number), TRIES) for number in numbers}
    ranked = sorted(results, key=results.__getitem__, reverse=True)
    grades = {number: GRADES[3 * place // len(ranked)] for place, number in enumerate(ranked)}
    return {number: grades[number] for number in results}


def build(rules: Rules) -> None:
    """Write those of a variant's lists that are missing."""
    first, size, _ = RECIPES[rules.key]
    lists: dict[Kind, Iterable[int]] = {
        "shelves": islice(proven(rules, first), size),
        "daily": islice(proven(rules, first + _DAILY_OFFSET), DAILY_DEALS),
    }
    for kind, numbers in lists.items():
        if (path := Path(str(list_file(rules, kind)))).exists():
            continue
        lines = [f"{number}\t{grade}\n" for number, grade in graded(rules, numbers).items()]
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(lines), "ascii", newline="\n")


def main() -> None:
    """Build the missing lists of the variants that the command line names."""
    variants = {rules.key: rules for rules in strict_rules()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", action="append", choices=variants, help="default: all")
    for name in parser.parse_args().variant or variants:
        started = time.process_time()
        build(variants[name])
        print(f"{name}: {time.process_time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
