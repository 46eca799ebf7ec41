"""Fits a plan that fills the gaps before it deals to rules that do not ask for that."""

from itertools import accumulate

from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position


def without_fillers(position: Position, plan: list[Move]) -> list[Move]:
    """Leave out the moves to a gap that nothing but the deal follows up."""
    if plan[-1:] != [DRAW]:
        return plan
    steps = list(zip(plan[:-1], accumulate(plan[:-2], apply, initial=position), strict=False))
    kept: list[Move] = []
    in_use: set[str] = set()
    for move, before in reversed(steps):
        piles = {move.source, move.target}
        if before.pile(move.target) or piles & in_use:
            kept.append(move)
            in_use |= piles
    return [*reversed(kept), DRAW]
