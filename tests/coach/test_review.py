from types import SimpleNamespace

import pytest

import kabal
from harness.tables import wander
from kabal.coach import verdicts
from kabal.coach.chances import Comparison
from kabal.coach.review import _proofs, review
from kabal.coach.sight import unseen_serials
from kabal.coach.turning_point import blame_for
from kabal.coach.verdicts import Boundary, narrow
from kabal.solver.back_end import back_end


def reviewed(game):
    found = list(review(game, lambda: False))
    assert [each.progress for each in found] == sorted(each.progress for each in found)
    assert found[-1].progress == 1
    return found[-1]


def test_a_won_game_ends_with_a_certain_win():
    game = kabal.deal("klondike", 5)
    for move in kabal.solve(game).moves:
        game = game.play(move)
    found = reviewed(game)
    assert (found.ending, found.first_lost, found.blame) == ("won", None, None)
    assert 0 < found.chances[0] < found.chances[game.cursor] == 1


def test_a_deal_that_never_could_be_won():
    found = reviewed(kabal.deal("klondike", 2, draw=3).play("draw"))
    assert (found.ending, found.first_lost, found.saving_move) == ("never winnable", 0, None)


def test_a_game_given_up_too_soon_shows_a_way_on():
    game = kabal.deal("klondike", 5).play("draw")
    found = reviewed(game)
    assert (found.ending, found.last_winnable) == ("still winnable", 1)
    assert kabal.solve(game.play(found.saving_move.move)).verdict == "winnable"


def test_random_play_is_lost_at_the_marked_move_by_mistakes_and_by_bad_luck():
    blames = set()
    for number in range(3, 60):
        *_, game = wander(kabal.deal("klondike", number, draw=3), seed=number, steps=40)
        verdicts_at = [
            kabal.solve(each, nodes=20_000).verdict
            for each in (kabal.deal("klondike", number, draw=3), game)
        ]
        if verdicts_at != ["winnable", "unwinnable"]:
            continue
        found = reviewed(game)
        while game.cursor > found.first_lost:
            game = game.undo()
        assert kabal.solve(game).verdict == "unwinnable"
        assert kabal.solve(game.undo().play(found.saving_move.move)).verdict == "winnable"
        assert not any(found.chances[step] for step in found.chances if step >= found.first_lost)
        before, moment = game.undo(), found.moments[-1]
        assert (moment.step, moment.verdict, moment.fatal) == (before.cursor, found.blame, True)
        assert kabal.solve(before.play(*moment.better_moves)).verdict == "winnable"
        if found.blame == "bad luck":
            assert moment.hidden in unseen_serials(before.frame)
        blames.add(found.blame)
        if blames >= {"mistake", "bad luck"}:
            break
    assert blames >= {"mistake", "bad luck"}


@pytest.mark.parametrize(
    "truth", ["wwwwuuuuu", "wwww?uuuu", "ww?????uu", "w????????", "?????????", "u", "w", "??uuu"]
)
def test_narrowing_claims_only_what_is_proven(monkeypatch, truth):
    names = {"w": "winnable", "u": "unwinnable", "?": "unknown"}

    def solve_step(_game, step, *_):
        return SimpleNamespace(verdict=names[truth[step]], moves=[])

    monkeypatch.setattr(verdicts, "solve_step", solve_step)
    *_, known = narrow(SimpleNamespace(cursor=len(truth) - 1), Boundary(), 1, lambda: False)
    assert known.last_winnable == (truth.rindex("w") if "w" in truth else None)
    assert known.first_lost == (truth.index("u") if "u" in truth else None)


@pytest.mark.parametrize(
    ("start", "proven"), [("unwinnable", (None, 0)), ("winnable", (0, 20)), ("unknown", (None, 20))]
)
@pytest.mark.parametrize("end_needs", [0, 1])
def test_a_deal_that_brief_searches_leave_open_gets_a_longer_one(
    monkeypatch, end_needs, start, proven
):
    def solve_step(game, step, seconds, _cancelled):
        told = {game.cursor: "unwinnable"} if seconds > end_needs else {}
        told |= {0: start} if seconds > 1 else {}
        return SimpleNamespace(verdict=told.get(step, "unknown"), moves=[])

    for module in ("verdicts", "review"):
        monkeypatch.setattr(f"kabal.coach.{module}.solve_step", solve_step)
    *_, known = _proofs(SimpleNamespace(cursor=20), lambda: False)
    assert (known.last_winnable, known.first_lost) == proven


def test_a_search_that_is_refused_its_memory_says_unknown(monkeypatch):
    def refuse(*_, **__):
        raise MemoryError

    monkeypatch.setattr(back_end(), "allocate", refuse)
    assert verdicts.solve_step(kabal.deal("klondike", 5), 0, 1, lambda: False).verdict == "unknown"


@pytest.mark.parametrize(
    ("played", "saving", "blame"),
    [
        (0.72, 0.86, "mistake"),
        (0.77, 0.86, "unclear"),
        (0.84, 0.86, "bad luck"),
        (0.2, 0.3, "mistake"),
        (0.01, 0.04, "unclear"),
    ],
)
def test_a_cost_that_is_a_mistake_elsewhere_is_never_called_bad_luck(played, saving, blame):
    assert blame_for(Comparison(played, saving, saving, saving - played, error=0.01)) == blame
