"""Shares one budget among searches that take turns, until one of them has a verdict."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from kabal.solver.budget import Budget, Verdict

_SLICE = 1000


class Turn(NamedTuple):
    """The nodes that a search has spent, and what came of it. A win is moves on a `Board`."""

    nodes: int
    verdict: Verdict = "unknown"
    line: Sequence[int] = ()


Allowed: TypeAlias = Callable[[], int]
"""Says how many nodes this turn may have."""
Search: TypeAlias = Callable[[Allowed], Iterator[Turn]]


def take_turns(shares: dict[Search, int], budget: Budget) -> Turn:
    """Run searches, each with its share of the nodes. Return the verdict, with all nodes."""
    spent = allowed = 0
    running = {search: search(lambda: allowed) for search in shares}
    had = dict.fromkeys(shares, 0.0)
    while running and (allowed := budget.allowance(spent, _SLICE)):
        search = min(running, key=had.__getitem__)
        if (turn := next(running[search], None)) is None:
            del running[search]
            continue
        had[search] += turn.nodes / shares[search]
        spent += turn.nodes
        # A proof's last step may run a little over.
        spent = min(spent, budget.nodes or spent)
        if turn.verdict != "unknown":
            return turn._replace(nodes=spent)
    return Turn(spent)
