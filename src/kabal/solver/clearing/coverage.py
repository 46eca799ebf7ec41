"""Which rules this package covers."""

from kabal.engine.notation import COLUMN, FOUNDATION, STOCK, WASTE, pile_index
from kabal.engine.piles import NO_RANKS, Build, PileRules, ranks
from kabal.engine.rules import Rules
from kabal.solver.clearing.layout import (
    MOST_PASSES,
    MOST_PLACES,
    MOST_STOCK,
    MOST_SUITS,
)
from kabal.solver.coverage import reads_all

_READ = {"turning_over_draws", "stock_may_remain"}


def covers(rules: Rules) -> bool:
    """Whether single cards are cleared in pairs or in chains, and a state has room for the game."""
    places = rules.row(COLUMN)
    return (
        reads_all(rules, _READ)
        and rules.stock_may_remain
        and not rules.whole_runs_leave
        and rules.draw == 1
        and {STOCK, WASTE} <= rules.pile.keys()
        and 0 < len(places) <= MOST_PLACES
        and len(rules.pack()) - len(places) <= MOST_STOCK
        and len(rules.suits) <= MOST_SUITS
        and all(pile.takes.suits is Build.ANY_SUIT for pile in rules.piles)
        and all(
            _is_a_place(pile) if pile in places else not pile.covered_by for pile in rules.piles
        )
        and (_are_pairs(rules) if rules.pairs_to else _are_chains(rules))
    )


def _is_a_place(pile: PileRules) -> bool:
    """Whether it holds one card, which only later places cover, and which shows when it is free."""
    index = pile_index(pile.name)
    return (
        (pile.dealt, pile.lifts) == (1, "top")
        and pile.dealt_face_down <= bool(pile.covered_by)
        and all(name[0] == COLUMN and pile_index(name) > index for name in pile.covered_by)
    )


def _are_pairs(rules: Rules) -> bool:
    """Whether any two free cards leave if they add up to the top rank, which leaves alone."""
    total, in_play = rules.top_rank, {rules.pile[STOCK], rules.pile[WASTE], *rules.row(COLUMN)}
    goals = [pile for pile in rules.piles if pile not in in_play]
    if len(goals) != 1:
        return False
    goal = goals[0]
    pairs = ranks((), lambda rank, top: rank + top == total)
    return (
        (goal.name[0], goal.lifts, goal.takes.pairs_to) == (FOUNDATION, "nothing", "")
        and goal.takes.ranks == ranks([total], lambda rank, _top: rank == total)
        and all(
            (pile.lifts, pile.takes.ranks, pile.takes.pairs_to) == ("top", pairs, goal.name)
            for pile in in_play
        )
        and total % 2 == 1
        and rules.passes in range(1, MOST_PASSES + 1)
        and not (rules.turning_over_draws or rules.dealt_face_down)
    )


def _are_chains(rules: Rules) -> bool:
    """Whether cards go to the waste alone, and stay there."""
    return (
        rules.passes == 1
        and len(rules.piles) == len(rules.columns) + 2
        and rules.pile[STOCK].lifts == rules.pile[WASTE].lifts == "nothing"
        and all(pile.takes.ranks == NO_RANKS for pile in rules.piles if pile.name != WASTE)
    )
