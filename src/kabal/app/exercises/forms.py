"""What the page of puzzles and lessons asks, and what it is told."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from kabal.app.hinting import Stretch
from kabal.app.reading import Limits
from kabal.app.requests import Dated
from kabal.coach.hints import Arrow
from kabal.play.commands import Drop, Play, Tap
from kabal.play.view import GameView

MOST_MOVES = 300

Kind = Literal["puzzle", "lesson"]
Stage = Literal["open", "ready", "solved", "failed"]
"""A try that is ready waits for the coach's verdict."""
_Name = Annotated[str, Limits(maxLength=200)]
_Spelling = Annotated[str, Limits(maxLength=16)]


@dataclass(frozen=True, kw_only=True)
class PuzzleWish(Dated):
    """Asks for a puzzle by its key, or else for today's, or else for one at the player's level."""

    key: _Name | None = None
    daily: Literal["yes", "if new", "no"] = "no"
    game: _Name = ""
    theme: _Name = ""
    after: _Name = ""
    """The puzzle that the player is leaving."""


@dataclass(frozen=True, kw_only=True)
class CourseWish(Dated):
    """Asks for the lessons of one game, or else for those that are due."""

    game: _Name = ""
    game_id: _Name = ""


@dataclass(frozen=True, kw_only=True)
class Subject(Dated):
    """An exercise, and the moves made in it so far."""

    kind: Kind
    key: _Name
    played: Annotated[list[_Spelling], Limits(maxItems=MOST_MOVES)] = field(default_factory=list)


@dataclass(frozen=True)
class Undo:
    """Take the last move back."""

    action: Literal["undo"]


@dataclass(frozen=True, kw_only=True)
class Turn(Subject):
    """One more of the table's commands."""

    command: Play | Tap | Drop | Undo


@dataclass(frozen=True, slots=True)
class Sight:
    """All that the player knows of a position."""

    view: GameView
    stock: list[str]
    """The stock's cards in the order that they come, if they have been seen."""


@dataclass(frozen=True, slots=True)
class Judged:
    """How a try stands."""

    stage: Stage
    says: str


@dataclass(frozen=True, slots=True)
class Standing:
    """A try so far."""

    played: list[str]
    sight: Sight
    judged: Judged


@dataclass(frozen=True, slots=True)
class Exercise:
    """A puzzle or a lesson as it begins. Nothing in it tells of the answer."""

    kind: Kind
    key: str
    game: str
    about: list[str]
    goal: str
    may_draw: bool
    wanted: int | None
    """The card that the goal names."""
    mistake: Arrow | None
    """The move that the player made in the game."""
    start: Standing


@dataclass(frozen=True, slots=True)
class Answer:
    """One right answer, with the table before each step and after the last."""

    stretches: list[Stretch]
    remark: str
    sights: list[Sight]


@dataclass(frozen=True, slots=True)
class Level:
    """How far the player has come in the puzzles."""

    rating: int
    solved: int
    daily_done: bool


@dataclass(frozen=True, slots=True)
class ChosenPuzzle:
    """A puzzle, and the level that it was chosen for."""

    exercise: Exercise
    level: Level


@dataclass(frozen=True, slots=True)
class Course:
    """Some lessons to take, and how the rest stand."""

    keys: list[str]
    unreviewed: int | None
    """The revision of a game that must be reviewed first."""
    due: int
    next_day: str | None
