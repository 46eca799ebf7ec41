"""The deal of the day at the table: its button, its calendar and its line after a win."""

import re
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

import kabal
from kabal.games import rules_for
from kabal.games.catalogue import daily_deal


def at_noon(table, day):
    table.page.clock.set_fixed_time(datetime(2026, 5, day, 12, tzinfo=UTC))
    return table


def deal_for(day, game, **settings):
    return kabal.Game.start(daily_deal(rules_for(game, **settings), date(2026, 5, day)))


def win(table, game):
    table.settle().skip_ahead(game, kabal.solve(game, nodes=10**6).moves)


def test_one_press_deals_today_and_a_missed_day_mends_the_run(table):
    page, button = at_noon(table, 17).page, table.button("daily")
    table.open("/tripeaks?deal=1")
    expect(button).to_have_accessible_name("Deal of the day: not done yet")
    button.dblclick()
    expect(page.locator("#deal-kind")).to_have_text("Deal of the day")
    expect(page.get_by_role("dialog")).to_be_hidden()
    win(table, deal_for(17, "tripeaks"))
    page.get_by_role("button", name="The deal for 17 May").click()
    page.get_by_role("button", name="16 May 2026").click()
    page.get_by_role("link", name="TriPeaks").click()
    expect(page.locator("#deal-kind")).to_have_text("Deal for 16 May")
    win(table, deal_for(16, "tripeaks"))
    expect(page.locator("#victory-daily")).to_have_text("Deal of the day: 2 days in a row")
    table.open("/spider")
    expect(button).to_have_accessible_name("Deal of the day: done")
    button.click()
    expect(page.get_by_role("link", name="TriPeaks: Game won")).to_be_visible()
    # Midnight passes while the calendar is open.
    at_noon(table, 18).page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("[aria-current=date]")).to_have_text("18")
    expect(page.locator("[data-run=current]")).to_have_text("2")
    expect(button).to_have_attribute("title", "Deal of the day: not done yet")


def test_the_keys_reach_every_open_day_and_a_deal_with_other_options(table):
    page = at_noon(table, 17).open("/klondike?draw=1&passes=1").page
    table.pick("Calendar")
    expect(page.locator(":focus")).to_have_attribute("data-day", "2026-05-17")
    for keys, day in (
        ("ArrowRight ArrowDown", "05-17"),
        ("Home", "05-11"),
        ("ArrowUp ArrowUp End ArrowLeft ArrowLeft ArrowLeft", "04-30"),
        ("PageUp PageUp", "02-28"),
        ("PageUp PageUp", "01-01"),
        ("PageDown PageDown PageDown PageDown ArrowDown", "05-08"),
    ):
        table.type(keys)
        expect(page.locator("[aria-selected=true] > :focus")).to_have_attribute(
            "data-day", f"2026-{day}"
        )
    table.type("Enter Shift+Tab Enter").assert_shows(deal_for(8, "klondike", draw=3))
    table.press("share")
    expect(page.locator("#share-link")).to_have_value(re.compile(r"\?draw=3&day=2026-05-08"))


@pytest.mark.parametrize(("locale", "first"), [("en-US", "Sun"), ("nb-NO", "man")])
def test_the_week_begins_by_locale_and_fits_the_narrowest_phone(new_table, locale, first):
    table = new_table(touch=True, size=(320, 568), locale=locale)
    page = at_noon(table, 17).open("/double-klondike?day=today").page
    table.press("daily")
    expect(page.get_by_role("columnheader").first).to_have_text(first)
    expect(page.locator("td > button:disabled")).to_have_count(31 - 17)
    sides = page.locator("deal-calendar :is(a, button)").evaluate_all(
        "(all) => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight))"
    )
    assert min(sides) >= 35
    assert page.locator("#calendar").evaluate("(it) => it.scrollWidth <= it.clientWidth")
