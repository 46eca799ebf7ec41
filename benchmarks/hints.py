"""How often following the fair hint wins, beside a greedy player, and how long a hint takes."""

from collections.abc import Iterator
from statistics import fmean, quantiles

from benchmarks.greedy import work_done
from benchmarks.report import Figure, run
from kabal.coach.plans import autoplay
from kabal.engine.deals import Deal
from kabal.games import VARIANTS, settings_of

# The percentage of deals to win, for each variant of a game.
TARGETS: dict[str, tuple[float | None, ...]] = {
    "klondike": (62, 40),
    "double-klondike": (None, None),
    "spider": (96, 55, 8),
    "forty-thieves": (8,),
}


def measure(game: str) -> Iterator[Figure]:
    """Play deals from number 1 on, as `kabal autoplay` does."""
    count = 500 if game == "klondike" else 100
    for rules, target in zip(VARIANTS[game], TARGETS[game], strict=True):
        name = ", ".join(f"{key} {value}" for key, value in settings_of(rules).items()) or game
        deals = [Deal.numbered(rules, number) for number in range(1, count + 1)]
        played = [autoplay(deal) for deal in deals]
        share = 100 * sum(each.won for each in played) / count
        yield Figure(f"{name}: won, of {count}", share, "%", target, "at least")
        greedy = 100 * sum(work_done(deal) == 1 for deal in deals) / count
        yield Figure(f"{name}: won by a greedy player", greedy, "%")
        times = [ms for each in played for ms in each.plan_ms]
        yield Figure(f"{name}: mean of searched hints", fmean(times), "ms")
        yield Figure(
            f"{name}: 95 % of searched hints within", quantiles(times, n=20)[-1], "ms", 300
        )


if __name__ == "__main__":
    run(__doc__, measure)
