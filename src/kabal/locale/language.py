"""Chooses the player's language and translates into it."""

from functools import cache
from importlib.resources import files

from babel.messages.pofile import read_po
from fastapi import Request

from kabal.app.links import language_of
from kabal.engine.errors import KabalError

LANGUAGES = ("en", "nb")


def browser_language(request: Request) -> str:
    """Return the language of ours that the browser ranks highest, or else English."""
    ranked = []
    for entry in request.headers.get("accept-language", "").split(","):
        tag, _, quality = entry.replace(" ", "").partition(";q=")
        # Qualities are decimals from 0 to 1, so they sort as text.
        if language_of(tag) in LANGUAGES and (quality or "1").strip("0."):
            ranked.append((quality.rstrip("0.") or "1", language_of(tag)))
    return max(ranked, key=lambda pair: pair[0], default=("", "en"))[1]


def translate(language: str, message: str, **values: object) -> str:
    """Translate an English message and fill in its ``{placeholders}``."""
    return messages(language).get(message, message).format(**values)


def explain(language: str, error: KabalError) -> str:
    """Put an error in the player's words."""
    values = {
        name: explain(language, value) if isinstance(value, KabalError) else value
        for name, value in error.values.items()
    }
    return translate(language, error.template, **values)


@cache
def messages(language: str) -> dict[str, str]:
    """Read a language's .po files as they are, which spares the project a compile step."""
    if language == "en":
        return {}
    found: dict[str, str] = {}
    for path in (files("kabal.locale") / language).iterdir():
        if path.name.endswith(".po"):
            with path.open("rb") as file:
                found |= {str(each.id): str(each.string) for each in read_po(file) if each.id}
    return found
