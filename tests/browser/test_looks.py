"""The Looks dialog, and Options beside it."""

import re

import pytest
from playwright.sync_api import expect

from harness.deals import CHOICES, link


def test_large_indices_and_four_colours_are_chosen_apart(table):
    card = table.open(link(CHOICES)).page.locator('[data-card="7D"]')
    red, orange = "rgb(194, 42, 53)", "rgb(207, 100, 0)"
    for label, face, colour in [
        ("Four colours", "classic", orange),
        ("Large indices", "large", orange),
        ("Four colours", "large", red),
    ]:
        table.choose(label)
        expect(card.locator("use")).to_have_attribute("href", f"#{face}-7D")
        expect(card).to_have_css("color", colour)
    expect(table.page.locator(".preview use").last).to_have_attribute("href", "#large-TD")


def test_a_back_and_a_table_are_chosen_by_keys_and_hold_on_other_pages(table):
    page = table.open(link(CHOICES)).page

    def assert_dressed():
        for part, picture in (".card.down > .back", "back-rosemaling"), (".surface", "wood"):
            expect(page.locator(part).first).to_have_css("background-image", re.compile(picture))
        expect(page.locator("[name=theme-color]")).to_have_attribute("content", "#35200f")

    table.pick("Looks")
    table.type("Tab ArrowRight Tab ArrowRight")
    for group, name in ("Card back", "Rosemaling"), ("Tabletop", "Wood"):
        expect(page.get_by_role("radiogroup", name=group).get_by_label(name)).to_be_checked()
    assert_dressed()
    table.type("Escape")
    expect(table.button("menu")).to_be_focused()
    table.open("/klondike/rules")
    assert_dressed()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("[name=theme-color]")).to_have_attribute("content", "#150d08")


@pytest.mark.parametrize("language", ["en", "nb"])
def test_the_longest_options_and_the_looks_fit_a_phone(new_table, language):
    table = new_table(touch=True)
    hidden = "(dialog) => dialog.scrollHeight - dialog.clientHeight"
    for game in ("spider?suits=4", "klondike?scoring=vegas"):
        table.open(f"/{game}&lang={language}").press("options")
        if "vegas" in game:
            table.page.locator("#running-total").check()
            expect(table.page.locator("#reset-total")).to_be_visible()
        assert table.page.locator("#options").evaluate(hidden) == 0
    table.press("looks")
    assert table.page.locator("#looks:modal").evaluate(hidden) == 0
