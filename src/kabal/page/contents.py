"""What fills the table's and the guide's templates."""

from dataclasses import asdict
from functools import cache, partial
from typing import Any

from kabal.app.puzzling import themes_of
from kabal.engine import scoring
from kabal.engine.deals import Deal
from kabal.engine.notation import CELL, STOCK
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.games import GAMES, KINDS, all_rules, settings_of
from kabal.games.guides.index import GUIDES
from kabal.games.guides.marks import arrows, callout
from kabal.games.guides.picture import Picture
from kabal.games.guides.points import point_rows, time_rows, vegas_rows
from kabal.page.place import Place
from kabal.puzzles.goals import THEME_TITLES

FOR_DRAWING: dict[str, Any] = {
    "Picture": Picture,
    "arrows": arrows,
    "callout": callout,
    "CELL": CELL,
    "STOCK": STOCK,
}


def table_contents(game: str) -> dict[str, Any]:
    """Fill `table.html`."""
    start = _first_deal(KINDS[game].variants[0])
    hides_cards = any(start.face_down(name) for name, _ in start.piles())
    return {"game": game, "guides": GUIDES, "first_deal": _first_deal, "hides_cards": hides_cards}


def exercise_contents(kind: str) -> dict[str, Any]:
    """Fill `exercise.html`, for "puzzles" or "lessons"."""
    games = {game: found for game in GAMES if (found := themes_of(game))}
    themes = [
        (theme, THEME_TITLES[theme], [game for game in games if theme in games[game]])
        for theme in themes_of()
    ]
    return {"kind": kind, "variants": tuple(all_rules()), "games": games, "themes": themes}


def guide_contents(
    game: str, place: Place, *, face: str, kept_language: str | None = None
) -> dict[str, Any]:
    """Fill `guide.html`, with "classic" or "large" faces."""
    return {
        "guides": GUIDES,
        "guide": GUIDES[game],
        "face": face,
        "point_rows": point_rows(GUIDES[game]),
        "vegas_rows": vegas_rows(),
        "time_rows": time_rows(),
        "scoring": scoring,
        "settings_of": settings_of,
        "link": partial(place.link, kept_language),
        "asdict": asdict,
        **FOR_DRAWING,
    }


@cache
def _first_deal(rules: Rules) -> Position:
    return Deal.numbered(rules, 1).start()
