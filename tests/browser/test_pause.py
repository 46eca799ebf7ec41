"""The pause, and the right-click that sends up safe cards."""

from playwright.sync_api import expect

from harness.browser.coaching import accept, hold, show_plan
from harness.deals import CHOICES, PLAN, WIN_DRAWING_THREE, link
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


def test_a_pause_stops_a_plan_and_outlasts_its_game_and_keeps_a_warning_for_afterwards(table):
    page, api = table.page, f"{table.origin}/api/klondike"
    page.clock.install()
    show_plan(table, table.open(link(CHOICES)).skip_ahead(CHOICES, ["draw"] * 24), PLAN)
    held = hold(table, "commands")
    accept(table, "Play it")
    held.wait()
    page.keyboard.press("p")
    expect(page.locator("#pause")).to_be_visible()
    left = page.request.post(f"{api}/open", data={}).json()["state"]["id"]
    page.request.post(f"{api}/new", data={"replaces": left})
    held.release()
    table.settle().page.clock.fast_forward(60_000)
    expect(page.locator("#pause")).to_be_visible()
    table.type("p")
    expect(page.locator("#toast")).to_contain_text("Your last moves were not made.")


def test_a_double_tap_on_the_paused_table_resumes_and_plays_nothing(new_table):
    table = new_table(touch=True).open(link(GAME))
    stock = table.layout().places["s"].centre
    table.press("pause")
    expect(table.page.locator("#pause")).to_be_visible()
    # An animation times the table's deafness, and must not run out between the taps.
    motion = table.page.context.new_cdp_session(table.page)
    motion.send("Animation.setPlaybackRate", {"playbackRate": 0})
    table.hand.double_tap(stock)
    expect(table.page.locator("#pause")).to_be_hidden()
    table.assert_shows(GAME)


def test_a_right_click_sends_up_the_safe_cards_and_a_long_press_does_not(new_table):
    table = new_table(touch=True).open(link(GAME))
    page, stock = table.page, table.layout().places["s"].centre
    page.evaluate(NOTE_MENUS)
    table.hand.press(table.layout().grip("t1"))
    page.dispatch_event("#table", "contextmenu")
    table.hand.cancel()
    table.assert_shows(GAME)
    page.mouse.click(*stock, button="right")
    table.assert_shows(sent := GAME.play(*SAFE))
    expect(page.locator("body")).to_have_attribute("data-menu", "stopped")
    table.type("g").assert_shows(sent)
    expect(page.locator("#toast")).to_contain_text("No card")
    table.type("u").assert_shows(GAME)
    # A Mac sends the menu's event while the button is down.
    page.keyboard.down("Control")
    page.mouse.down()
    page.dispatch_event("#table", "contextmenu")
    page.mouse.up()
    table.assert_shows(sent)
