"""Finds the par of each listed deal: the moves in the shortest win that the solver finds.

A par only ever goes down. The file is written as the work goes on, so a run can be stopped.
"""

import argparse
import time
from collections.abc import Iterable
from math import inf
from pathlib import Path
from statistics import mean

import kabal
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.games import strict_rules
from kabal.games.catalogue import list_file, pars
from kabal.solver.budget import Budget
from kabal.solver.solving import solve_position

_AMPLE_NODES = 1_000_000
_RETRIES = 6
_GROWTH = 4
_SAVED_EVERY = 20


def shortest_found(rules: Rules, number: int, nodes: int | None) -> int:
    """Play a short win, and read the table's counter. A deal that is not won gets more nodes.

    Without `nodes`, the win is the one that `kabal solve` gives.
    """
    game = kabal.Game.start(Deal.numbered(rules, number))
    for retry in range(_RETRIES + 1):
        budget = Budget(nodes=(nodes or _AMPLE_NODES) * _GROWTH**retry, shortest=bool(nodes))
        solution = solve_position(game.position, budget)
        if solution.verdict == "winnable":
            return game.play(*solution.moves).frame.move_count
    raise LookupError(f"No win was found in deal {number} of {rules.key}. Give it more nodes.")


def lower(rules: Rules, numbers: Iterable[int], nodes: int | None) -> dict[int, int]:
    """Search some of a variant's deals, and keep what is shorter. Return all its pars."""
    known = dict(pars(rules))
    try:
        for done, number in enumerate(numbers, 1):
            found = shortest_found(rules, number, nodes)
            known[number] = min(known[number] or found, found)
            if done % _SAVED_EVERY == 0:
                _save(rules, known)
    finally:
        _save(rules, known)
    return known


def _save(rules: Rules, known: dict[int, int]) -> None:
    path = Path(str(list_file(rules, "pars")))
    draft = path.with_name(f".{path.name}")
    draft.write_text("".join(f"{par}\n" for par in known.values()), "ascii", newline="\n")
    draft.replace(path)
    pars.cache_clear()


def main() -> None:
    """Work on the variants that the command line names."""
    variants = {rules.key: rules for rules in strict_rules()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", action="append", choices=variants, help="default: all")
    parser.add_argument("--nodes", type=int, help="for each deal; default: as kabal solve does")
    parser.add_argument(
        "--again",
        type=int,
        metavar="LINE",
        help="search all deals from this line of the file on; default: only those with no par",
    )
    parser.add_argument(
        "--above", type=int, default=inf, metavar="MOVES", help="also those with a higher par"
    )
    arguments = parser.parse_args()
    if any(given is not None and given < 1 for given in (arguments.nodes, arguments.again)):
        parser.error("--nodes and --again must be at least 1")
    for name in arguments.variant or variants:
        started, known = time.process_time(), pars(variants[name])
        wanting = [number for number, par in known.items() if not 0 < par <= arguments.above]
        numbers = [*known][arguments.again - 1 :] if arguments.again else wanting
        known = lower(variants[name], numbers, arguments.nodes)
        spent = time.process_time() - started
        par = mean(filter(None, known.values()))
        print(f"{name}: {len(numbers)} deals in {spent:.0f} s; mean par {par:.1f}", flush=True)


if __name__ == "__main__":
    main()
