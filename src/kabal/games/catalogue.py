"""The deals that are proven winnable, with their grades and pars.

`python -m tools.catalogue` lists them, and `python -m tools.pars` finds the pars.
"""

from datetime import date
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal, cast, get_args

from kabal.engine.deals import Deal
from kabal.engine.errors import N_, DealError
from kabal.engine.rules import Rules
from kabal.games import package_of

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)
Kind = Literal["shelves", "daily"]

# This day gets the first deal of each daily list. Every installation counts from it.
FIRST_DAY = date(2026, 1, 1)


def list_file(rules: Rules, kind: Kind | Literal["pars"]) -> Traversable:
    """Return the file that holds a list, such as ``klondike/deals/daily-draw3.tsv``."""
    name = "-".join([kind, *rules.strict_key.split("/")[1:]])
    return files(package_of(rules.game)) / "deals" / f"{name}.tsv"


@cache
def listed(rules: Rules, kind: Kind) -> dict[int, Grade]:
    """Read a list of deal numbers and their grades, in its order. No solver, no lists."""
    file = list_file(rules, kind)
    rows = map(str.split, file.read_text("ascii").splitlines()) if file.is_file() else ()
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


@cache
def pars(rules: Rules) -> dict[int, int]:
    """Read the pars: a line for each deal of the shelves, and then of the days. 0 is none."""
    file, numbers = list_file(rules, "pars"), [*listed(rules, "shelves"), *listed(rules, "daily")]
    if not file.is_file():
        return dict.fromkeys(numbers, 0)
    return dict(zip(numbers, map(int, file.read_text("ascii").split()), strict=True))


def par_of(rules: Rules, number: int | None) -> int | None:
    """Return the moves in the shortest known win of a listed deal, as the table counts them."""
    return None if number is None else pars(rules).get(number) or None


def daily_deal(rules: Rules, day: date) -> Deal:
    """Return the deal of a day."""
    numbers = list(listed(rules, "daily"))
    if not numbers:
        raise DealError(N_("This game has no deal of the day."))
    return Deal.numbered(rules, numbers[(day - FIRST_DAY).days % len(numbers)])
