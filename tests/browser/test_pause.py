"""The pause, and the right-click that sends up safe cards."""

from playwright.sync_api import expect

from harness.deals import WIN_DRAWING_THREE, link
from tests.support.page_clock import minutes_after

GAME = WIN_DRAWING_THREE.game
SAFE = WIN_DRAWING_THREE.moves[:4]
NOTE_MENUS = """() => addEventListener("contextmenu", (event) => {
  document.body.dataset.menu = event.defaultPrevented ? "stopped" : "shown";
})"""


def spoken(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return {node["name"]["value"] for node in nodes if not node["ignored"] and "name" in node}


def test_a_pause_stops_the_clock_and_all_play_and_lasts_through_a_reload(table):
    page = table.page
    page.clock.install()
    game = table.open(link(GAME, "timed")).play(GAME, "draw")
    assert minutes_after(table, 2) == 2
    table.carry(table.layout().grip("t2"), table.layout().places["f1"].centre)
    page.keyboard.press("p")
    table.hand.release()
    table.type("d u m g ArrowLeft")
    expect(page.locator("[data-card]:visible")).to_have_count(0)
    assert spoken(page) - {"", page.title()} == {"Paused", "Resume"}
    assert minutes_after(table, 10) == 2
    table.reload()
    expect(page.locator("[data-card]:visible")).to_have_count(0)
    assert minutes_after(table, 10) == 2
    table.type("p").assert_shows(game)
    assert minutes_after(table, 1) == 3


def test_a_double_tap_on_the_paused_table_resumes_and_plays_nothing(new_table):
    table = new_table(touch=True).open(link(GAME))
    stock = table.layout().places["s"].centre
    table.press("pause")
    expect(table.page.locator("#pause")).to_be_visible()
    table.hand.click(stock)
    table.hand.click(stock)
    expect(table.page.locator("#pause")).to_be_hidden()
    table.settle().assert_shows(GAME)


def test_a_right_click_sends_up_the_safe_cards_and_a_long_press_does_not(new_table):
    table = new_table(touch=True).open(link(GAME))
    page, stock = table.page, table.layout().places["s"].centre
    page.evaluate(NOTE_MENUS)
    table.hand.press(table.layout().grip("t1"))
    page.dispatch_event("#table", "contextmenu")
    table.hand.cancel()
    table.settle().assert_shows(GAME)
    page.mouse.click(*stock, button="right")
    table.settle().assert_shows(sent := GAME.play(*SAFE))
    expect(page.locator("body")).to_have_attribute("data-menu", "stopped")
    table.type("g").assert_shows(sent)
    expect(page.locator("#toast")).to_contain_text("No card")
    table.type("u").assert_shows(GAME)
    # A Mac sends the menu's event while the button is down.
    page.keyboard.down("Control")
    page.mouse.down()
    page.dispatch_event("#table", "contextmenu")
    page.mouse.up()
    table.settle().assert_shows(sent)
