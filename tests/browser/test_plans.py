"""A hint of several steps: its numbers and words, following it, and having it played."""

from playwright.sync_api import expect

import kabal
from harness.browser.coaching import accept, coach, show_plan
from harness.deals import CHOICES, PLAN, link
from tests.support.page_clock import stop_clock


def numbers(table):
    return table.page.locator(".arrows .ordinal")


def start(table):
    """Look through the stock, so that a plan can wait for a card."""
    return table.open(link(CHOICES)).skip_ahead(CHOICES, ["draw"] * 24)


def test_a_plan_is_numbered_and_stays_while_it_is_followed(new_table):
    table = new_table(size=(360, 640), touch=True)
    game = start(table)
    show_plan(table, game, PLAN)
    expect(numbers(table)).to_have_text(["1", "2", "3", "4 ×3", "5"])
    heard = coach(table).get_by_role("status").aria_snapshot()
    assert "Put 9 of hearts on 10 of spades" in " ".join(heard.split())
    assert "♥" not in heard
    table.send("t1")
    table.assert_shows(game := game.play("t1-t2"))
    game = table.play(game, "draw", "w-t2", "draw")
    expect(numbers(table)).to_have_text(["4 ×2", "5"])
    expect(table.page.locator("#table")).to_have_attribute("data-hint", "draw")
    game = table.play(game, "t5-t6")
    expect(numbers(table)).to_have_count(0)
    expect(table.page.locator("[data-hint]")).to_have_count(0)


def test_a_rule_of_thumb_leads_to_its_place_in_the_guide(table):
    show_plan(table.open(link(CHOICES)), CHOICES, "draw")
    expect(coach(table)).to_contain_text("would empty a column, but no king is in sight")
    coach(table).get_by_role("link", name="Empty a column only for a king.").click()
    expect(table.page.locator(":target")).to_contain_text("With no king to put there")


def test_a_plan_is_played_and_paused_and_one_undo_takes_it_back(table):
    table.page.clock.install()
    game, moves = start(table), table.page.locator("#moves")
    show_plan(table, game, PLAN)
    stop_clock(table)
    accept(table, "Play it")
    table.page.clock.run_for(10)
    expect(moves).to_have_text("25")
    accept(table, "Pause")
    table.page.clock.run_for(2000)
    table.page.clock.resume()
    table.assert_shows(game.play("t1-t2"))
    table.type("Shift+P")
    expect(moves).to_have_text("31")
    table.assert_shows(played := game.play(*PLAN.split()))
    expect(coach(table).get_by_role("status")).to_have_text("")
    table.type("u").assert_shows(game)
    table.type("r").assert_shows(played)


def test_pairs_are_followed_by_taps_from_either_card_or_played(new_table):
    table, game = new_table(size=(360, 640), touch=True), kabal.deal("pyramid", 2)
    game = table.open(link(game)).play(game, "t25-t26")
    show_plan(table, game, "t19-t23 t22-t28 draw")
    expect(numbers(table)).to_have_text(["1", "2"])
    expect(table.page.locator("#coach-move")).to_contain_text("jack of diamonds and 2 of spades")
    for pile in ("t23", "t19"):
        table.hand.click(table.layout().top(pile).centre)
    expect(numbers(table)).to_have_text(["2"])
    accept(table, "Play it")
    expect(numbers(table)).to_have_count(0)
    expect(table.page.locator('[data-at="t22"]')).to_have_count(0)
    table.assert_shows(game.play("t23-t19", "t22-t28"))
