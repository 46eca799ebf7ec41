"""The listed puzzles, their ids and the puzzle of the day."""

import gzip
import hashlib
from collections import Counter
from datetime import date, timedelta

import pytest

from kabal.browser.runtime import device_sources
from kabal.engine.deals import Deal
from kabal.games import GAMES
from kabal.puzzles.collection import (
    FIRST_DAY,
    NoSuchPuzzleError,
    daily_file,
    daily_id,
    daily_ids,
    entries,
    load,
    puzzle_file,
)
from kabal.puzzles.goals import THEMES
from kabal.puzzles.judging import judge
from kabal.puzzles.puzzle import GRADES

# Links, and players' progress, depend on these. Add a row for new puzzles, and change none.
RELEASED = [
    ("klondike", 287, "ca0d7206eaa8e9ed"),
    ("double-klondike", 210, "710ea7d08c099ccf"),
    ("spider", 366, "1d9a70f7d3ac21e5"),
    ("forty-thieves", 207, "5c2e1f058fa206d4"),
    ("klondike", 331, "123b2649f93ac260"),
    ("freecell", 152, "b5af805f63c0a467"),
    ("pyramid", 151, "d6bbdd608b45d423"),
    ("tripeaks", 135, "daed0e071756f355"),
]
RELEASED_DAYS = "1695a18a62febfd0"


def digest(lines):
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def spelt(puzzle):
    theme, start, card, needed = puzzle.goal
    goal = f"{theme}{card or ''}{needed if needed > 1 else ''}"
    return f"{start.rules.key} {goal} {puzzle.limit} {start}"


@pytest.fixture(scope="module")
def puzzles():
    return {entry.id: entry.unpacked() for entry in entries().values()}


def test_there_are_a_thousand_from_as_many_deals_in_every_theme_and_grade(puzzles):
    deals = {(puzzle.start.rules, puzzle.deal_number) for puzzle in puzzles.values()}
    assert len(deals) == len(puzzles) >= 1000
    assert {puzzle.theme for puzzle in puzzles.values()} == set(THEMES)
    assert {puzzle.start.rules.game for puzzle in puzzles.values()} == set(GAMES)
    grades = Counter(puzzle.grade for puzzle in puzzles.values())
    assert min(grades[grade] for grade in GRADES) >= 100


def test_every_solution_solves_a_table_that_holds_its_deal(puzzles):
    for puzzle in puzzles.values():
        assert judge(puzzle, puzzle.solution).state == "solved"
        start, deal = puzzle.start, Deal.numbered(puzzle.start.rules, puzzle.deal_number)
        cards = [card for _, pile in start.piles() for card in pile]
        assert [
            (card.serial, card) for card in sorted(cards, key=lambda card: card.serial)
        ] == list(enumerate(deal.cards))
        for column, dealt, hidden in zip(
            start.columns, deal.start().columns, start.hidden, strict=True
        ):
            assert column[:hidden] == dealt[:hidden]


def test_released_ids_name_the_same_puzzles_for_ever(puzzles):
    for game, count, expected in RELEASED:
        released = (puzzles[f"{game}-{number}"] for number in range(1, count + 1))
        assert digest(map(spelt, released)) == expected, game
    assert sum({game: count for game, count, _ in RELEASED}.values()) == len(puzzles)


def test_the_puzzle_of_a_day_never_changes():
    assert digest(daily_id(date(2026, 1, 1) + timedelta(n)) for n in range(2000)) == RELEASED_DAYS


def test_the_daily_list_has_no_repeats_and_grows_harder_through_each_week():
    assert len(set(daily_ids())) == len(daily_ids()) > 365
    days = (FIRST_DAY + timedelta(n) for n in range(-7, len(daily_ids()) + 7))
    grades = {(day.isoweekday(), entries()[daily_id(day)].grade) for day in days}
    assert grades == {(1, 1), (2, 2), (3, 2), (4, 3), (5, 3), (6, 4), (7, 5)}


@pytest.mark.parametrize(
    "text", ["", "17", "spider-0", "spider-99999", "chess-1", "../x", "x" * 9999]
)
def test_an_unknown_id_is_refused_in_a_short_sentence(text):
    with pytest.raises(NoSuchPuzzleError, match=r"^There is no puzzle “.{0,25}”\.$"):
        load(text)


def test_the_lists_are_small_and_reach_the_device():
    files = [file for file in (daily_file(), *map(puzzle_file, GAMES)) if file.is_file()]
    contents = [file.read_bytes() for file in files]
    assert len(gzip.compress(b"".join(contents))) <= 55_000
    assert set(contents) <= set(device_sources().values())
