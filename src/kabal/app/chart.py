"""Groups games into the bars of the chart over time."""

from bisect import bisect_left
from datetime import date, timedelta
from typing import Literal, NamedTuple, get_args

from kabal.app.clock import Clock
from kabal.app.counting import WINS, Event

Period = Literal["day", "week", "month"]

BARS = 12


class Bar(NamedTuple):
    """The games of one period."""

    start: date
    played: int
    won: int


class Chart(NamedTuple):
    """The latest periods, oldest first."""

    period: Period
    bars: list[Bar]


def chart_of(events: list[Event], clock: Clock) -> Chart:
    """Use the shortest period whose bars reach back to the first game, or else months.

    A game shows in the period in which it was left, and in the one in which it was won.
    """

    def day_of(event: Event) -> date:
        return clock.time_of(event[0]).date()

    today = clock.today()
    first = day_of(events[0]) if events else today
    fitting = (each for each in get_args(Period) if _starts(each, today)[0] <= first)
    period: Period = next(fitting, "month")
    starts = _starts(period, today)
    edges = [bisect_left(events, start, key=day_of) for start in starts]
    bars = []
    for start, begin, end in zip(starts, edges, [*edges[1:], len(events)], strict=True):
        within = events[begin:end]
        played = {game_id for _, _, game_id in within}
        bars.append(Bar(start, len(played), sum(kind in WINS for _, kind, _ in within)))
    return Chart(period, bars)


def _starts(period: Period, today: date) -> list[date]:
    starts = [_start(period, today)]
    while len(starts) < BARS:
        starts.append(_start(period, starts[-1] - timedelta(days=1)))
    return starts[::-1]


def _start(period: Period, day: date) -> date:
    if period == "month":
        return day.replace(day=1)
    return day - timedelta(days=day.weekday()) if period == "week" else day
