"""A puzzle's table and moves as one number, in about 30 bytes.

The number is a row of choices, each a digit in the base that its options give it. Most cards
continue a run or lie where they were dealt, which is a choice among few. Cards that are not
mentioned are in the stock. Released puzzles depend on this code, so it only ever gains cases.
"""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase, digits
from typing import TypeVar

from kabal.engine.cards import ACE, Card
from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, STOCK, Move
from kabal.engine.piles import PileRules
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Rules

T = TypeVar("T")

_NUMERALS = digits + ascii_lowercase
_DEAL_NUMBERS = range(1, 2**16)
_LINE_LENGTHS = range(1, 33)
_NO_YES = (False, True)
_END, _AS_DEALT, _OTHER = _WAYS = range(3)

_Choice = tuple[Sequence[object], object]
"""Some options, and the one that is taken."""


def pack(deal_number: int, position: Position, line: Sequence[Move]) -> str:
    """Write a table that a numbered deal has led to, and some moves from there."""
    number = 0
    for options, taken in reversed(list(_choices(deal_number, position, line))):
        number = number * len(options) + options.index(taken)
    text = ""
    while number:
        number, numeral = divmod(number, len(_NUMERALS))
        text = _NUMERALS[numeral] + text
    return text


def _choices(deal_number: int, position: Position, line: Sequence[Move]) -> Iterator[_Choice]:
    rules = position.rules
    dealt, faces = Deal.numbered(rules, deal_number).start(), _faces(rules)
    yield _DEAL_NUMBERS, deal_number
    for pile in _spelt_piles(rules):
        cards = position.pile(pile.name)
        if pile.place.zone == "goal":
            yield [None, *faces], cards[-1] if cards else None
            continue
        hidden = position.face_down(pile.name)
        yield range(pile.dealt_face_down + 1), hidden
        for index in range(hidden, len(cards) + 1):
            card = cards[index] if index < len(cards) else None
            if joining := _joining(rules, faces, cards[hidden:index]):
                yield _NO_YES, card in joining
            if card in joining:
                yield joining, card
            elif card is None or card in dealt.pile(pile.name)[index : index + 1]:
                yield _WAYS, _AS_DEALT if card else _END
            else:
                yield from ((_WAYS, _OTHER), (faces, card))
    yield _LINE_LENGTHS, len(line)
    for move in line:
        yield _lifts(position), (move.source, move.size)
        if move != DRAW:
            yield rules.targets, rules.pile[move.target]
        position = apply(position, move)


def unpack(rules: Rules, text: str) -> tuple[int, Position, tuple[Move, ...]]:
    """Read what `pack` wrote."""
    reader = _Reader(int(text, len(_NUMERALS)))
    deal_number = reader.choice(_DEAL_NUMBERS)
    position = start = _read_table(reader, Deal.numbered(rules, deal_number))
    line = []
    for _ in range(reader.choice(_LINE_LENGTHS)):
        source, size = reader.choice(_lifts(position))
        line.append(Move(source, reader.choice(rules.targets).name, size) if size else DRAW)
        position = apply(position, line[-1])
    return deal_number, start, tuple(line)


class _Reader:
    def __init__(self, number: int) -> None:
        self._number = number

    def choice(self, options: Sequence[T]) -> T:
        self._number, index = divmod(self._number, len(options))
        return options[index]


def _read_table(reader: _Reader, deal: Deal) -> Position:
    rules, dealt, faces = deal.rules, deal.start(), _faces(deal.rules)
    hidden: dict[str, Pile] = {}
    shown: dict[str, list[Card]] = {}
    for pile in _spelt_piles(rules):
        if pile.place.zone == "goal":
            top, hidden[pile.name] = reader.choice([None, *faces]), ()
            shown[pile.name] = [Card(n, top.suit) for n in range(ACE, top.rank + 1)] if top else []
        else:
            cards, count = dealt.pile(pile.name), reader.choice(range(pile.dealt_face_down + 1))
            hidden[pile.name] = cards[:count]
            shown[pile.name] = _read_face_up(reader, rules, faces, cards[count:])
    # Each face takes a card of the deal, and with it a serial that says nothing of the face.
    spare: dict[Card, list[Card]] = {face: [] for face in faces}
    lying = {card.serial for cards in hidden.values() for card in cards}
    for card in deal.cards:
        if card.serial not in lying:
            spare[card].append(card)
    position = dealt._replace(hidden=tuple(len(hidden[pile.name]) for pile in rules.row(COLUMN)))
    for name, face_up in shown.items():
        position = position.with_pile(name, (*hidden[name], *(spare[f].pop(0) for f in face_up)))
    return position.with_pile(STOCK, tuple(card for cards in spare.values() for card in cards))


def _read_face_up(reader: _Reader, rules: Rules, faces: list[Card], dealt: Pile) -> list[Card]:
    cards: list[Card] = []
    while True:
        joining = _joining(rules, faces, cards)
        if bool(joining) and reader.choice(_NO_YES):
            cards.append(reader.choice(joining))
        elif (way := reader.choice(_WAYS)) == _END:
            return cards
        else:
            cards.append(dealt[len(cards)] if way == _AS_DEALT else reader.choice(faces))


def _spelt_piles(rules: Rules) -> list[PileRules]:
    return [pile for pile in rules.piles if pile.name != STOCK]


def _faces(rules: Rules) -> list[Card]:
    return list(dict.fromkeys(rules.pack()))


def _joining(rules: Rules, faces: list[Card], cards: Sequence[Card]) -> list[Card]:
    return [face for face in faces if rules.run.allows(face, cards[-1])] if cards else []


def _lifts(position: Position) -> list[tuple[str, int]]:
    names = (pile.name for pile in position.rules.piles)
    lifts = [(name, size + 1) for name in names for size in range(position.liftable(name))]
    return [(DRAW.source, DRAW.size), *lifts]
