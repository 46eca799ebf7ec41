"""How near Klondike's wins come to the shortest, on deals for which that is known."""

import argparse
import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.report import Figure, show
from kabal.engine.cards import parse_cards
from kabal.engine.deals import Deal
from kabal.games import rules_for
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.solving import solve_position


def measure(known: Sequence[tuple[Deal, int]], seconds: float) -> Iterator[Figure]:
    """Solve each deal plainly, as the coach does on a phone, and as `--shortest` does."""
    yield Figure("mean moves in the shortest win", fmean(fewest for _, fewest in known), "moves")
    for name, budget, target in (
        ("first win", Budget(5), None),
        ("the coach's", Budget(5, memory_mb=SMALL_MEMORY_MB, watched=True), 10),
        (f"--shortest, {seconds:g} s", Budget(seconds, shortest=True), 3),
    ):
        found = [(solve_position(deal.start(), budget), fewest) for deal, fewest in known]
        excess = [100 * (len(win.moves) / fewest - 1) for win, fewest in found if win.moves]
        yield Figure(f"{name}: not won", len(found) - len(excess), "deals")
        yield Figure(f"{name}: mean excess", fmean(excess), "%", target)
        yield Figure(f"{name}: largest excess", max(excess), "%")
        yield Figure(f"{name}: as short", excess.count(0), "deals")
        yield Figure(f"{name}: shorter", sum(each < 0 for each in excess), "deals")
        yield Figure(f"{name}: mean time", fmean(win.ms for win, _ in found), "ms")
        if budget.shortest:
            proofs = [len(win.moves) <= fewest for win, fewest in found if win.shortest]
            yield Figure(f"{name}: proved", len(proofs), "deals")
            yield Figure(f"{name}: false proofs", proofs.count(False), "deals", 0)


def main() -> None:
    """Measure each draw in a file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="tab-separated, headed draw, shortest and deal")
    parser.add_argument("--deals", type=int, help="of each draw; default: all")
    parser.add_argument("--seconds", type=float, default=1)
    asked = parser.parse_args()
    known: dict[str, list[tuple[Deal, int]]] = {}
    for row in csv.DictReader(asked.file.read_text("utf-8").splitlines(), delimiter="\t"):
        deal = Deal.of_cards(rules_for("klondike", draw=int(row["draw"])), parse_cards(row["deal"]))
        known.setdefault(deal.rules.key, []).append((deal, int(row["shortest"])))
    chosen = {key: deals[: asked.deals] for key, deals in known.items()}
    show((f"{key}, {len(it)} deals", measure(it, asked.seconds)) for key, it in chosen.items())


if __name__ == "__main__":
    main()
