"""The miner's proofs, beside a plain search that shares nothing with them but the engine."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from benchmarks.greedy import gain
from harness.tables import DRAW_ONE, DRAW_THREE, THIEVES, game_at, table
from kabal.coach.sight import as_seen
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.games import variant
from kabal.puzzles.collection import entries
from kabal.puzzles.goals import PLAYED_OUT, THEMES, Goal
from kabal.puzzles.judging import Standing, after, card_moves, is_harmless, judge
from tools.puzzles.fitness import UnfitError
from tools.puzzles.last_pass import appeal
from tools.puzzles.mining import Quota, Recipe, mine
from tools.puzzles.proving import check, prove

ONE_PASS = variant("klondike/draw1/passes1")


def sample(theme, count, fits=lambda _puzzle: True, game=""):
    listed = [each for each in entries().values() if each.theme == theme and game in each.id]
    random.Random(theme).shuffle(listed)
    puzzles = filter(fits, (entry.unpacked() for entry in listed))
    return [next(puzzles) for _ in range(count)]


def every_answer(puzzle, standing, played=()):
    if standing.state == "solved":
        yield played
    elif standing.state == "going":
        for move in card_moves(standing.position):
            yield from every_answer(puzzle, after(puzzle, standing, move), (*played, move))


def moves_from(position, may_draw):
    return legal_moves(position) if may_draw else card_moves(position)


def every_table(start, may_draw=True):
    waiting, seen = [start], {start}
    for position in waiting:
        yield position
        fresh = {apply(position, move) for move in moves_from(position, may_draw)} - seen
        seen |= fresh
        waiting += fresh


def can_turn_a_card(start):
    return any(position.hidden != start.hidden for position in every_table(start))


@pytest.mark.parametrize("theme", THEMES)
def test_a_sample_is_proved_again(theme):
    for puzzle in sample(theme, 3):
        check(puzzle)


@pytest.mark.parametrize(
    ("theme", "game"), [("turn", ""), ("gap", ""), ("run", ""), ("gap", "freecell"), ("up", "")]
)
def test_no_answer_is_shorter_or_needs_luck_or_begins_as_the_greedy_player_would(theme, game):
    def is_small(puzzle):
        return puzzle.grade > 1 and len(card_moves(puzzle.start)) ** puzzle.limit < 2000

    for puzzle in sample(theme, 5, is_small, game):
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


@pytest.mark.parametrize("theme", sorted(PLAYED_OUT))
def test_a_last_pass_gives_no_more_than_is_asked_and_most_first_moves_spoil_it(theme):
    def is_small(puzzle):
        tables = every_table(puzzle.start, puzzle.stock_seen)
        return puzzle.grade > 1 and len(puzzle.line) < 9 and not any(islice(tables, 150, None))

    for puzzle in sample(theme, 2, is_small):
        start, goal, may_draw = puzzle.start, puzzle.goal, puzzle.stock_seen
        assert (
            max(map(goal.progress, every_table(start, may_draw))) == goal.needed or theme == "peak"
        )
        works = {}
        for move in moves_from(start, may_draw):
            tables = list(every_table(apply(start, move), may_draw))
            if move == DRAW or not is_harmless(start, move):
                works[frozenset(tables[0].columns), tables[0].stock, tables[0].waste] = (
                    any(map(goal.is_met, tables)),
                    appeal(start, tables[0]),
                )
        assert sum(is_right for is_right, _ in works.values()) <= len(works) / 2
        assert max(works.values(), key=lambda each: each[::-1])[0] is False
        redealt = as_seen(game_at(start).frame, 1).position
        assert judge(replace(puzzle, start=redealt), puzzle.solution).state == "solved"
        for position in every_table(start, may_draw):
            for move in moves_from(position, may_draw):
                state, to, *_ = after(puzzle, Standing("going", position, None), move)
                assert state != "failed" or not any(map(goal.is_met, every_table(to, may_draw)))


@pytest.mark.parametrize(
    ("theme", "start", "why"),
    [
        ("turn", table(DRAW_ONE, t1="2C | 5D", t2="6S"), "too short"),
        ("turn", table(DRAW_ONE, t1="2C | 5D", t2="6H"), "no short answer"),
        ("gap", table(DRAW_ONE, t1="3C 2C | AC"), "needs luck"),
        ("gap", table(THIEVES, w="9D 8D", t1="3C 2C AC"), "do not show"),
        ("only", table(DRAW_THREE, s="2H", w="KS", t1="9C | QH"), "does not suit"),
        ("only", table(DRAW_ONE, w="KS KC KD", t1="9C | QH"), "another move may win"),
        ("most", table(variant("klondike/draw3/passes3"), s="AC 2C 3C"), "does not suit"),
        ("most", table(ONE_PASS, s="AC 3C", t1="9D"), "too short"),
        ("most", table(ONE_PASS, s="9H", w="AC", t1="3C | 2C"), "needs luck"),
    ],
)
def test_what_is_no_puzzle_is_turned_down(theme, start, why):
    with pytest.raises(UnfitError, match=why):
        prove(Goal(theme, start))


@pytest.mark.parametrize(("key", "theme"), [("klondike/draw3", "turn"), ("tripeaks", "row")])
def test_mining_finds_the_same_puzzles_each_time(key, theme):
    recipe = Recipe(1, {theme: Quota(3, 4)})
    found = list(mine(variant(key), recipe))
    assert found
    assert found == list(mine(variant(key), recipe))
    for entry in found:
        check(entry.unpacked())
