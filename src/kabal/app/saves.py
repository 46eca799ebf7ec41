"""What is stored about a player, and how the application reaches it."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Annotated, Literal, NamedTuple, Protocol

from kabal.app.reading import Limits
from kabal.engine.scoring import Scoring

ID_PATTERN = r"^[0-9A-Za-z_-]{1,64}$"
Identifier = Annotated[str, Limits(pattern=ID_PATTERN)]
# Wide enough for a clock that says 1970 or 9999: a wrong clock damages no game.
FURTHEST_MOMENT = 1e12
Moment = Annotated[float, Limits(minimum=-FURTHEST_MOMENT, maximum=FURTHEST_MOMENT)]
Count = Annotated[int, Limits(minimum=0, maximum=2**53 - 1)]
Small = Annotated[int, Limits(minimum=1 - 2**31, maximum=2**31 - 1)]
Day = Annotated[str, lambda text: date.fromisoformat(text).isoformat()]
Mark = Literal["day", "peeked_at", "won_at"]
LONGEST_PROGRESS = 4000
_PROGRESS_KEY = re.compile(r"[0-9A-Za-z_./:-]{1,128}")


class GameRecord(NamedTuple):
    """A stored game: its cards and its steps. The types say what is sound."""

    id: str
    """Unique among one player's games, and the same on all their devices."""
    variant: str
    cards: str
    number: Count | None
    created_at: Moment
    played_at: Moment
    steps: str = ""
    cursor: Count = 0
    revision: Count = 0
    last_batch: str = ""
    elapsed_ms: Count = 0
    day: Day | None = None
    """The date whose deal of the day this is."""
    plan: str = ""
    """The moves that the hints are in the middle of."""
    peeked_at: Moment | None = None
    """When the player first had help that sees every card."""
    won_at: Moment | None = None
    """When the game was first won. Undo takes back neither this nor the figures of that win."""
    won_ms: Count | None = None
    won_moves: Small | None = None
    won_points: Small | None = None
    scoring: Scoring | None = None
    """Vegas, or what a link asked for. Without it, the game follows the player's option."""
    left_at: Moment | None = None
    """When the game first left the table unfinished."""
    staked_at: Moment | None = None
    """When its first move was made, if that was with Vegas scoring."""


class PastGame(NamedTuple):
    """The fields of a `GameRecord` that the statistics need."""

    id: str
    cards: str
    day: str | None
    scoring: Scoring | None
    number: Count | None
    revision: Count
    elapsed_ms: Count
    won_ms: Count | None
    won_moves: Small | None
    won_points: Small | None
    created_at: Moment
    played_at: Moment
    peeked_at: Moment | None
    left_at: Moment | None
    staked_at: Moment | None
    won_at: Moment | None

    @property
    def is_vegas(self) -> bool:
        """Whether it began with Vegas scoring, or has it now."""
        return self.staked_at is not None or self.scoring == "vegas"


class TableRecord(NamedTuple):
    """Which game is on a table, and how it came there."""

    game_id: str
    revision: int | None = None
    """The rest holds while the game is at this revision."""
    idle_since: float | None = None
    """No move has been made at this table since then, in any game."""
    set_aside: str | None = None
    """The game that had to make way, until the page has been told."""
    notice: str | None = None
    """What else became of that game, likewise."""


class Place(NamedTuple):
    """The seed of the order in which a player gets a shelf's deals, and how many they have had."""

    seed: Count
    taken: Count


class Progress(NamedTuple):
    """A note on a lesson or a puzzle. Of two under one key, the greater stands: the later."""

    at: Moment
    text: str
    """Printable ASCII, as `json.dumps` writes it."""


def is_sound_progress(key: object, progress: Progress) -> bool:
    """Whether every host can store this. Either part may be anything, as in a damaged row."""
    at, text = progress
    return (
        isinstance(key, str)
        and _PROGRESS_KEY.fullmatch(key) is not None
        and type(at) in {int, float}
        and abs(at) <= FURTHEST_MOMENT
        and isinstance(text, str)
        and len(text) <= LONGEST_PROGRESS
        and text.isascii()
        and text.isprintable()
    )


class Saves(Protocol):
    """One player's saves, within one transaction. Games come back unchecked, damage and all.

    A host lets one request at a time change them. Only moves need not wait their turn, as they
    change one game, at the revision that they build on.
    """

    def options(self) -> str:
        """Return the options as JSON."""

    def save_options(self, text: str) -> None:
        """Replace the options."""

    def shelves(self) -> dict[str, Place]:
        """Return the place on each shelf of the catalogue that has been taken from."""

    def save_shelf(self, name: str, place: Place) -> None:
        """Set the place on a shelf."""

    def progress(self, prefix: str = "") -> dict[str, Progress]:
        """Return the progress whose keys begin like this, leaving out what is damaged."""

    def progress_under(self, keys: Collection[str]) -> dict[str, Progress]:
        """Return what there is under these keys, likewise."""

    def progress_count(self) -> int:
        """Count the keys."""

    def save_progress(self, key: str, progress: Progress) -> None:
        """Set what is under a key. `app.progress` picks the moment and keeps the limits."""

    def save_all_progress(self, progress: Mapping[str, Progress]) -> None:
        """Do the same for many keys."""

    def tables(self) -> dict[str, TableRecord]:
        """Return the tables by their games' names, such as ``spider``."""

    def save_table(self, game: str, table: TableRecord) -> None:
        """Set what is on a table."""

    def on_table(self, game: str) -> GameRecord | None:
        """Return the game that is on a table."""

    def games(self, ids: Collection[str] | None = None) -> list[GameRecord]:
        """Return those of these games that exist, or else all, in any order."""

    def history(self, variant: str, having: Mark | None = None) -> list[PastGame]:
        """Return a variant's games, or only those of them in which a field is set."""

    def latest(self, variant: str, count: int) -> list[PastGame]:
        """Return those of a variant's games that were dealt last, in any order."""

    def days_won(self) -> set[str]:
        """Return the days for which a deal of the day has been won, in any game."""

    def add_games(self, records: Sequence[GameRecord]) -> None:
        """Store new games."""

    def change_game(
        self, game_id: str, fields: Mapping[str, object], if_revision: int | None = None
    ) -> bool:
        """Set some fields. Return False if the game is gone, or is at another revision."""

    def delete_game(self, game_id: str, if_revision: int) -> None:
        """Delete a game that is on no table, unless it is at another revision."""
