"""Zoom, themes and colours."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from harness.deals import CHOICES, link


def test_the_table_is_played_at_double_size_in_forced_colours(new_table):
    # At 200 % a 1280 by 800 window holds this much.
    table = new_table(size=(640, 400), forced_colors="active").open(link(CHOICES))
    page = table.type("1").page
    expect(page.locator(".picked")).to_have_css("outline-style", "solid")
    expect(page.locator(".ring")).to_be_in_viewport(ratio=1)
    expect(page.locator('[data-card="9H"]')).to_have_css("color", "rgb(194, 42, 53)")
    table.type("2").assert_shows(CHOICES.play("t1-t2"))
    table.type("? Tab")
    expect(page.get_by_role("switch")).to_be_in_viewport()


def luminance(element, css_property):
    """Return WCAG's relative luminance of one of an element's colours."""
    colour = element.evaluate("(it, name) => getComputedStyle(it)[name]", css_property)
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return sum(c * share for c, share in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_four_colours_differ_in_greyscale_and_stand_out_on_the_card(new_table, scheme):
    page = new_table(color_scheme=scheme).open(link(CHOICES)).page
    page.evaluate("document.documentElement.classList.add('four-colour')")
    inks = [luminance(page.locator(f'[data-suit="{suit}"]').first, "color") for suit in "SCHD"]
    # CIE lightness, from 0 to 100, in which equal steps look equal.
    blacks, black_to_red, reds = (116 * (b ** (1 / 3) - a ** (1 / 3)) for a, b in pairwise(inks))
    assert 10 < min(blacks, reds) <= max(blacks, reds) < black_to_red
    paper = luminance(page.locator('[data-card="9H"]'), "backgroundColor")
    assert (paper + 0.05) / (max(inks) + 0.05) >= 3


def test_the_theme_follows_the_system_unless_one_is_chosen_and_print_is_light(table):
    page = table.open(link(CHOICES)).page
    papers = {"light": "rgb(253, 251, 245)", "dark": "rgb(233, 229, 218)"}
    card = page.locator('[data-card="9H"]')
    for theme in ("auto", "light", "dark"):
        page.evaluate("(theme) => { document.documentElement.dataset.theme = theme }", theme)
        for system, paper in papers.items():
            page.emulate_media(media="screen", color_scheme=system)
            expect(card).to_have_css("background-color", papers.get(theme, paper))
        page.emulate_media(media="print")
        expect(card).to_have_css("background-color", papers["light"])


def test_icons_first_shown_while_the_server_is_away_are_drawn(table):
    page = table.open(link(CHOICES)).page
    expect(page.locator('use[href^="/"]')).to_have_count(0)
    page.context.set_offline(True)
    table.button("menu").click()
    page.evaluate("""async () => {
      const { showIcon } = await import("/static/js/common/dom.js");
      showIcon(document.querySelector("#menu"), "unknown");
    }""")
    widths = "(all) => all.map((use) => use.getBBox().width)"
    assert min(page.locator("#menu .icon:visible use").evaluate_all(widths)) > 0
