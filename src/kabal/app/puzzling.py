"""A player's puzzles: which comes next, what has been solved, and their level.

Only events are stored, each under a key of its own, and the level is worked out from them.
So two devices that have both been played on lose nothing when their notes are merged.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from kabal.app.clock import Clock
from kabal.app.progress import note_progress
from kabal.app.saves import Saves
from kabal.engine.errors import N_
from kabal.games import variant
from kabal.puzzles.collection import Entry, NoSuchPuzzleError, daily_id, entries, load
from kabal.puzzles.puzzle import THEMES, Puzzle, Theme

FIRST_RATING = 900
# The first results move the rating most, so that it soon finds the player's level.
_FIRST_SWING, _LEAST_SWING, _SETTLING = 160, 32, 10
# The next puzzle is one that the player should solve about two times in three.
_AIM_BELOW, _AIM_SPREAD = 120, 100

_MISSED, _SOLVED, _DAILY = "puzzle/missed/", "puzzle/solved/", "puzzle/day/"
_FIRST_TRY, _LATER_TRY = "first", "later"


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


def record(saves: Saves, clock: Clock, puzzle_id: str, *, solved: bool) -> int:
    """Note how a try ended, and return the change in rating. Asking for the answer is a miss."""
    missed_key, solved_key = _MISSED + load(puzzle_id).id, _SOLVED + puzzle_id
    known, before = saves.progress_under([missed_key, solved_key]), _rating(_results(saves))
    if solved and solved_key not in known:
        note_progress(saves, clock, solved_key, _LATER_TRY if known else _FIRST_TRY)
    elif not solved and not known:
        note_progress(saves, clock, missed_key, _FIRST_TRY)
    if solved and puzzle_id == daily_id(day := clock.today()):
        note_progress(saves, clock, f"{_DAILY}{day}", puzzle_id)
    return _rating(_results(saves)) - before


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
    return sorted(_each_result(saves))


def _each_result(saves: Saves) -> Iterator[_Result]:
    misses, solves = (
        {key.removeprefix(prefix): note for key, note in saves.progress(prefix).items()}
        for prefix in (_MISSED, _SOLVED)
    )
    for puzzle_id in entries().keys() & {*misses, *solves}:
        miss, solve = misses.get(puzzle_id), solves.get(puzzle_id)
        at = min(note.at for note in (miss, solve) if note)
        # Two devices can each have seen a first try. Then the earlier one counts.
        is_clean = solve is not None and solve.text == _FIRST_TRY and solve.at == at
        yield _Result(at, puzzle_id, is_clean, solve is not None)


def _rating(results: list[_Result]) -> int:
    """Follow Elo's rule through the first tries."""
    rating: float = FIRST_RATING
    for count, result in enumerate(results):
        expected = 1 / (1 + 10 ** ((rating_of(entries()[result.id].grade) - rating) / 400))
        swing = max(_LEAST_SWING, _FIRST_SWING / (1 + count / _SETTLING))
        rating += swing * (result.at_first_try - expected)
    return round(rating)
