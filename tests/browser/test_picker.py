"""Finding the other games, and the guide."""

from playwright.sync_api import expect

import kabal


def test_the_picker_fits_a_small_phone_and_leads_to_each_game_by_keyboard(new_table):
    table = new_table(size=(360, 640), locale="nb-NO")
    table.open("/klondike").press("games")
    links = table.page.get_by_role("dialog").get_by_role("link")
    paths = [link.get_attribute("href") for link in links.all()]
    assert set(paths) >= {f"/{game}" for game in kabal.GAMES}
    expect(links.last).to_be_in_viewport(ratio=1)
    expect(links.first).to_be_focused()
    table.type("f f")
    expect(links.filter(has_text="Freecell")).to_be_focused()
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        table.page.keyboard.press(key)
    table.page.wait_for_url("**/spider")
    assert "t10" in table.settle().layout().places


def test_the_guide_is_offered_once(table):
    table.open("/klondike").page.evaluate("localStorage.clear()")
    offer = table.reload().page.get_by_role("button", name="See how to play")
    expect(offer).to_be_visible()
    table.reload()
    expect(offer).to_be_hidden()
