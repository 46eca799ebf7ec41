"""What a review leaves behind, and when a lesson comes back."""

import json
import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

import kabal
from kabal.app import coaching, lessons
from kabal.app.clock import Clock
from kabal.app.findings import Tally
from kabal.app.lesson_text import key_of, path_to, read_lesson, spell_lesson
from kabal.app.lessons import Agenda
from kabal.app.player import Player
from kabal.app.saves import LONGEST_PROGRESS, Progress
from kabal.coach.moments import Moment
from kabal.engine.errors import KabalError
from tests.support.reviews import note_verdicts

MONDAY = date(2025, 5, 5)


def day(number):
    return MONDAY + timedelta(number)


def on(number):
    return Clock(day=day(number))


@pytest.fixture
def game_id(tab):
    tab.play(*["draw"] * 5)
    return tab.state["id"]


@pytest.fixture
def key(player, game_id):
    note_verdicts(player, game_id, "buried")
    return lessons.of_game(player.saves, game_id)[0].key


def tally(player, query="draw=1"):
    return player.statistics("klondike", query).tally


def test_only_mistakes_are_lessons_and_luck_is_counted_beside_them(player, game_id):
    moments = note_verdicts(player, game_id, "bad luck", "gap", "good find", "unclear", "up")
    frames = player.table("klondike").find(game_id).game.frames
    assert [each[1:] for each in lessons.of_game(player.saves, game_id)] == [
        (frames[step]._replace(step=""), moments[step]) for step in (1, 4)
    ]
    assert [each.moment.step for each in lessons.due(player.saves, on(0))] == [4, 1]
    assert (tally(player), tally(player, "draw=3").games) == (
        Tally(1, 2, 1, [("gap", 1), ("up", 1)]),
        0,
    )


def test_a_deal_that_could_not_be_won_is_bad_luck_once(player, tab, game_id):
    note_verdicts(player, game_id, ending="never winnable")
    tab.ask("new", replaces=game_id, replay=True)
    tab.play("draw")
    note_verdicts(player, tab.state["id"], ending="never winnable")
    assert tally(player) == Tally(2, 0, 1, [])


def test_a_second_review_counts_nothing_twice_and_resets_no_schedule(player, tab, game_id, key):
    saves, table = player.saves, player.table("klondike")
    lessons.record_try(saves, on(0), key, is_right=False)
    before = saves.progress()
    note_verdicts(player, game_id, "buried")
    assert saves.progress() == before
    assert lessons.is_reviewed(saves, table.find(game_id))
    tab.play("draw")
    assert not lessons.is_reviewed(saves, table.find(game_id))
    note_verdicts(player, game_id, "buried", "up", "up")
    assert tally(player) == Tally(1, 3, 0, [("up", 2), ("buried", 1)])
    assert lessons.outlook(saves, on(0)) == Agenda(2, 1, day(1), 0)


@pytest.mark.parametrize("verdict", ["bad luck", "unclear"])
def test_a_mistake_that_is_judged_anew_is_a_lesson_no_more(player, game_id, key, verdict):
    assert [each.key for each in lessons.due(player.saves, on(0))] == [key]
    note_verdicts(player, game_id, verdict)
    assert lessons.due(player.saves, on(0)) == lessons.of_game(player.saves, game_id) == []
    assert tally(player).mistakes == 0


def test_a_lesson_outlasts_other_moves_a_replay_and_its_game(player, tab, game_id, new_saves):
    note_verdicts(player, game_id, None, None, "buried")
    (lesson,) = lessons.due(player.saves, on(0))
    tab.show(coaching.play_on(player.table("klondike"), game_id, 0))
    legal = player.table("klondike").current().game.legal_moves()
    tab.play(next(str(move) for move in legal if move.size))
    note_verdicts(player, game_id)
    assert lessons.of_game(player.saves, game_id) == []
    assert lessons.due(player.saves, on(0)) == [lesson]
    tab.ask("new", replaces=game_id, replay=True)
    tab.play(*["draw"] * 3)
    note_verdicts(player, tab.state["id"], None, None, "buried")
    assert tally(player) == Tally(2, 1, 0, [("buried", 1)])
    file, other = json.loads(player.export_data().content), Player(new_saves())
    other.import_data(json.dumps(file | {"games": []}).encode())
    assert lessons.find(other.saves, lesson.key).frame == lesson.frame


