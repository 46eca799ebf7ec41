"""Which rules this package covers."""

from kabal.engine.piles import Build
from kabal.engine.rules import Rules
from kabal.solver.coverage import is_plain
from kabal.solver.klondike.cardsets import SUIT_ORDER
from kabal.solver.klondike.state import COLUMN_BITS, COLUMNS, MOST_DEALT, MOST_PASSES, STOCK_SIZE


def covers(rules: Rules) -> bool:
    """Whether these are Klondike's rules, and a key has room for the game."""
    return (
        is_plain(rules, MOST_PASSES)
        and sorted(rules.suits) == sorted(SUIT_ORDER)
        and rules.build is rules.run is Build.OTHER_COLOUR
        and rules.only_king_in_gap
        and rules.draw in {1, 3}
        and not (rules.runs_need_room or rules.whole_runs_leave)
        and all(pile.dealt_face_down >= pile.dealt - 1 for pile in rules.piles)
        and len(rules.columns) <= COLUMNS
        and max(rules.columns) <= MOST_DEALT
        and sum(size.bit_length() for size in rules.columns) <= COLUMN_BITS
        and len(rules.pack()) - sum(rules.columns) <= STOCK_SIZE
    )
