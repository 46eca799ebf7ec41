"""Double Klondike, Spider and Forty Thieves at the table."""

import pytest
from playwright.sync_api import expect

import kabal
from harness.deals import dealt, link
from harness.tables import DOUBLE_THREE, SPIDER, THIEVES, easy_game, variant_name
from kabal import Move
from kabal.games import GAMES, rules_for


@pytest.mark.slow
@pytest.mark.parametrize("rules", [DOUBLE_THREE, SPIDER, THIEVES], ids=variant_name)
def test_a_game_is_won(any_table, rules):
    game, moves = easy_game(rules)
    game = any_table.open(link(game)).play(game, *moves[:7])
    game = any_table.skip_ahead(game, moves[7:-4])
    game = any_table.play(game, *moves[-4:-1])
    assert not any_table.is_won
    any_table.send(Move.parse(moves[-1]).source)
    won = game.play(moves[-1])
    any_table.assert_shows(won)
    assert any_table.is_won
    assert any_table.score == won.score()
    expect(any_table.page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_each_game_stays_in_progress_while_the_others_are_played(table):
    games = {}
    for name in GAMES[::3]:
        game = kabal.deal(name, 1)
        games[name] = table.open(link(game)).play(game, game.legal_moves()[0])
    for name, game in games.items():
        table.open(f"/{name}").assert_shows(game)
        table.press("undo")
        table.assert_shows(game.undo())


def test_identical_cards_keep_their_own_elements(new_table):
    game = dealt(rules_for("spider"), "5S 5S 6S 6S 9S 9S 9S 9S 9S 9S")
    table = new_table(motion=True).open(link(game))
    fives = [table.page.query_selector(f'[data-card="5S"][data-at="{at}"]') for at in ("t1", "t2")]

    def places():
        return [five.get_attribute("data-at") for five in fives]

    # Their paths cross, so matching cards by face and order would swap them.
    table.play(game, "t1-t4", "t2-t3")
    assert places() == ["t4", "t3"]
    table.press("undo")
    assert places() == ["t4", "t2"]
    table.press("undo")
    assert places() == ["t1", "t2"]


def test_only_spider_dims_the_cards_that_cannot_be_picked_up(table):
    dimmed = table.page.locator(".card.dimmed")
    table.open("/forty-thieves?deal=1")
    expect(dimmed).to_have_count(0)
    game = dealt(rules_for("spider", suits=2), "5S 5H 6S 6S 9S 9S 9S 9H 9H 9H")
    table.open(link(game)).play(game, "t1-t3", "t2-t4")
    expect(dimmed).to_have_count(1)
    expect(dimmed).to_have_attribute("data-at", "t4")
