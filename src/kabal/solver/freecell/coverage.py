"""Which rules this package covers."""

from kabal.engine.notation import CELL, COLUMN, FOUNDATION
from kabal.engine.piles import ACE_TO_KING, ANY_RANK, Build, ranks
from kabal.engine.rules import Rules
from kabal.solver.coverage import reads_all
from kabal.solver.freecell.table import MOST_CELLS, MOST_COLUMNS

# What each kind of pile lets go of and takes, and whether it refuses runs.
_PILES = {
    COLUMN: ("run", ranks(ANY_RANK, lambda rank, top: rank == top - 1), Build.OTHER_COLOUR, False),
    CELL: ("top", ranks(ANY_RANK, lambda _rank, _top: False), Build.ANY_SUIT, True),
    FOUNDATION: ("nothing", ACE_TO_KING.ranks, ACE_TO_KING.suits, True),
}


def covers(rules: Rules) -> bool:
    """Whether these are FreeCell's rules, with no card twice, and a table has room for them."""
    return (
        reads_all(rules, ["shuffle"])
        and all(
            _PILES.get(pile.name[0])
            == (pile.lifts, pile.takes.ranks, pile.takes.suits, bool(pile.takes.refusal_of_runs))
            and not (pile.takes.pairs_to or pile.covered_by or pile.dealt_face_down)
            for pile in rules.piles
        )
        and rules.run is Build.OTHER_COLOUR
        and rules.runs_need_room
        and not rules.whole_runs_leave
        and len(rules.row(FOUNDATION)) == len(rules.suits) == rules.suit_count
        and sum(rules.columns) == len(rules.pack())
        and len(rules.columns) <= MOST_COLUMNS
        and len(rules.row(CELL)) <= MOST_CELLS
    )