@pytest.mark.parametrize(
    "tries",
    [
        [(0, True, None), (0, False, None), (9, True, None), (10, False, 11)],
        [(0, False, 1), (0, True, 1), (1, True, 4), (2, True, 4), (6, True, None)],
        [(0, False, 1), (1, True, 4), (2, False, 3), (3, True, 6), (6, False, 7)],
    ],
    ids=["solved at once", "missed", "missed again"],
)
def test_the_schedule(player, key, tries):
    saves = player.saves
    for today, is_right, back in tries:
        assert lessons.record_try(saves, on(today), key, is_right=is_right) == (back and day(back))
        if back:
            assert lessons.outlook(saves, on(back - 1)) == Agenda(0, 1, day(back), 0)
            assert [each.key for each in lessons.due(saves, on(back))] == [key]
        else:
            assert lessons.outlook(saves, on(99)) == Agenda(0, 0, None, 1)


def test_a_clock_that_was_ahead_holds_no_lesson_back(player, key):
    lessons.record_try(player.saves, on(300), key, is_right=False)
    assert lessons.outlook(player.saves, on(0)).due == 1
    assert lessons.record_try(player.saves, on(0), key, is_right=True) == day(3)


def test_missed_lessons_come_first_and_a_sitting_is_short(player, game_id, monkeypatch):
    monkeypatch.setattr(lessons, "LESSONS_AT_A_TIME", 2)
    note_verdicts(player, game_id, *["up"] * 5)
    missed = lessons.of_game(player.saves, game_id)[1]
    lessons.record_try(player.saves, on(0), missed.key, is_right=False)
    assert [each.moment.step for each in lessons.due(player.saves, on(1))] == [1, 4]
    assert lessons.outlook(player.saves, on(1)).due == 5


@pytest.mark.parametrize("text", ["", "[]", '{"path":"eJw=","tried":"9999-12-31","solved":1}'])
def test_a_damaged_note_harms_only_itself(player, game_id, text):
    note_verdicts(player, game_id, "up", "gap")
    saves = player.saves
    broken, sound = lessons.of_game(saves, game_id)
    for key in (f"lesson/{broken.key}", f"try/{sound.key}", "review/other"):
        saves.save_progress(key, Progress(1, text))
    assert lessons.due(saves, on(0)) == lessons.of_game(saves, game_id) == [sound]
    assert (lessons.outlook(saves, on(0)).due, tally(player).games) == (1, 1)
    with pytest.raises(KabalError, match="no such lesson"):
        lessons.find(saves, broken.key)
    with pytest.raises(KabalError, match="no such lesson"):
        lessons.record_try(saves, on(0), broken.key, is_right=True)


def test_lessons_that_fail_in_the_replay_cost_no_more_than_a_sitting(player, game_id, monkeypatch):
    note_verdicts(player, game_id, *["up"] * 5)
    replayed = []
    monkeypatch.setattr(lessons, "LESSONS_AT_A_TIME", 2)
    monkeypatch.setattr(lessons, "read_lesson", lambda key, _: replayed.append(key))
    assert lessons.due(player.saves, on(0)) == lessons.of_game(player.saves, game_id) == []
    assert len(replayed) == 4


def test_a_lesson_of_a_thousand_moves_fits_and_one_that_breaks_the_rules_is_not_read():
    game, chance = kabal.deal("double-klondike", 1), random.Random(1)
    for _ in range(1000):
        game = game.play(chance.choice(game.legal_moves()))
    path, moment = path_to(game, 1000), Moment(1000, "mistake", "draw", "draw", 0.1, 0.9)
    text = spell_lesson(path, moment)
    assert len(text) <= LONGEST_PROGRESS
    assert read_lesson(key_of(path, "draw"), text).frame.position == game.position
    for wrong, its in (
        (f"{path} t1-t1", moment),
        (path, replace(moment, better="t1-t1")),
        (path, replace(moment, better="draw " * 300)),
        (path, replace(moment, better_chance=float("nan"))),
        (path, replace(moment, verdict="bad luck")),
    ):
        assert read_lesson(key_of(wrong, "draw"), spell_lesson(wrong, its)) is None
