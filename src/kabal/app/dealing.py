"""Picks a player's next deal."""

import random
import secrets

from kabal.app.level import level_of
from kabal.app.options import Options
from kabal.app.saves import Place, Saves
from kabal.engine.deals import Deal, random_deal_number
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled
from kabal.games import all_rules
from kabal.games.catalogue import GRADES, Grade, shelf

OPENINGS = 8


def next_deal(saves: Saves, options: Options, rules: Rules, certain: str | None = None) -> Deal:
    """Deal what the options ask for, or any shuffle where the catalogue has no such deals.

    Each player goes round a shelf in their own order. `certain` is as for `level_of`.
    """
    wanted = next_grade(saves, rules, certain) if options.dealing == "adaptive" else options.dealing
    grades = [each for each in GRADES if wanted in {each, "winnable"} and shelf(rules, each)]
    if not grades:
        return Deal.numbered(rules, random_deal_number())
    places = _places(saves, rules, grades)
    grade = _any_grade(rules, places)
    seed, taken = places[grade]
    saves.save_shelf(_shelf_name(rules, grade), Place(seed, taken + 1))
    order = shuffled(shelf(rules, grade), seed)
    number = order[taken % len(order)]
    # A static site deals its first game without taking it from the shelf.
    may_be_known = taken < len(order) and number in openings(rules)
    if may_be_known and any(game.number == number for game in saves.history(rules.key)):
        return next_deal(saves, options, rules, certain)
    return Deal.numbered(rules, number)


def next_grade(saves: Saves, rules: Rules, certain: str | None = None) -> Grade | None:
    """Pick the player's level or, if they have had all of its deals, the nearest with new ones."""
    places = _places(saves, rules, [grade for grade in GRADES if shelf(rules, grade)])
    fresh = [grade for grade, place in places.items() if place.taken < len(shelf(rules, grade))]
    level = GRADES.index(level_of(saves, rules, certain))
    return min(fresh or places, key=lambda grade: abs(GRADES.index(grade) - level), default=None)


def openings(rules: Rules) -> tuple[int, ...]:
    """Return the deals that a static site has ready for a newcomer."""
    return shelf(rules, "easy")[:OPENINGS]


def _places(saves: Saves, rules: Rules, grades: list[Grade]) -> dict[Grade, Place]:
    stored, untouched = saves.shelves(), Place(secrets.randbits(32), 0)
    return {grade: stored.get(_shelf_name(rules, grade), untouched) for grade in grades}


def _any_grade(rules: Rules, places: dict[Grade, Place]) -> Grade:
    """Pick a shelf as if drawing from all the deals that the player has had least often."""
    stock = [(len(shelf(rules, grade)), place.taken) for grade, place in places.items()]
    lap = 1 + min(taken // size for size, taken in stock)
    return random.choices(list(places), [max(lap * size - taken, 0) for size, taken in stock])[0]


def shelf_names() -> set[str]:
    """Name every shelf."""
    return {_shelf_name(rules, grade) for rules in all_rules() for grade in GRADES}


def _shelf_name(rules: Rules, grade: Grade) -> str:
    return f"{rules.strict_key} {grade}"
