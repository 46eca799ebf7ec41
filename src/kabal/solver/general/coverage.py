"""Which rules this package covers."""

from kabal.engine.piles import Build
from kabal.engine.rules import Rules
from kabal.solver.coverage import is_plain
from kabal.solver.general.board import MOST_FOUNDATIONS, STOCK


def covers(rules: Rules) -> bool:
    """Whether the kernels know these rules, and a board has room for the game."""
    return (
        is_plain(rules, also_read=["deals_onto_gaps"])
        and (rules.has_waste or not rules.redeal)
        and (rules.run is Build.SAME_SUIT or not rules.whole_runs_leave)
        and len(rules.columns) <= STOCK
        and len(rules.suits) <= MOST_FOUNDATIONS
    )
