"""Piles as a file gives them, before any game's rules are asked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from kabal.engine.cards import ACE, Card
from kabal.engine.errors import DealError, KabalError
from kabal.engine.position import Pile

LONGEST_BOARD = 20_000

_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


@dataclass
class Board:
    """Each pile runs from bottom to top. A kind of pile that the file leaves out is None."""

    columns: list[Pile] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    stock: Pile | None = None
    waste: Pile = ()
    cells: list[Pile] | None = None
    foundations: list[Pile] = field(default_factory=list)
    blanks: list[int] = field(default_factory=list)
    """For each blank line, how many columns stand before it. It may be an empty column."""
    is_bare: bool = False
    """Whether it is only lines of cards, with no other pile and none face down."""
    is_in_dealing_order: bool = False
    """Whether the "columns" are only the lines of one long list of cards."""

    @property
    def cards(self) -> Pile:
        """Every card, the columns' first."""
        others = (self.stock or (), self.waste, *(self.cells or ()), *self.foundations)
        return tuple(chain(*self.columns, *others))

    def add_column(self, cards: Pile, face_down: Sequence[bool]) -> None:
        """Add a column. Its last card is turned up, as it would be in play."""
        hidden = sum(face_down[:-1])
        if not all(face_down[:hidden]):
            raise DealError(
                "In column {number}, a face-down card lies on the face-up {card}.",
                number=len(self.columns) + 1,
                card=cards[face_down.index(False)],
            )
        self.columns.append(cards)
        self.hidden.append(hidden)


def read_card(word: str) -> Card:
    """Read a card, whose rank may be a number from 1 to 13."""
    return Card.parse(re.sub(r"^1[123]?(?=[CDHScdhs]$)", lambda n: _NUMBERED_RANKS[n[0]], word))


def up_to(top: Card) -> Pile:
    """Return the foundation that has this card on top."""
    return tuple(Card(rank, top.suit) for rank in range(ACE, top.rank + 1))


def foundations_of(cards: Iterable[Card]) -> list[Pile]:
    """Sort a list of all the foundations' cards, or of their top cards, into piles."""
    tops: list[Card] = []
    for card in cards:
        if (below := Card(card.rank - 1, card.suit)) in tops:
            tops[tops.index(below)] = card
        else:
            tops.append(card)
    return list(map(up_to, tops))


def check_length(text: str) -> None:
    """Refuse a text that is far too long for one position."""
    if len(text) > LONGEST_BOARD:
        raise DealError("A position can be at most {limit:,} characters.", limit=LONGEST_BOARD)


def unknown_shape(cause: KabalError | str) -> DealError:
    """Return the one message for a file that is in none of the formats."""
    return DealError(
        "This is neither a list with a deal on each line, nor a position as PySol, Freecell Solver "
        "or Solvitaire writes it. {cause}",
        cause=str(cause),
    )
