"""Lays out a position whose unseen cards may lie in any way, for the kernels that sample it."""

from ctypes import c_double, c_int64

from kabal.engine.notation import COLUMN, DRAW, STOCK, WASTE, Move, pile_index
from kabal.engine.position import Position
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.clearing.descent import STACK_SIZE, Descent
from kabal.solver.clearing.layout import MOST_PLACES, layout_of, stock_of
from kabal.solver.clearing.relaxation import Memo
from kabal.solver.clearing.sampling import NO_STEP, play_worlds
from kabal.solver.clearing.steps import DRAWS, stock_top, waste_top
from kabal.solver.jit import Numbers

_SLOTS = 512


class Worlds:
    """The ways in which a position's unseen cards may lie."""

    def __init__(self, position: Position, stock_seen: bool) -> None:
        self._layout = layout = layout_of(position)
        hidden = () if stock_seen else position.stock[: position.face_down(STOCK)]
        size = len(stock_of(position._replace(stock=hidden, waste=())))
        unseen = [place for place, count in enumerate(position.hidden) if count]
        unseen += range(MOST_PLACES + layout.stock_size - size, MOST_PLACES + layout.stock_size)
        # Where the cards really lie must not matter, even as the order that a shuffle starts from.
        for card, rank in zip(unseen, sorted(layout.rank[card] for card in unseen), strict=True):
            layout.rank[card] = rank
        descent = zeroed(Descent)
        descent.wants_a_win = True
        tables = reserved(c_int64 * _SLOTS), reserved(c_int64 * STACK_SIZE)
        self._room = layout, descent, zeroed(Memo), *tables, _placed(unseen)

    def wins(self, worlds: range) -> float:
        """Count the worlds that are won."""
        return self._played([NO_STEP], worlds, by_degrees=False)[0]

    def scores(self, moves: list[Move], worlds: range) -> list[float]:
        """Play each move out in the same worlds, and add up how well the games end."""
        return self._played([self._step_of(move) for move in moves], worlds, by_degrees=True)

    def _played(self, steps: list[int], worlds: range, *, by_degrees: bool) -> list[float]:
        scores = zeroed(c_double * len(steps))
        play_worlds(*self._room, _placed(steps), scores, worlds.start, worlds.stop, int(by_degrees))
        return list(scores)

    def _step_of(self, move: Move) -> int:
        if move == DRAW:
            return DRAWS
        start = self._layout.start
        tops = {STOCK: stock_top(start), WASTE: waste_top(start)} if self._layout.in_pairs else {}
        return sum(
            1 << pile_index(name) if name[0] == COLUMN else tops.get(name, 0) for name in move[:2]
        )


def _placed(numbers: list[int]) -> Numbers:
    placed = reserved(c_int64 * len(numbers))
    placed[:] = [*numbers]
    return placed
