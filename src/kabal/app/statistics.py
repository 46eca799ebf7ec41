"""All that the statistics page shows: counts, mistakes, a chart, a month, and a page of games."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import partial
from math import ceil
from typing import NamedTuple

from kabal.app import lessons, vegas
from kabal.app.chart import Chart, chart_of
from kabal.app.counting import Entry, GradeCount, History, Result, Summary
from kabal.app.findings import Tally, all_findings, tally
from kabal.app.links import Link
from kabal.app.table import Table
from kabal.engine.errors import N_, KabalError, quoted
from kabal.engine.rules import Rules
from kabal.games import KINDS, VARIANTS
from kabal.games.catalogue import grade_of

GAMES_PER_PAGE = 15
_FIRST_MONTH = date(1900, 1, 1)


class Month(NamedTuple):
    """A page of the calendar, and its neighbours where there are any."""

    first: date
    weeks: list[list[date]]
    earlier: date | None
    later: date | None


@dataclass(frozen=True)
class Statistics:
    """One variant's statistics."""

    rules: Rules
    summary: Summary
    chart: Chart
    today: date
    month: Month
    daily: dict[date, Result]
    history: list[Entry]
    page: int
    page_count: int
    grades: list[GradeCount]
    tally: Tally
    agenda: lessons.Agenda
    """The lessons of all games."""
    vegas: list[int] | None
    """What each deal adds to the running total, if the variant has Vegas scoring."""
    vegas_points: dict[str, int]
    """For the games of `history` that have that scoring, by id."""


def statistics_of(table: Table, link: Link, month: str, page: str) -> Statistics:
    """Count the games of the variant that a link names, or else of the one in play."""
    in_play, variants = table.saves.on_table(table.game), VARIANTS[table.game]
    usual = (each for each in variants if in_play and each.key == in_play.variant)
    rules, today = link.rules(next(usual, variants[0])), table.clock.today()
    games = table.saves.history(rules.key)
    history = History(games, in_play.id if in_play else None, table.options.scoring)
    page_count = max(1, ceil(len(history.games) / GAMES_PER_PAGE))
    page_number = min(_page_number(page.strip()), page_count)
    entries = history.newest((page_number - 1) * GAMES_PER_PAGE, GAMES_PER_PAGE)
    vegas_games = [entry.game.id for entry in entries if entry.game.is_vegas]
    findings = all_findings(table.saves)
    return Statistics(
        rules=rules,
        summary=history.summary(),
        chart=chart_of(history.events, table.clock),
        today=today,
        month=_month(month.strip(), today),
        daily=history.daily_results(),
        history=entries,
        page=page_number,
        page_count=page_count,
        grades=history.by_grade(partial(grade_of, rules)),
        tally=tally(findings, rules.key),
        agenda=lessons.outlook(table.saves, table.clock, findings),
        vegas=vegas.results(table.saves, table.game) if rules in KINDS[table.game].vegas else None,
        vegas_points=vegas.points_by_id(table.saves, vegas_games),
    )


def _page_number(text: str) -> int:
    if text and not (text.isdecimal() and len(text) < 10):
        raise KabalError(
            N_("“{name}” must be a small number, not “{text}”."), name="page", text=quoted(text)
        )
    return max(1, int(text or 1))


def _month(text: str, now: date) -> Month:
    try:
        asked = datetime.strptime(text, "%Y-%m").replace(tzinfo=UTC).date() if text else now
    except ValueError:
        raise KabalError(
            N_("“month” must be a month such as 2026-05, not “{text}”."), text=quoted(text)
        ) from None
    first = max(_FIRST_MONTH, min(asked, now)).replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    return Month(
        first,
        Calendar().monthdatescalendar(first.year, first.month),
        earlier=first - timedelta(days=1) if first > _FIRST_MONTH else None,
        later=following if following <= now else None,
    )
