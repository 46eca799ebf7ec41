"""Sets of cards as 52-bit masks. Each rank has four bits: clubs, diamonds, hearts and spades."""

from kabal.engine.cards import SUITS, Card
from kabal.solver.jit import kernel

CARDS = 52
KINGS = 0xF << 48
CLUBS = 0x1111111111111
_CLUBS_AND_HEARTS = 5 * CLUBS
_CLUBS_AND_DIAMONDS = 3 * CLUBS


def card_index(card: Card) -> int:
    """Return a card's bit."""
    return 4 * (card.rank - 1) + SUITS.index(card.suit)


@kernel
def near(cards: int) -> int:
    """Exchange each card for one of the other colour: ♣ with ♦, and ♥ with ♠."""
    return (cards & _CLUBS_AND_HEARTS) << 1 | cards >> 1 & _CLUBS_AND_HEARTS


@kernel
def far(cards: int) -> int:
    """Exchange each for the second card of the other colour: ♣ with ♥, and ♦ with ♠."""
    return (cards & _CLUBS_AND_DIAMONDS) << 2 | cards >> 2 & _CLUBS_AND_DIAMONDS


@kernel
def other_colour(cards: int) -> int:
    """Return both cards of each one's rank and the other colour."""
    return near(cards) | far(cards)
