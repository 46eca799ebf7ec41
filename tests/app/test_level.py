"""New game begins with easy deals, and follows the player's results."""

import json
from itertools import count

import pytest

import kabal
from kabal.app.dealing import openings
from kabal.app.level import GAMES_READ, level_of
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.app.saves import Place
from kabal.browser import prerender
from kabal.engine.shuffle import shuffled
from kabal.games import GAMES, rules_for
from kabal.games.catalogue import GRADES, listed, shelf
from kabal.play.assist import can_finish
from tests.support.direct import DirectTab
from tests.support.past import past_game

KLONDIKE = rules_for("klondike")
THIEVES = rules_for("forty-thieves")
SHELVES = {grade[0]: shelf(KLONDIKE, grade) for grade in GRADES} | {"x": range(10**9, 10**10)}


def give_past(player, spelling):
    """Each word is a deal: its grade's initial, then for each try won (+), lost (-) or helped."""
    order, games = count(), []
    for place, (initial, *tries) in enumerate(spelling.split()):
        for mark in tries:
            number, days_ago = SHELVES[initial][100 + place], 500 - next(order)
            games.append(past_game(number, days_ago, won=mark != "-", peeked=mark == "?"))
    player.saves.add_games(games)


def deal_next(tab):
    return tab.ask("new", replaces=tab.state["id"])["state"]


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomers_first_deal_is_easy_on_either_host(game):
    assert DirectTab(Player(MemorySaves()), game).open()["state"]["grade"] == "easy"
    prepared = prerender._openings(game)  # noqa: SLF001
    assert {reply["state"]["grade"] for reply in prepared} == {"easy"}


def test_each_variant_has_a_level_of_its_own_however_it_is_reached(player):
    give_past(player, "e+ e+ e+")
    tab = DirectTab(player)
    assert tab.open()["state"]["grade"] == "medium"
    assert tab.ask("new", replaces=tab.state["id"], query="draw=3")["state"]["grade"] == "easy"
    vegas = tab.ask("scoring", replaces=tab.state["id"], scoring="vegas")["state"]
    assert (vegas["scoring"], vegas["grade"]) == ("vegas", "easy")


@pytest.mark.parametrize(
    ("past", "level"),
    [
        ("e+ e+", "easy"),
        ("e- e- e- e+ e+ e+", "medium"),
        ("e+ e+ e+ m-", "easy"),
        ("e+ e+ e+ m+ m+ m+", "hard"),
        ("h+ " * 20 + "h- h-", "hard"),
        ("h+ " * 20 + "h- h- h-", "medium"),
        ("e+ e+ e? e-+ x+", "easy"),
        ("e+ e+ e+ m? m-+ x- h-", "medium"),
        ("e+ e+++", "easy"),
        ("e+ e+- e+ m+ m---", "medium"),
        ("e+ " * 12, "medium"),
        ("e+ e+ e+ m+ m+ m+ " + "h-------+ " * 6, "hard"),
    ],
    ids=range(12),
)
def test_the_level_follows_the_results(player, past, level):
    give_past(player, past)
    assert DirectTab(player).open()["state"]["grade"] == level


def test_only_the_latest_games_are_read_and_damage_is_passed_over(player):
    give_past(player, "h+ " * 9 + "x+ " * (GAMES_READ - 4))
    player.saves.add_games([past_game(1, elapsed_ms=-1)])
    assert level_of(player.saves, KLONDIKE) == "medium"


def test_leaving_a_game_counts_at_once_but_not_before_its_first_move(player):
    give_past(player, "e+ e+ e+")
    tab = DirectTab(player)
    tab.open()
    assert deal_next(tab)["grade"] == "medium"
    tab.play("draw")
    assert deal_next(tab)["grade"] == "easy"


def test_leaving_with_finish_showing_counts_as_the_win_that_it_is():
    tab = DirectTab(Player(MemorySaves()))
    give_past(tab.player, "e+ e+")
    game = kabal.deal("klondike", tab.open(f"deal={SHELVES['e'][0]}")["state"]["number"])
    for move in kabal.solve(game, nodes=10**6).moves:
        if not can_finish(game.frame):
            game = game.play(move)
            tab.play(str(move))
    assert not game.is_won
    assert deal_next(tab)["grade"] == "medium"


def test_a_used_up_shelf_gives_way_to_the_nearest_so_that_no_deal_comes_twice():
    tab = DirectTab(Player(MemorySaves()), "forty-thieves")
    dealt = [tab.open()["state"], *(deal_next(tab) for _ in range(300))]
    assert [state["grade"] for state in dealt[::100]] == [*GRADES, "easy"]
    assert sorted(state["number"] for state in dealt[:300]) == list(listed(THIEVES, "shelves"))


def test_a_static_sites_first_deal_does_not_come_again(tab):
    first = openings(KLONDIKE)[0]
    tab.open(f"deal={first}")
    tab.play("draw")
    order = shuffled(shelf(KLONDIKE, "easy"), 1)
    tab.player.saves.save_shelf("klondike/draw1 easy", Place(1, order.index(first)))
    assert deal_next(tab)["number"] == order[order.index(first) + 1]


def test_a_choice_of_mixed_deals_is_kept_in_a_store_and_in_a_file(player, new_tab):
    player.saves.save_options('{"deals":"winnable"}')
    content, other = player.export_data().content, new_tab().player
    other.import_data(content)
    assert json.loads(content)["options"]["dealing"] == other.options.dealing == "winnable"
