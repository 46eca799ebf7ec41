"""Games of other shapes than ours, which show that the design has room for them."""

from dataclasses import replace

from kabal.engine.cards import KING
from kabal.engine.piles import (
    ANY_RANK,
    FOUNDATION_PILE,
    STOCK_PILE,
    WASTE_PILE,
    Build,
    PileRules,
    Place,
    Takes,
    columns,
    ranks,
    row_of,
)
from kabal.engine.rules import Rules
from kabal.games import rules_for

_FINAL_FOUNDATION = replace(FOUNDATION_PILE, lifts="nothing", refusal_to_lift="It stays.")
_ONE_CARD = Takes("It is taken.", ranks(ANY_RANK, lambda *_: False), refusal_of_runs="One card.")
_THIRTEEN = Takes("Make 13.", ranks((), lambda rank, top: rank + top == 13), pairs_to="f1")
_KINGS = Takes("Only a king.", ranks([KING], lambda rank, _top: rank == KING))
_NEIGHBOURS = Takes("One up or down.", ranks((), lambda rank, top: (rank - top) % 13 in {1, 12}))


def _overlapping(rows: list[list[float]], takes: Takes, *, hides: bool) -> list[PileRules]:
    """Lay single cards out in rows, each under those half a card away in the next."""
    spots = [(x, y) for y, row in enumerate(rows) for x in row]
    names = {spot: f"t{number}" for number, spot in enumerate(spots, 1)}
    piles = []
    for (x, y), name in names.items():
        cover = tuple(names[at] for at in ((x - 0.5, y + 1), (x + 0.5, y + 1)) if at in names)
        pile = PileRules(name, "Place {number}", "", Place("field", x, y / 2), takes, dealt=1)
        piles.append(replace(pile, covered_by=cover, dealt_face_down=int(hides and bool(cover))))
    return piles


WITH_CELLS = Rules(
    "cells",
    (
        *row_of(PileRules("c", "Cell {number}", "C", Place("hand"), _ONE_CARD), 4),
        *row_of(_FINAL_FOUNDATION, 4),
        *columns([7] * 4 + [6] * 4, Build.OTHER_COLOUR, face_down=False),
    ),
    runs_need_room=True,
    passes=1,
)
WITH_PAIRS = Rules(
    "pairs",
    (
        replace(STOCK_PILE, lifts="top", takes=_THIRTEEN),
        replace(WASTE_PILE, takes=_THIRTEEN),
        *row_of(replace(_FINAL_FOUNDATION, takes=_KINGS), 1),
        *_overlapping(
            [[3 - row / 2 + x for x in range(row + 1)] for row in range(7)], _THIRTEEN, hides=False
        ),
    ),
    passes=3,
    turning_over_draws=False,
    stock_may_remain=True,
)
WITH_PEAKS = Rules(
    "peaks",
    (
        STOCK_PILE,
        replace(WASTE_PILE, takes=_NEIGHBOURS, dealt=1, lifts="nothing", refusal_to_lift="No."),
        *_overlapping(
            [[1.5, 4.5, 7.5], [1, 2, 4, 5, 7, 8], [x + 0.5 for x in range(9)], list(range(10))],
            Takes("Cards go to the waste."),
            hides=True,
        ),
    ),
    passes=1,
    stock_may_remain=True,
)
THREE_PASSES = replace(
    rules_for("klondike", draw=3), passes=3, settings=(("draw", 3), ("passes", 3))
)
OTHER_SHAPES = (WITH_CELLS, WITH_PAIRS, WITH_PEAKS, THREE_PASSES)
