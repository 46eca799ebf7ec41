"""Which rules this package covers."""

from collections import Counter

from kabal.engine.piles import Build
from kabal.engine.rules import Rules
from kabal.solver.general import coverage as general


def covers(rules: Rules) -> bool:
    """Whether these are the rules of Forty Thieves, on a table of any size."""
    return (
        general.covers(rules)
        and rules.build is rules.run is Build.SAME_SUIT
        and rules.draw == rules.passes == 1
        and rules.runs_need_room
        and not (rules.only_king_in_gap or rules.whole_runs_leave)
        and max(Counter(rules.suits).values()) <= 2
    )
