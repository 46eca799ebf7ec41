"""Choosing a kind of deal, and being told which is in play."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from harness.deals import CHOICES, link


def kind(table):
    return table.page.locator("#deal-kind")


def test_the_first_deal_is_winnable_and_the_options_choose_the_next(table):
    expect(kind(table.open("/klondike"))).to_contain_text("Winnable")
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
