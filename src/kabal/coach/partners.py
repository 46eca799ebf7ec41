"""Which cards can still meet, in a game where they leave in pairs."""

from functools import cache

from kabal.engine.cards import Card
from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules


def stranded_by(position: Position, pair: Move) -> Card | None:
    """Find a card on the table whose last possible partner a pair takes. That loses the game."""
    if any(position.hidden):
        # The answer would tell where a face-down card lies.
        return None
    lost = _stranded(apply(position, pair)) - _stranded(position)
    return position.pile(min(lost))[-1] if lost else None


def _stranded(position: Position) -> set[str]:
    """Name the places of cards whose partners all lie over or under them, or are gone."""
    rules = position.rules
    in_play = [
        (name, card.rank)
        for name, cards in position.piles()
        if rules.pile[name].place.zone != "goal"
        for card in cards
    ]
    stranded = set()
    for name, rank in in_play:
        pile = rules.pile[name]
        wanted = pile.takes.ranks[rank]
        if pile.place.zone == "field" and wanted:
            places = (at for at, other in in_play if other in wanted)
            if all(name in _over(rules, at) or at in _over(rules, name) for at in places):
                stranded.add(name)
    return stranded


@cache
def _over(rules: Rules, name: str) -> frozenset[str]:
    """Name all the piles that must be emptied before this one is free."""
    covers = rules.pile[name].covered_by
    return frozenset(covers).union(*(_over(rules, cover) for cover in covers))
