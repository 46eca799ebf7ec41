"""Taps, safe cards and Finish in the games with two decks."""

import pytest

from harness.tables import DOUBLE, DOUBLE_THREE, SPIDER, THIEVES, game_at, serial_of, table
from kabal import IllegalMoveError
from kabal.play.assist import can_finish, safe_moves
from kabal.play.commands import Press, Tap, execute


def tap(position, code):
    return execute(game_at(position), Tap("tap", serial_of(position, code))).frame.step


def foundations(tops):
    return {f"f{number}": top for number, top in enumerate(tops.split(), start=1)}


@pytest.mark.parametrize(
    ("rules", "piles", "card", "move"),
    [
        (DOUBLE, {"w": "3H", **foundations("4H 2H")}, "3H", "w-f2"),
        (SPIDER, {"t1": "9H", "t3": "TS", "t4": "TH"}, "9H", "t1-t4"),
        (SPIDER, {"t1": "9H", "t3": "TH", "t4": "JH TH"}, "9H", "t1-t4"),
        (SPIDER, {"t1": "2C 9H", "t5": "TS"}, "9H", "t1-t5"),
        (SPIDER, {"t1": "2C 9H 8H"}, "9H", "t1-t2:2"),
        (THIEVES, {"w": "9H", "t5": "TH"}, "9H", "w-t5"),
        (THIEVES, {"t1": "2H", "t2": "3H", "f7": "AH"}, "2H", "t1-f7"),
    ],
)
def test_a_tap_prefers_the_foundation_then_its_own_run_and_last_a_gap(rules, piles, card, move):
    assert tap(table(rules, **piles), card) == move


def test_a_tap_on_a_run_that_fits_but_lacks_room_says_so():
    full = {f"t{number}": "KD" for number in range(3, 11)}
    with pytest.raises(IllegalMoveError, match="more empty columns"):
        tap(table(THIEVES, t1="9H 8H", t2="TH", **full), "9H")


@pytest.mark.parametrize(
    ("rules", "card", "tops", "safe"),
    [
        (DOUBLE, "AH", "", True),
        (DOUBLE, "2H", "AH", False),
        (DOUBLE, "2H", "AH AH", True),
        (DOUBLE, "3H", "2H 2H 2S 2S 2C AC", False),
        (DOUBLE, "3H", "2H 2H 2S 2S 2C 2C", True),
        (THIEVES, "9H", "8H 7H", False),
        (THIEVES, "9H", "8H 8H", True),
        (THIEVES, "9H", "8H JH", True),
        (SPIDER, "AH", "", False),
    ],
)
def test_a_card_is_safe_only_when_neither_deck_needs_it(rules, card, tops, safe):
    assert bool(safe_moves(game_at(table(rules, t1=card, **foundations(tops))).frame)) == safe


SEVEN_UP = "KC KC KD KD KH KH KS"


@pytest.mark.parametrize(
    ("rules", "piles", "stock_seen", "offered"),
    [
        (DOUBLE, {"f8": "TS", "s": "KS QS JS"}, False, True),
        (DOUBLE, {"f8": "TS", "t1": "KS QS | JS"}, True, False),
        (DOUBLE_THREE, {"f8": "TS", "s": "KS QS JS"}, False, False),
        (DOUBLE_THREE, {"f8": "TS", "s": "KS QS JS"}, True, True),
        (THIEVES, {"f8": "TS", "s": "JS QS KS"}, False, False),
        (THIEVES, {"f8": "TS", "w": "JS QS KS"}, True, True),
        (SPIDER, {"t1": "KS QS JS TS 9S 8S", "t2": "7S 6S 5S 4S 3S 2S AS"}, True, True),
        (SPIDER, {"t1": "KS | QS JS TS 9S 8S", "t2": "7S 6S 5S 4S 3S 2S AS"}, True, False),
    ],
)
def test_finish_goes_only_by_cards_that_have_been_seen(rules, piles, stock_seen, offered):
    game = game_at(table(rules, **foundations(SEVEN_UP), **piles), stock_seen=stock_seen)
    assert can_finish(game.frame) == offered
    assert not offered or execute(game, Press("finish")).is_won


@pytest.mark.parametrize("rules", [SPIDER, THIEVES], ids=["spider", "forty thieves"])
def test_seeing_every_card_is_not_enough_for_finish(rules):
    piles = {f"t{number}": "AS KD" for number in range(1, 11)}
    with pytest.raises(IllegalMoveError, match="not certain"):
        execute(game_at(table(rules, **piles)), Press("finish"))


def test_finish_splits_a_spider_run_to_complete_another():
    # The run from the six has no seven to go on, but its last four cards finish the first column.
    piles = {"t1": "KS QS JS TS 9S 8S 7S 6S 5S", "t2": "4S 3S 2S AS 6S 5S 4S 3S 2S AS"}
    piles["t1"] = f"KS QS JS TS 9S 8S 7S {piles['t1']}"
    assert execute(game_at(table(SPIDER, **piles)), Press("finish")).is_won
