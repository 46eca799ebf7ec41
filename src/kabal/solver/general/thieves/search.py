"""Takes turns at sweeps of freed cards, at a proof of loss, and at the win finder's own sweeps."""

from collections.abc import Generator, Iterator
from functools import partial

from kabal.engine.position import Position
from kabal.solver.budget import Budget, Finding
from kabal.solver.general import search as general
from kabal.solver.general.beam import new_store
from kabal.solver.general.shortening import shortened
from kabal.solver.general.thieves.beam import PAUSED, WON, new_sweep, sweep, widest
from kabal.solver.general.thieves.costs import stage_weights
from kabal.solver.general.thieves.outline import Layout
from kabal.solver.general.thieves.proof import LOST, UNFINISHED, exhaust, new_proof
from kabal.solver.general.thieves.reading import fits, read
from kabal.solver.general.thieves.table import Table
from kabal.solver.general.turns import Allowed, Search, Turn, take_turns

ENTRIES = (sweep, exhaust, *general.ENTRIES)

_FIRST_WIDTH, _WIDENING = 8, 3


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position."""
    if not fits(position):
        return general.search(position, budget)
    spent, verdict, line = take_turns(_searches(position, budget.usable_mb), budget)
    if verdict == "winnable":
        return shortened(position, [*line], new_store(budget.usable_mb), spent, budget)
    return Finding(verdict, [], spent)


def _searches(position: Position, memory_mb: int) -> dict[Search, int]:
    """Share out the memory, and the nodes."""
    (layout, start), size = read(position), (memory_mb << 20) // 3
    return {
        partial(_sweeps, layout, start, size): 3,
        partial(_proof, layout, start, size): 3,
        partial(general.sweeps, position, new_store(memory_mb // 4)): 1,
    }


def _sweeps(layout: Layout, start: Table, size: int, allowed: Allowed) -> Iterator[Turn]:
    width = _FIRST_WIDTH
    while (yield from _sweep(layout, start, width, allowed)) and width < widest(size):
        width = min(width * _WIDENING, widest(size))


def _sweep(
    layout: Layout, start: Table, width: int, allowed: Allowed
) -> Generator[Turn, None, bool]:
    """Sweep once, and return whether a wider sweep would see more."""
    beam, outcome = new_sweep(start, width), PAUSED
    while outcome == PAUSED:
        before = beam.progress.nodes
        outcome = sweep(layout, stage_weights(), *beam, before + allowed())
        nodes = beam.progress.nodes - before
        if outcome == WON:
            yield Turn(nodes, "winnable", beam.line[1 : beam.line[0] + 1])
        else:
            yield Turn(nodes)
    return bool(beam.progress.is_cut)


def _proof(layout: Layout, start: Table, size: int, allowed: Allowed) -> Iterator[Turn]:
    proof, outcome = new_proof(start.outline, size), UNFINISHED
    while outcome == UNFINISHED:
        before = proof.tally.nodes
        outcome = exhaust(layout, *proof, before + allowed())
        yield Turn(proof.tally.nodes - before, "unwinnable" if outcome == LOST else "unknown")
