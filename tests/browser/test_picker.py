"""Finding the other games, and the guide."""

from playwright.sync_api import expect

import kabal


def test_the_picker_leads_to_each_game(table):
    table.open("/klondike").press("games")
    links = table.page.get_by_role("dialog").get_by_role("link")
    paths = [link.get_attribute("href") for link in links.all()]
    assert set(paths) >= {f"/{game}" for game in kabal.GAMES}
    links.filter(has_text="Spider").click()
    table.page.wait_for_url("**/spider")
    assert "t10" in table.settle().layout().places


def test_the_guide_is_offered_once(table):
    table.open("/klondike").page.evaluate("localStorage.clear()")
    offer = table.reload().page.get_by_role("button", name="See how to play")
    expect(offer).to_be_visible()
    table.reload()
    expect(offer).to_be_hidden()
