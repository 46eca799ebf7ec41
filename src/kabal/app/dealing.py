"""Picks a player's next deal."""

import random
import secrets

from kabal.app.options import Options
from kabal.app.saves import Place, Saves
from kabal.engine.deals import Deal, random_deal_number
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled
from kabal.games import all_rules
from kabal.games.catalogue import GRADES, Grade, shelf


def next_deal(saves: Saves, options: Options, rules: Rules) -> Deal:
    """Deal what the options ask for, or any shuffle where the catalogue has no such deals.

    Each player goes round a shelf in their own order.
    """
    grades = [each for each in GRADES if options.deals in {each, "winnable"} and shelf(rules, each)]
    if not grades:
        return Deal.numbered(rules, random_deal_number())
    stored, untouched = saves.shelves(), Place(secrets.randbits(32), 0)
    places = {grade: stored.get(_shelf_name(rules, grade), untouched) for grade in grades}
    grade = _any_grade(rules, places)
    seed, taken = places[grade]
    saves.save_shelf(_shelf_name(rules, grade), Place(seed, taken + 1))
    order = shuffled(shelf(rules, grade), seed)
    return Deal.numbered(rules, order[taken % len(order)])


def _any_grade(rules: Rules, places: dict[Grade, Place]) -> Grade:
    """Pick a shelf as if drawing from all the deals that the player has had least often."""
    stock = [(len(shelf(rules, grade)), place.taken) for grade, place in places.items()]
    lap = 1 + min(taken // size for size, taken in stock)
    return random.choices(list(places), [max(lap * size - taken, 0) for size, taken in stock])[0]


def shelf_names() -> set[str]:
    """Name every shelf."""
    return {_shelf_name(rules, grade) for rules in all_rules() for grade in GRADES}


def _shelf_name(rules: Rules, grade: Grade) -> str:
    return f"{rules.key} {grade}"
