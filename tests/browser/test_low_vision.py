"""Zoom and forced colours."""

from playwright.sync_api import expect

from tests.browser.deals import CHOICES, link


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
