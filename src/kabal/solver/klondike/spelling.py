"""Spells a line out as the engine's moves, adding the draws and swaps that a key forgets."""

from kabal.engine.notation import COLUMN_NAMES, DRAW, FOUNDATION_NAMES, WASTE, Move
from kabal.engine.position import Position
from kabal.solver.klondike.cardsets import card_index


def spell_out(position: Position, line: list[int]) -> list[Move]:
    """Turn a line that is legal from this position into moves."""
    table = _Table(position)
    for step, move in enumerate(line):
        card = move >> 1
        if move & 1:
            table.send_up(card)
        else:
            table.send_across(card, line[step:])
    return table.moves


def _better_base(card: int, coming: list[int]) -> int:
    """Choose between two free twins, so that the first to go up is bare by then."""
    riders = {card}
    for move in coming:
        moved = move >> 1
        if moved | 1 == card | 1:
            riders = riders - {moved} if move & 1 else riders | {moved}
        elif moved | 1 == card + 4 | 1 and move & 1:
            return moved ^ 1 if card in riders else moved
        if not riders:
            break
    return card + 4


class _Table:
    """The piles as lists of card numbers, and the moves made so far."""

    def __init__(self, position: Position) -> None:
        self.moves: list[Move] = []
        self._draw = position.rules.draw
        self._stock = [card_index(card) for card in position.waste + position.stock[::-1]]
        self._waste_size = len(position.waste)
        self._columns = COLUMN_NAMES[: len(position.columns)]
        self._foundations = FOUNDATION_NAMES[: len(position.foundations)]
        self._piles = {
            name: [card_index(card) for card in position.pile(name)]
            for name in self._columns + self._foundations
        }
        self._where = {card: name for name, pile in self._piles.items() for card in pile}

    def send_up(self, card: int) -> None:
        """Put a card on its foundation, first handing any run on it over to its twin."""
        source = self._where.get(card)
        if source and (pile := self._piles[source])[-1] != card:
            self._move(pile[pile.index(card) + 1], self._where[card ^ 1])
        lower = (card ^ 2) - 4
        self._move(card, self._where[lower] if lower >= 0 else self._empty(self._foundations))

    def send_across(self, card: int, coming: list[int]) -> None:
        """Put a card in a column. Of two twins, choose the one that spares a swap."""
        bases = [base for base in (card + 4, (card + 4) ^ 1) if self._is_last_in_column(base)]
        if len(bases) == 2:
            bases = [_better_base(card, coming)]
        self._move(card, self._where[bases[0]] if bases else self._empty(self._columns))

    def _is_last_in_column(self, card: int) -> bool:
        name = self._where.get(card)
        return name in self._columns and self._piles[name][-1] == card

    def _empty(self, names: tuple[str, ...]) -> str:
        return next(name for name in names if not self._piles[name])

    def _move(self, card: int, target: str) -> None:
        source = self._where.get(card, WASTE)
        if source == WASTE:
            self._draw_to(card)
            self._waste_size -= 1
            cards = [self._stock.pop(self._waste_size)]
        else:
            pile = self._piles[source]
            first = pile.index(card)
            cards, pile[first:] = pile[first:], []
        self._piles[target] += cards
        for moved in cards:
            self._where[moved] = target
        self.moves.append(Move(source, target, len(cards)))

    def _draw_to(self, card: int) -> None:
        wanted, size = self._stock.index(card) + 1, len(self._stock)
        while self._waste_size != wanted:
            self._waste_size = min(self._waste_size % size + self._draw, size)
            self.moves.append(DRAW)
