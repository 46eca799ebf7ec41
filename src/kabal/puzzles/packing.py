"""A puzzle's table and moves as one number, in about 30 bytes.

The number is a row of choices, each a digit in the base that its options give it. Most cards
continue a run or lie where they were dealt, which is a choice among few. Cards that are not
mentioned are in the stock. On a last pass, the stock and the waste keep the order of the deal
instead, and the rest are discarded. Released puzzles depend on this code, so it only gains cases.
"""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase, digits
from typing import TypeVar

from kabal.engine.cards import ACE, Card
from kabal.engine.deals import Deal
from kabal.engine.errors import IllegalMoveError
from kabal.engine.legality import check
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, STOCK, WASTE, Move
from kabal.engine.piles import PileRules
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Rules
from kabal.puzzles.goals import PLAYED_OUT, Theme

T = TypeVar("T")

_NUMERALS = digits + ascii_lowercase
_DEAL_NUMBERS = range(1, 2**16)
_LINE_LENGTHS = range(1, 33)
_NO_YES = (False, True)
_END, _AS_DEALT, _OTHER = _WAYS = range(3)

_Choice = tuple[Sequence[object], object]
"""Some options, and the one that is taken."""


def pack(deal_number: int, theme: Theme, position: Position, line: Sequence[Move]) -> str:
    """Write a table that a numbered deal has led to, and some moves from there."""
    deal = Deal.numbered(position.rules, deal_number)
    choices = [(_DEAL_NUMBERS, deal_number), *_table_choices(deal, theme, position)]
    choices.append((_LINE_LENGTHS, len(line)))
    for move in line:
        choices.append((_lifts(position), (move.source, move.size)))
        if move != DRAW:
            choices.append((_targets(position, theme, move.source, move.size), move.target))
        position = apply(position, move)
    number = 0
    for options, taken in reversed(choices):
        number = number * len(options) + options.index(taken)
    text = ""
    while number:
        number, numeral = divmod(number, len(_NUMERALS))
        text = _NUMERALS[numeral] + text
    return text


def _table_choices(deal: Deal, theme: Theme, position: Position) -> Iterator[_Choice]:
    rules, dealt, faces = deal.rules, deal.start(), _faces(deal.rules)
    spelt = _spelt_piles(rules, theme)
    for pile in spelt:
        cards, hidden = position.pile(pile.name), position.face_down(pile.name)
        if pile.place.zone == "goal":
            yield [None, *faces], cards[-1] if cards else None
            continue
        yield range(pile.dealt_face_down + 1), hidden
        if not _is_place(pile):
            yield from _face_up_choices(
                rules, faces, cards[hidden:], dealt.pile(pile.name)[hidden:]
            )
        elif not hidden:
            yield _NO_YES, bool(cards)
    if theme not in PLAYED_OUT:
        return
    discards = _discard_pile(rules)
    hand = position.stock + (() if discards == WASTE else position.waste)
    if discards:
        yield from ((_NO_YES, card in hand) for card in dealt.stock)
        if gone := position.pile(discards):
            yield [card for card in deal.cards if card in gone], gone[-1]
    yield range(len(hand) + 1), len(position.stock)


def _face_up_choices(
    rules: Rules, faces: list[Card], cards: Pile, dealt: Pile
) -> Iterator[_Choice]:
    for index, card in enumerate((*cards, None)):
        if joining := _joining(rules, faces, cards[:index]):
            yield _NO_YES, card in joining
        if card in joining:
            yield joining, card
        elif card is None or card in dealt[index : index + 1]:
            yield _WAYS, _AS_DEALT if card else _END
        else:
            yield from ((_WAYS, _OTHER), (faces, card))


def unpack(rules: Rules, theme: Theme, text: str) -> tuple[int, Position, tuple[Move, ...]]:
    """Read what `pack` wrote."""
    reader = _Reader(int(text, len(_NUMERALS)))
    deal_number = reader.choice(_DEAL_NUMBERS)
    deal = Deal.numbered(rules, deal_number)
    position = _read_table(reader, deal, theme)
    position = start = _read_hand(reader, deal, position) if theme in PLAYED_OUT else position
    line = []
    for _ in range(reader.choice(_LINE_LENGTHS)):
        source, size = reader.choice(_lifts(position))
        target = reader.choice(_targets(position, theme, source, size)) if size else DRAW.target
        line.append(Move(source, target, size))
        position = apply(position, line[-1])
    return deal_number, start, tuple(line)


