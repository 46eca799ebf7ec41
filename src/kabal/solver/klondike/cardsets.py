"""Sets of cards as 52-bit masks.

Each rank has four bits. Twins (same rank and colour) are neighbours, and the colours change
sides from rank to rank, so the pair that a card may lie on is always four bits higher.
"""

from collections.abc import Iterable

from kabal.engine.cards import Card
from kabal.solver.jit import kernel

ALL = (1 << 52) - 1
ACES = 0xF
SUIT_ORDER = "CSDH"
_FIRST_TWINS = 0x5555555555555
_LEFT_PAIRS = 0x3333333333333
_CLUBS = 0x1414141414141
_DIAMONDS = 0x4141414141414


def card_index(card: Card) -> int:
    """Return a card's bit."""
    rank = card.rank - 1
    return 4 * rank + (SUIT_ORDER.index(card.suit) ^ 2 * (rank & 1))


def card_set(cards: Iterable[Card]) -> int:
    """Return the mask of these cards."""
    return sum(1 << card_index(card) for card in cards)


@kernel
def suit_of(card: int) -> int:
    """Return the place in `SUIT_ORDER` of a card's suit."""
    return (card ^ (card >> 1 & 2)) & 3


@kernel
def whole_suit(suit: int) -> int:
    """Return the thirteen cards of a suit."""
    return (_CLUBS if suit < 2 else _DIAMONDS) << (suit & 1)


@kernel
def successors(cards: int) -> int:
    """Return the next higher card in the suit of each."""
    return ((cards & _LEFT_PAIRS) << 6 | (cards & ~_LEFT_PAIRS) << 2) & ALL


@kernel
def predecessors(cards: int) -> int:
    """Return the next lower card in the suit of each."""
    return (cards & _LEFT_PAIRS) >> 2 | (cards & ~_LEFT_PAIRS) >> 6


@kernel
def with_higher(cards: int) -> int:
    """Add all higher cards in the suit of each."""
    cards |= successors(cards)
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & ALL


@kernel
def with_lower(cards: int) -> int:
    """Add all lower cards in the suit of each."""
    cards |= predecessors(cards)
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32


@kernel
def twins(cards: int) -> int:
    """Return the twin of each."""
    return (cards & _FIRST_TWINS) << 1 | cards >> 1 & _FIRST_TWINS


@kernel
def pairs_touched(cards: int) -> int:
    """Return both twins of each pair that has a member among the cards."""
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3


@kernel
def pairs_within(cards: int) -> int:
    """Return the cards whose twin is among them too."""
    return (cards & cards >> 1 & _FIRST_TWINS) * 3


@kernel
def pairs_outnumbered(fewer: int, more: int) -> int:
    """Return the pairs that have more members in the second set than in the first."""
    one_more = pairs_touched(more) & ~pairs_touched(fewer)
    return one_more | pairs_within(more) & ~pairs_within(fewer)


@kernel
def next_up(up: int) -> int:
    """Return the cards that the foundations take next."""
    return (successors(up) | ACES) & ~up


@kernel
def safe_ranks(up: int) -> int:
    """Return the cards that no column needs, as all that could lie on them can go straight up."""
    settled = pairs_within(up | next_up(up))
    return (settled << 4 | 0xF) & (settled << 8 | 0xFF)
