"""Sweeps with an ever wider beam, until one wins, one leaves nothing out, or the budget ends."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from kabal.engine.position import Position
from kabal.solver.budget import Budget, Finding
from kabal.solver.general.beam import FULL, PAUSED, Store, advance, line_to, new_store, new_sweep
from kabal.solver.general.board import board_of
from kabal.solver.general.finder_costs import finder_costs_of
from kabal.solver.general.game import game_of
from kabal.solver.general.shortening import shortened
from kabal.solver.general.tidying import shorten
from kabal.solver.general.turns import Allowed, Turn, take_turns

ENTRIES = (advance, shorten)

_FIRST_WIDTH = 2
_MOST_OVERFLOWS = 8


def search(position: Position, budget: Budget) -> Finding:
    """Look for a win from a position of any game."""
    store = new_store(budget.usable_mb)
    spent, verdict, line = take_turns({partial(sweeps, position, store): 1}, budget)
    if verdict == "winnable":
        return shortened(position, [*line], store, spent, budget)
    return Finding(verdict, [], spent)


def sweeps(position: Position, store: Store, allowed: Allowed) -> Iterator[Turn]:
    """Sweep in turns, until there is a verdict or the store has proved too small."""
    rules = position.rules
    game, costs, start = game_of(rules), finder_costs_of(rules), board_of(position)
    memory = store.nodes, store.boards, store.moves, store.entrants, *store.heaps
    width, all_moves, overflows = _FIRST_WIDTH, False, 0
    for salt in count():
        progress, seen = new_sweep(store, start, width, salt, all_moves=all_moves)
        while True:
            before = progress.nodes
            outcome = advance(game, costs, progress, seen, *memory, before + allowed())
            nodes = progress.nodes - before
            if outcome != PAUSED:
                break
            yield Turn(nodes)
        is_too_wide = outcome == FULL or width > len(store.nodes)
        overflows += is_too_wide
        if outcome >= 0:
            yield Turn(nodes, "winnable", line_to(store, outcome))
        elif all_moves and not (is_too_wide or progress.is_cut):
            yield Turn(nodes, "unwinnable")
        else:
            yield Turn(nodes)
        if overflows == _MOST_OVERFLOWS:
            return
        if is_too_wide:
            width = max(width // 3, 1)
        elif progress.is_cut:
            width *= 2
        else:
            all_moves = True
