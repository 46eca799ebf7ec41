"""A deal: rules and cards in dealing order, from a number or from text."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from kabal.engine.cards import Card
from kabal.engine.errors import N_, DealError, quoted
from kabal.engine.notation import CELL, COLUMN, FOUNDATION, WASTE
from kabal.engine.position import Position
from kabal.engine.rules import Rules

LAST_DEAL_NUMBER = 2**53 - 1
LONGEST_DEAL_TEXT = 2000

# People copy numbers with "#" in front and with the thousands grouped.
_NUMBER = re.compile(r"#?\s*([0-9]{1,20}|[0-9]{1,3}(?:[\s,._'][0-9]{3}){1,6})")
_MOST_CARDS_NAMED = 6


@dataclass(frozen=True, slots=True)
class Deal:
    """Every card in dealing order, and the rules they are played by."""

    rules: Rules
    cards: tuple[Card, ...]
    number: int | None = field(default=None, compare=False)

    @staticmethod
    def numbered(rules: Rules, number: int) -> "Deal":
        """Shuffle the pack by a deal number."""
        check_deal_number(number)
        return Deal(rules, _with_serials(rules.shuffle(rules.pack(), number)), number)

    @staticmethod
    def of_cards(rules: Rules, cards: Iterable[Card]) -> "Deal":
        """Take the cards in the order given, checking that they make up the pack."""
        ordered = _with_serials(cards)
        check_pack(rules, ordered)
        return Deal(rules, ordered)

    def start(self) -> Position:
        """Lay the cards out: the columns row by row, any for the waste, and then the stock."""
        sizes = self.rules.columns
        cards = iter(self.cards)
        columns: list[list[Card]] = [[] for _ in sizes]
        for row in range(max(sizes)):
            for column, size in zip(columns, sizes, strict=True):
                if row < size:
                    column.append(next(cards))
        waste = tuple(next(cards) for pile in self.rules.row(WASTE) for _ in range(pile.dealt))
        return Position(
            rules=self.rules,
            stock=tuple(cards)[::-1],
            waste=waste,
            foundations=((),) * len(self.rules.row(FOUNDATION)),
            columns=tuple(map(tuple, columns)),
            hidden=tuple(pile.dealt_face_down for pile in self.rules.row(COLUMN)),
            cells=((),) * len(self.rules.row(CELL)),
        )


def random_deal_number() -> int:
    """Pick a deal at random, among those whose number is short enough to pass on."""
    return random.SystemRandom().randrange(1, 10**9)


def check_deal_number(number: int) -> None:
    """Raise `DealError` unless a deal has this number."""
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise _bad_number(str(number))


def parse_deal_number(text: str) -> int:
    """Read a deal number such as ``1234``, ``#1234`` or ``1 234``."""
    match = _NUMBER.fullmatch(text.strip())
    if match is None:
        raise _bad_number(text)
    return int(re.sub(r"\D", "", match[1]))


# All deals share their cards, so the collector has few to walk in a server with many games.
_card = lru_cache(maxsize=8192)(Card)


def _with_serials(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(_card(card.rank, card.suit, serial) for serial, card in enumerate(cards))


def _bad_number(text: str) -> DealError:
    return DealError(
        N_("A deal number is a whole number from 1 to {last}, not “{text}”."),
        last=LAST_DEAL_NUMBER,
        text=quoted(text),
    )


def check_pack(rules: Rules, cards: tuple[Card, ...]) -> None:
    """Raise `DealError`, naming the cards that are missing or doubled, unless it is the pack."""
    given, needed = Counter(cards), Counter(rules.pack())
    missing, extra = needed - given, given - needed
    if missing and extra:
        template = N_("The deal lacks {missing} and has too many of {extra}.")
    elif missing:
        template = N_("The deal has {count} cards, not {size}: it lacks {missing}.")
    elif extra:
        template = N_("The deal has {count} cards, not {size}: it has too many of {extra}.")
    else:
        return
    raise DealError(
        template,
        missing=_name_some(missing),
        extra=_name_some(extra),
        count=len(cards),
        size=needed.total(),
    )


def _name_some(cards: Counter[Card]) -> str:
    names = [str(card) for card in cards]
    return ", ".join(names[:_MOST_CARDS_NAMED]) + (" …" if len(names) > _MOST_CARDS_NAMED else "")
