"""Translates English messages, and fills in their ``{placeholders}``."""

from functools import cache
from gettext import c2py
from importlib.resources import files

from babel import Locale
from babel.messages.pofile import read_po

from kabal.engine.errors import KabalError
from kabal.locale import SOURCE_LANGUAGE

# Every plural form of a whole number is met among these.
_COUNTS = (*range(200), 1_000_000)


def translate(language: str, message: str, **values: object) -> str:
    """Translate a message."""
    return str(messages(language).get(message, message)).format(**values)


def translate_count(language: str, one: str, many: str, number: int, /, **values: object) -> str:
    """Translate a message in the plural form that a number takes. It is the default `count`."""
    forms, text = messages(language).get(one), one if number == 1 else many
    if isinstance(forms, dict):
        text = forms[Locale.parse(language).plural_form(number)]
    return text.format(**{"count": number, **values})


def explain(language: str, error: KabalError) -> str:
    """Put an error in the player's words."""
    values = {
        name: explain(language, value) if isinstance(value, KabalError) else value
        for name, value in error.values.items()
    }
    return translate(language, error.template, **values)


@cache
def messages(language: str) -> dict[str, str | dict[str, str]]:
    """Read a language's .po files as they are, which spares the project a compile step.

    Plural forms go by their CLDR names, as a browser's `Intl.PluralRules` has them.
    """
    found: dict[str, str | dict[str, str]] = {}
    folder = files("kabal.locale") / language
    for path in () if language == SOURCE_LANGUAGE else folder.iterdir():
        if path.name.endswith(".po"):
            with path.open("rb") as file:
                catalogue = read_po(file)
            name, index = Locale.parse(language).plural_form, c2py(catalogue.plural_expr)
            for entry in filter(lambda entry: entry.id, catalogue):
                if entry.pluralizable and entry.string:
                    found[entry.id[0]] = {name(n): entry.string[index(n)] for n in _COUNTS}
                else:
                    found[str(entry.id)] = str(entry.string)
    return found
