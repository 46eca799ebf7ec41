"""A dead end is announced only when it is one."""

from dataclasses import replace

import pytest

from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.play.view import view_game
from tests.support.tables import DRAW_ONE, DRAW_THREE, game_at, table, wander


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


def can_be_won(start):
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if position.is_won:
            return True
        found = {apply(position, move) for move in legal_moves(position)} - seen
        seen |= found
        waiting += found
    return False


@pytest.mark.parametrize("rules", [DRAW_ONE, DRAW_THREE], ids=["draw one", "draw three"])
def test_no_announced_dead_end_of_a_miniature_game_can_be_won(rules):
    miniature = replace(rules, top_rank=5, columns=(3, 4, 5))
    ends = [list(wander(Deal.numbered(miniature, n), n, 40))[-1] for n in range(1, 151)]
    stuck = [game.position for game in ends if view_game(game).status == "stuck"]
    assert len(stuck) >= 30
    assert not any(map(can_be_won, stuck))
