"""The score: a function of the moves that stand and of the clock."""

from typing import Literal, NamedTuple

from kabal.engine.notation import COLUMN, DRAW, FOUNDATION, WASTE, Move
from kabal.engine.position import Position

UsualScoring = Literal["timed", "standard"]
"""Those that every game has."""
Scoring = Literal[UsualScoring, "vegas"]

PENALTY_POINTS = 2
PENALTY_SECONDS = 10
BONUS_POOL = 10_000
BONUS_FULL_SECONDS = 50
BONUS_LAST_SECOND = 1000
VEGAS_STAKE = 52
VEGAS_CARD = 5


class Score(NamedTuple):
    """A score's parts. The penalty is zero or negative."""

    points: int
    time_penalty: int = 0
    time_bonus: int = 0

    @property
    def total(self) -> int:
        """The sum of the parts."""
        return self.points + self.time_penalty + self.time_bonus


def move_points(before: Position, move: Move, after: Position, in_a_row: int = 1) -> int:
    """Return what one move adds to the score. `in_a_row` counts the moves since a draw, it too."""
    table = before.rules.points
    points = table.any_move + table.card_turned * (sum(before.hidden) - sum(after.hidden))
    points += table.run_finished * (before.foundations.count(()) - after.foundations.count(()))
    if move == DRAW:
        return points + table.draw
    points += table.in_a_row * in_a_row
    if table.groups:
        points += sum(table.group_cleared[_groups_cleared(before) : _groups_cleared(after)])
    if (before.rules.pile[move.target].takes.pairs_to or move.target).startswith(FOUNDATION):
        return points + table.to_foundation
    if move.source.startswith(FOUNDATION):
        return points + table.from_foundation
    if move.source == WASTE and move.target.startswith(COLUMN):
        return points + table.waste_to_column
    return points


def _groups_cleared(position: Position) -> int:
    return sum(not any(map(position.pile, group)) for group in position.rules.points.groups)


def vegas_points(sent_up: int, taken_back: int = 0) -> int:
    """Return the points from moves in Vegas scoring, given how many cards went each way."""
    return VEGAS_CARD * (sent_up - taken_back) - VEGAS_STAKE


def score(points: int, scoring: Scoring, seconds: int, *, won: bool) -> Score:
    """Add the clock's part to the points from moves."""
    if scoring != "timed":
        return Score(points)
    in_time = won and seconds <= BONUS_LAST_SECOND
    return Score(
        points,
        time_penalty=-PENALTY_POINTS * (seconds // PENALTY_SECONDS),
        time_bonus=BONUS_POOL // max(seconds, BONUS_FULL_SECONDS) if in_time else 0,
    )
