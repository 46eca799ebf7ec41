"""What fills the statistics' template."""

from dataclasses import asdict
from functools import partial
from typing import Any

from kabal.app import puzzling
from kabal.app.player import Player
from kabal.coach.causes import KIND_NAMES
from kabal.games import VARIANTS, settings_of
from kabal.games.catalogue import grade_of
from kabal.page.place import Place


def statistics_contents(player: Player, game: str, query: str, place: Place) -> dict[str, Any]:
    """Fill `statistics.html` for the variant that the query names, or else the one in play."""
    link, statistics = player.link(game, query), player.statistics(game, query)
    return {
        "game": link.game,
        "settings": settings_of(statistics.rules),
        "variants": {variant: settings_of(variant) for variant in VARIANTS[link.game]},
        **vars(statistics),
        "grade_of": partial(grade_of, statistics.rules),
        "kind_names": KIND_NAMES,
        "puzzles": puzzling.summary(player.saves, player.clock),
        "days": asdict(player.calendar()),
        "link": partial(place.link, link.language),
        "local_time": player.clock.time_of,
        "duration": _duration,
    }


def _duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
