"""The statistics page, and the ways from it back to the table."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

import kabal
from harness.browser.coaching import COMPILING_MS
from harness.browser.launch import serving
from harness.deals import WIN_DRAWING_ONE, link
from kabal.games import rules_for
from kabal.games.catalogue import daily_deal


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
        table.assert_shows(game)


def test_a_day_is_played_from_the_calendar_and_marked_when_won(table):
    table.page.clock.set_fixed_time(datetime(2026, 6, 2, 12, tzinfo=UTC))
    page = open_statistics(table)
    page.get_by_role("button", name="Previous month").click()
    page.get_by_role("button", name="17 May 2026").click()
    page.get_by_role("link", name="Klondike, draw one", exact=True).click()
    page.wait_for_url("**/klondike")
    game = kabal.Game.start(daily_deal(rules_for("klondike"), date(2026, 5, 17)))
    table.assert_shows(game)
    expect(page.locator("#deal-kind")).to_have_text("Deal for 17 May")
    table.skip_ahead(game, kabal.solve(game, nodes=10**6).moves)
    open_statistics(table, "?draw=1&month=2026-05")
    expect(page.get_by_role("button", name="17 May 2026: Game won")).to_be_visible()
    expect(page.locator("[data-figure=won] .value")).to_have_text("1")
    page.get_by_text("Show as a table").click()
    expect(page.get_by_role("table", name="Games per day")).to_contain_text("100%")


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_the_page_fits_the_narrowest_phone_with_targets_large_enough(new_table, locale):
    table, game = new_table(touch=True, size=(320, 568), locale=locale), WIN_DRAWING_ONE.game
    table.open(link(game)).play(game, "draw")
    page = open_statistics(table)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    sides = page.locator(":is(a, button, summary):visible").evaluate_all(
        "(all) => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight))"
    )
    assert min(sides) >= 24


def test_the_history_warns_before_a_review_that_costs(any_table):
    table, start = any_table, WIN_DRAWING_ONE.game
    table.open(link(start)).play(start, "draw")
    page = open_statistics(table)
    page.get_by_role("button", name="Review").click()
    expect(page.get_by_role("dialog").get_by_text("sets no records").last).to_be_visible()
    page.get_by_role("button", name="Not now").click()
    page.reload()
    page.get_by_role("button", name="Review").click()
    page.get_by_role("link", name="Review it").click()
    page.wait_for_url("**/review/*")
    expect(page.get_by_role("progressbar")).to_be_hidden(timeout=COMPILING_MS)
    expect(open_statistics(table).get_by_role("link", name="Review")).to_be_visible()


def test_a_replay_from_the_history_offers_the_way_back(table):
    start = WIN_DRAWING_ONE.game
    played = table.open(link(start)).play(start, "draw")
    open_statistics(table).get_by_role("button", name="Replay").click()
    table.page.get_by_role("button", name="Go back to it").click()
    table.assert_shows(played)


@pytest.mark.parametrize(("server_zone", "hours"), [("WEST+12", 14), ("EAST-14", -12)])
def test_today_is_the_players_when_the_server_has_another_date(
    new_table, tmp_path, monkeypatch, server_zone, hours
):
    monkeypatch.setenv("TZ", server_zone)
    # The browser's clock is held, so that midnight cannot come in the middle of the test.
    now = datetime.now(timezone(timedelta(hours=hours)))
    with serving(tmp_path) as server:
        table = new_table(origin=server.origin, timezone_id=f"Etc/GMT{-hours:+}")
        table.page.clock.set_fixed_time(now)
        game = kabal.Game.start(daily_deal(rules_for("klondike"), now.date()))
        page = open_statistics(table)
        expect(page.locator("[aria-current=date]")).to_have_attribute("data-day", str(now.date()))
        marked = page.get_by_role("link", name="Klondike, draw one", exact=True)
        expect(marked).to_have_attribute(
            "href", f"{server.origin}/klondike?day={now.date()}&draw=1"
        )
        expect(page.locator("[data-day]").last).to_have_text(str(now.day))
        marked.click()
        page.wait_for_url("**/klondike")
        table.settle().play(game, "draw")
        expect(page.locator("#deal-kind")).to_have_text("Deal of the day")
        shown = datetime.fromisoformat(
            open_statistics(table).locator("time").get_attribute("datetime")
        )
        assert shown.utcoffset() == now.utcoffset()
        expect(page.locator("#chart tbody th")).to_have_text(f"{now.day} {now:%B}")
        table.open("/klondike?deal=1").open("/klondike?day=Today").assert_shows(game.play("draw"))
