"""Compare FreeCell's survey with a peer's, and time hints for a player who strays.

The peer's command must solve Microsoft's deals 1 to 32,000 on one core.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
from collections.abc import Iterator
from functools import reduce
from statistics import fmean, median, quantiles

import psutil

from benchmarks.report import Figure, show
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.games import rules_for
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.solving import solve_position

_SURVEY = [sys.executable, "-m", "kabal", "survey", "--game", "freecell", "--json"]
_ROUNDS = 3
_STRAYS = 500


def timed(command: list[str]) -> tuple[float, bytes]:
    """Run a command, and return its CPU time, start-up included, and its output."""
    before = psutil.Process().cpu_times()
    output = subprocess.check_output(command)
    after = psutil.Process().cpu_times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system, output


def surveys(peer: list[str]) -> Iterator[Figure]:
    """Take turns with the peer, and compare the medians."""
    timed([*_SURVEY, "1"])  # Compiles, if need be.
    ours, theirs = [], []
    for _ in range(_ROUNDS):
        seconds, output = timed([*_SURVEY, "1-32000"])
        ours.append(seconds)
        theirs.append(timed(peer)[0])
    yield from _verdicts(output, 1)
    yield Figure("Kabal", median(ours), "s")
    yield Figure("of which start-up", timed([*_SURVEY, "1"])[0], "s")
    yield Figure("the peer", median(theirs), "s")
    yield Figure("of the peer's time", median(ours) / median(theirs), "times", 0.5)


def million() -> Iterator[Figure]:
    """Survey Microsoft's first million deals, with no more memory than a hint has."""
    seconds, output = timed([*_SURVEY, "--memory", str(SMALL_MEMORY_MB), "1-1000000"])
    yield from _verdicts(output, 8)
    yield Figure("CPU time", seconds, "s")


def _verdicts(output: bytes, lost: int) -> Iterator[Figure]:
    found = json.loads(output)
    yield Figure("unwinnable", found["unwinnable"], "", lost)
    yield Figure("unknown", found["unknown"], "", 0)


def strays() -> Iterator[Figure]:
    """Follow a win for up to 30 moves, make up to 10 at random, and search as a hint does."""
    chance, budget, found = random.Random(1), Budget(memory_mb=SMALL_MEMORY_MB), []
    for number in range(1, _STRAYS + 1):
        position = Deal.numbered(rules_for("freecell"), number).start()
        win = solve_position(position, Budget(shortens=False)).moves
        position = reduce(apply, win[: chance.randint(0, 30)], position)
        for _ in range(chance.randint(1, 10)):
            if moves := legal_moves(position):
                position = apply(position, chance.choice(moves))
        found.append(solve_position(position, budget))
    verdicts, times = [each.verdict for each in found], [each.ms for each in found]
    yield Figure(f"unwinnable, of {_STRAYS}", verdicts.count("unwinnable"), "")
    yield Figure("unknown", verdicts.count("unknown"), "", 0)
    yield Figure("mean moves in a win", fmean(len(it.moves) for it in found if it.moves), "moves")
    yield Figure("95 % within", quantiles(times, n=20)[-1], "ms", 300)
    yield Figure("slowest", max(times), "ms")


def main() -> None:
    """Print the figures, and exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=shlex.split, help="the peer's command, in quotes")
    parser.add_argument("--million", action="store_true", help="also survey 1 to 1,000,000")
    options = parser.parse_args()
    sections = [("deals 1 to 32,000", surveys(options.peer)), ("after straying", strays())]
    show([*sections, ("the first million", million())] if options.million else sections)


if __name__ == "__main__":
    main()
