"""A casual player, whose results grade the deals.

It makes the move that looks best and never takes one back. In each game it misjudges anew which
cards are most in the way.
"""

import sys

from kabal.engine.deals import Deal
from kabal.solver.back_end import zeroed
from kabal.solver.freecell.beam import sweep
from kabal.solver.freecell.board import cards_left
from kabal.solver.freecell.costs import placed
from kabal.solver.freecell.frontier import NONE, Task, board_at, new_store
from kabal.solver.freecell.table import table_of
from kabal.solver.freecell.weights import NOVICE

_MOST_STEPS = 150


def results_of(deal: Deal, tries: int) -> tuple[float, float]:
    """Return the share of games won, and the mean share of the cards sent up."""
    table, weights = table_of(deal.start()), placed(NOVICE)
    task, store = zeroed(Task), new_store(_MOST_STEPS)
    wins = left = 0
    for salt in range(1, tries + 1):
        task.size = 0
        wins += sweep(table, weights, task, *store, 1, salt, sys.maxsize) != NONE
        left += cards_left(board_at(store, task.size - 1)).bit_count()
    return wins / tries, 1 - left / (tries * len(deal.cards))
