"""Whole positions, written by naming only the cards that matter."""

from collections import Counter
from dataclasses import replace
from itertools import count

from kabal.engine.cards import Card
from kabal.engine.deals import Deal
from kabal.engine.notation import COLUMN_NAMES, FOUNDATION, FOUNDATION_NAMES, STOCK, WASTE
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled

_HIDDEN = "##"
_ANY = "??"
_REST = "*"


def fresh_deal(rules: Rules, number: int) -> Position:
    """Return the table that a numbered deal begins with."""
    return Deal.numbered(rules, number).start()


def arrange(rules: Rules, **piles: str) -> Position:
    """Lay out the whole pack, each pile from bottom to top: ``t1="## ## 9H", f1="2D"``.

    ``##`` is a hidden card, ``??`` any card, and ``*`` all that are left over, which go to the
    stock unless it is given. A foundation is named by its top card, and a column that is left out
    is as long as it was dealt.
    """
    covered = _HIDDEN if rules.dealt_face_down else _ANY
    columns = COLUMN_NAMES[: len(rules.columns)]
    words = {STOCK: [_REST]}
    for name, size in zip(columns, rules.columns, strict=True):
        words[name] = [covered] * (size - 1) + [_ANY]
    for name, text in piles.items():
        words[name] = _up_to(Card.parse(text)) if name[0] == FOUNDATION else text.split()
    filled = _fill(rules, words)
    return Position(
        rules=rules,
        stock=filled[STOCK],
        waste=filled.get(WASTE, ()),
        foundations=tuple(filled.get(name, ()) for name in FOUNDATION_NAMES[: len(rules.suits)]),
        columns=tuple(filled[name] for name in columns),
        hidden=tuple(words[name].count(_HIDDEN) for name in columns),
    )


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
