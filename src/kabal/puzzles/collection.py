"""The puzzles in each game's folder, and the puzzle of the day.

An id is a game and a line number in its file, so lines are only ever added at the end.
"""

from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple, cast

from kabal.engine.errors import N_, KabalError, quoted
from kabal.games import GAMES, package_of, variant
from kabal.puzzles.goals import Theme
from kabal.puzzles.packing import unpack
from kabal.puzzles.puzzle import Puzzle

# This Monday gets the first puzzle of the daily list. Every installation counts from it.
FIRST_DAY = date(2026, 1, 5)


class NoSuchPuzzleError(KabalError):
    """An id that no puzzle has."""


class Entry(NamedTuple):
    """A puzzle as it is listed, with its table still packed."""

    id: str
    variant: str
    theme: Theme
    grade: int
    packed: str

    def unpacked(self) -> Puzzle:
        """Lay the cards out."""
        found = unpack(variant(self.variant), self.theme, self.packed)
        return Puzzle(self.id, self.theme, self.grade, *found)


def puzzle_file(game: str) -> Traversable:
    """Return the file that holds a game's puzzles, if it has any."""
    return files(package_of(game)) / "puzzles.tsv"


def daily_file() -> Traversable:
    """Return the file that holds an id for each day, with a week on each line."""
    return files("kabal.puzzles") / "daily.tsv"


@cache
def entries() -> dict[str, Entry]:
    """List every puzzle by its id."""
    found = {}
    for game in GAMES:
        file = puzzle_file(game)
        lines = file.read_text("ascii").splitlines() if file.is_file() else []
        for number, (key, theme, grade, packed) in enumerate(map(str.split, lines), 1):
            entry = Entry(f"{game}-{number}", key, cast("Theme", theme), int(grade), packed)
            found[entry.id] = entry
    return found


@lru_cache(maxsize=64)
def load(puzzle_id: str) -> Puzzle:
    """Return the puzzle with an id such as ``spider-17``, or raise `NoSuchPuzzleError`."""
    if puzzle_id not in entries():
        raise NoSuchPuzzleError(N_("There is no puzzle “{id}”."), id=quoted(puzzle_id))
    return entries()[puzzle_id].unpacked()


@cache
def daily_ids() -> list[str]:
    """List the puzzles of the day from `FIRST_DAY` on. The list then begins again."""
    return daily_file().read_text("ascii").split()


def daily_id(day: date) -> str:
    """Return the id of a day's puzzle."""
    return daily_ids()[(day - FIRST_DAY).days % len(daily_ids())]
