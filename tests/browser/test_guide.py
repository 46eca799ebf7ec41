"""Trying the guide's steps in place."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from harness.browser.driver import wait_until
from harness.browser.hands import Point
from harness.browser.intercepts import HeldRequest
from harness.deals import CHOICES, link
from kabal.games.guides.index import GUIDES

WIDTHS = "(all) => all.map((use) => use.getBBox().width)"


def open_guide(table, path):
    table.page.goto(table.origin + path)
    return table.page


def card(step, name):
    """Find a card, or else a pile's place, whose name goes on to tell what it holds."""
    return step.get_by_role("button", name=re.compile(f"^{name}"))


def grip(step, name):
    """Return a point on the upper edge of a card, which shows even in a run."""
    step.locator(".board").evaluate(
        "it => it.scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    box = card(step, name).bounding_box()
    return Point(box["x"] + box["width"] / 2, box["y"] + 8)


def test_steps_are_played_by_mouse_and_keyboard(table):
    page = open_guide(table, "/klondike/rules")
    step = page.locator("#building")
    table.drag(grip(step, "9 of hearts"), grip(step, "10 of diamonds"))
    expect(step.get_by_role("status")).to_contain_text("of the other colour")
    table.hand.click(grip(step, "9 of hearts"))
    table.hand.click(grip(step, "10 of spades"))
    expect(step.get_by_role("button", name="Once more")).to_be_visible()
    step.get_by_role("button", name="Once more").click()
    table.hand.send(grip(step, "9 of hearts"))
    step.get_by_role("link", name="Next step").click()
    assert page.url.endswith("#runs")

    step = page.locator("#runs")
    page.keyboard.press("Tab")
    expect(card(step, "10 of clubs")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(step.get_by_role("link", name="Next step")).to_be_focused()


def test_a_step_is_played_by_touch_on_a_small_phone(new_table):
    table = new_table(touch=True, size=(360, 640), motion=True)
    page = open_guide(table, "/spider/rules?lang=nb")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    step = page.locator("#runs")
    table.hand.send(grip(step, "hjerter 9"))
    expect(step.get_by_role("status")).to_contain_text("Bare en rekke i én farge")
    table.hand.send(grip(step, "spar 8"))
    expect(step.get_by_role("status")).to_contain_text("Flytt nå alle fire")
    table.drag(grip(step, "spar 9"), grip(step, "spar 10"))
    expect(step.get_by_role("link", name="Neste steg")).to_be_in_viewport()


def test_pairs_are_made_by_two_taps_and_by_keys(new_table):
    table = new_table(touch=True, size=(360, 640))
    page = open_guide(table, "/pyramid/rules")
    step = page.locator("#covered")
    table.hand.click(grip(step, "9 of hearts"))
    expect(step.get_by_role("status")).to_contain_text("comes free")
    for name in ("7 of spades", "6 of diamonds"):
        table.hand.click(grip(step, name))
    expect(step.get_by_role("status")).to_contain_text("Now the 9 of hearts is free")

    step = page.locator("#drawing")
    card(step, "9 of spades").focus()
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(step.get_by_role("status")).to_contain_text("A 4 came up")
    expect(card(step, "4 of diamonds")).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(step.get_by_role("link", name="Next step")).to_be_focused()


def test_quick_taps_wait_their_turn_and_keys_leave_a_cleared_place(new_table):
    table = new_table(touch=True, size=(360, 640))
    page = open_guide(table, "/tripeaks/rules")
    step, held = page.locator("#streak"), HeldRequest(page, "**/practice/streak")
    table.hand.click(grip(step, "10 of spades"))
    held.wait()
    for name in ("jack of clubs", "queen of hearts"):
        table.hand.click(grip(step, name))
    held.release()
    expect(step.get_by_role("status")).to_contain_text("A jack turned up")

    step = page.locator("#corner")
    card(step, "ace of hearts").press("Enter")
    expect(card(step, "9 of spades")).to_be_focused()
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(step.get_by_role("link", name="Next step")).to_be_focused()


def test_a_phone_on_its_side_shows_the_picture_and_the_objection_together(new_table):
    table = new_table(touch=True, size=(640, 360))
    step = open_guide(table, "/forty-thieves/rules?lang=nb").locator("#foundations")
    table.hand.send(grip(step, "spar 9"))
    expect(step.get_by_text("passer ingen steder")).to_be_in_viewport(ratio=1)
    expect(step.locator(".board")).to_be_in_viewport(ratio=1)


def test_large_numbers_are_written_as_in_the_language(table):
    for language, pool in {"en": "10,000", "nb": "10 000"}.items():
        page = open_guide(table, f"/klondike/rules?lang={language}")
        expect(page.locator("#scoring")).to_contain_text(pool)


def test_a_step_that_was_tried_prints_with_its_call_outs(table):
    page = open_guide(table, "/klondike/rules")
    step = page.locator("#building")
    table.hand.send(grip(step, "9 of hearts"))
    expect(step.locator(".badge:visible")).to_have_count(0)
    page.emulate_media(media="print")
    expect(step.locator(".badge:visible")).to_have_count(2)
    expect(step.locator(".arrow:visible")).to_have_count(1)
    expect(step.locator(".drawing .card:visible")).to_have_count(12)
    expect(step.locator(".table")).to_be_hidden()
    expect(step.locator(".legend")).to_be_visible()


def test_the_double_click_that_follows_two_taps_sends_no_card(new_table):
    table = new_table(touch=True)
    step = open_guide(table, "/spider/rules").locator("#runs")
    table.hand.send(grip(step, "8 of spades"))
    expect(step.locator(".legend")).to_be_hidden()
    double_click = """(card) => {
      card.dispatchEvent(new MouseEvent("dblclick", { bubbles: true }));
      return card.closest(".board").ariaBusy;
    }"""
    assert card(step, "8 of spades").evaluate(double_click) is None


def test_the_step_that_says_to_click_the_stock_takes_that_first(table):
    step = open_guide(table, "/klondike/rules").locator("#drawing")
    table.hand.click(grip(step, "Stock"))
    expect(step.get_by_role("link", name="Next step")).to_be_visible()


def test_pictures_keep_their_cards_while_the_server_is_away(table):
    page = open_guide(table, "/klondike/rules")
    expect(page.locator('use[href^="/"]')).to_have_count(0)
    step = page.locator("#drawing")
    table.hand.send(grip(step, "6 of clubs"))
    expect(step.get_by_role("status")).to_contain_text("The 2 fits nowhere")
    page.context.set_offline(True)
    table.hand.click(grip(step, "Stock"))
    expect(step.get_by_role("status")).to_contain_text("No connection")
    expect(page.locator('use[href^="/"]')).to_have_count(0)
    assert min(page.locator("[data-card] > .face > use").evaluate_all(WIDTHS)) > 50


def test_the_guide_is_drawn_without_scripts(new_table):
    page = open_guide(new_table(java_script_enabled=False), "/klondike/rules")
    assert min(page.locator(".card use").evaluate_all(WIDTHS)) > 50
    expect(page.locator("#building .practice")).to_be_hidden()


def test_playing_a_variant_offers_the_way_back_to_the_game_that_it_puts_aside(table):
    game = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    page = open_guide(table, "/klondike/rules")
    page.evaluate("() => localStorage.clear()")
    page.get_by_role("link", name="Play with three cards").click()
    page.get_by_role("button", name="Go back to it").click()
    table.assert_shows(game)


@pytest.mark.parametrize(("game", "width"), [("double-klondike", 1280), ("pyramid", 360)])
def test_the_tables_cards_lie_where_the_drawings_do_so_the_marks_fit_both(new_table, game, width):
    corners = """(all) => all.map((card) => card.getBoundingClientRect())
      .flatMap(({ x, y, right }) => [x, y, right])"""
    drawn, live = (
        open_guide(new_table(size=(width, 800), java_script_enabled=scripted), f"/{game}/rules")
        for scripted in (False, True)
    )
    for step in GUIDES[game].steps:
        found = []
        for page, cards in ((drawn, "[data-suit] > rect"), (live, "[data-card]")):
            board = page.locator(f"#{step.name} .board")
            x, y, _ = board.evaluate_all(corners)
            edges = board.locator(cards).evaluate_all(corners)
            found.append([edge - start for edge, start in zip(edges, cycle([x, y, x]))])
        assert found[1] == pytest.approx(found[0], abs=2), step.name


def test_the_keys_keep_their_place_and_the_arrow_moves_on(table):
    page = open_guide(table, "/klondike/rules")
    step = page.locator("#draw-three")
    first_arrow = step.locator(".shaft:visible").get_attribute("d")
    card(step, "8 of hearts").press("Enter")
    expect(card(step, "8 of hearts")).to_have_attribute("aria-pressed", "true")
    expect(step.locator(".frame:visible")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(step.locator(".frame:visible")).to_have_count(2)
    for key in ("Enter", *["ArrowRight"] * 4, "Enter"):
        page.keyboard.press(key)
    expect(step.get_by_role("status")).to_contain_text("Now the 4 of spades is free")
    expect(card(step, "8 of hearts")).to_be_focused()
    expect(step.locator(".shaft:visible")).not_to_have_attribute("d", first_arrow)


def test_a_finger_scrolls_the_page_from_the_stock_but_not_from_a_card(new_table):
    table = new_table(touch=True)
    page = open_guide(table, "/klondike/rules")
    step = page.locator("#drawing")

    def pull(name):
        start, before = grip(step, name), page.evaluate("scrollY")
        table.drag(start, Point(start.x, start.y + 100))
        table.next_frames()
        return before

    assert pull("queen of spades") == page.evaluate("scrollY")
    before = pull("Stock")
    wait_until(page, lambda: page.evaluate("scrollY") != before)
    expect(step.locator(".legend")).to_be_visible()
