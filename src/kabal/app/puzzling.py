"""A player's puzzles: which comes next, what has been solved, and their level.

Only events are stored, each under a key of its own, and the level is worked out from them.
So two devices that have both been played on lose nothing when their notes are merged.
"""

import random
from dataclasses import dataclass
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from kabal.app.clock import Clock
from kabal.app.progress import note_progress
from kabal.app.saves import Saves
from kabal.engine.errors import N_
from kabal.games import variant
from kabal.puzzles.collection import Entry, NoSuchPuzzleError, daily_id, entries, load
from kabal.puzzles.goals import THEMES, Theme
from kabal.puzzles.puzzle import Puzzle

FIRST_RATING = 900
# The first results move the rating most, so that it soon finds the player's level.
_FIRST_SWING, _LEAST_SWING, _SETTLING = 160, 32, 10
# The next puzzle is one that the player should solve about two times in three.
_AIM_BELOW, _AIM_SPREAD = 120, 100

# Solved at the first try, missed at it, and solved after a miss.
_OUTCOMES = "puzzle/first/", "puzzle/missed/", "puzzle/later/"
_DAILY = "puzzle/day/"


class _Result(NamedTuple):
    """How a puzzle has gone."""

    at: float
    """When it was first tried."""
    id: str
    at_first_try: bool
    solved: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """How a player stands."""

    rating: int
    tried: int
    solved: int
    at_first_try: int
    total: int
    """How many puzzles there are."""
    daily_streak: int
    """Days in a row whose puzzle was solved on the day. Today's may still be open."""


@dataclass(frozen=True, slots=True)
class Daily:
    """The puzzle of the day."""

    id: str
    day: date
    done: bool


def rating_of(grade: int) -> int:
    """Return the rating of a player who solves half of a grade's puzzles at the first try."""
    return 600 + 200 * grade


def daily(saves: Saves, clock: Clock) -> Daily:
    """Return today's puzzle, and whether it has been solved today."""
    day = clock.today()
    return Daily(daily_id(day), day, bool(saves.progress_under([f"{_DAILY}{day}"])))


def themes_of(game: str | None = None) -> list[Theme]:
    """List the themes that a game has puzzles in, or that any has."""
    found = {entry.theme for entry in _matching(game, None)}
    return [theme for theme in THEMES if theme in found]


def next_puzzle(
    saves: Saves, game: str | None = None, theme: str | None = None, other_than: str | None = None
) -> Puzzle:
    """Pick an untried puzzle near the player's level. When none is left, missed ones come first."""
    matching = _matching(game, theme)
    if not matching:
        raise NoSuchPuzzleError(N_("There are no puzzles of that kind."))
    results = {result.id: result for result in _results(saves)}
    others = [entry for entry in matching if entry.id != other_than] or matching
    untried = [entry for entry in others if entry.id not in results]
    pool = untried or [entry for entry in others if not results[entry.id].solved] or others
    # Seeded, so that loading the page again does not pass a puzzle over.
    chance = random.Random(len(results))
    aim = _rating(list(results.values())) - _AIM_BELOW + chance.gauss(0, _AIM_SPREAD)
    grade = min(sorted({entry.grade for entry in pool}), key=lambda n: abs(rating_of(n) - aim))
    # The next in a shuffled round, so that passing over one after another meets them all.
    order = [entry.id for entry in matching if entry.grade == grade]
    chance.shuffle(order)
    first = order.index(other_than) if other_than in order else 0
    wanted = {entry.id for entry in pool}
    return load(next(each for each in order[first:] + order[:first] if each in wanted))


def record(saves: Saves, clock: Clock, puzzle_id: str, *, solved: bool) -> None:
    """Note how a try ended. Asking for the answer is a miss."""
    first, missed, later = keys = [prefix + load(puzzle_id).id for prefix in _OUTCOMES]
    known = saves.progress_under(keys)
    if not known:
        note_progress(saves, clock, first if solved else missed, "")
    elif solved and first not in known:
        note_progress(saves, clock, later, "")
    if solved and puzzle_id == daily_id(day := clock.today()):
        note_progress(saves, clock, f"{_DAILY}{day}", puzzle_id)


def summary(saves: Saves, clock: Clock) -> Summary:
    """Sum a player's puzzles up."""
    results, days = _results(saves), saves.progress(_DAILY)
    today, streak = clock.today(), 0
    while f"{_DAILY}{today - timedelta(streak + 1)}" in days:
        streak += 1
    return Summary(
        rating=_rating(results),
        tried=len(results),
        solved=sum(result.solved for result in results),
        at_first_try=sum(result.at_first_try for result in results),
        total=len(entries()),
        daily_streak=streak + (f"{_DAILY}{today}" in days),
    )


def _matching(game: str | None, theme: str | None) -> list[Entry]:
    return [
        entry
        for entry in entries().values()
        if theme in {None, entry.theme} and game in {None, variant(entry.variant).game}
    ]


def _results(saves: Saves) -> list[_Result]:
    """List the tried puzzles in order. Those of a later version of Kabal are left out."""
    firsts, misses, laters = (
        {key.removeprefix(prefix): note.at for key, note in saves.progress(prefix).items()}
        for prefix in _OUTCOMES
    )
    results = []
    for each in entries().keys() & {*firsts, *misses}:
        # Two devices can each have seen a first try. Then the earlier one counts.
        at = min(firsts.get(each, inf), misses.get(each, inf))
        results.append(_Result(at, each, firsts.get(each) == at, each in firsts or each in laters))
    return sorted(results)


def _rating(results: list[_Result]) -> int:
    """Follow Elo's rule through the first tries."""
    rating: float = FIRST_RATING
    for count, result in enumerate(results):
        expected = 1 / (1 + 10 ** ((rating_of(entries()[result.id].grade) - rating) / 400))
        swing = max(_LEAST_SWING, _FIRST_SWING / (1 + count / _SETTLING))
        rating += swing * (result.at_first_try - expected)
    return round(rating)
