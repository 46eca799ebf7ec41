"""The search for Forty Thieves: its wins, and each rule behind its proofs.

KABAL_SOUNDNESS=100 checks a hundred times as many positions.
"""

import os
import random
import tracemalloc
from collections import Counter
from ctypes import c_int64
from dataclasses import replace
from functools import reduce
from itertools import accumulate, chain, pairwise, product

import pytest

from harness.tables import THIEVES, miniature_of, table
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.engine.piles import Build
from kabal.solver.budget import Budget
from kabal.solver.general.search import search as search_all_moves
from kabal.solver.general.thieves.chains import columns_needed, has_room_for, minus, plus
from kabal.solver.general.thieves.coverage import covers
from kabal.solver.general.thieves.deadlines import deadline_of
from kabal.solver.general.thieves.outline import all_but, height_of
from kabal.solver.general.thieves.proof import LOST, NO_PROOF, exhaust, new_proof
from kabal.solver.general.thieves.reading import fits, read
from kabal.solver.general.thieves.search import search
from kabal.solver.general.thieves.table import lift
from kabal.solver.jit import lowest_bit
from kabal.solver.kernels import load
from tests.support.exhaustive import can_be_won

SCALE = int(os.environ.get("KABAL_SOUNDNESS", "1"))
TINY = {
    "twins": miniature_of(THIEVES, top_rank=6, suits="SS", columns=(3, 3)),
    "mixed": miniature_of(THIEVES, top_rank=5, suits="SSH", columns=(4, 4)),
}
SMALL = {
    "one suit": miniature_of(THIEVES, top_rank=13, suits="SS", columns=(4, 4, 4)),
    "two suits": miniature_of(THIEVES, top_rank=7, suits="SSHH", columns=(4, 4, 4)),
    "deep": miniature_of(THIEVES, top_rank=6, suits="CCDH", columns=(7, 5, 1, 0)),
}
LOST_DEAL, HARD = (Deal.numbered(THIEVES, number).start() for number in (1006, 1005))


def positions(rules, count):
    """Deal, and make a few moves at random."""
    chance = random.Random(1)
    for number in range(1, count * SCALE + 1):
        position = Deal.numbered(rules, number).start()
        for _ in range(chance.choice([0, 4, 12])):
            if moves := legal_moves(position):
                position = apply(position, chance.choice(moves))
        yield position


def easier_game(position, nodes=1_000_000):
    layout, start = read(position)
    return exhaust(layout, *new_proof(start.outline, 1 << 21), nodes)


def test_the_columns_needed_are_the_fewest_for_any_foundations():
    def fewest(freed, exposed):
        """Try all heights of a suit's foundations, and count the cards left without a parent."""
        counts = []
        for tops in product(range(14), repeat=2):
            left = [freed[rank] - sum(rank < top for top in tops) for rank in range(14)]
            if min(left) >= 0:
                counts.append(
                    sum(max(left[r] - left[r + 1] - exposed[r + 1], 0) for r in range(13))
                )
        return min(counts)

    chance = random.Random(1)
    for _ in range(20 * SCALE):
        needed, freed, bases = 0, (0, 0), (0, 0)
        for suit in range(4):
            pack = chance.sample([*range(13)] * 2, 26)
            cut = chance.randrange(27)
            needed += fewest(Counter(pack[:cut]), Counter(pack[cut : cut + 3]))
            freed = reduce(plus, (16 * suit + rank for rank in pack[:cut]), freed)
            bases = reduce(plus, (16 * suit + rank for rank in pack[: cut + 3]), bases)
        assert columns_needed(freed, bases, freed) == needed


@pytest.mark.parametrize("name", TINY)
def test_verdicts_and_the_easier_game_agree_with_exhaustive_search(name):
    seen = Counter()
    for position in positions(TINY[name], 60):
        verdict, line, *_ = search(position, Budget(memory_mb=4, shortens=False))
        outcome = easier_game(position)
        seen[verdict, outcome] += 1
        if verdict == "winnable":
            assert reduce(apply, line, position).is_won
            assert outcome == NO_PROOF, position
        else:
            assert verdict == "unwinnable"
            assert not can_be_won(position), position
    assert min(seen["winnable", NO_PROOF], seen["unwinnable", LOST]) >= 5


@pytest.mark.parametrize("name", SMALL)
def test_the_easier_game_is_lost_only_where_all_moves_lose(name):
    seen = Counter()
    for position in positions(SMALL[name], 100):
        budget = Budget(nodes=20_000, memory_mb=8, shortens=False)
        seen[search_all_moves(position, budget).verdict, easier_game(position)] += 1
    print(name, seen)
    assert seen["winnable", LOST] == 0
    assert min(seen["winnable", NO_PROOF], seen["unwinnable", LOST]) >= 5


@pytest.fixture(scope="module")
def wins():
    """Return the positions along some wins of full size."""
    lines = []
    for number in range(1001, 1001 + 12 * SCALE):
        start = Deal.numbered(THIEVES, number).start()
        if moves := search(start, Budget(nodes=30_000, shortens=False)).moves:
            lines.append(list(accumulate(moves, apply, initial=start)))
    return lines


