"""The catalogue's lists, the player that grades them, and the command that builds them."""

import hashlib
import random
import subprocess
import sys
from datetime import date, timedelta
from statistics import mean

import pytest

import kabal
from harness.tables import easy_deal, variant_name
from kabal.engine.cards import parse_cards
from kabal.engine.deals import Deal
from kabal.games import rules_for, strict_rules
from kabal.games.catalogue import GRADES, daily_deal, grade_of, listed, shelf
from kabal.solver.budget import Budget
from kabal.solver.general.novice import results_of
from kabal.solver.solving import solve_position
from tools import catalogue as tool

every_variant = pytest.mark.parametrize("rules", list(strict_rules()), ids=variant_name)
KLONDIKE = rules_for("klondike")
PUBLISHED_DAYS = {
    "klondike-draw1": "709e24801763",
    "klondike-draw3": "c7fbdd8d4f3f",
    "klondike-draw1-passes1": "98a0184d7667",
    "klondike-draw3-passes3": "952c4b1f7f6f",
    "double-klondike-draw1": "5615ccbcdc42",
    "double-klondike-draw3": "7731e4b0b6dd",
    "spider-suits1": "8daf8c99d6a7",
    "spider-suits2": "42acf595f826",
    "spider-suits4": "c5d55895a961",
    "forty-thieves": "91e368c95faf",
    "freecell": "41e576d0cc2d",
    "pyramid": "06a4a87c4ce9",
    "tripeaks": "aa6ca275c556",
}
PUBLISHED_LISTS = {
    "klondike-draw1": "880c5fe26a16",
    "klondike-draw3": "b5c8f0c7a103",
    "klondike-draw1-passes1": "95bf7ff12cc4",
    "klondike-draw3-passes3": "0c476f81881a",
    "double-klondike-draw1": "d6bb8e448d39",
    "double-klondike-draw3": "6b214871913f",
    "spider-suits1": "604b0227b582",
    "spider-suits2": "d4b3f2647566",
    "spider-suits4": "47ea7879a81b",
    "forty-thieves": "21a0655e122a",
    "freecell": "c12c3187a1f2",
    "pyramid": "903c28cbac01",
    "tripeaks": "e9e825d5e42a",
}


@every_variant
def test_the_shelves_are_equal_thirds_and_hold_no_deal_of_the_day(rules):
    third = tool.RECIPES[rules.key].size // 3
    assert [len(shelf(rules, grade)) for grade in GRADES] == [third] * 3
    assert len(listed(rules, "daily")) == 366
    assert not listed(rules, "daily").keys() & listed(rules, "shelves").keys()


@every_variant
def test_a_sample_of_each_list_is_won(rules):
    for kind in ("shelves", "daily"):
        for number in random.Random(1).sample(list(listed(rules, kind)), 3):
            game = kabal.Game.start(Deal.numbered(rules, number))
            moves = solve_position(game.position, Budget(nodes=2_000_000, shortens=False)).moves
            assert game.play(*moves).is_won


@every_variant
def test_the_novice_does_better_on_easier_shelves(rules):
    easy, medium, hard = (
        mean(tool.results_of(Deal.numbered(rules, n), 10)[1] for n in shelf(rules, grade)[:30])
        for grade in GRADES
    )
    assert easy > medium > hard


@every_variant
def test_the_deals_of_the_day_never_change(rules):
    days = [date(2026, 1, 1) + timedelta(days=count) for count in range(-1, 367)]
    numbers = [daily_deal(rules, day).number for day in days]
    digest = hashlib.sha256(str(numbers).encode()).hexdigest()[:12]
    assert digest == PUBLISHED_DAYS.get(variant_name(rules))


@every_variant
def test_the_numbers_grades_and_order_of_the_lists_never_change(rules):
    lists = [listed(rules, "shelves"), listed(rules, "daily")]
    digest = hashlib.sha256(str(lists).encode()).hexdigest()[:12]
    assert digest == PUBLISHED_LISTS.get(variant_name(rules))


def test_a_known_day_has_its_known_deal():
    assert daily_deal(KLONDIKE, date(2026, 5, 17)).number == 150152


def test_a_grade_belongs_to_one_variant():
    number = shelf(KLONDIKE, "hard")[0]
    assert grade_of(KLONDIKE, number) == "hard"
    assert grade_of(rules_for("klondike", draw=3), number) is None
    assert grade_of(KLONDIKE, None) is None


def test_the_novice_wins_a_plain_deal():
    deal = Deal.of_cards(KLONDIKE, parse_cards(easy_deal()[0]))
    assert results_of(deal, 20).win_rate >= 0.9


def test_the_novice_never_wins_a_deal_that_is_lost():
    rules = rules_for("klondike", draw=3)
    games = [kabal.Game.start(Deal.numbered(rules, number)) for number in range(1, 60)]
    lost = [game for game in games if kabal.solve(game, nodes=20_000).verdict == "unwinnable"]
    assert {results_of(game.deal, 100).win_rate for game in lost} == {0}


def test_the_command_lists_only_won_deals_and_never_rewrites_a_list(tmp_path, monkeypatch):
    monkeypatch.setitem(tool.RECIPES, "klondike/draw3", tool.Recipe(1, 9, 20_000))
    monkeypatch.setattr(tool, "DAILY_DEALS", 3)
    monkeypatch.setattr(tool, "TRIES", 3)
    rules = rules_for("klondike", draw=3)

    monkeypatch.setattr(tool, "list_file", lambda _rules, kind: tmp_path / kind)

    def built(kind):
        text = (tmp_path / kind).read_text()
        return {int(number): grade for number, grade in map(str.split, text.splitlines())}

    tool.build(rules)
    shelves = built("shelves")
    assert sorted(shelves.values()) == sorted(GRADES * 3)
    assert 2 not in shelves, "deal 2 is lost"
    assert len(built("daily")) == 3
    (tmp_path / "shelves").write_text("2\teasy\n")
    (tmp_path / "daily").unlink()
    tool.build(rules)
    assert built("shelves") == {2: "easy"}
    assert len(built("daily")) == 3


def test_dealing_needs_no_solver():
    script = "import sys, kabal.app.player; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
