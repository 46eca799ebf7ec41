"""Where every card lies."""

from collections.abc import Iterator
from typing import NamedTuple

from kabal.engine.cards import Card
from kabal.engine.errors import N_, IllegalMoveError, quoted
from kabal.engine.notation import (
    COLUMN,
    COLUMN_NAMES,
    FOUNDATION_NAMES,
    PILE_INDICES,
    STOCK,
    WASTE,
    pile_index,
)
from kabal.engine.rules import Rules

Pile = tuple[Card, ...]


class Position(NamedTuple):
    """All piles, face-down cards included. Each runs from bottom to top, the stock too."""

    rules: Rules
    stock: Pile
    waste: Pile
    foundations: tuple[Pile, ...]
    columns: tuple[Pile, ...]
    hidden: tuple[int, ...]
    """How many cards at the bottom of each column are face down."""

    @property
    def is_won(self) -> bool:
        """Whether every card is on a foundation."""
        return not (self.stock or self.waste or any(self.columns))

    def piles(self) -> Iterator[tuple[str, Pile]]:
        """Yield each pile's name and cards."""
        yield STOCK, self.stock
        if self.rules.has_waste:
            yield WASTE, self.waste
        yield from zip(FOUNDATION_NAMES, self.foundations, strict=False)
        yield from zip(COLUMN_NAMES, self.columns, strict=False)

    def pile(self, name: str) -> Pile:
        """Return the cards of the pile with this name."""
        if (index := PILE_INDICES.get(name)) is not None:
            row = self.columns if name[0] == COLUMN else self.foundations
            if index < len(row):
                return row[index]
        elif name == WASTE and self.rules.has_waste:
            return self.waste
        elif name == STOCK:
            return self.stock
        raise IllegalMoveError(N_("This game has no pile “{name}”."), name=quoted(name))

    def face_down(self, name: str) -> int:
        """Count the face-down cards at the bottom of a pile."""
        if name == STOCK:
            return len(self.stock)
        return self.hidden[pile_index(name)] if name[0] == COLUMN else 0

    def run_length(self, column: int) -> int:
        """Count the cards at the end of a column that are joined as a run."""
        cards, joined = self.columns[column], self.rules.run.allows
        first = len(cards) - 1
        while first > self.hidden[column] and joined(cards[first], cards[first - 1]):
            first -= 1
        return len(cards) - first if cards else 0

    def find(self, serial: int) -> tuple[str, int]:
        """Return the pile that holds a card, and how many cards it would take along."""
        for name, cards in self.piles():
            for index, card in enumerate(cards):
                if card.serial == serial:
                    return name, len(cards) - index
        raise IllegalMoveError(N_("This game has no card number {serial}."), serial=serial)

    def __str__(self) -> str:
        return "\n".join(
            " ".join(
                [f"{name}:"]
                + ["##"] * self.face_down(name)
                + [str(card) for card in cards[self.face_down(name) :]]
            )
            for name, cards in self.piles()
        )
