"""Short wins outside Klondike, and the claim that one is the shortest.

KABAL_SOUNDNESS=20 checks twenty times as many miniatures.
"""

import os
import random
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import count

import pytest

from harness.tables import (
    DOUBLE,
    DOUBLE_THREE,
    FREECELL,
    PYRAMID,
    SPIDER,
    THIEVES,
    TRIPEAKS,
    miniature_of,
    table,
    variant_name,
)
from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.games import strict_rules
from kabal.games.catalogue import shelf
from kabal.solver.budget import Budget
from kabal.solver.floor import floor_of
from kabal.solver.solving import solve_position
from tests.solver.test_freecell import miniature as small_freecell
from tests.support.clearing import small_peaks, small_pyramid
from tests.support.exhaustive import fewest_moves

SCALE = int(os.environ.get("KABAL_SOUNDNESS", "1"))
MINIATURES = {
    "double one": miniature_of(DOUBLE, top_rank=2, suits="SH" * 2, columns=(2, 3)),
    "double three": miniature_of(DOUBLE_THREE, top_rank=3, suits="SHS", columns=(2, 3)),
    "spider": miniature_of(SPIDER, top_rank=3, suits="SSH", columns=(2, 2, 2)),
    "thieves": miniature_of(THIEVES, top_rank=4, suits="SS", columns=(3, 2)),
    "freecell": small_freecell(2, (4, 4), 1),
    "pairs": small_pyramid(rows=3, top_rank=5, suits="CDH"),
    "chains": small_peaks(top_rank=7, suits="CD"),
}
FIRST = Budget(nodes=200_000, shortens=False)
USUAL = Budget(nodes=400_000)
SHORTEST = Budget(nodes=20_000, shortest=True)


def easy_start(rules, place=0):
    return Deal.numbered(rules, shelf(rules, "easy")[place]).start()


@pytest.mark.parametrize("name", MINIATURES)
def test_no_win_is_shorter_than_the_floor_or_than_one_called_the_shortest(name):
    rules, chance, proofs = MINIATURES[name], random.Random(1), Counter()
    for number in count(1):
        start = Deal.numbered(rules, number).start()
        if not (moves := solve_position(start, FIRST).moves):
            continue
        position = reduce(apply, moves[: chance.randrange(len(moves))], start)
        solution, fewest = solve_position(position, SHORTEST), fewest_moves(position)
        assert not rules.builds_down or floor_of(position) <= fewest, position
        assert not solution.shortest or len(solution.moves) == fewest, position
        proofs[solution.shortest] += 1
        if proofs.total() == 12 * SCALE:
            break
    print(proofs)
    assert proofs[not rules.pairs_to], "a proof is expected of all but pairs"


def test_a_run_over_lower_cards_counts_once_and_not_at_all_with_twins():
    assert (
        floor_of(table(FREECELL, t1="3S 4H 9S 8H"))
        == floor_of(table(FREECELL, t1="9S 8H 4H 3S")) + 1
    )
    assert floor_of(table(THIEVES, t1="3S 9S")) == floor_of(table(THIEVES, t1="9S 3S"))


@pytest.mark.parametrize(
    "rules", [rules for rules in strict_rules() if rules.game != "klondike"], ids=variant_name
)
def test_a_win_to_be_shown_is_shorter_than_the_first_found(rules):
    saved = 0
    for place in range(1 if rules.builds_down else 6):
        start = easy_start(rules, place)
        first, usual = solve_position(start, FIRST), solve_position(start, USUAL)
        assert 0 < len(usual.moves) <= len(first.moves)
        saved += len(first.moves) - len(usual.moves)
    assert saved


def test_a_win_to_be_watched_is_shorter_still():
    starts = [easy_start(DOUBLE, place) for place in range(3)]
    saved = [
        len(solve_position(start, USUAL).moves)
        - len(solve_position(start, replace(USUAL, watched=True)).moves)
        for start in starts
    ]
    assert min(saved) >= 0
    assert any(saved)


@pytest.mark.parametrize("rules", [DOUBLE, FREECELL, PYRAMID, TRIPEAKS], ids=variant_name)
def test_shortening_keeps_to_its_nodes_and_is_the_same_every_time(rules):
    start = easy_start(rules)
    first = solve_position(start, FIRST)
    for more in 1, 8000:
        budget = replace(SHORTEST, nodes=first.nodes + more)
        solution = solve_position(start, budget)
        assert 0 < len(solution.moves) <= len(first.moves)
        assert solution.nodes <= budget.nodes
        assert solve_position(start, budget).moves == solution.moves


def test_a_search_that_is_cancelled_while_it_shortens_keeps_its_win():
    start, asked = easy_start(DOUBLE), count()
    budget = Budget(shortest=True, cancelled=lambda: next(asked) > 5)
    solution = solve_position(start, budget)
    assert (solution.verdict, solution.shortest) == ("winnable", False)
    assert solution.nodes <= 6000


def test_spare_cards_are_paired_off_where_that_shortens_the_next_pass():
    position = table(PYRAMID, t1="AS", t2="2S", t3="3S", s="4H 9H QH 5C JH 10H")
    assert len(solve_position(position, USUAL).moves) == fewest_moves(position) == 8


def test_ever_wider_freecell_beams_stay_within_the_memory():
    start = Deal.numbered(FREECELL, 1).start()
    usual = solve_position(start, USUAL)
    tracemalloc.start()
    widened = solve_position(start, Budget(nodes=1_000_000, memory_mb=16, shortest=True))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert widened.nodes > 2 * usual.nodes
    assert peak < 17 << 20
