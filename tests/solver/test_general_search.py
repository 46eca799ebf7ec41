"""The win finder's answers, and the limits that it keeps.

KABAL_SOUNDNESS=100 checks a hundred times as many miniatures.
"""

import os
import random
import tracemalloc
from collections import Counter
from functools import reduce
from itertools import pairwise

import pytest

from harness.tables import (
    DOUBLE,
    DOUBLE_THREE,
    DRAW_THREE,
    SPIDER,
    SPIDER_GAPS,
    THIEVES,
    miniature_of,
    table,
)
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.solver.budget import Budget
from kabal.solver.general.search import search
from kabal.solver.kernels import load
from tests.support.general import every_covered_variant

SCALE = int(os.environ.get("KABAL_SOUNDNESS", "1"))
MINIATURES = {
    "klondike": miniature_of(DRAW_THREE, top_rank=4, columns=(2, 3, 4)),
    "double one": miniature_of(DOUBLE, top_rank=4, suits="SH" * 2, columns=(3, 4, 5)),
    "double three": miniature_of(DOUBLE_THREE, top_rank=4, suits="SH" * 2, columns=(3, 3, 4)),
    "spider": miniature_of(SPIDER, top_rank=4, suits="SSH", columns=(3, 2, 2)),
    "gaps": miniature_of(SPIDER_GAPS, top_rank=3, suits="SH", columns=(1, 1)),
    "thieves": miniature_of(THIEVES, top_rank=5, suits="SSH", columns=(4, 4)),
}
HARD = Deal.numbered(THIEVES, 1001).start()


def can_be_won(start):
    """Try every legal move through the engine, and merge only equal positions."""
    stack, seen = [start], {start[1:]}
    while stack:
        position = stack.pop()
        if position.is_won:
            return True
        for move in sorted(legal_moves(position), key=lambda move: move.target[:1] == "f"):
            following = apply(position, move)
            if following[1:] not in seen:
                seen.add(following[1:])
                stack.append(following)
    return False


def wins(rules, numbers):
    starts = [Deal.numbered(rules, number).start() for number in numbers]
    found = [(start, search(start, Budget(nodes=30_000, shortens=False))) for start in starts]
    return [(start, finding.moves) for start, finding in found if finding.verdict == "winnable"]


@every_covered_variant
def test_wins_replay_and_have_no_plain_detour(rules):
    lines = wins(rules, range(1001, 1007))
    assert lines
    for start, moves in lines:
        positions, lifted = [start], []
        for move in moves:
            lifted.append(move != DRAW and positions[-1].pile(move.source)[-move.size])
            positions.append(apply(positions[-1], move))
        assert positions[-1].is_won
        assert len({position[1:] for position in positions}) == len(positions)
        for step, (card, following) in enumerate(pairwise(lifted)):
            # A run may step aside to turn a card, and then go back on it.
            turns_a_card = positions[step].hidden != positions[step + 1].hidden
            assert not card or card is not following or turns_a_card, moves[step : step + 2]


@every_covered_variant
def test_a_game_is_won_from_anywhere_along_a_win(rules):
    start, moves = wins(rules, range(1001, 1007))[0]
    for played in (len(moves) // 2, len(moves) - 5, len(moves)):
        position = reduce(apply, moves[:played], start)
        finding = search(position, Budget(nodes=200_000, shortens=False))
        assert finding.verdict == "winnable"
        assert reduce(apply, finding.moves, position).is_won


@pytest.mark.parametrize("name", MINIATURES)
def test_miniatures_agree_with_exhaustive_search(name):
    chance, verdicts = random.Random(1), Counter()
    for number in range(1, 60 * SCALE + 1):
        position = Deal.numbered(MINIATURES[name], number).start()
        for _ in range(chance.choice([0, 3, 8])):
            if moves := legal_moves(position):
                position = apply(position, chance.choice(moves))
        verdict, line, *_ = search(position, Budget(shortens=number <= 10))
        verdicts[verdict] += 1
        if verdict == "winnable":
            assert reduce(apply, line, position).is_won
        else:
            assert not can_be_won(position), position
    assert set(verdicts) == {"winnable", "unwinnable"}
    assert min(verdicts.values()) >= 5


def test_a_win_that_needs_a_pruned_move_is_found():
    rules = miniature_of(SPIDER, top_rank=4, suits="SH", columns=(4, 2, 2))
    # It takes splitting a run without lengthening another.
    position = table(rules, t1="AS 2H 4S | 2S", t2="4H | AH", t3="3H | 3S")
    assert reduce(apply, search(position, Budget()).moves, position).is_won


def test_a_full_size_game_played_badly_is_proved_lost():
    position = reduce(apply, [DRAW] * 64, Deal.numbered(THIEVES, 1001).start())
    assert search(position, Budget(nodes=100_000)).verdict == "unwinnable"


def test_a_node_budget_is_kept_and_gives_the_same_answer_every_time():
    assert search(HARD, Budget(nodes=12_345))[:3] == ("unknown", [], 12_345)
    start = Deal.numbered(SPIDER, 1001).start()
    first = search(start, Budget(nodes=500_000, shortens=False))
    assert first.verdict == "winnable"
    assert search(start, Budget(nodes=first.nodes, shortens=False)) == first


def test_a_search_can_be_cancelled():
    answers = iter([False] * 5 + [True])
    verdict, _, nodes, _ = search(HARD, Budget(cancelled=lambda: next(answers)))
    assert verdict == "unknown"
    assert 0 < nodes <= 5000


def test_a_search_stays_within_its_memory_and_ends_without_other_limits():
    load("general", "search")
    search(HARD, Budget(nodes=1))
    tracemalloc.start()
    finding = search(HARD, Budget(memory_mb=2))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert finding.verdict == "unknown"
    assert 1 << 20 < peak < 2 << 20
