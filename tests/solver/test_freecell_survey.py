"""A survey deals, searches and checks in compiled code, and each part is held to the engine."""

import random
from ctypes import c_int64
from functools import reduce
from itertools import product

import pytest

import kabal
from harness.tables import FREECELL
from kabal.engine.cards import spell_cards
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.games.freecell.shuffle import MICROSOFT_NUMBERS
from kabal.solver.back_end import zeroed
from kabal.solver.budget import Budget
from kabal.solver.freecell import lines, numbered
from kabal.solver.freecell.board import Layout
from kabal.solver.freecell.cardsets import CARDS, card_index
from kabal.solver.freecell.costs import placed
from kabal.solver.freecell.frontier import new_store
from kabal.solver.freecell.table import (
    CARD_SHIFT,
    REFUSED,
    TO_CELL,
    TO_GAP,
    UP,
    Table,
    is_cleared,
    moves_of,
    play,
    table_of,
)
from kabal.solver.freecell.weights import QUICK
from kabal.solver.jit import ENTRIES, entry
from kabal.solver.kernels import quick_verdicts
from tests.solver.test_commands import objects, run
from tests.solver.test_freecell import LOST, miniature


@pytest.fixture
def compiled_play():
    @entry
    def referee(table: Table, step: int):
        return play(table, step)

    yield referee
    del ENTRIES[referee]


def piles_of(table):
    return [bytes(table.cards[pile][: table.size[pile]]) for pile in range(table.piles)]


def step_of(position, move):
    card, base = position.pile(move.source)[-move.size], position.pile(move.target)
    kinds = {"f": UP, "c": TO_CELL, "t": card_index(base[-1]) if base else TO_GAP}
    return card_index(card) << CARD_SHIFT | kinds[move.target[0]]


def test_the_compiled_shuffle_is_the_engines():
    batch, deals, chance = zeroed(numbered.Batch), zeroed(c_int64 * 1), random.Random(1)
    batch.table = table_of(Deal.numbered(FREECELL, 9).start())
    edges = 1, 11982, 32000, 32768, 1_000_000, MICROSOFT_NUMBERS - 1
    for number in (*edges, *chance.sample(range(1, MICROSOFT_NUMBERS), 200)):
        deals[0] = number
        # With no nodes to spend, it leaves the table as it was dealt.
        numbered.decide_deals(batch, placed(QUICK), *new_store(500), deals, 0)
        assert piles_of(batch.table) == piles_of(table_of(Deal.numbered(FREECELL, number).start()))


def positions_of_a_game(number):
    game = kabal.deal("freecell", number)
    moves = kabal.solve(game, nodes=500).moves
    return [reduce(apply, moves[:done], game.position) for done in range(0, len(moves), 12)]


def test_the_referee_allows_just_what_the_engine_does_and_to_the_same_end(compiled_play):
    longest = 0
    for position in (*positions_of_a_game(1), *positions_of_a_game(2)):
        legal = {step_of(position, move) for move in legal_moves(position)}
        table = table_of(position)
        for card, target in product(range(CARDS), range(UP + 1)):
            step = card << CARD_SHIFT | target
            played = compiled_play(table, step)
            assert (played != REFUSED) == (step in legal), (position, card, target)
            if played != REFUSED:
                [move] = moves_of(position, [played])
                assert step_of(position, move) == step
                assert piles_of(table) == piles_of(table_of(apply(position, move)))
                table, longest = table_of(position), max(longest, move.size)
    assert longest > 3


def test_the_check_refuses_a_line_that_is_cut_or_out_of_order():
    game = kabal.deal("freecell", 3)
    position, steps = game.position, []
    for move in kabal.solve(game).moves:
        if not lines.safe_cards(lines.lay_out(table_of(position), Layout())):
            steps.append(step_of(position, move))
        assert not is_cleared(table_of(position))
        position = apply(position, move)
    for tried in (steps, steps[:-1], steps[1:], steps[::-1], []):
        line = lines.Line(size=len(tried), steps=tuple(tried))
        assert lines.wins(table_of(game.position), Layout(), line) == (tried == steps)


@pytest.mark.parametrize("nodes", [50, 150])
def test_a_batch_gives_the_verdicts_of_the_search(nodes):
    numbers, budget = range(1, 61), Budget(nodes=nodes)
    verdicts = [each.verdict for each in kabal.solve_many(numbers, "freecell", nodes=nodes)]
    found = quick_verdicts(FREECELL)(FREECELL, numbers, budget)
    assert [verdict or "unknown" for verdict in found] == verdicts
    assert set(verdicts) == {"winnable", "unknown"}


def test_a_batch_leaves_what_it_cannot_deal_or_has_no_time_for():
    quick = quick_verdicts(FREECELL)
    assert quick(FREECELL, [MICROSOFT_NUMBERS, 1], Budget()) == [None, "winnable"]
    assert quick(miniature(3, (4, 4, 4), 2), [1], Budget()) == [None]
    assert kabal.survey([1], "freecell", seconds=1e-9) == kabal.Survey(0, 0, 1)


def test_a_survey_takes_every_kind_of_deal_and_names_the_bad_ones(tmp_path):
    cards = spell_cards(Deal.numbered(FREECELL, LOST[-1]).cards)
    rows = ["11900-12200", "#7", "7", "0", cards, str(MICROSOFT_NUMBERS), "AS 2S", "9" * 5000]
    (path := tmp_path / "deals.txt").write_text("\n".join(rows))
    result = run("survey", "--game", "freecell", "--nodes", 400_000, "--json", path)
    [found] = objects(result)
    assert (found["winnable"], found["unwinnable"], found["unknown"]) == (303, 2, 0)
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == [
        f" line {number}" for number in (4, 7, 8)
    ]
    with pytest.raises(kabal.DealError) as refusal:
        kabal.survey([*range(1, 300), 0], "freecell")
    assert refusal.value.__notes__ == ["It is number 300 of the deals given."]


def test_workers_share_the_batches():
    assert kabal.survey(range(11500, 12100), "freecell", jobs=2) == kabal.Survey(599, 1, 0)
