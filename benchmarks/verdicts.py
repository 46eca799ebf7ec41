"""How soon the solver decides a game's deals, and whether it agrees with another's verdicts."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median

import kabal
from benchmarks.report import Figure, show
from kabal.engine.cards import parse_cards
from kabal.engine.deals import Deal
from kabal.games import rules_for
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.solving import solve_position


def measure(deals: Sequence[Deal], verdicts: Sequence[str]) -> Iterator[Figure]:
    """Give each deal 1 s of CPU time and a phone's memory."""
    budget = Budget(seconds=1, memory_mb=SMALL_MEMORY_MB, shortens=False)
    found = [solve_position(deal.start(), budget) for deal in deals]
    if verdicts:
        differing = sum(it.verdict != other for it, other in zip(found, verdicts, strict=True))
        yield Figure("verdicts that differ", differing, "", 0)
    decided = sum(each.verdict != "unknown" for each in found)
    yield Figure(
        f"decided in 1 s, of {len(deals)}", 100 * decided / len(deals), "%", 99, "at least"
    )
    wins = sum(each.verdict == "winnable" for each in found)
    yield Figure("winnable", 100 * wins / len(deals), "%")
    times = [each.ms for each in found]
    for name, summary in ("median", median), ("mean", fmean), ("longest", max):
        yield Figure(f"{name} time", summary(times), "ms")


def main() -> None:
    """Solve a file's deals, or numbered ones."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=kabal.GAMES)
    parser.add_argument("file", type=Path, nargs="?", help="lines of cards, a tab and a verdict")
    parser.add_argument("--deals", type=int, default=10_000, help="without a file: from number 1")
    asked = parser.parse_args()
    rules, verdicts = rules_for(asked.game), []
    if asked.file:
        rows = [line.split("\t") for line in asked.file.read_text("utf-8").splitlines()]
        rows = [row for row in rows if row[-1] in {"winnable", "unwinnable"}]
        if not rows:
            parser.error(f"no line of {asked.file} ends in a verdict")
        deals = [Deal.of_cards(rules, parse_cards(row[0])) for row in rows]
        verdicts = [row[-1] for row in rows]
    else:
        deals = [Deal.numbered(rules, number) for number in range(1, asked.deals + 1)]
    show([(rules.key, measure(deals, verdicts))])


if __name__ == "__main__":
    main()
