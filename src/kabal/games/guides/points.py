"""The score table, read from the code that keeps the score."""

from dataclasses import asdict

from kabal.engine.errors import N_
from kabal.engine.rules import Rules
from kabal.engine.scoring import BONUS_FULL_SECONDS, BONUS_LAST_SECOND, Score, score

_EVENTS = {
    "start": N_("You begin with"),
    "any_move": N_("Each move or deal"),
    "waste_to_column": N_("From the waste to a column"),
    "to_foundation": N_("A card to a foundation"),
    "from_foundation": N_("From a foundation back to a column"),
    "card_turned": N_("A hidden card turns"),
    "run_finished": N_("A finished run"),
}
_EXAMPLE_SECONDS = (BONUS_FULL_SECONDS, 180, 300, 600, BONUS_LAST_SECOND)


def point_rows(rules: Rules) -> list[tuple[str, int]]:
    """List what scores in a game, and how much."""
    points = asdict(rules.points)
    if not rules.dealt_face_down:
        del points["card_turned"]
    return [(_EVENTS[event], value) for event, value in points.items() if value]


def time_rows() -> list[tuple[int, Score]]:
    """List what the clock does to a win after so many seconds."""
    return [(seconds, score(0, "timed", seconds, won=True)) for seconds in _EXAMPLE_SECONDS]
