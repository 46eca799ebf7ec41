"""Whole positions, written by naming only the cards that matter."""

from collections import Counter
from dataclasses import replace
from itertools import count

from kabal.engine.cards import Card
from kabal.engine.deals import Deal
from kabal.engine.notation import COLUMN, STOCK
from kabal.engine.piles import ACE_TO_KING
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled
from kabal.games.guides.parts import Figure

_HIDDEN = "##"
_ANY = "??"
_REST = "*"


def fresh_deal(rules: Rules, number: int) -> Position:
    """Return the table that a numbered deal begins with."""
    return Deal.numbered(rules, number).start()


def arrange(rules: Rules, **piles: str) -> Position:
    """Lay out the whole pack, each pile from bottom to top: ``t1="## ## 9H", f1="2D"``.

    ``##`` is a hidden card, ``??`` any card, and ``*`` all that are left over. Unless it is given,
    the stock gets those, or the last pile where there is none. A foundation is named by its top
    card, and a pile that is left out is as it was dealt.
    """
    words = {
        pile.name: [_HIDDEN] * pile.dealt_face_down + [_ANY] * (pile.dealt - pile.dealt_face_down)
        for pile in rules.piles
    }
    words[STOCK if STOCK in words else rules.piles[-1].name] = [_REST]
    for name, text in piles.items():
        builds_up = rules.pile[name].takes == ACE_TO_KING
        words[name] = _up_to(Card.parse(text)) if builds_up else text.split()
    position = fresh_deal(rules, 1)
    for name, cards in _fill(rules, words).items():
        position = position.with_pile(name, cards)
    return position._replace(hidden=tuple(words[p.name].count(_HIDDEN) for p in rules.row(COLUMN)))


def peak(rules: Rules, rows: str, top: str, above: str, *, alone: bool, **piles: str) -> Figure:
    """Picture a pile and those that cover it, by their cards in rows: ``9C / 4H 8S``.

    `above` is the crop's first row. The other places are as dealt, unless the peak is `alone`.
    A card is hidden if it was dealt so and is still covered.
    """
    shown: dict[str, str] = {}
    names = [top]
    for row in rows.split("/"):
        shown |= zip(names, row.split(), strict=True)
        names = list({over: None for name in names for over in rules.pile[name].covered_by})
    gone = {pile.name: "" for pile in rules.row(COLUMN) if alone}
    position = arrange(rules, **(gone | shown), **piles)
    hidden = tuple(
        pile.dealt_face_down if position.pile(pile.name) and position.is_covered(pile.name) else 0
        for pile in rules.row(COLUMN)
    )
    return Figure(position._replace(hidden=hidden), f"{above} / {' '.join(shown)}")


def _up_to(top: Card) -> list[str]:
    return [str(Card(rank + 1, top.suit)) for rank in range(top.rank)]


def _fill(rules: Rules, words: dict[str, list[str]]) -> dict[str, Pile]:
    every_word = [word for pile in words.values() for word in pile]
    named = Counter(Card.parse(word) for word in every_word if word not in {_HIDDEN, _ANY, _REST})
    spare = shuffled(list((Counter(rules.pack()) - named).elements()), 1)
    left_over = len(spare) - every_word.count(_HIDDEN) - every_word.count(_ANY)
    serials = count()

    def cards_for(word: str) -> list[Card]:
        if word == _REST:
            return [spare.pop() for _ in range(left_over)]
        return [spare.pop() if word in {_HIDDEN, _ANY} else Card.parse(word)]

    return {
        name: tuple(
            replace(card, serial=next(serials)) for word in pile for card in cards_for(word)
        )
        for name, pile in words.items()
    }
