"""The statistics page, and the ways from it back to the table."""

from datetime import date

import pytest
from playwright.sync_api import expect

import kabal
from kabal.coach.catalogue import daily_deal
from kabal.engine.rules import rules_for
from tests.browser.deals import WIN_DRAWING_ONE, link


def open_statistics(table, query=""):
    table.page.goto(f"{table.origin}/klondike/statistics{query}")
    return table.page


def test_an_unfinished_game_is_resumed_and_replayed_from_the_history(table):
    start = WIN_DRAWING_ONE.game
    played = table.open(link(start)).play(start, *WIN_DRAWING_ONE.moves[:2])
    table.open("/klondike?deal=2")
    for button, game in (("Resume", played), ("Replay", start)):
        open_statistics(table).get_by_role("button", name=button).click()
        table.page.wait_for_url("**/klondike")
        table.settle().assert_shows(game)


def test_a_day_is_played_from_the_calendar_and_marked_when_won(table):
    page = open_statistics(table, "?month=2026-06")
    page.get_by_role("link", name="Previous month").click()
    page.get_by_role("link", name="17 May 2026").click()
    page.wait_for_url("**/klondike")
    game = kabal.Game.start(daily_deal(rules_for("klondike"), date(2026, 5, 17)))
    table.settle().assert_shows(game)
    expect(page.locator("#deal-kind")).to_have_text("Deal for 17 May")
    table.skip_ahead(game, kabal.solve(game, nodes=10**6).moves)
    open_statistics(table, "?month=2026-05")
    expect(page.get_by_role("link", name="17 May 2026: Game won")).to_be_visible()
    expect(page.locator("[data-figure=won] .value")).to_have_text("1")
    page.get_by_text("Show as a table").click()
    expect(page.get_by_role("table", name="Games per day")).to_contain_text("100%")


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_the_page_fits_the_narrowest_phone_with_targets_large_enough(new_table, locale):
    table, game = new_table(touch=True, size=(320, 568), locale=locale), WIN_DRAWING_ONE.game
    table.open(link(game)).play(game, "draw")
    page = open_statistics(table)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    sides = page.locator("a, button, summary").evaluate_all(
        "(all) => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight))"
    )
    assert min(sides) >= 24
