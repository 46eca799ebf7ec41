"""A search answers only for rules that it covers, and then agrees with the engine."""

import subprocess
import sys
from dataclasses import dataclass, fields, replace
from functools import reduce

import pytest

from harness.tables import (
    DOUBLE,
    DRAW_ONE,
    FREECELL,
    PYRAMID,
    SPIDER,
    THIEVES,
    TRIPEAKS,
    every_variant,
    miniature_of,
)
from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.piles import ANY_RANK, Build, ranks
from kabal.engine.rules import Points, Rules
from kabal.games.weights import weights_of
from kabal.solver.budget import Budget
from kabal.solver.general import coverage as general
from kabal.solver.kernels import fair_player, has_solver, is_compiled
from kabal.solver.klondike import coverage as klondike
from kabal.solver.solving import solve_position
from tests.support.exhaustive import can_be_won

SMALL = miniature_of(DRAW_ONE, top_rank=4, columns=(2, 3, 4))
SMALL_SPIDER = miniature_of(SPIDER, top_rank=4, suits="SSH", columns=(3, 2, 2))
UPWARDS = ranks(ANY_RANK, lambda rank, top: rank == top + 1)


def with_piles(rules, names, **changes):
    """Change the piles whose names begin so."""
    piles = (replace(p, **changes) if p.name.startswith(names) else p for p in rules.piles)
    return replace(rules, piles=tuple(piles))


def with_takes(rules, names, **changes):
    takes = next(pile.takes for pile in rules.piles if pile.name.startswith(names))
    return with_piles(rules, names, takes=replace(takes, **changes))


@dataclass(frozen=True)
class LaterRules(Rules):
    jokers: int = 0
    __hash__ = Rules.__hash__


def later(**changes):
    return LaterRules(*(getattr(SMALL, field.name) for field in fields(SMALL)), **changes)


STILL_KLONDIKE = {
    "name": replace(SMALL, game="solitaire"),
    "points": replace(SMALL, points=Points(start=7)),
    "draw three": replace(SMALL, draw=3),
    "a later field as it was": later(),
    "one pass": replace(SMALL, passes=1),
    "two passes": replace(SMALL, passes=2),
}
GENERAL_ONLY = {
    "draw two": replace(SMALL, draw=2),
    "draw two, one pass": replace(SMALL, draw=2, passes=1),
    "two suits": replace(SMALL, suits="SHSH"),
    "runs in suit": replace(SMALL, run=Build.SAME_SUIT),
    "runs need room": replace(SMALL, runs_need_room=True),
    "built in suit": with_takes(SMALL, "t", suits=Build.SAME_SUIT),
    "any card in a gap": with_takes(SMALL, "t", ranks=SPIDER.pile["t1"].takes.ranks),
    "face up": with_piles(SMALL, "t", dealt_face_down=0),
    "a long column": miniature_of(SMALL, top_rank=4, columns=(8, 2, 2)),
    "eight columns": miniature_of(SMALL, top_rank=3, columns=(1,) * 8),
    "a long stock": miniature_of(SMALL, top_rank=7, columns=(1, 2)),
    "a wide key": miniature_of(SMALL, top_rank=7, columns=(4,) * 6),
    "spider with room": replace(SMALL_SPIDER, runs_need_room=True),
}
UNCOVERED = {
    "cells, and cards come back": with_piles(FREECELL, "f", lifts="top"),
    "a pyramid without end": replace(PYRAMID, passes=None),
    "peaks, three at a time": replace(TRIPEAKS, draw=3),
    "four passes": replace(SMALL, passes=4),
    "draw two, two passes": replace(SMALL, draw=2, passes=2),
    "turning over is a move": replace(SMALL, turning_over_draws=False),
    "stock may remain": replace(SMALL, stock_may_remain=True),
    "runs leave": replace(SMALL, whole_runs_leave=True),
    "no draw": replace(SMALL, draw=0),
    "a later field": later(jokers=2),
    "cards stay up": with_piles(SMALL, "f", lifts="nothing"),
    "single cards": with_piles(SMALL, "t", lifts="top"),
    "built upwards": with_takes(SMALL, "t", ranks=UPWARDS),
    "one odd column": with_takes(SMALL, "t2", suits=Build.ANY_SUIT),
    "a covered column": with_piles(SMALL, "t1", covered_by=("t2",)),
    "a dealt waste": with_piles(SMALL, "w", dealt=1),
    "all face down": with_piles(SMALL, "t1", dealt_face_down=2),
    "eleven columns": miniature_of(THIEVES, columns=(4,) * 11),
    "three packs": miniature_of(DOUBLE, suits="CDHS" * 3, columns=DOUBLE.columns),
    "spider with a draw": replace(SMALL_SPIDER, draw=1),
    "spider with redeals": replace(SMALL_SPIDER, passes=None),
    "mixed runs leave": replace(SMALL_SPIDER, run=Build.ANY_SUIT),
}


@every_variant
def test_every_variant_has_a_solver_and_weights_that_its_miniatures_keep(rules):
    assert has_solver(rules)
    assert klondike.covers(rules) == (rules.game == "klondike")
    # Klondike's search needs none. Its unlimited games have some, to try the win finder on them.
    if general.covers(rules) and (rules.redeal or not klondike.covers(rules)):
        small = miniature_of(rules, top_rank=3, suits="S", columns=(1,))
        assert weights_of(small) == weights_of(rules) != weights_of(replace(rules, game="new"))


@pytest.mark.parametrize("change", STILL_KLONDIKE | GENERAL_ONLY)
def test_covered_rules_get_true_verdicts_and_legal_plans(change):
    rules = (STILL_KLONDIKE | GENERAL_ONLY)[change]
    assert general.covers(rules) == (change != "two passes")
    assert klondike.covers(rules) == (change in STILL_KLONDIKE)
    verdicts = set()
    for number in range(1, 13):
        start = Deal.numbered(rules, number).start()
        verdicts.add(verdict := solve_position(start, Budget(nodes=20_000)).verdict)
        assert verdict != "unwinnable" or not can_be_won(start, most_positions=2000), start
        reduce(apply, fair_player(rules).plan(start, rules.redeal), start)
    assert verdicts - {"unknown"}


@pytest.mark.parametrize("change", UNCOVERED)
def test_other_rules_get_no_verdict_no_plan_and_no_chance(change):
    rules = UNCOVERED[change]
    start = Deal.numbered(rules, 1).start()
    assert not has_solver(rules)
    assert is_compiled(rules, "search")
    solution = solve_position(start, Budget())
    assert (solution.verdict, solution.moves, solution.nodes) == ("unknown", [], 0)
    assert fair_player(rules).plan(start, stock_seen=False) == []
    assert fair_player(rules).chance(start, stock_seen=False, samples=5, seed=0) is None


def test_nothing_is_compiled_for_them():
    code = """
import sys, kabal
from dataclasses import replace
from kabal.coach.plans import autoplay
from kabal.engine.deals import Deal
from kabal.games import rules_for
deal = Deal.numbered(replace(rules_for("klondike"), passes=4), 1)
print(kabal.solve(kabal.Game.start(deal)).verdict, autoplay(deal).moves, "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "unknown [] False\n"
