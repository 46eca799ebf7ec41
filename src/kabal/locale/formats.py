"""Writes numbers and dates as a language does."""

from datetime import date
from functools import cache

from kabal.locale.sources import read_formats

_formats = cache(read_formats)


def numeral(language: str, number: int) -> str:
    """Write a whole number, with its thousands apart."""
    return f"{number:,}".replace(",", _formats(language)["group"]).replace("-", "\N{MINUS SIGN}")


def percent(language: str, part: int, whole: int) -> str:
    """Write a share in whole per cent."""
    return str(_formats(language)["percent"]).format(round(100 * part / whole))


def dated(language: str, day: date, style: str = "medium") -> str:
    """Write a date in one of the styles that `sources` lists."""
    text = _formats(language)["dates"][style][day.month - 1]
    return str(text).format(year=day.year, day=day.day)
