"""The celebration plays until a touch, and the summary follows."""

from playwright.sync_api import expect

from harness.deals import link
from harness.tables import DRAW_ONE, easy_game
from tests.support.page_clock import stop_clock

GAME, MOVES = easy_game(DRAW_ONE)
HURRY = """() => {
  for (const animation of document.querySelector(".celebration").getAnimations({ subtree: true }))
    animation.finish();
}"""


def celebrate(table):
    """Make the winning move, with the page's clock standing still."""
    table.page.clock.install()
    game = table.open(link(GAME)).skip_ahead(GAME, MOVES[:-1])
    stop_clock(table)
    table.play(game, MOVES[-1])
    expect(table.button("summary")).to_contain_text("You won!")
    return table.page.locator(".celebration > .card"), table.page.locator("#victory")


def test_the_cards_fall_until_a_touch_that_is_no_stray_and_the_summary_can_be_had_again(new_table):
    table = new_table(touch=True, motion=True)
    page, (cards, summary) = table.page, celebrate(table)
    page.touchscreen.tap(200, 450)
    page.evaluate(HURRY)
    expect(cards).to_have_count(0)
    page.clock.run_for(1000)
    expect(cards).to_have_count(52)
    expect(page.get_by_role("log")).to_contain_text("You won! Tap to go on")
    expect(summary).to_be_hidden()

    motion = page.context.new_cdp_session(page)
    motion.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.touchscreen.tap(200, 450)
    expect(summary).to_have_accessible_name("You won! Your first win in Klondike")
    # The second half of a double tap, on a button or beside the dialog.
    button = table.button("new").bounding_box()
    page.touchscreen.tap(button["x"] + 20, button["y"] + 20)
    page.touchscreen.tap(200, 60)
    assert (table.settle().is_won, summary.is_visible()) == (True, True)
    motion.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(summary).to_contain_text("Won without help.")
    expect(cards).to_have_count(0)
    summary.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="See the result").tap()
    expect(summary).to_be_visible()


def test_undo_works_at_once_and_a_held_key_presses_nothing_in_the_summary(new_table):
    table = new_table(motion=True)
    page, (cards, summary) = table.page, celebrate(table)
    page.clock.run_for(2000)
    table.type("u")
    assert (table.is_won, cards.count(), summary.is_visible()) == (False, 0, False)
    page.clock.run_for(2000)
    table.button("new").focus()  # As the click that began the game leaves it.
    table.type("r")
    page.clock.run_for(1000)
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(summary).to_contain_text("This game was won before, and only that win counts.")
    expect(summary.get_by_role("button", name="New game")).to_be_focused()


def test_a_summary_opens_without_the_host_and_is_filled_in_later(table):
    page, summary = table.page, table.page.locator("#victory")
    page.route("**/victory?*", lambda route: route.abort(), times=1)
    table.open(link(GAME)).skip_ahead(GAME, MOVES)
    expect(summary).to_have_accessible_name("You won!")
    expect(summary.locator('[data-part="moves"]')).to_have_text(str(len(MOVES)))
    table.type("Escape").press("summary")
    expect(summary).to_contain_text("Your first win")
    page.context.set_offline(True)
    table.type("Escape").press("summary")
    expect(summary).to_contain_text("Your first win")
    table.type("Escape")
    page.keyboard.press("u")
    expect(table.button("summary")).to_be_hidden()
