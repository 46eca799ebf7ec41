"""The pages that hold a player's data, rendered on the device."""

from urllib.parse import parse_qsl, unquote

from kabal.app.player import Player
from kabal.engine.errors import KabalError
from kabal.locale.translations import explain
from kabal.page.addresses import NoSuchPageError, chosen_language, game_in_address
from kabal.page.place import Place
from kabal.page.statistics import statistics_contents


def statistics_html(  # noqa: PLR0913, PLR0917
    player: Player, address: str, language: str, root: str, version: str, host: str
) -> str:
    """Render the page at an address under the root, or one that says what is wrong with it."""
    # Jinja takes a while to import, and no move should wait for that.
    from kabal.page.rendering import render_page  # noqa: PLC0415

    path, _, query = address.partition("?")
    place, options = Place(root, version, host), player.options
    language = chosen_language(parse_qsl(query), options, language)
    try:
        contents = statistics_contents(player, _game_of(path), query, place)
    except KabalError as error:
        message = explain(language, error)
        return render_page("problem.html", place, language, options, message=message)
    return render_page("statistics.html", place, language, options, **contents)


def _game_of(path: str) -> str:
    game, _, rest = unquote(path).partition("/")
    if rest not in {"statistics", "statistics/", "statistics/index.html"}:
        raise NoSuchPageError
    return game_in_address(game)
