"""Sweeps with an ever wider beam, until one wins, one leaves nothing out, or the budget ends."""

from itertools import count

from kabal.engine.position import Position
from kabal.solver.budget import Budget, Finding
from kabal.solver.general.beam import FULL, PAUSED, advance, line_to, new_store, new_sweep
from kabal.solver.general.board import board_of
from kabal.solver.general.finder_costs import finder_costs_of
from kabal.solver.general.game import game_of
from kabal.solver.general.shortening import shortened
from kabal.solver.general.tidying import shorten

ENTRIES = (advance, shorten)

_SLICE = 1000
_FIRST_WIDTH = 2
_MOST_OVERFLOWS = 8


def search(position: Position, budget: Budget) -> Finding:
    """Look for a win from a position of any game."""
    rules = position.rules
    game, costs, start = game_of(rules), finder_costs_of(rules), board_of(position)
    store = new_store(budget.usable_mb)
    memory = store.nodes, store.boards, store.moves, store.entrants, *store.heaps
    width, all_moves, spent, overflows = _FIRST_WIDTH, False, 0, 0
    for salt in count():
        progress, seen = new_sweep(store, start, width, salt, all_moves=all_moves)
        outcome, nodes = PAUSED, 0
        while outcome == PAUSED and (allowed := budget.allowance(spent + nodes, _SLICE)):
            outcome = advance(game, costs, progress, seen, *memory, nodes + allowed)
            nodes = progress.nodes
        spent += nodes
        if outcome >= 0:
            return shortened(position, line_to(store, outcome), store, spent, budget)
        is_too_wide = outcome == FULL or width > len(store.nodes)
        overflows += is_too_wide
        if outcome == PAUSED or overflows == _MOST_OVERFLOWS:
            break
        if is_too_wide:
            width = max(width // 3, 1)
        elif progress.is_cut:
            width *= 2
        elif all_moves:
            return Finding("unwinnable", [], spent)
        else:
            all_moves = True
    return Finding("unknown", [], spent)
