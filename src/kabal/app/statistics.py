"""All that the statistics page shows: counts, mistakes, a chart, and a page of games."""

from dataclasses import dataclass
from functools import partial
from math import ceil

from kabal.app import lessons, vegas
from kabal.app.chart import Chart, chart_of
from kabal.app.counting import Entry, GradeCount, Summary, history_of
from kabal.app.findings import Tally, all_findings, tally
from kabal.app.links import Link
from kabal.app.records import usual_rules
from kabal.app.table import Table
from kabal.engine.errors import N_, KabalError, quoted
from kabal.engine.rules import Rules
from kabal.games import KINDS
from kabal.games.catalogue import grade_of

GAMES_PER_PAGE = 15


@dataclass(frozen=True)
class Statistics:
    """One variant's statistics."""

    rules: Rules
    summary: Summary
    chart: Chart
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


def statistics_of(table: Table, link: Link, page: str) -> Statistics:
    """Count the games of the variant that a link names, or else of the one in play."""
    in_play = table.saves.on_table(table.game)
    rules = link.rules(usual_rules(table.saves, table.game))
    history = history_of(table.saves, rules, in_play.id if in_play else None, table.options.scoring)
    page_count = max(1, ceil(len(history.games) / GAMES_PER_PAGE))
    page_number = min(_page_number(page.strip()), page_count)
    entries = history.newest((page_number - 1) * GAMES_PER_PAGE, GAMES_PER_PAGE)
    vegas_games = [entry.game.id for entry in entries if entry.game.is_vegas]
    findings = all_findings(table.saves)
    return Statistics(
        rules=rules,
        summary=history.summary(),
        chart=chart_of(history.events, table.clock),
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
