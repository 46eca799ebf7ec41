"""Following the coach, and the notice of a dead end."""

import pytest
from playwright.sync_api import expect

from harness.browser.coaching import accept, advised_move, after, answer_with, coach, hear
from harness.deals import BAD_LUCK, CHOICES, DEAD_END, MISTAKE, link
from kabal import Move


def hint_at(table, game, spelling):
    move = Move.parse(spelling)
    card = game.position.pile(move.source)[-move.size].serial
    arrow = {"move": spelling, "source": move.source, "card": card, "target": move.target}
    answer_with(table, "hint", ("Hint", {"arrow": arrow, "why": "Because."}))
    table.press("hint")
    expect(table.page.locator("#table")).to_have_attribute("data-hint", spelling)


@pytest.mark.parametrize("size", [1, 2])
def test_sending_any_card_of_the_hinted_run_makes_the_hinted_move(any_table, size):
    game = any_table.open(link(CHOICES)).play(CHOICES, "t4-f1")
    hint_at(any_table, game, "t5-t6")
    any_table.send("t5")
    game = any_table.play(game.play("t5-t6"), "t1-t2", "draw", "w-t2")
    hint_at(any_table, game, "t2-t3:2")
    any_table.send("t2", size)
    any_table.assert_shows(game.play("t2-t3:2"))
    expect(any_table.page.locator("[data-hint]")).to_have_count(0)


def test_a_piles_key_twice_makes_the_hinted_move_and_other_cards_go_their_own_way(table):
    hint_at(table.open(link(CHOICES)), CHOICES, "t1-t3")
    table.type("1 1").assert_shows(game := CHOICES.play("t1-t3"))
    hint_at(table, game, "t5-t6")
    table.send("t4")
    table.assert_shows(game.play("t4-f1"))


@pytest.mark.parametrize("line", [MISTAKE, BAD_LUCK], ids=["mistake", "bad luck"])
def test_hints_keep_the_win_after_going_back_to_it(table, line):
    after(table, line)
    table.pick("Can it still be won?")
    hear(coach(table), "moves ago")
    accept(table, "Go back there")
    hear(coach(table), "Yes")
    table.press("hint")
    advised_move(table)
    expect(coach(table)).to_contain_text("Sees every card")
    table.type("p").pick("Can it still be won?")
    hear(coach(table), "Yes")


def test_a_dead_end_can_be_closed_and_one_undo_leaves_it(any_table):
    notice = any_table.page.locator("#dead-end")
    game = after(any_table, DEAD_END)
    notice.get_by_role("button", name="Close").click()
    any_table.play(game, "draw")
    expect(notice).to_be_hidden()
    any_table.reload()
    notice.get_by_role("button", name="Undo").click()
    any_table.assert_shows(DEAD_END.game)
    expect(notice).to_be_hidden()
