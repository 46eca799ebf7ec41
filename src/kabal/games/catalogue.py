"""The deals that are proven winnable, with their grades. `python -m tools.catalogue` lists them."""

from datetime import date
from functools import cache
from importlib.resources import files
from typing import Literal, cast, get_args

from kabal.engine.deals import Deal
from kabal.engine.rules import Rules, settings_of

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)
Kind = Literal["shelves", "daily"]

# This day gets the first deal of each daily list. Every installation counts from it.
_FIRST_DAY = date(2026, 1, 1)


def variant_name(rules: Rules) -> str:
    """Name a game with its options, as in ``klondike-draw3``."""
    return "-".join([rules.game, *(f"{key}{value}" for key, value in settings_of(rules).items())])


def file_name(rules: Rules, kind: Kind) -> str:
    """Name the file in `deals` that holds a list."""
    return f"{variant_name(rules)}.{kind}.tsv"


@cache
def listed(rules: Rules, kind: Kind) -> dict[int, Grade]:
    """Read a list of deal numbers and their grades, in its order."""
    path = files("kabal.coach") / "deals" / file_name(rules, kind)
    rows = map(str.split, path.read_text("ascii").splitlines())
    return {int(number): cast("Grade", grade) for number, grade in rows}


@cache
def shelf(rules: Rules, grade: Grade) -> tuple[int, ...]:
    """Return the numbers that New game deals at this grade."""
    return tuple(number for number, its in listed(rules, "shelves").items() if its == grade)


def grade_of(rules: Rules, number: int | None) -> Grade | None:
    """Return a deal's grade. One that has a grade is proven winnable."""
    if number is None:
        return None
    return listed(rules, "shelves").get(number) or listed(rules, "daily").get(number)


def daily_deal(rules: Rules, day: date) -> Deal:
    """Return the deal of a day."""
    numbers = list(listed(rules, "daily"))
    return Deal.numbered(rules, numbers[(day - _FIRST_DAY).days % len(numbers)])
