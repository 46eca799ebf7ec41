"""Groups games into the bars of the chart over time."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple, get_args

from kabal.service.statistics import Entry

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


def local_time(moment: float) -> datetime:
    """Return a moment as the server's clock shows it."""
    return datetime.fromtimestamp(moment, UTC).astimezone()


def chart_of(entries: list[Entry], today: date) -> Chart:
    """Use the shortest period whose bars reach back to the first game, or else months."""
    games = Counter((local_time(e.when).date(), e.is_win) for e in entries if not e.is_repeat)
    first = min((day for day, _ in games), default=today)
    period: Period = next((p for p in get_args(Period) if _starts(p, today)[0] <= first), "month")
    played, won = Counter[date](), Counter[date]()
    for (day, is_win), count in games.items():
        played[_start(period, day)] += count
        won[_start(period, day)] += count * is_win
    return Chart(period, [Bar(day, played[day], won[day]) for day in _starts(period, today)])


def _starts(period: Period, today: date) -> list[date]:
    starts = [_start(period, today)]
    while len(starts) < BARS:
        starts.append(_start(period, starts[-1] - timedelta(days=1)))
    return starts[::-1]


def _start(period: Period, day: date) -> date:
    if period == "month":
        return day.replace(day=1)
    return day - timedelta(days=day.weekday()) if period == "week" else day
