"""Choosing a kind of deal, and being told which is in play."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

import kabal
from harness.deals import CHOICES, link
from kabal.games import rules_for
from kabal.games.catalogue import par_of, shelf


def kind(table):
    return table.page.locator("#deal-kind")


def test_the_first_deal_is_easy_and_the_options_choose_the_next(table):
    expect(kind(table.open("/klondike"))).to_have_text("Winnable, easy")
    for choice in ("Winnable, hard", "Any shuffle"):
        table.press("options")
        table.page.get_by_label("Deals").select_option(label=choice)
        table.page.keyboard.press("Escape")
        table.page.get_by_role("button", name="Deal now").click()
        expect(kind(table)).to_have_text(choice)
    table.reload().press("options")
    expect(table.page.get_by_label("Deals")).to_have_value("any")


def test_a_deal_of_given_cards_promises_nothing(table):
    expect(kind(table.open(link(CHOICES)))).to_have_text("Custom deal")
    table.press("share")
    expect(table.page.get_by_role("dialog")).to_contain_text("It may or may not be winnable.")
    expect(table.page.locator("#deal-story")).not_to_contain_text("Par")


@pytest.mark.parametrize(("locale", "word"), [("en-GB", "moves"), ("nb-NO", "trekk")])
def test_the_par_is_told_and_is_what_the_table_counts_for_the_shortest_win(new_table, locale, word):
    table, rules = new_table(locale=locale), rules_for("tripeaks")
    number = shelf(rules, "hard")[0]
    game, par = kabal.deal("tripeaks", number), par_of(rules, number)
    table.open(f"/tripeaks?deal={number}")
    expect(table.page.locator("#deal-story")).to_contain_text(f" {par} {word}. ")
    table.skip_ahead(game, kabal.solve(game, nodes=10**6, shortest=True).moves)
    expect(table.page.locator('[data-tile="moves"] dd')).to_have_text([str(par), f"Par {par}"])


def test_the_deal_of_the_day_follows_the_players_own_date(new_table):
    table = new_table(timezone_id="Europe/Oslo")
    table.page.clock.set_fixed_time(datetime(2026, 5, 16, 22, 30, tzinfo=UTC))
    table.open("/klondike").pick("Deal of the day")
    expect(kind(table)).to_have_text("Deal of the day")
    expect(table.page.locator("#deal-name")).to_have_text("17 May 2026")
    table.settle().begin("draw")
    begun = table.settle().layout()
    table.pick("Deal of the day")
    assert table.settle().layout() == begun
