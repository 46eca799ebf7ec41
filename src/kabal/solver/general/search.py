"""Sweeps with an ever wider beam, until one wins, one leaves nothing out, or the budget ends."""

from itertools import count

from kabal.engine.deals import Deal
from kabal.engine.position import Position
from kabal.games import rules_for
from kabal.solver.budget import Budget, Finding
from kabal.solver.general.beam import FULL, PAUSED, advance, line_to, new_store, new_sweep
from kabal.solver.general.board import board_of
from kabal.solver.general.evaluation import costs_of
from kabal.solver.general.game import game_of
from kabal.solver.general.spelling import spell_out
from kabal.solver.general.tidying import tidied
from kabal.solver.general.weights import weights_for

_SLICE = 1000
_FIRST_WIDTH = 2
_MOST_OVERFLOWS = 8


def search(position: Position, budget: Budget) -> Finding:
    """Look for a win from a position of any game."""
    rules = position.rules
    game, costs, start = game_of(rules), costs_of(rules, weights_for(rules)), board_of(position)
    store = new_store(budget.memory_mb)
    width, all_moves, spent, overflows = _FIRST_WIDTH, False, 0, 0
    for salt in count():
        progress, seen = new_sweep(store, start, width, salt, all_moves=all_moves)
        outcome, nodes = PAUSED, 0
        while outcome == PAUSED and (allowed := budget.allowance(spent + nodes, _SLICE)):
            outcome = advance(game, costs, progress, seen, *store, nodes + allowed)
            nodes = int(progress["nodes"])
        spent += nodes
        if outcome >= 0:
            steps = tidied(game, start, line_to(store, outcome))
            return Finding("winnable", spell_out(position, steps), spent)
        is_too_wide = outcome == FULL or width > len(store.nodes)
        overflows += is_too_wide
        if outcome == PAUSED or overflows == _MOST_OVERFLOWS:
            break
        if is_too_wide:
            width = max(width // 3, 1)
        elif progress["is_cut"]:
            width *= 2
        elif all_moves:
            return Finding("unwinnable", [], spent)
        else:
            all_moves = True
    return Finding("unknown", [], spent)


def warm_up() -> None:
    """Compile the kernels, or load them from disk."""
    search(Deal.numbered(rules_for("spider"), 1).start(), Budget())
