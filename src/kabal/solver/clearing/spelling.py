"""Spells a line of states out as the engine's moves, adding the draws and pairs that it skips."""

from collections.abc import Iterator
from itertools import pairwise

from kabal.engine.notation import COLUMN_NAMES, DRAW, STOCK, WASTE, Move
from kabal.engine.position import Position
from kabal.solver.clearing.layout import CARDS, MOST_PLACES, TIME, members
from kabal.solver.jit import lowest_bit

_KING = -1


def spell_out(position: Position, line: list[int]) -> list[Move]:
    """Turn a line that begins with this position's state into moves."""
    spelled = _pairs(position, line) if position.rules.pairs_to else _chains(line)
    return list(spelled)


def _chains(line: list[int]) -> Iterator[Move]:
    for before, after in pairwise(line):
        yield from [DRAW] * ((after >> TIME) - (before >> TIME))
        yield Move(COLUMN_NAMES[lowest_bit(before ^ after)], WASTE)


def _pairs(position: Position, line: list[int]) -> Iterator[Move]:
    steps = [[*members((before ^ after) & CARDS)] for before, after in pairwise(line)]
    hand = _Hand(position, steps)
    for place, *others in steps:
        if not others:
            source, target = COLUMN_NAMES[place], hand.goal
        elif others[0] < MOST_PLACES:
            source, target = COLUMN_NAMES[place], COLUMN_NAMES[others[0]]
        else:
            yield from hand.bring_up(others[0])
            source, target = hand.take(others[0]), COLUMN_NAMES[place]
        yield Move(source, target)


class _Hand:
    """The stock and the waste, as lists of card numbers."""

    def __init__(self, position: Position, steps: list[list[int]]) -> None:
        self.goal, self._total = position.rules.pairs_to, position.rules.top_rank
        self._rank: dict[int, int] = {}
        cards = []
        for card in position.waste + position.stock[::-1]:
            cards.append(_KING if card.rank == self._total else MOST_PLACES + len(self._rank))
            if cards[-1] != _KING:
                self._rank[cards[-1]] = card.rank
        size = len(position.waste)
        self._piles = {WASTE: cards[:size], STOCK: cards[size:][::-1]}
        # After a place and its partner, a step lists the cards that were paired off to reach it.
        self._paired_for = {card: step[1] for step in steps for card in step[2:]}
        self._partners = {card for step in steps for card in step[1:2]}

    def bring_up(self, card: int) -> Iterator[Move]:
        """Yield the moves that leave a card on top of the stock or the waste."""
        stock, waste = self._piles[STOCK], self._piles[WASTE]
        while card not in (tops := waste[-1:] + stock[-1:]):
            if _KING in tops:
                yield Move(self.take(_KING), self.goal)
            elif len(tops) == 2 and self._leave_together(*tops):
                del stock[-1], waste[-1]
                yield Move(STOCK, WASTE)
            else:
                if stock:
                    waste.append(stock.pop())
                else:
                    stock[:], waste[:] = waste[::-1], []
                yield DRAW

    def take(self, card: int) -> str:
        """Remove a card that is on top, and name its pile."""
        name = WASTE if self._piles[WASTE][-1:] == [card] else STOCK
        self._piles[name].pop()
        return name

    def _leave_together(self, one: int, other: int) -> bool:
        """Cards that no step needs do so too: it costs what a draw does, and shortens a pass."""
        return (
            self._partners.isdisjoint((one, other))
            and self._paired_for.get(one) == self._paired_for.get(other)
            and self._rank[one] + self._rank[other] == self._total
        )
