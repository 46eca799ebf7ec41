"""How often following the fair hint wins, beside a greedy player, and how long a hint takes."""

from collections.abc import Iterator
from statistics import fmean, quantiles

from benchmarks.greedy import work_done
from benchmarks.report import Figure, run_variants
from kabal.coach.plans import autoplay
from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.solver.survey import wilson_interval

# By variant, or else by game.
DEALS = {
    "klondike/draw1": range(500_001, 501_001),
    "klondike/draw3": range(500_001, 501_001),
    "klondike": range(1, 501),
    "spider": range(500_001, 500_501),
    "forty-thieves": range(500_001, 500_501),
    "freecell": range(1, 501),
    "pyramid": range(1, 1001),
    "tripeaks": range(1, 1001),
}
USUAL_DEALS = range(1, 101)
# The percentage of deals to win.
TARGETS = {
    "klondike/draw1": 78,
    "klondike/draw3": 53,
    "klondike/draw1/passes1": 8,
    "klondike/draw3/passes3": 16,
    "spider/suits1": 98,
    "spider/suits2": 75,
    "spider/suits4": 30,
    "forty-thieves": 26,
    "freecell": 100,
}
MOST_MOVES = {"freecell": 95}


def measure(rules: Rules) -> Iterator[Figure]:
    """Play a row of deals, as `kabal autoplay` does."""
    numbers = DEALS.get(rules.key) or DEALS.get(rules.game, USUAL_DEALS)
    count, deals = len(numbers), [Deal.numbered(rules, number) for number in numbers]
    played = [autoplay(deal) for deal in deals]
    wins = [len(each.moves) for each in played if each.won]
    yield Figure(
        f"won, of {count}", 100 * len(wins) / count, "%", TARGETS.get(rules.key), "at least"
    )
    for end, share in zip(("low", "high"), wilson_interval(len(wins), count), strict=True):
        yield Figure(f"{end} end of the 95 % interval", 100 * share, "%")
    greedy = sum(work_done(deal) == 1 for deal in deals)
    yield Figure("won by a greedy player", 100 * greedy / count, "%")
    yield Figure("mean moves in a win", fmean(wins), "moves", MOST_MOVES.get(rules.key))
    times = [ms for each in played for ms in each.plan_ms]
    yield Figure("mean of searched hints", fmean(times), "ms")
    yield Figure("95 % of searched hints within", quantiles(times, n=20)[-1], "ms", 300)


if __name__ == "__main__":
    run_variants(__doc__, measure)
