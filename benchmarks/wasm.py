"""The solver and the hints under Pyodide in Node, beside the same work done natively."""

from collections.abc import Iterator
from functools import partial
from statistics import quantiles

from benchmarks.report import Figure, run
from harness.pyodide import in_pyodide
from kabal.coach.plans import autoplay
from kabal.engine.deals import Deal
from kabal.games import VARIANTS, settings_of
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.solving import solve_position

# The deals to solve, the nodes that each may take, and the deals to play by the hints.
_WORK = {"klondike": (300, 1_000_000, 20)}
_USUAL_WORK = 10, 200_000, 4


def measure(game: str) -> Iterator[Figure]:
    """Solve and play deals from number 1 on. The first of each is done once before, to warm up."""
    to_solve, nodes, to_play = _WORK.get(game, _USUAL_WORK)
    budget = Budget(nodes=nodes, memory_mb=SMALL_MEMORY_MB)
    for rules in VARIANTS[game]:
        name = ", ".join(f"{key} {value}" for key, value in settings_of(rules).items()) or game
        deals = [Deal.numbered(rules, number) for number in (1, *range(1, to_solve + 1))]
        searches = [partial(solve_position, deal.start(), budget) for deal in deals]
        native, device = [search() for search in searches][1:], in_pyodide(searches)[1:]
        differing = sum(
            (one.verdict, one.moves, one.nodes) != (other.verdict, other.moves, other.nodes)
            for one, other in zip(native, device, strict=True)
        )
        yield Figure(f"{name}: answers that differ, of {to_solve}", differing, "", 0)
        ratio = sum(each.ms for each in device) / sum(each.ms for each in native)
        yield Figure(f"{name}: solver's time", ratio, "× native", 2)
        played = in_pyodide(partial(autoplay, deal) for deal in deals[1 : to_play + 1])
        times = [ms for each in played for ms in each.plan_ms]
        yield Figure(
            f"{name}: 95 % of searched hints within", quantiles(times, n=20)[-1], "ms", 300
        )


if __name__ == "__main__":
    run(__doc__, measure)
