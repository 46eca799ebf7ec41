"""Where every card lies."""

from collections.abc import Iterator
from typing import NamedTuple

from kabal.engine.cards import Card
from kabal.engine.errors import N_, IllegalMoveError, quoted
from kabal.engine.notation import COLUMN, FOUNDATION, STOCK, WASTE, pile_index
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
    cells: tuple[Pile, ...] = ()
    turnovers: int = 0
    """How often the waste has been turned over. Counted only where there is a limit."""

    @property
    def is_won(self) -> bool:
        """Whether the table is cleared."""
        if any(self.columns) or any(self.cells):
            return False
        return self.rules.stock_may_remain or not (self.stock or self.waste)

    @property
    def may_turn_over(self) -> bool:
        """Whether the stock has another pass after this one."""
        return self.rules.passes is None or self.turnovers + 1 < self.rules.passes

    @property
    def passes_left(self) -> int | None:
        """How many passes are not over yet, if there is a limit."""
        passes = self.rules.passes
        return None if passes is None else passes - self.turnovers - (not self.stock)

    def piles(self) -> Iterator[tuple[str, Pile]]:
        """Yield each pile's name and cards."""
        return zip(self.rules.pile, map(self.pile, self.rules.pile), strict=True)

    def pile(self, name: str) -> Pile:
        """Return the cards of the pile with this name."""
        if name not in self.rules.pile:
            raise IllegalMoveError(N_("This game has no pile “{name}”."), name=quoted(name))
        row = name[0]
        if row == COLUMN:
            return self.columns[pile_index(name)]
        if row == FOUNDATION:
            return self.foundations[pile_index(name)]
        if row == WASTE:
            return self.waste
        return self.stock if row == STOCK else self.cells[pile_index(name)]

    def with_pile(self, name: str, cards: Pile) -> "Position":
        """Replace a pile's cards, turning a face-down card that is left on top of a column."""
        rules, stock, waste, foundations, columns, hidden, cells, turnovers = self
        row, index = name[0], pile_index(name)
        if row == COLUMN:
            columns = (*columns[:index], cards, *columns[index + 1 :])
            if cards and hidden[index] == len(cards):
                hidden = (*hidden[:index], len(cards) - 1, *hidden[index + 1 :])
        elif row == FOUNDATION:
            foundations = (*foundations[:index], cards, *foundations[index + 1 :])
        elif row == WASTE:
            waste = cards
        elif row == STOCK:
            stock = cards
        else:
            cells = (*cells[:index], cards, *cells[index + 1 :])
        # Twice in every move, and a named tuple's own constructor takes twice as long.
        fields = rules, stock, waste, foundations, columns, hidden, cells, turnovers
        return tuple.__new__(Position, fields)

    def is_covered(self, name: str) -> bool:
        """Whether cards of other piles lie on this one."""
        return any(map(self.pile, self.rules.pile[name].covered_by))

    def face_down(self, name: str) -> int:
        """Count the face-down cards at the bottom of a pile."""
        if name == STOCK and self.stock:
            return len(self.stock) - (self.rules.pile[STOCK].lifts == "top")
        return self.hidden[pile_index(name)] if name[0] == COLUMN else 0

    def liftable(self, name: str) -> int:
        """Count the cards at the top of a pile that can be picked up."""
        pile = self.rules.pile[name]
        if pile.lifts == "nothing" or (pile.covered_by and self.is_covered(name)):
            return 0
        return (
            self.run_length(pile_index(name)) if pile.lifts == "run" else len(self.pile(name)[-1:])
        )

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
