"""Limited passes and Vegas scoring, from Options to the end of a game."""

from playwright.sync_api import expect

import kabal
from harness.deals import link
from harness.tables import easy_game
from kabal.games import rules_for


def test_vegas_is_chosen_played_to_its_result_reset_and_left(new_table):
    table = new_table(size=(360, 640))
    page, total = table.page, table.page.locator("#total")
    table.open("/klondike?deal=1").play(kabal.deal("klondike", 1), "draw")
    table.press("options")
    page.get_by_label("Vegas").click()
    page.locator("#confirm-new").get_by_role("button", name="New game").click()
    expect(page.locator("#score")).to_have_attribute("data-score", "-52")
    expect(page.locator("#time")).to_be_hidden()
    table.choose("Running total")
    expect(total).to_have_text("0")

    start, moves = easy_game(rules_for("klondike", passes=1))
    table.open(link(start, "vegas")).play(start, *moves[:2])
    expect(total).to_have_text("\N{MINUS SIGN}42")
    table.skip_ahead(start.play(*moves[:2]), moves[2:])
    expect(page.locator("#victory")).to_contain_text("Running total 208")

    table.open("/klondike?deal=2&passes=1")
    table.skip_ahead(kabal.deal("klondike", 2, passes=1), ["draw"] * 24)
    result = "Score \N{MINUS SIGN}52 · Running total 156"
    expect(page.locator("#dead-end").get_by_text(result)).to_be_visible()

    table.press("options")
    expect(page.get_by_label("Limited passes")).to_be_checked()
    page.locator("#reset-total").click()
    page.locator("#confirm-reset").get_by_role("button", name="Reset").click()
    expect(page.locator("#options")).to_contain_text("This game is not in the total.")
    expect(total).to_have_text("0")
    page.get_by_label("Standard").click()
    expect(total).to_be_hidden()
    expect(page.locator("#score")).to_have_attribute("data-score", "0")
    page.get_by_label("Limited passes").click()
    page.locator("#confirm-new").get_by_role("button", name="New game").click()
    expect(page.locator("#moves")).to_have_text("0")
    table.press("options")
    expect(page.get_by_label("Limited passes")).not_to_be_checked()
