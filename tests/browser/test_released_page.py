"""A page that was opened before an upgrade goes on playing against this server."""

import mimetypes
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import kabal
from harness.browser.coaching import accept, advised_move, coach, hear
from harness.deals import CHOICES, MISTAKE, WIN_DRAWING_THREE, link

RELEASED_PAGES = sorted((Path(__file__).parents[1] / "released").glob("*/page.zip"))


@pytest.fixture(params=RELEASED_PAGES, ids=lambda path: path.parent.name)
def old_table(request, table):
    """A tab that gets the released files, and all its answers from today's server."""
    with zipfile.ZipFile(request.param) as archive:
        files = {f"/{name}": archive.read(name) for name in archive.namelist()}

    def serve(route):
        path = urlsplit(route.request.url).path
        route.fulfill(body=files[path], content_type=mimetypes.guess_type(path)[0] or "text/html")

    table.page.route(lambda url: urlsplit(url).path in files, serve)
    return table


def test_it_plays_by_drag_tap_and_keys_and_goes_back_to_a_game(old_table):
    table = old_table.open(link(CHOICES))
    game = table.play(CHOICES, "t1-t2", "draw")
    table.send("t4")
    table.type("w 2 u r").assert_shows(game := game.play("t4-f1").play("w-t2"))
    table.send("t6")
    expect(table.page.locator("#toast")).to_contain_text("nowhere to go")
    table.choose("Left-handed layout")
    expect(table.page.locator("html")).to_contain_class("left-handed")
    table.press("new")
    table.page.get_by_role("button", name="Go back to it").click()
    table.assert_shows(game)
    table.press("share")
    expect(table.page.locator("#share-link")).not_to_have_value("")
    spider = kabal.deal("spider", 1, suits=2)
    table.open(link(spider)).play(spider, "t1-t10", "draw")


def test_its_one_switch_sets_large_indices_and_four_colours(old_table):
    table = old_table.open(link(CHOICES))
    table.choose("Large indices in four colours")
    expect(table.page.locator("html")).to_contain_class("four-colour")
    options = table.page.request.post(f"{table.origin}/api/options", data={}).json()
    assert options["large_indices"] is options["four_colours"] is True
    expect(table.page.locator('[name="deals"]')).to_have_value("winnable")


def test_it_asks_the_coach_and_wins(old_table):
    table = old_table.open(link(MISTAKE.game))
    table.press("hint")
    table.play(MISTAKE.game, advised_move(table))
    table.press("undo")
    table.skip_ahead(MISTAKE.game, MISTAKE.moves)
    table.pick("Can it still be won?")
    hear(coach(table), "3 moves ago")
    accept(table, "Go back there")
    hear(coach(table), "Yes")
    game, moves = WIN_DRAWING_THREE.game, WIN_DRAWING_THREE.moves
    table.open(link(game)).skip_ahead(game, moves[:-2])
    table.press("finish")
    expect(table.page.locator("#victory")).to_contain_text("700")


def test_its_guide_still_judges_a_move(old_table):
    page = old_table.page
    page.goto(f"{old_table.origin}/klondike/rules")
    page.locator('#building button[data-pile="t1"]').dblclick()
    expect(page.locator("#building")).to_have_attribute("data-verdict", "done")
    expect(page.locator("#building .card").first).to_be_visible()
