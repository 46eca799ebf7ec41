"""A dead end is announced only when it is one."""

from collections import Counter
from dataclasses import replace

import pytest

from harness.tables import (
    DOUBLE,
    DRAW_THREE,
    FREECELL,
    ONE_PASS,
    PYRAMID,
    SPIDER,
    THIEVES,
    THREE_PASSES,
    TRIPEAKS,
    every_variant,
    game_at,
    miniature_of,
    table,
    wander,
)
from kabal.engine.deals import Deal
from kabal.play.game import Game
from kabal.play.view import view_game
from tests.support.dead_ends import is_truly_stuck


def status(position):
    return view_game(game_at(position)).status


@pytest.mark.parametrize(
    "piles",
    [
        {},
        {"s": "3D 7D", "w": "JD"},
        {"t2": "4D | TS 9H", "t3": "4H | TC"},
        {"t2": "KH QS"},
        {"f1": "2H", "t2": "8D | 3S"},
        {"rules": DRAW_THREE, "s": "AH AD 7D"},
    ],
    ids=["no move", "only draws", "to and fro", "king between gaps", "down and up", "buried aces"],
)
def test_moves_that_lead_nowhere_do_not_hide_a_dead_end(piles):
    assert status(table(t1="2C | 5S", **piles)) == "stuck"


@pytest.mark.parametrize(
    "piles",
    [
        {"s": "3D 7D AH"},
        {"w": "4D 7D JD"},
        {"s": "KD"},
        {"t2": "8D | 4H"},
        {"f1": "4H", "t2": "8D | 3C"},
        {"f1": "4H", "w": "3C 9D"},
        {"f1": "9S", "t2": "4D | TS 9H", "t3": "4H | TC"},
        {"rules": DRAW_THREE, "w": "7D", "s": "9D AH JD"},
    ],
    ids=[
        "late in the stock",
        "on the next pass",
        "king for a gap",
        "turns a card",
        "a card taken back turns one",
        "a card taken back takes one from the stock",
        "splitting a run frees a card",
        "the next pass falls differently",
    ],
)
def test_any_way_forward_means_no_dead_end(piles):
    assert status(table(t1="2C | 5S", **piles)) == "playing"


def test_a_dead_end_is_said_once_the_whole_stock_has_been_seen():
    game = game_at(table(t1="2C | 5S", s="3D 7D"), stock_seen=False).play("draw")
    assert view_game(game).status == "playing"
    assert view_game(game.play("draw")).status == "stuck"


@pytest.mark.parametrize(
    ("steps", "way_out"),
    [
        ("", 0),
        ("draw draw draw", 0),
        ("draw draw t2-t3 draw draw draw", 2),
        ("draw t2-t3 draw t3-t4 draw t4-t3 f1-t5 t5-f1 draw", 1),
    ],
)
def test_the_way_out_is_the_step_before_the_last_gain(steps, way_out):
    nine = "QC | 9H" if "t2" in steps else "QC"
    game = game_at(table(t1="2C | 2D", t2=nine, t3="2S | TS", t4="TC", t5="7C", f1="6H", s="3D 7D"))
    for move in steps.split():
        game = game.play(move)
    assert game.is_dead_end
    assert view_game(game).way_out == way_out


def test_a_game_that_goes_on_needs_no_way_out():
    game = game_at(table(t1="2C | 5S", s="AD"))
    assert not game.is_dead_end
    assert view_game(game).way_out is None


@pytest.mark.parametrize(
    ("rules", "piles", "expected"),
    [
        (DOUBLE, {"t1": "2C | 9H", "t2": "4D | TS 9H", "t3": "4H | TS"}, "playing"),
        (DOUBLE, {"t1": "2C | 5S", "t2": "4D | TS 9H", "t3": "4H | TS", "s": "3D 3D"}, "stuck"),
        (DOUBLE, {"t1": "2C | 5S", "f1": "5H", "f2": "2H", "s": "3H"}, "playing"),
        (SPIDER, {}, "stuck"),
        (SPIDER, {"t1": "2C | 9H 8C", "t2": "2C | 9D"}, "stuck"),
        (SPIDER, {"t1": "2C | 9H 8C", "t2": "2C | 9C"}, "playing"),
        (SPIDER, {"t1": "2C | 8C", "t2": "2C | 9D"}, "playing"),
        (SPIDER, {"t1": "2C | 5H 8C", "t2": "2C | 9D", "t3": "2C | 6D"}, "playing"),
        (SPIDER, {"t1": ""}, "playing"),
        (THIEVES, {"w": "AH 7D"}, "stuck"),
        (THIEVES, {"w": "7D AH"}, "playing"),
        (THIEVES, {"w": "AH 7D", "t1": ""}, "playing"),
        (THIEVES, {"w": "7D", "t1": "AH 9C 8C", "t2": "2C TC"}, "stuck"),
        (THIEVES, {"w": "7D", "t1": "8D 9C 8C", "t2": "2C 9C", "t3": "2C TC"}, "playing"),
    ],
)
def test_dead_ends_with_two_decks(rules, piles, expected):
    blocked = {f"t{n + 1}": "2C KD" if rules is THIEVES else "2C | KD" for n in range(9)}
    blocked |= {"t10": blocked["t1"]} if len(rules.columns) == 10 else {}
    assert status(table(rules, **blocked | piles)) == expected


