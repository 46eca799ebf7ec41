"""Shortens a win with ever wider beams, until one proves it shortest or the budget ends."""

from ctypes import c_int32, c_int64, sizeof
from dataclasses import replace
from math import sqrt

from kabal.engine.position import Position
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.budget import Budget, Finding
from kabal.solver.klondike.beam import NO_STEP, Beam, Room, Step, sweep
from kabal.solver.klondike.counting import ties_of
from kabal.solver.klondike.distance import Yardstick, measure_columns
from kabal.solver.klondike.guessing import weights_for
from kabal.solver.klondike.line import tidy, without_round_trips
from kabal.solver.klondike.relaxation import Memo
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import layout_of

ENTRIES = (measure_columns, sweep, tidy)

_WATCHED_NODES = 90_000
_LEAST_SIZE, _FIRST_SIZE, _SECOND_SIZE = 200, 3000, 26_000
_GROWTH, _LEAST_GROWTH, _MOST_GROWTH = 8, 1.2, 64
_SLICE = 10_000
_USUAL_TOLL, _HIGHER_TOLLS = 30, (100, 250)
"""In moves, for a position that is like all those that a beam has room for."""
_STUCK_SHARE = 0.85
"""Beams that leave more than this of the first win may all have been drawn into a dead end."""
# A step, an offer with its link, and two to four slots of the hash table.
_BYTES_PER_STEP = 2 * sizeof(Step) + 5 * sizeof(c_int32)


def shortened(position: Position, line: list[int], spent: int, budget: Budget) -> Finding:
    """Improve on a winning line that took `spent` nodes to find."""
    if not budget.shortest:
        budget = replace(budget, seconds=None, nodes=spent + _WATCHED_NODES)
    if budget.allowance(spent, _FIRST_SIZE) < _LEAST_SIZE:
        return Finding("winnable", spell_out(position, line), spent)
    best = _Best(position, line, spent)
    first_length, toll = len(best.moves), _USUAL_TOLL
    best.improve(_FIRST_SIZE, toll, budget)
    best.improve(_SECOND_SIZE, toll, budget)
    for higher in _HIGHER_TOLLS:
        if (length := len(best.moves)) > _STUCK_SHARE * first_length:
            best.improve(_SECOND_SIZE, higher, budget)
            toll = higher if len(best.moves) < length else toll
    if budget.shortest:
        _widen(best, toll, budget)
    return Finding("winnable", best.moves, best.nodes, best.is_proved)


def _widen(best: "_Best", toll: int, budget: Budget) -> None:
    """Run ever wider beams. A beam finds its wins at its very end, so the last is cut to fit."""
    size = _SECOND_SIZE
    while best.last_cost and not best.is_proved:
        nodes, seconds = best.last_cost
        affordable = min(nodes * budget.times_left(best.nodes, nodes, seconds), _most_size(budget))
        if affordable < _LEAST_GROWTH * size:
            return
        size = int(affordable) if affordable < _MOST_GROWTH * size else _GROWTH * size
        best.improve(size, toll, budget)


def _most_size(budget: Budget) -> int:
    return (budget.usable_mb << 20) // _BYTES_PER_STEP


class _Best:
    """The shortest win so far."""

    def __init__(self, position: Position, line: list[int], nodes: int) -> None:
        self._position, self._layout = position, layout_of(position)
        self._yardstick, self._memo = zeroed(Yardstick), zeroed(Memo)
        measure_columns(self._layout, self._yardstick)
        self._line, self.moves = line, spell_out(position, line)
        self.nodes, self.is_proved = nodes, False
        self.last_cost: tuple[int, float] | None = None
        """The nodes and seconds of the latest beam, if it ran to its end."""

    def improve(self, size: int, toll: int, budget: Budget) -> None:
        """Run a beam with room for so many steps, or for as many as the budget has left."""
        size, self.last_cost = budget.allowance(self.nodes, min(size, _most_size(budget))), None
        if self.is_proved or size < _LEAST_SIZE:
            return
        started, (beam, room) = budget.seconds_spent, self._started(size, toll)
        aids = self._layout, self._yardstick, weights_for(self._position.rules), self._memo
        guide = reserved(c_int64 * len(self._line))
        guide[:] = [*self._line]
        while beam.expanded < beam.kept:
            if not (allowed := budget.allowance(self.nodes + beam.expanded, _SLICE)):
                break
            sweep(*(*aids, beam, *room), guide, beam.expanded + allowed)
        self.nodes += beam.expanded
        if beam.last_step != NO_STEP:
            self._adopt(self._win_in(beam, room))
        if beam.expanded == beam.kept:
            self.last_cost = beam.expanded, budget.seconds_spent - started
            self.is_proved = not beam.lacked_room and len(self.moves) == beam.to_beat

    def _started(self, size: int, toll: int) -> tuple[Beam, Room]:
        room = Room(
            reserved(Step * size),
            zeroed(c_int32 * (2 << size.bit_length())),
            reserved(Step * size),
            reserved(c_int32 * size),
        )
        room.steps[1] = Step(self._layout.start, ties_of(self._position), NO_STEP)
        beam = zeroed(Beam)
        beam.to_beat, beam.kept, beam.guided = len(self.moves), 1, 1
        # A proof is widest early on, and a large beam has room to spare for its last layers.
        beam.greed = max(2, size.bit_length() // 3 - 1)
        beam.first_toll = toll / sqrt(size)
        return beam, room

    def _win_in(self, beam: Beam, room: Room) -> list[int]:
        line, step = [beam.last_move], room.steps[beam.last_step]
        while step.parent != NO_STEP:
            line.insert(0, step.move)
            step = room.steps[step.parent]
        return line + [2 * card + 1 for card in range(52) if beam.last_cards >> card & 1]

    def _adopt(self, line: list[int]) -> None:
        """Take a shorter line. A narrow beam may have left a round trip in it."""
        for each in line, without_round_trips(self._layout, line):
            if len(moves := spell_out(self._position, each)) < len(self.moves):
                self._line, self.moves = each, moves
