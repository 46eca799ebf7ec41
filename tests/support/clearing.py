"""Pyramid and TriPeaks, shrunk until they can be searched exhaustively."""

from dataclasses import replace

from harness.tables import PYRAMID, TRIPEAKS
from kabal.engine.piles import overlapping, ranks
from kabal.engine.rules import Points


def _triangle(rows):
    return [[(rows - size) / 2 + x for x in range(size)] for size in range(1, rows + 1)]


def small_pyramid(*, rows, top_rank, suits, passes=3):
    stock, waste, goal = (PYRAMID.pile[name] for name in ("s", "w", "f1"))
    pairs = replace(waste.takes, ranks=ranks((), lambda rank, top: rank + top == top_rank))
    alone = replace(goal.takes, ranks=ranks([top_rank], lambda rank, _top: rank == top_rank))
    piles = (
        replace(stock, takes=pairs),
        replace(waste, takes=pairs),
        replace(goal, takes=alone),
        *overlapping(_triangle(rows), pairs, face_down=False),
    )
    return replace(
        PYRAMID, piles=piles, top_rank=top_rank, suits=suits, passes=passes, points=Points()
    )


def small_peaks(*, top_rank, suits, wraps=True):
    """Two peaks on three cards and four."""
    steps = {1, top_rank - 1} if wraps else {1}
    stock, waste = TRIPEAKS.pile["s"], TRIPEAKS.pile["w"]
    neighbours = replace(waste.takes, ranks=ranks((), lambda rank, top: abs(rank - top) in steps))
    rows = (1, 2), (0.5, 1.5, 2.5), range(4)
    places = overlapping(rows, TRIPEAKS.pile["t1"].takes, face_down=True)
    piles = (stock, replace(waste, takes=neighbours), *places)
    return replace(TRIPEAKS, piles=piles, top_rank=top_rank, suits=suits, points=Points())
