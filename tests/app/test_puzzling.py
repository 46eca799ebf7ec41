"""A player's puzzles: results, level, what comes next, and the puzzle of the day."""

import random
from datetime import date, timedelta
from itertools import count
from statistics import fmean

import pytest

from kabal.app import puzzling
from kabal.app.clock import Clock
from kabal.app.memory import MemorySaves
from kabal.app.progress import merge_progress, note_progress
from kabal.puzzles.collection import NoSuchPuzzleError, entries

DAY = date(2026, 3, 2)
ONE, OTHER = "klondike-1", "spider-1"
_moments = count(1_800_000_000)


class Ticking(Clock):
    def now(self):
        return next(_moments)


CLOCK = Ticking(day=DAY)


def play(saves, *tries, clock=CLOCK):
    for each, solved in tries:
        puzzling.record(saves, clock, each, solved=solved)


def changes_in_rating(saves, *tries):
    for each in tries:
        before = puzzling.summary(saves, CLOCK).rating
        play(saves, each)
        yield puzzling.summary(saves, CLOCK).rating - before


def test_only_a_first_try_moves_the_rating(new_saves):
    saves = new_saves()
    fall, *rest = changes_in_rating(saves, (ONE, False), (ONE, False), (ONE, True), (ONE, True))
    rise, *more = changes_in_rating(saves, (OTHER, True), (OTHER, False), (OTHER, True))
    assert fall < 0 < rise
    assert set(rest + more) == {0}
    summary = puzzling.summary(saves, CLOCK)
    assert (summary.tried, summary.solved, summary.at_first_try) == (2, 2, 1)
    assert summary.rating == puzzling.FIRST_RATING + fall + rise


@pytest.mark.parametrize("solved_first", [False, True])
def test_two_devices_end_as_one_that_saw_every_try(solved_first):
    phone, laptop, both = MemorySaves(), MemorySaves(), MemorySaves()
    tries = [(ONE, solved_first), (ONE, not solved_first), (OTHER, True), ("spider-2", False)]
    tries.append((ONE, True))
    for saves, each in zip((phone, laptop, phone, laptop, laptop), tries, strict=True):
        play(saves, each)
    play(both, *tries)
    merge_progress(phone, laptop.progress())
    merge_progress(laptop, phone.progress())
    assert len({puzzling.summary(saves, CLOCK) for saves in (phone, laptop, both)}) == 1


@pytest.mark.parametrize("strength", [800, 1500])
def test_the_puzzles_follow_the_level(strength):
    saves, chance, results = MemorySaves(), random.Random(1), []
    for _ in range(100):
        puzzle = puzzling.next_puzzle(saves)
        odds = 10 ** ((strength - puzzling.rating_of(puzzle.grade)) / 400)
        results.append(chance.random() < odds / (1 + odds))
        play(saves, (puzzle.id, results[-1]))
    assert abs(puzzling.summary(saves, CLOCK).rating - strength) < 150
    assert 0.35 < fmean(results[30:]) < 0.85


def test_none_is_repeated_until_all_are_used_up_and_then_the_missed_come_first():
    saves, kind = MemorySaves(), {"game": "klondike", "theme": "only"}
    left = {entry.id for entry in entries().values() if entry.theme == "only"}
    missed = min(left)
    while left:
        puzzle = puzzling.next_puzzle(saves, **kind)
        assert puzzle == puzzling.next_puzzle(saves, **kind)
        left.remove(puzzle.id)
        play(saves, (puzzle.id, puzzle.id != missed))
    assert puzzling.next_puzzle(saves, **kind).id == missed
    assert puzzling.next_puzzle(saves, **kind, other_than=missed).id != missed


def test_passing_puzzles_over_does_not_go_round_in_a_small_circle():
    saves, seen = MemorySaves(), [None]
    for _ in range(60):
        seen.append(puzzling.next_puzzle(saves, other_than=seen[-1]).id)
    assert len(set(seen)) == len(seen)


def test_the_puzzle_of_the_day_is_done_when_it_is_solved_on_its_day(new_saves):
    saves = new_saves()
    clocks = [Ticking(day=DAY + timedelta(n)) for n in range(4)]
    ids = [puzzling.daily(saves, clock).id for clock in clocks]
    play(saves, (ids[1], True), (ids[0], False), clock=clocks[0])
    assert not any(puzzling.daily(saves, clock).done for clock in clocks)
    for today in (0, 1):
        play(saves, (ids[today], True), clock=clocks[today])
    assert [puzzling.daily(saves, clock).done for clock in clocks] == [True, True, False, False]
    assert [puzzling.summary(saves, clock).daily_streak for clock in clocks] == [1, 2, 2, 0]


def test_what_does_not_exist_is_refused_and_notes_on_it_are_passed_over():
    saves = MemorySaves()
    with pytest.raises(NoSuchPuzzleError):
        play(saves, ("chess-1", True))
    with pytest.raises(NoSuchPuzzleError):
        puzzling.next_puzzle(saves, "klondike", "run")
    assert not saves.progress()
    note_progress(saves, CLOCK, "puzzle/first/chess-1", "")
    assert puzzling.summary(saves, CLOCK) == puzzling.summary(MemorySaves(), CLOCK)
    assert puzzling.themes_of("klondike") == ["turn", "gap", "only", "most"]
