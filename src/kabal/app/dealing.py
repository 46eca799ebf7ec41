"""Picks a player's next deal."""

import random

from sqlalchemy import Connection

from kabal.app.options import Player
from kabal.engine.deals import Deal, random_deal_number
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled
from kabal.games import all_rules
from kabal.games.catalogue import GRADES, Grade, shelf
from kabal.server.store.shelves import places, take


def next_deal(db: Connection, player: Player, rules: Rules) -> Deal:
    """Deal what the player's options ask for. Each player goes round a shelf in their own order."""
    wish = player.options.deals
    if wish == "any":
        return Deal.numbered(rules, random_deal_number())
    grade = _any_grade(db, player, rules) if wish == "winnable" else wish
    seed, taken = take(db, player.id, _shelf_name(rules, grade))
    order = shuffled(shelf(rules, grade), seed)
    return Deal.numbered(rules, order[taken % len(order)])


def _any_grade(db: Connection, player: Player, rules: Rules) -> Grade:
    """Pick a shelf as if drawing from all the deals that the player has had least often."""
    counts = {name: place.taken for name, place in places(db, player.id).items()}
    stock = [(len(shelf(rules, g)), counts.get(_shelf_name(rules, g), 0)) for g in GRADES]
    lap = 1 + min(taken // size for size, taken in stock)
    return random.choices(GRADES, [max(lap * size - taken, 0) for size, taken in stock])[0]


def shelf_names() -> set[str]:
    """Name every shelf."""
    return {_shelf_name(rules, grade) for rules in all_rules() for grade in GRADES}


def _shelf_name(rules: Rules, grade: Grade) -> str:
    return f"{rules.key.replace('/', '-')} {grade}"