def test_no_position_on_a_winning_line_is_refuted(wins):
    outcomes = Counter()
    for line in wins:
        assert line[-1].is_won
        outcomes.update(easier_game(position, nodes=3000) for position in line[::6])
    print(dict(outcomes))
    assert outcomes[LOST] == 0
    assert outcomes[NO_PROOF] >= 20


def test_a_win_keeps_every_deadline(wins):
    line = max(wins, key=lambda line: max(len(position.waste) for position in line))
    layout, start = read(line[0])
    proof, places = new_proof(start.outline, 1 << 20), {}
    for place, card in enumerate(line[0].stock):
        places[card.serial] = 1 << place
    for before, after in pairwise(line):
        if len(after.waste) < len(before.waste):
            start.outline.waste = sum(places[card.serial] for card in before.waste)
            deadline, _ = deadline_of(layout, start.outline.waste, proof.deadlines, proof.guesses)
            assert deadline <= len(before.stock)


def test_a_deadline_is_the_first_that_any_heights_allow():
    def has_room(layout, waste, undrawn, heights):
        columns = [layout.dealt[column][:height] for column, height in enumerate(heights)]
        freed = all_but(layout, waste | (1 << undrawn) - 1)
        freed = reduce(minus, chain(*columns), freed)
        bases = reduce(plus, [cards[-1] for cards in columns if cards], freed)
        return has_room_for(layout.stock[lowest_bit(waste)], freed, bases, freed, heights.count(0))

    chance, found = random.Random(1), set()
    for number in range(1, 20 * SCALE + 1):
        layout, start = read(Deal.numbered(SMALL["two suits"], number).start())
        proof, waste, least = new_proof(start.outline, 1 << 16), 0, 0
        options = [[0, *range(2, height_of(layout.heights, column) + 1)] for column in range(3)]
        for top in sorted(chance.sample(range(16), 5), reverse=True):
            waste |= 1 << top
            while least <= top and not any(
                has_room(layout, waste, least, heights) for heights in product(*options)
            ):
                least += 1
            assert deadline_of(layout, waste, proof.deadlines, proof.guesses)[0] == least
            found.add(least)
    assert len(found) >= 5


def test_a_fresh_deal_is_proved_lost_in_a_phones_memory():
    first = search(LOST_DEAL, Budget(nodes=100_000, memory_mb=16))
    assert first.verdict == "unwinnable"
    assert search(LOST_DEAL, Budget(nodes=first.nodes, memory_mb=16)) == first


def test_a_game_drawn_to_the_end_is_proved_lost():
    assert search(reduce(apply, [DRAW] * 64, HARD), Budget(nodes=5000)).verdict == "unwinnable"


def test_a_loss_that_the_easier_game_wins_is_still_proved():
    rules = miniature_of(THIEVES, top_rank=13, suits="SH", columns=(1, 1))
    # The run would free its column for the two, if it could move whole.
    position = table(rules, t1="5S 4S", t2="3H 7S 6S", w="3S 4H", f1="2S", f2="2H")
    assert easier_game(position) == NO_PROOF
    assert search(position, Budget()).verdict == "unwinnable"


def test_riders_step_aside_in_parts():
    rules = miniature_of(THIEVES, columns=(1, 1, 1))
    position = table(rules, t1="KH 5S 4S 3S 2S")
    line = (c_int64 * 100)()
    assert not lift(*read(position), 0, line)
    layout, start = read(table(rules, t1="KH 5S 4S 3S"))
    assert lift(layout, start, 0, line)
    assert sorted(start.runs[:3]) == [1, 1, 2]


def test_a_position_that_no_deal_leads_to_is_searched_move_by_move():
    position = table(THIEVES, t1="AS 2S 3S 4S 5S 6S 7S 8S 9S")
    assert not fits(position)
    assert reduce(apply, search(position, Budget()).moves, position).is_won


@pytest.mark.parametrize(
    "change",
    [{"passes": None}, {"draw": 3}, {"runs_need_room": False}, {"run": Build.ANY_SUIT}],
    ids=str,
)
def test_other_rules_are_not_covered(change):
    assert covers(THIEVES)
    assert not covers(replace(THIEVES, **change))


def test_a_node_budget_is_kept_and_gives_the_same_answer_every_time():
    assert search(HARD, Budget(nodes=34_567))[:3] == ("unknown", [], 34_567)
    start = Deal.numbered(THIEVES, 1004).start()
    first = search(start, Budget(nodes=100_000, shortens=False))
    assert first.verdict == "winnable"
    assert search(start, Budget(nodes=first.nodes, shortens=False)) == first


def test_a_search_can_be_cancelled():
    asked = iter(range(100))
    verdict, _, nodes, *_ = search(HARD, Budget(cancelled=lambda: next(asked) >= 30))
    assert verdict == "unknown"
    assert 0 < nodes <= 35_000


def test_a_search_stays_within_its_memory():
    load("general.thieves", "search")
    tracemalloc.start()
    finding = search(HARD, Budget(nodes=300_000, memory_mb=4))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert finding.verdict == "unknown"
    assert 2 << 20 < peak < 4 << 20
