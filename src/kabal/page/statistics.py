"""What fills the statistics' template."""

from dataclasses import asdict
from functools import partial
from typing import Any

from kabal.app import puzzling
from kabal.app.player import Player
from kabal.coach.causes import KIND_NAMES
from kabal.engine.rules import Rules
from kabal.games import KINDS, settings_of
from kabal.games.catalogue import grade_of
from kabal.page.place import Place


def statistics_contents(player: Player, game: str, query: str, place: Place) -> dict[str, Any]:
    """Fill `statistics.html` for the variant that the query names, or else the one in play."""
    link, statistics = player.link(game, query), player.statistics(game, query)
    return {
        "game": link.game,
        "settings": settings_of(statistics.rules),
        "choosers": _choosers(statistics.rules),
        **vars(statistics),
        "grade_of": partial(grade_of, statistics.rules),
        "kind_names": KIND_NAMES,
        "puzzles": puzzling.summary(player.saves, player.clock),
        "days": asdict(player.calendar()),
        "link": partial(place.link, link.language),
        "local_time": player.clock.time_of,
        "duration": _duration,
    }


def _choosers(rules: Rules) -> list[list[tuple[list[str], dict[str, int]]]]:
    """List rows of variants, as names and settings. A rule that can be lifted has its own row."""
    kind, settings = KINDS[rules.game], settings_of(rules)
    easings = {option.name: option for option in kind.options if option.when_off}
    lifted = {name: value for name, value in settings.items() if name in easings}
    strict = (each for each in kind.variants if each.settings and not each.eases)
    rows = [[(kind.choices_in(each), settings_of(each) | lifted) for each in strict]]
    for name, option in easings.items():
        off = {other: value for other, value in settings.items() if other != name}
        rows.append([([option.when_off], off), ([option.label], off | {name: 1})])
    return [row for row in rows if row]


def _duration(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
