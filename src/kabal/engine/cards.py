"""Cards and their spelling."""

import re
from dataclasses import dataclass, field

from kabal.engine.errors import N_, NotationError, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE = 1
KING = 13

CODES = {suit: dict(enumerate((rank + suit for rank in RANKS), ACE)) for suit in SUITS}

_SYMBOLS = "♣♦♥♠"
# Phones put a variation selector after a suit symbol to make it an emoji.
_TO_LETTERS = str.maketrans(_SYMBOLS, SUITS, "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,;]+")
# What people and programs write for a card that they cannot see.
_UNKNOWN = re.compile(r"[?*X_]+|##|\?[CDHS]|[A2-9TJQK]\?")


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card, with rank 1 (ace) to 13 (king) and a suit from ``CDHS``.

    >>> str(Card.parse("10♦"))
    'TD'
    """

    rank: int
    suit: str
    serial: int = field(default=0, compare=False)
    """Its place in the deal. Tells identical cards apart, and says nothing of rank or suit."""

    @staticmethod
    def parse(text: str) -> "Card":
        """Read ``TD``, ``10d`` or ``10♦``."""
        code = _code(text)
        if (card := _BY_CODE.get(code)) is None:
            if _UNKNOWN.fullmatch(code):
                raise unknown_card(text)
            raise NotationError(
                N_("“{text}” is not a card. Write rank, then suit, as in AS or 10D."),
                text=quoted(text),
            )
        return card

    @property
    def is_red(self) -> bool:
        """Whether it is a diamond or a heart."""
        return self.suit in "DH"

    @property
    def label(self) -> str:
        """The card as it is printed: ``10♦``."""
        return RANKS[self.rank - 1].replace("T", "10") + _SYMBOLS[SUITS.index(self.suit)]

    def __str__(self) -> str:
        return CODES[self.suit][self.rank]

    def __repr__(self) -> str:
        return f"<Card {self}>"


_BY_CODE = {
    letter + suit: Card(rank, suit) for suit in SUITS for rank, letter in enumerate(RANKS, ACE)
}


def _code(text: str) -> str:
    return text.strip().upper().translate(_TO_LETTERS).replace("10", "T")


def is_card_like(word: str) -> bool:
    """Whether a word is a card, or stands for an unknown one."""
    return _code(word) in _BY_CODE or bool(_UNKNOWN.fullmatch(_code(word)))


def unknown_card(text: str) -> NotationError:
    """Return the refusal of a card that is not known."""
    return NotationError(
        N_("Every card must be known, the face-down ones too, and “{text}” is not."),
        text=quoted(text),
    )


def split_words(text: str) -> list[str]:
    """Part a text at spaces, commas and semicolons."""
    return [word for word in _SEPARATORS.split(text) if word]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces, commas or semicolons."""
    return tuple(map(Card.parse, split_words(text)))


def spell_cards(cards: tuple[Card, ...]) -> str:
    """Write cards as `parse_cards` reads them."""
    return " ".join(map(str, cards))
