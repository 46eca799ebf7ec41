"""Options, languages and links."""

import pytest
from playwright.sync_api import expect

from harness.deals import CHOICES, link


def test_the_left_handed_layout_swaps_stock_and_foundations(table):
    places = table.open(link(CHOICES)).layout().places
    assert places["s"].left < places["f1"].left
    table.choose("Left-handed layout")
    places = table.layout().places
    assert places["s"].left > max(places[f"f{number}"].left for number in range(1, 5))
    table.play(CHOICES, "draw", "t4-f1", "t1-t2")


def test_the_theme_follows_the_system_until_one_is_chosen(new_table):
    def felt(table):
        return table.page.screenshot(clip={"x": 4, "y": 600, "width": 8, "height": 8})

    table = new_table(color_scheme="light").open(link(CHOICES))
    light = felt(table)
    table.page.emulate_media(color_scheme="dark")
    dark = felt(table)
    assert dark != light
    table.choose("Light")
    assert felt(table.reload()) == light
    table.page.emulate_media(color_scheme="light")
    table.choose("Dark")
    assert felt(table) == dark


def test_the_clock_can_be_hidden(table):
    clock = table.open(link(CHOICES)).page.locator("#time")
    expect(clock).to_be_visible()
    table.choose("Show the clock")
    expect(clock).to_be_hidden()


def test_safe_cards_go_up_only_when_asked_for(table):
    game = table.open(link(CHOICES)).play(CHOICES, "draw")
    table.choose("Send safe cards up automatically")
    table.begin("draw")
    table.assert_shows(game.play("draw", "t4-f1", "t5-f1"))


def test_a_change_of_draw_asks_before_it_ends_a_game(table):
    game = table.open(link(CHOICES)).play(CHOICES, "draw")
    table.press("options")
    table.page.get_by_label("Three cards").click()
    table.page.get_by_role("button", name="Keep playing").click()
    expect(table.page.get_by_label("One card")).to_be_checked()
    table.assert_shows(game)
    table.page.get_by_label("Three cards").click()
    table.page.locator("dialog:modal").get_by_role("button", name="New game").click()
    expect(table.page.locator('[data-at="w"]')).to_have_count(0)
    table.settle().begin("draw")
    assert len(table.settle().layout().pile("w")) == 3


@pytest.mark.parametrize(("locale", "undo"), [("nn-NO", "Angre"), ("de-DE", "Undo")])
def test_the_browser_decides_the_language_at_first(new_table, locale, undo):
    expect(new_table(locale=locale).open("/").button("undo")).to_have_text(undo)


def test_the_language_can_be_switched_in_the_middle_of_a_game(table):
    game = table.open(link(CHOICES) + "&lang=en").play(CHOICES, "draw")
    table.press("options")
    with table.page.expect_event("load"):
        table.page.get_by_label("Norsk").click()
    table.assert_shows(game)
    expect(table.page.get_by_label("Norsk")).to_be_focused()
    table.type("Escape")
    expect(table.button("undo")).to_have_text("Angre")
    expect(table.page.locator('[data-card="9H"]')).to_have_accessible_name("hjerter 9")
    expect(table.page.locator("html")).to_have_attribute("lang", "nb")


def test_a_bad_link_names_its_fault_and_leaves_the_game_alone(table):
    game = table.open(link(CHOICES)).play(CHOICES, "draw")
    for address, cause in [
        (link(CHOICES).replace("9H", "TS"), "lacks 9H and has too many of TS"),
        ("/klondike?deal=<b>7</b>", "not “<b>7</b>”"),
    ]:
        table.page.goto(table.origin + address)
        expect(table.page.get_by_role("alert")).to_contain_text(cause)
    table.page.get_by_role("link", name="To the table").click()
    table.assert_shows(game)


def test_a_crowded_header_shortens_the_kind_of_deal_and_not_its_number(new_table):
    table = new_table(locale="nb-NO").open("/spider?deal=500033")
    name = table.page.locator("#deal-name")
    expect(name).to_have_text("Kortlegging 500033")
    # Whatever the font, leave room for the number and little else.
    table.page.locator(".deal").evaluate(
        "(deal, name) => { deal.style.maxWidth = name + 40 + 'px' }",
        name.evaluate("(name) => name.scrollWidth"),
    )
    assert name.evaluate("(name) => name.scrollWidth - name.clientWidth") == 0


def test_a_tapped_option_does_not_flash_in_the_colour_of_the_browser(new_table):
    table = new_table(touch=True).open(link(CHOICES))
    flashes = table.page.locator("#options :is(label, input, select)").evaluate_all(
        "(all) => all.map((control) => getComputedStyle(control).webkitTapHighlightColor)"
    )
    assert set(flashes) == {"rgba(0, 0, 0, 0)"}
