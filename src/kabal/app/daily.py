"""The deals of the day, across games and options: the run of days, and the calendar.

A day is done once any deal of it is won, whenever that was and with whatever help.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from kabal.app.counting import History, Result, best_result
from kabal.app.records import usual_rules
from kabal.app.saves import Mark, PastGame, Saves
from kabal.engine.rules import Rules
from kabal.games import GAMES, VARIANTS, settings_of
from kabal.games.catalogue import FIRST_DAY, listed


@dataclass(frozen=True, slots=True)
class RunOfDays:
    """Days in a row that are done. Today breaks no run while it is open."""

    today: str
    is_today_done: bool
    current: int
    longest: int


@dataclass(frozen=True, slots=True)
class DailyList:
    """One list of deals of the day, and how the player has done in it."""

    settings: dict[str, int]
    """Those to play it with. Where variants share a list, the one on the table comes first."""
    is_usual: bool
    """Whether it is the one that the game's table is set to."""
    results: dict[str, Result]
    """The best on each day that was tried."""


@dataclass(frozen=True, slots=True)
class Calendar:
    """Every day from the first until today."""

    run: RunOfDays
    first: str
    done: list[str]
    lists: dict[str, DailyList]
    """By the key of the first variant that has each."""


def run_of_days(saves: Saves, today: date) -> RunOfDays:
    """Count the days, with no game read."""
    return _run(_done(saves, today), today)


def calendar_of(saves: Saves, today: date) -> Calendar:
    """Gather the results of all deals of the day."""
    done, lists = _done(saves, today), {}
    for game in GAMES:
        usual = usual_rules(saves, game)
        for first, variants in daily_lists(game).items():
            settings = settings_of(usual if usual in variants else first)
            lists[first.key] = DailyList(settings, usual in variants, _results(saves, variants))
    tried = (day for each in lists.values() for day in each.results)
    # A link can name a day from before the lists began.
    earliest = min(map(str, (FIRST_DAY, today, *done[:1], *tried)))
    return Calendar(_run(done, today), earliest, list(map(str, done)), lists)


def daily_lists(game: str) -> dict[Rules, list[Rules]]:
    """Group a game's variants that have the same deals of the day, under the first of them."""
    groups: dict[str, list[Rules]] = {}
    for rules in VARIANTS[game]:
        if listed(rules, "daily"):
            groups.setdefault(rules.strict_key, []).append(rules)
    return {variants[0]: variants for variants in groups.values()}


def _done(saves: Saves, today: date) -> list[date]:
    """A day that was won in a time zone further east waits until it has come."""
    days = set()
    for text in saves.days_won():
        with suppress(TypeError, ValueError):
            days.add(date.fromisoformat(text))
    return sorted(day for day in days if day <= today)


def _run(done: list[date], today: date) -> RunOfDays:
    ending_on: dict[int, int] = {}
    for number in map(date.toordinal, done):
        ending_on[number] = ending_on.get(number - 1, 0) + 1
    now = today.toordinal()
    current = ending_on.get(now) or ending_on.get(now - 1, 0)
    return RunOfDays(str(today), now in ending_on, current, max(ending_on.values(), default=0))


def _results(saves: Saves, variants: list[Rules]) -> dict[str, Result]:
    def games(having: Mark) -> list[PastGame]:
        return [game for rules in variants for game in saves.history(rules.key, having)]

    results: dict[str, Result] = {}
    if tries := games("day"):
        # The help may have been had in a game that got the same cards by their number.
        for day, result in History(tries, beside=games("peeked_at")).daily_results():
            results[day] = best_result(result, results.get(day, result))
    return results