def test_twin_swaps_do_not_hide_a_dead_end():
    run = ["QS", "JS", "TS", "9S", "8S", "7S", "6S", "5S", "4S", "3S"]
    position = table(SPIDER, **{f"t{n}": f"2C | {' '.join(run[:n])}" for n in range(1, 11)})
    assert is_truly_stuck(position, 500) is None, "there are too many arrangements to list"
    assert status(position) == "stuck"


def test_swaps_that_complete_a_run_are_a_way_forward():
    rules = miniature_of(SPIDER, top_rank=4, columns=(1,) * 3)
    assert status(table(rules, t1="2C | 4S 3S", t2="2C | 3S 2S AS", t3="2C | AD")) == "playing"


FULL = {f"t{number}": "2C KD" for number in range(1, 9)} | {f"c{n}": "KS" for n in range(1, 5)}


@pytest.mark.parametrize(
    ("rules", "piles", "expected"),
    [
        (FREECELL, FULL, "stuck"),
        (FREECELL, FULL | {"c4": ""}, "stuck"),
        (FREECELL, FULL | {"t1": "2C TS 9H", "t2": "2C TC"}, "stuck"),
        (FREECELL, FULL | {"t1": "2C 5S", "f1": "4H", "t2": "AS 3C"}, "stuck"),
        (FREECELL, FULL | {"c4": "", "t1": "AH KD"}, "playing"),
        (FREECELL, FULL | {"c4": "QS"}, "playing"),
        (FREECELL, FULL | {"c4": "AS"}, "playing"),
        (FREECELL, FULL | {"t1": "AH TS 9H", "t2": "2C TC", "c4": ""}, "playing"),
        (PYRAMID, {"t1": "5H", "t2": "8C", "s": "2D 9S", "w": "3C"}, "stuck"),
        (PYRAMID, {"t1": "5H", "w": "8C 3C"}, "playing"),
        (PYRAMID, {"t1": "5H", "w": "4C 9C 3C"}, "playing"),
        (PYRAMID, {"t1": "5H", "w": "4C 3C 9C"}, "stuck"),
        (TRIPEAKS, {"t1": "6H |", "t4": "9C", "w": "8D 5S"}, "stuck"),
        (TRIPEAKS, {"t1": "6H |", "t4": "KC", "w": "AS"}, "playing"),
        (ONE_PASS, {"t1": "2C | 5S", "w": "AH 7D"}, "stuck"),
        (ONE_PASS, {"t1": "2C | 5S", "w": "AH 4D"}, "playing"),
    ],
)
def test_dead_ends_with_cells_pairs_peaks_and_one_pass(rules, piles, expected):
    assert status(table(rules, **piles)) == expected


@pytest.mark.parametrize(
    ("rules", "piles"),
    [(THREE_PASSES, {"t1": "2C | 5S", "w": "9D 9H AH 7D"}), (PYRAMID, {"t1": "5H", "w": "8C 3C"})],
    ids=["klondike", "pyramid"],
)
def test_a_card_in_the_waste_is_a_way_forward_only_while_a_pass_is_left(rules, piles):
    position = table(rules, **piles)
    assert [status(position._replace(turnovers=n)) for n in (1, 2)] == ["playing", "stuck"]


@pytest.mark.parametrize(
    ("rules", "piles", "steps", "way_out"),
    [
        (ONE_PASS, {"t1": "2C | 5S", "s": "9D 4H 7D 8D"}, "draw draw draw draw", 2),
        (TRIPEAKS, {"t1": "6H", "t2": "2H", "w": "AS", "s": "9D 9C"}, "t2-w draw draw", 0),
        (TRIPEAKS, {"t1": "6H", "t2": "2H", "w": "AS", "s": "7D 9C"}, "t2-w draw draw", 2),
        (PYRAMID, {"t1": "5H", "t2": "KH", "t3": "KD", "s": "2C"}, "t2-f1 t3-f1 draw", 1),
        (
            FREECELL,
            FULL | {"t1": "AH 5D", "t2": "2C TS 9H", "t3": "2C TC", "c4": ""},
            "t2-t3 t3-t2 t4-c4 t2-t3",
            2,
        ),
    ],
    ids=["a card drawn past", "the last card played", "a chance missed", "the last king", "a cell"],
)
def test_the_way_out_is_before_the_last_chance_was_spent(rules, piles, steps, way_out):
    game = game_at(table(rules, **piles))
    for move in steps.split():
        game = game.play(move)
    assert view_game(game).way_out == way_out


def miniature_for(rules):
    if not rules.builds_down:
        return rules
    if rules.whole_runs_leave:
        return miniature_of(rules, top_rank=4, columns=(4, 4, 4, 4))
    if rules is FREECELL:
        small = miniature_of(rules, top_rank=6, columns=(6, 6, 6, 6))
        return replace(small, piles=(*small.piles[:2], *small.piles[4:]))
    if len(rules.suits) == 4:
        return miniature_of(rules, top_rank=5, columns=(3, 4, 5))
    return miniature_of(rules, top_rank=4, columns=(9, 9, 9))


@every_variant
def test_a_complete_search_agrees_in_miniature_games(rules):
    miniature, verdicts = miniature_for(rules), Counter()
    # Where no columns are built, the whole game is small enough.
    deals, steps = (70, 40) if rules.builds_down else (12, 120)
    for number in range(1, deals + 1):
        for game in list(wander(Game.start(Deal.numbered(miniature, number)), number, steps))[::-8]:
            if game.frame.stock_seen and not game.is_won:
                verdicts[game.is_dead_end, is_truly_stuck(game.position, 2000)] += 1
    assert verdicts[True, True] >= 10
    assert verdicts[True, False] == verdicts[False, True] == 0
