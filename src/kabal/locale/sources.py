"""All use of Babel. It gives plain data, so a device can be sent the answers instead."""

from datetime import date
from gettext import c2py
from importlib.resources import files
from typing import Any

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.messages.pofile import read_po
from babel.numbers import format_percent, get_group_symbol

from kabal.locale import LANGUAGES, SOURCE_LANGUAGE

# Every plural form of a whole number is met among these.
_COUNTS = (*range(200), 1_000_000)
_PATTERNS = ("medium",)
_SKELETONS = ("MMM", "yMMMM", "MMMd", "MMMMd")
# These cannot be taken for a month's number, nor for each other.
_YEAR, _DAY = 3456, 27


def read_messages(language: str) -> dict[str, str | dict[str, str]]:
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


def read_plurals(language: str) -> list[str]:
    """Name the plural form of each number under 200. The last hundred repeat from there on."""
    return list(map(Locale.parse(language).plural_form, range(200)))


def read_formats(language: str) -> dict[str, Any]:
    """Tabulate how a language writes numbers and dates. A date's style has a text a month."""
    locale = Locale.parse(LANGUAGES[language].dates, sep="-")
    months = [date(_YEAR, month, _DAY) for month in range(1, 13)]
    dates = {style: [format_date(day, style, locale) for day in months] for style in _PATTERNS}
    for style in _SKELETONS:
        dates[style] = [format_skeleton(style, day, locale=locale) for day in months]
    return {
        "group": get_group_symbol(language),
        "percent": format_percent(1, locale=locale).replace("100", "{}"),
        "dates": {style: list(map(_with_blanks, texts)) for style, texts in dates.items()},
    }


def _with_blanks(text: str) -> str:
    return text.replace(str(_YEAR), "{year}").replace(str(_DAY), "{day}")