class _Reader:
    def __init__(self, number: int) -> None:
        self._number = number

    def choice(self, options: Sequence[T]) -> T:
        self._number, index = divmod(self._number, len(options))
        return options[index]


def _read_table(reader: _Reader, deal: Deal, theme: Theme) -> Position:
    rules, dealt, faces = deal.rules, deal.start(), _faces(deal.rules)
    hidden: dict[str, Pile] = {}
    shown: dict[str, Sequence[Card]] = {}
    for pile in _spelt_piles(rules, theme):
        if pile.place.zone == "goal":
            top, hidden[pile.name] = reader.choice([None, *faces]), ()
            shown[pile.name] = [Card(n, top.suit) for n in range(ACE, top.rank + 1)] if top else []
            continue
        cards, count = dealt.pile(pile.name), reader.choice(range(pile.dealt_face_down + 1))
        hidden[pile.name] = cards[:count]
        if _is_place(pile):
            shown[pile.name] = cards if not count and reader.choice(_NO_YES) else ()
        else:
            shown[pile.name] = _read_face_up(reader, rules, faces, cards[count:])
    # Each face takes a card of the deal, and with it a serial that says nothing of the face.
    spare: dict[Card, list[Card]] = {face: [] for face in faces}
    lying = {card.serial for cards in hidden.values() for card in cards}
    for card in deal.cards:
        if card.serial not in lying:
            spare[card].append(card)
    position = dealt
    for name, face_up in shown.items():
        position = position.with_pile(name, (*hidden[name], *(spare[f].pop(0) for f in face_up)))
    return position._replace(
        hidden=tuple(len(hidden[pile.name]) for pile in rules.row(COLUMN)),
        stock=tuple(card for cards in spare.values() for card in cards),
    )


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


def _read_hand(reader: _Reader, deal: Deal, table: Position) -> Position:
    """Share out the cards that `_read_table` has left in the stock."""
    discards, left = _discard_pile(deal.rules), {card.serial for card in table.stock}
    dealt = deal.start().stock
    hand = tuple(c for c in dealt if (reader.choice(_NO_YES) if discards else c.serial in left))
    left -= {card.serial for card in hand}
    gone = [card for card in deal.cards if card.serial in left]
    if gone:
        gone.append(gone.pop(reader.choice(range(len(gone)))))
    size, turnovers = reader.choice(range(len(hand) + 1)), (deal.rules.passes or 1) - 1
    table = table._replace(stock=hand[:size], waste=hand[size:][::-1], turnovers=turnovers)
    return table.with_pile(discards, tuple(gone)) if discards else table


def _spelt_piles(rules: Rules, theme: Theme) -> list[PileRules]:
    others = {STOCK, WASTE, _discard_pile(rules)} if theme in PLAYED_OUT else {STOCK}
    return [pile for pile in rules.piles if pile.name not in others]


def _discard_pile(rules: Rules) -> str:
    """Name the pile that takes cards for good and in no fixed order, if there is one."""
    if rules.has_waste and rules.pile[WASTE].lifts == "nothing":
        return WASTE
    return rules.pairs_to


def _is_place(pile: PileRules) -> bool:
    """Whether it holds the card that it was dealt, or none."""
    return pile.dealt == 1 and pile.fan == "none"


def _faces(rules: Rules) -> list[Card]:
    return list(dict.fromkeys(rules.pack()))


def _joining(rules: Rules, faces: list[Card], cards: Sequence[Card]) -> list[Card]:
    return [face for face in faces if rules.run.allows(face, cards[-1])] if cards else []


def _lifts(position: Position) -> list[tuple[str, int]]:
    names = (pile.name for pile in position.rules.piles)
    lifts = [(name, size + 1) for name in names for size in range(position.liftable(name))]
    return [(DRAW.source, DRAW.size), *lifts]


def _targets(position: Position, theme: Theme, source: str, size: int) -> list[str]:
    """A last pass is long, so there only the piles that take the card are counted."""
    names = [pile.name for pile in position.rules.targets]
    if theme not in PLAYED_OUT:
        return names
    return [name for name in names if _is_legal(position, Move(source, name, size))]


def _is_legal(position: Position, move: Move) -> bool:
    try:
        check(position, move)
    except IllegalMoveError:
        return False
    return True
