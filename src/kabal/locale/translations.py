"""Translates English messages, and fills in their ``{placeholders}``."""

from functools import cache

from kabal.engine.errors import KabalError
from kabal.locale.sources import read_messages, read_plurals

messages = cache(read_messages)
_plurals = cache(read_plurals)


def translate(language: str, message: str, **values: object) -> str:
    """Translate a message."""
    return str(messages(language).get(message, message)).format(**values)


def translate_count(language: str, one: str, many: str, number: int, /, **values: object) -> str:
    """Translate a message in the plural form that a number takes. It is the default `count`."""
    forms, text = messages(language).get(one), one if number == 1 else many
    if isinstance(forms, dict):
        text = forms[_plurals(language)[min(number, 100 + number % 100)]]
    return text.format(**{"count": number, **values})


def explain(language: str, error: KabalError) -> str:
    """Put an error in the player's words."""
    values = {
        name: explain(language, value) if isinstance(value, KabalError) else value
        for name, value in error.values.items()
    }
    return translate(language, error.template, **values)
