"""Requests that are lost, doubled or late, and pages that close too soon."""

import random

import pytest
from playwright.sync_api import expect

import kabal
from harness.browser.coaching import hold
from harness.browser.driver import Table
from harness.browser.intercepts import intercept
from harness.deals import CHOICES, link

pytestmark = pytest.mark.slow


def another_tab(table):
    return Table(table.page.context.new_page(), table.origin).open("/")


def test_the_page_says_that_it_is_offline_and_carries_on_by_itself(table):
    table.open(link(CHOICES)).page.context.set_offline(True)
    table.begin("t1-t2")
    table.begin("draw")
    expect(table.page.locator("#trouble")).to_contain_text("No connection")
    table.page.context.set_offline(False)
    table.assert_shows(CHOICES.play("t1-t2", "draw"))
    expect(table.page.locator("#trouble")).to_be_empty()


def test_cards_keep_their_art_while_offline(table):
    table.open(link(CHOICES)).type("d d u").page.context.set_offline(True)
    table.page.keyboard.press("u")
    table.page.set_viewport_size({"width": 400, "height": 600})
    expect(table.page.locator('[data-card="9H"] .face use')).to_have_attribute("href", "#large-9H")
    widths = "(all) => all.map((use) => use.getBBox().width)"
    assert min(table.page.locator(".card use[href]").evaluate_all(widths)) > 50


def test_a_page_at_rest_notices_too(table):
    table.page.clock.install()
    table.open(link(CHOICES)).page.context.set_offline(True)
    table.page.clock.run_for(6000)
    expect(table.page.locator("#trouble")).to_contain_text("No connection")
    table.page.context.set_offline(False)
    table.page.clock.run_for(6000)
    expect(table.page.locator("#trouble")).to_be_empty()


def test_moves_outlast_a_tab_that_is_closed_before_it_can_send_them(table):
    table.open(link(CHOICES)).page.context.set_offline(True)
    table.begin("t1-t2")
    table.begin("draw")
    table.begin("draw")
    table.page.close()
    table.page.context.set_offline(False)
    for _ in range(2):
        another_tab(table).assert_shows(CHOICES.play("t1-t2", "draw", "draw"))


def test_a_second_tab_that_sends_the_first_ones_moves_does_not_double_them(table):
    game = CHOICES.play("draw", "draw")
    held = hold(table.open(link(CHOICES)), "commands")
    table.begin("draw")
    table.begin("draw")
    other = another_tab(table)
    held.release()
    table.assert_shows(game)
    other.reload().assert_shows(game)


def test_the_servers_trouble_is_shown_and_the_move_is_kept(table):
    def full(route):
        route.fulfill(status=503, json={"error": "The disk is full."})

    intercept(table.open(link(CHOICES)).page, "**/commands", full)
    table.begin("t1-t2")
    expect(table.page.locator("#trouble")).to_contain_text("is full. Your moves are kept")
    table.page.unroute("**/commands")
    table.settle().reload().assert_shows(CHOICES.play("t1-t2"))


def test_a_move_that_breaks_the_server_is_given_up_and_play_goes_on(table):
    def broken(route):
        route.fulfill(status=500, json={"error": "It broke."})

    intercept(table.open(link(CHOICES)).page, "**/commands", broken, times=1)
    table.begin("t1-t2")
    expect(table.page.locator("#toast")).to_contain_text("It broke. Your last moves were not made.")
    table.settle().play(CHOICES, "draw")


def test_lost_doubled_and_late_requests_change_nothing(table):
    chance, earlier = random.Random(1), []

    def meddle(route):
        fate = chance.choice(["lost", "answer lost", "doubled", "after a late one"])
        if fate == "after a late one" and earlier:
            route.fetch(post_data=chance.choice(earlier))
        earlier.append(route.request.post_data)
        if fate in {"answer lost", "doubled"}:
            route.fetch()
        (route.abort if "lost" in fate else route.continue_)()

    game = kabal.deal("klondike", 79)
    intercept(table.open(link(game)).page, "**/commands", meddle)
    for _ in range(10):
        game = table.play(game, chance.choice(game.legal_moves()))
    table.reload().assert_shows(game)
    expect(table.page.locator("#moves")).to_have_text("10")


def test_unsent_moves_reach_their_game_though_the_next_visit_is_to_another_deal(table):
    table.open(link(CHOICES)).page.context.set_offline(True)
    table.begin("draw")
    table.begin("draw")
    table.page.close()
    table.page.context.set_offline(False)
    later = Table(table.page.context.new_page(), table.origin).open("/klondike?deal=2")
    later.page.get_by_role("button", name="Go back to it").click()
    later.assert_shows(CHOICES.play("draw", "draw"))


def test_a_visitor_who_was_forgotten_gets_the_same_deal_again(table):
    game = kabal.deal("klondike", 7, draw=3)
    table.open(link(game)).page.request.post(f"{table.origin}/api/data/delete")
    with table.page.expect_response("**/open"):
        table.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    table.settle().play(game, "draw")
