"""The score table, read from the code that keeps the score."""

from kabal.engine.errors import N_
from kabal.engine.scoring import BONUS_FULL_SECONDS, BONUS_LAST_SECOND, Score, score, vegas_points
from kabal.games.guides.parts import Guide

_EVENTS: dict[str, tuple[str, ...]] = {
    "start": (N_("You begin with"),),
    "any_move": (N_("Each move or deal"),),
    "waste_to_column": (N_("From the waste to a column"),),
    "to_foundation": (N_("A card to a foundation"),),
    "from_foundation": (N_("From a foundation back to a column"),),
    "card_turned": (N_("A hidden card turns"),),
    "run_finished": (N_("A finished run"),),
    "in_a_row": (
        N_("The first card in a row"),
        N_("The second in a row"),
        N_("The third in a row, and so on"),
    ),
    "draw": (N_("Drawing a card"),),
}
_EXAMPLE_SECONDS = (BONUS_FULL_SECONDS, 180, 300, 600, BONUS_LAST_SECOND)


def point_rows(guide: Guide) -> list[tuple[str, int]]:
    """List what scores in a game, and how much."""
    points = guide.rules.points
    events = _EVENTS | guide.events
    if not guide.rules.dealt_face_down:
        del events["card_turned"]
    several = {
        "in_a_row": [points.in_a_row * count for count in (1, 2, 3)],
        "group_cleared": list(points.group_cleared),
    }
    return [
        (words, value)
        for event in events
        for words, value in zip(
            events[event], several.get(event, [getattr(points, event)]), strict=True
        )
        if value
    ]


def vegas_rows() -> list[tuple[str, int]]:
    """List what scores in Vegas, and how much."""
    start = vegas_points(0)
    changes = {
        "start": start,
        "to_foundation": vegas_points(1) - start,
        "from_foundation": vegas_points(0, taken_back=1) - start,
    }
    return [(_EVENTS[event][0], points) for event, points in changes.items()]


def time_rows() -> list[tuple[int, Score]]:
    """List what the clock does to a win after so many seconds."""
    return [(seconds, score(0, "timed", seconds, won=True)) for seconds in _EXAMPLE_SECONDS]
