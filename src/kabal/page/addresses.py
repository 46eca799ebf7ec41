"""What a page's address asks for."""

from collections.abc import Iterable

from kabal.app.options import Options
from kabal.engine.errors import N_, KabalError
from kabal.games import rules_for
from kabal.locale import LANGUAGES, language_of


class NoSuchPageError(KabalError):
    """An address that leads nowhere."""

    def __init__(self) -> None:
        super().__init__(N_("There is no page at this address."))


def game_in_address(name: str) -> str:
    """Return the game that a part of an address names."""
    try:
        return rules_for(name).game
    except KabalError as error:
        raise NoSuchPageError from error


def chosen_language(query: Iterable[tuple[str, str]], options: Options, browser: str) -> str:
    """Let the link decide, then the player's choice, then the browser."""
    asked = [language_of(value) for key, value in query if key.lower() == "lang"]
    return next((tag for tag in (*asked, options.language) if tag in LANGUAGES), browser)
