"""Takes turns at ever wider sweeps for a win, and at a proof of loss."""

from dataclasses import replace
from math import inf

from kabal.engine.position import Position
from kabal.solver.budget import Budget, Finding, Verdict
from kabal.solver.general import search as general
from kabal.solver.general.beam import new_store
from kabal.solver.general.shortening import shortened
from kabal.solver.general.thieves.beam import PAUSED, WON, Sweep, new_sweep, sweep, widest
from kabal.solver.general.thieves.costs import stage_weights
from kabal.solver.general.thieves.proof import LOST, UNFINISHED, Proof, exhaust, new_proof
from kabal.solver.general.thieves.reading import fits, read

ENTRIES = (sweep, exhaust, *general.ENTRIES)

_SLICE = 1000
_FIRST_WIDTH, _WIDENING = 8, 3
_HEAD_START = 20_000
"""The nodes that the sweeps get first. They are enough for most wins."""
_PATIENCE = 20
"""Where a sweep runs out of tables, the easier game is given up if it is this much larger."""


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position. What is still open with budget left goes to the search of all moves."""
    verdict, line, spent = _decide(position, budget) if fits(position) else ("unknown", [], 0)
    # The proof may run a little over.
    spent = min(spent, budget.nodes or spent)
    if verdict == "winnable":
        return shortened(position, line, new_store(budget.usable_mb), spent, budget)
    if verdict == "unwinnable" or not budget.allowance(spent, 1):
        return Finding(verdict, [], spent)
    found = general.search(position, replace(budget, nodes=budget.nodes and budget.nodes - spent))
    return found._replace(nodes=spent + found.nodes)


def _decide(position: Position, budget: Budget) -> tuple[Verdict, list[int], int]:
    """Return a verdict, a win's moves on the position's board, and the nodes spent."""
    layout, start = read(position)
    half = (budget.usable_mb << 20) * 9 // 20
    beam: Sweep | None = new_sweep(start, _FIRST_WIDTH)
    proof: Proof | None = None
    swept, proved, most_proved = 0, 0, inf
    while (beam or proved < most_proved) and (allowed := budget.allowance(swept + proved, _SLICE)):
        if beam and (swept <= proved + _HEAD_START or proved >= most_proved):
            before = beam.progress.nodes
            outcome = sweep(layout, stage_weights(), *beam, before + allowed)
            swept += beam.progress.nodes - before
            if outcome == WON:
                return "winnable", beam.line[1 : beam.line[0] + 1], swept + proved
            if outcome != PAUSED:
                width, is_cut, beam = len(beam.kept), beam.progress.is_cut, None
                if not is_cut:
                    most_proved = min(most_proved, _PATIENCE * (swept + _HEAD_START))
                elif width < widest(half):
                    beam = new_sweep(start, min(width * _WIDENING, widest(half)))
        else:
            proof = proof or new_proof(start.outline, half)
            outcome = exhaust(layout, *proof, proved + allowed)
            proved = proof.tally.nodes
            if outcome == LOST:
                return "unwinnable", [], swept + proved
            if outcome != UNFINISHED:
                most_proved = 0
    return "unknown", [], swept + proved
