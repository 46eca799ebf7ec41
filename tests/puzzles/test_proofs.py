"""The miner's proofs, beside a plain search that shares nothing with them but the engine."""

import random
from dataclasses import replace

import pytest

from benchmarks.greedy import gain
from harness.tables import DRAW_ONE, DRAW_THREE, THIEVES, game_at, table
from kabal.coach.sight import as_seen
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.puzzles.collection import entries
from kabal.puzzles.judging import after, card_moves, judge
from kabal.puzzles.puzzle import THEMES
from tools.puzzles.mining import Quota, Recipe, mine
from tools.puzzles.proving import UnfitError, check, prove


def sample(theme, count, fits=lambda _puzzle: True):
    listed = [entry for entry in entries().values() if entry.theme == theme]
    random.Random(theme).shuffle(listed)
    puzzles = filter(fits, (entry.unpacked() for entry in listed))
    return [next(puzzles) for _ in range(count)]


def every_answer(puzzle, standing, played=()):
    if standing.state == "solved":
        yield played
    elif standing.state == "going":
        for move in card_moves(standing.position):
            yield from every_answer(puzzle, after(puzzle, standing, move), (*played, move))


def can_turn_a_card(start):
    waiting, seen = [start], {start}
    for position in waiting:
        if position.hidden != start.hidden:
            return True
        fresh = {apply(position, move) for move in legal_moves(position)} - seen
        seen |= fresh
        waiting += fresh
    return False


@pytest.mark.parametrize("theme", THEMES)
def test_a_sample_is_proved_again(theme):
    for puzzle in sample(theme, 5):
        check(puzzle)


@pytest.mark.parametrize("theme", ["turn", "gap", "run"])
def test_no_answer_is_shorter_or_needs_luck_or_begins_as_the_greedy_player_would(theme):
    def is_small(puzzle):
        return puzzle.grade > 1 and len(card_moves(puzzle.start)) ** puzzle.limit < 2000

    for puzzle in sample(theme, 8, is_small):
        start = puzzle.start
        answers = list(every_answer(puzzle, judge(puzzle, [])))
        assert {len(answer) for answer in answers} == {puzzle.limit}
        greedy = max(card_moves(start), key=lambda move: gain(start, apply(start, move)))
        assert greedy not in {answer[0] for answer in answers}
        for seed, answer in enumerate(answers[:20]):
            redealt = as_seen(game_at(start, stock_seen=False).frame, seed).position
            assert judge(replace(puzzle, start=redealt), answer).state == "solved"


def test_every_move_that_is_judged_to_lose_does_so():
    for puzzle in sample("only", 3, lambda puzzle: sum(map(len, puzzle.start.foundations)) < 4):
        verdicts = set()
        for draws in range(len(puzzle.start.waste)):
            standing = judge(puzzle, [DRAW] * draws)
            for move in card_moves(standing.position):
                state, position, *_ = after(puzzle, standing, move)
                verdicts.add(state)
                assert can_turn_a_card(position) == (state != "failed")
        assert verdicts >= {"solved", "failed"}


@pytest.mark.parametrize(
    ("theme", "start", "why"),
    [
        ("turn", table(DRAW_ONE, t1="2C | 5D", t2="6S"), "too short"),
        ("turn", table(DRAW_ONE, t1="2C | 5D", t2="6H"), "no short answer"),
        ("gap", table(DRAW_ONE, t1="3C 2C | AC"), "needs luck"),
        ("gap", table(THIEVES, w="9D 8D", t1="3C 2C AC"), "do not show"),
        ("only", table(DRAW_THREE, s="2H", w="KS", t1="9C | QH"), "does not suit"),
        ("only", table(DRAW_ONE, w="KS KC KD", t1="9C | QH"), "another move may win"),
    ],
)
def test_what_is_no_puzzle_is_turned_down(theme, start, why):
    with pytest.raises(UnfitError, match=why):
        prove(theme, start)


def test_mining_finds_the_same_puzzles_each_time():
    recipe = Recipe(1, {"turn": Quota(6, 4)})
    found = list(mine(DRAW_THREE, recipe))
    assert found
    assert found == list(mine(DRAW_THREE, recipe))
    for entry in found:
        check(entry.unpacked())
