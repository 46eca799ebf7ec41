"""Every table that a last pass can lead to, over the engine's own moves. Nothing is pruned."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE, Move
from kabal.engine.position import Position
from kabal.puzzles.goals import Goal
from tools.puzzles.search import TooLargeError

MOST_TABLES = 400
_serial = attrgetter("serial")


@dataclass(slots=True, eq=False)
class Table:
    """A position, and a move to each table that follows it."""

    position: Position
    moves: dict["Table", Move] | None = None


class Graph:
    """The tables of one deal that have been met, so that its puzzles share the work."""

    def __init__(self) -> None:
        self._tables: dict[Hashable, Table] = {}

    def table(self, position: Position) -> Table:
        """Look a position up. The order of the columns and of the foundations is forgotten."""
        waste = position.waste[-1:] if position.rules.pile[WASTE].lifts == "nothing" else None
        key = (
            frozenset(tuple(map(_serial, cards)) for cards in position.columns if cards),
            position.hidden,
            tuple(map(_serial, waste or position.waste)),
            len(position.stock),
        )
        if key not in self._tables:
            self._tables[key] = Table(position)
        return self._tables[key]

    def following(self, position: Position, *, may_draw: bool) -> Iterator[tuple[Move, Position]]:
        """Yield each move and what it leads to. A pair is spelt one way only."""
        for move in sorted(legal_moves(position)):
            if move == DRAW:
                is_wanted = may_draw
            else:
                pairs = position.rules.pile[move.target].takes.pairs_to
                is_wanted = not pairs or move.source < move.target
            if is_wanted:
                yield move, apply(position, move)

    def tables_from(self, goal: Goal) -> dict[Table, dict[Table, Move]]:
        """Map every table that play can reach, the start first, or raise `TooLargeError`."""
        found: dict[Table, dict[Table, Move]] = {}
        waiting = [self.table(goal.start)]
        met = set(waiting)
        for table in waiting:
            if table.moves is None:
                after = self.following(table.position, may_draw=goal.may_draw)
                is_won = table.position.is_won
                table.moves = {} if is_won else {self.table(to): move for move, to in after}
                table.moves.pop(table, None)
            found[table] = table.moves
            waiting += (to for to in table.moves if to not in met)
            met.update(table.moves)
            if len(waiting) > MOST_TABLES:
                raise TooLargeError
        return found
