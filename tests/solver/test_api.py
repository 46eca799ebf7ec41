import subprocess
import sys
import time
import tracemalloc
from contextlib import closing
from itertools import pairwise

import pytest

import kabal
from kabal.solver.parallel import in_order
from kabal.solver.survey import wilson_interval

HARD = kabal.deal("klondike", 2672, draw=3)


@pytest.mark.parametrize("game", kabal.GAMES)
def test_a_solution_wins_from_the_middle_of_a_game(game):
    start = next(
        each for n in range(1, 30) if kabal.solve(each := kabal.deal(game, n), nodes=200_000).moves
    )
    halfway = start.play(*kabal.solve(start, nodes=200_000).moves[:-20])
    assert halfway.play(*kabal.solve(halfway).moves).is_won


def test_a_won_game_is_winnable_with_no_moves():
    game = kabal.deal("klondike", 5)
    solution = kabal.solve(game.play(*kabal.solve(game).moves))
    assert (solution.verdict, solution.moves) == ("winnable", [])


@pytest.mark.parametrize("draw", [1, 3])
def test_solutions_never_return_to_a_position_or_move_a_card_twice_running(draw):
    for number in range(1, 40):
        game = kabal.deal("klondike", number, draw=draw)
        moves, positions = kabal.solve(game, nodes=20_000).moves, {game.position}
        for move in moves:
            game = game.play(move)
            assert game.position not in positions
            positions.add(game.position)
        for step, (first, second) in enumerate(pairwise(moves)):
            before, after = (frame.position for frame in game.frames[step : step + 2])
            if first.target == second.source and first.size == second.size:
                # Only the card that it turns can be a reason for a stop on the way.
                assert (
                    first.source[0] != "t"
                    or first.target[0] == "f"
                    or before.hidden != after.hidden
                )


def test_a_node_budget_is_kept_and_gives_the_same_answer_every_time():
    first, second = (kabal.solve(HARD, nodes=5000) for _ in range(2))
    assert (first.verdict, first.nodes) == (second.verdict, second.nodes) == ("unknown", 5000)
    easy = kabal.deal("klondike", 5)
    assert kabal.solve(easy, nodes=5000).moves == kabal.solve(easy, nodes=5000).moves


def test_a_search_can_be_cancelled():
    answers = iter([False] * 3 + [True] * 3)
    solution = kabal.solve(HARD, seconds=600, cancelled=lambda: next(answers))
    assert solution.verdict == "unknown"
    assert 0 < solution.nodes < 10_000


def test_a_search_stays_within_its_memory():
    kabal.solve(HARD, nodes=1)
    tracemalloc.start()
    solution = kabal.solve(HARD, seconds=600, memory_mb=16)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert solution.verdict == "unknown"
    assert 4 << 20 < peak < 16 << 20


@pytest.mark.parametrize(
    "limit", [{"seconds": 0}, {"seconds": float("nan")}, {"nodes": 0}, {"memory_mb": 1}]
)
def test_senseless_limits_are_refused(limit):
    with pytest.raises(ValueError, match=r"must be|at least"):
        kabal.solve(HARD, **limit)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_deal_spoils_only_itself(jobs):
    first, bad, last = kabal.solve_many([5, "AS 2S", "2"], draw=3, jobs=jobs)
    assert (first.verdict, last.verdict) == ("winnable", "unwinnable")
    assert "has 2 cards, not 52" in str(bad)


def test_a_text_or_an_open_file_is_read_as_the_command_reads_it(tmp_path):
    path = tmp_path / "deals.txt"
    path.write_bytes("\ufeff# My deals\r\n\r\n#2\r\n5\r\n\r\n".encode())
    with path.open(encoding="utf-8") as file:
        assert kabal.survey(file, draw=3) == kabal.Survey(1, 1, 0)
    assert kabal.survey(path.read_text(encoding="utf-8"), draw=3) == kabal.Survey(1, 1, 0)


def test_a_survey_takes_a_node_budget_and_says_which_deal_is_bad():
    assert kabal.survey([5, 2672], draw=3, nodes=5000) == kabal.Survey(1, 0, 1)
    with pytest.raises(kabal.KabalError, match="number 2 of the deals"):
        kabal.survey([5, "AS 2S"])


@pytest.mark.parametrize("game", [HARD, kabal.deal("forty-thieves", 1001)])
def test_limits_may_be_written_as_floats(game):
    assert kabal.solve(game, nodes=2.5e3, memory_mb=64.0).nodes == 2500


def test_a_deal_number_is_no_game():
    with pytest.raises(TypeError, match=r"such as kabal\.deal"):
        kabal.solve(5)


def test_a_survey_counts_the_unknown_both_ways():
    survey = kabal.Survey(winnable=80, unwinnable=15, unknown=5)
    assert survey.share == (0.8, 0.85)
    assert survey.interval == pytest.approx((0.7112, 0.9069), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    assert kabal.survey([2, 5], draw=3) == kabal.Survey(1, 1, 0)


def test_playing_and_serving_never_import_numba():
    code = "import sys, kabal.cli, kabal.server.assembly; sys.exit('numba' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_workers_are_given_little_more_than_is_read():
    """Python finishes all that they were given before it exits."""
    given = []
    pauses = (given.append(n) or (0 if n == 0 else 0.05) for n in range(10_000))
    with closing(in_order(time.sleep, pauses, jobs=2)) as answers:
        next(answers)
    assert len(given) < 500
