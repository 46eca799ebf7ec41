"""The game, its clock and its options outlive the page and the server."""

from playwright.sync_api import expect

from harness.browser.driver import Table
from harness.browser.launch import serving
from harness.deals import CHOICES, link
from tests.support.page_clock import minutes_after

# Headless Chromium counts every tab as visible, so the test says what the browser would.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  const value = hidden ? "hidden" : "visible";
  Object.defineProperty(document, "visibilityState", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_clock_starts_at_the_first_move_and_stops_while_hidden(table):
    table.page.clock.install()
    table.open(link(CHOICES, "timed"))
    assert minutes_after(table, 5) == 0
    table.play(CHOICES, "draw")
    assert minutes_after(table, 2) == 2
    table.page.evaluate(SET_HIDDEN, True)
    minutes_after(table, 10)
    table.page.evaluate(SET_HIDDEN, False)
    assert minutes_after(table, 1) == 3
    assert CHOICES.score(240) < table.score <= CHOICES.score(180)


def test_a_reload_and_the_deals_own_link_resume_it(table):
    game = table.open(link(CHOICES)).play(CHOICES, "t4-f1", "draw")
    table.press("undo")
    table.reload().assert_shows(game.undo())
    table.open(link(CHOICES)).press("redo")
    table.assert_shows(game)
    assert table.score == game.score()


def test_two_tabs_play_the_same_game(table):
    game = table.open(link(CHOICES)).play(CHOICES, "t4-f1")
    other = Table(table.page.context.new_page(), table.origin).open("/")
    other.assert_shows(game)
    game = other.play(game, "t1-t2")
    table.page.bring_to_front()
    table.page.locator('[data-card="9H"][data-at="t2"]').wait_for()
    table.settle().play(game, "draw")


def test_a_restart_keeps_the_history_the_clock_and_the_options(new_table, tmp_path):
    with serving(tmp_path) as server:
        table = new_table(origin=server.origin)
        table.page.clock.install()
        game = table.open(link(CHOICES)).play(CHOICES, "t4-f1")
        table.choose("Left-handed layout")
        assert minutes_after(table, 3) == 3
        game = table.play(game, "t1-t2")
        layout = table.layout()
    # The page holds on to a move that is made while the server is away.
    table.begin("draw")
    with serving(tmp_path, server.port):
        table.assert_shows(game.play("draw"))
        table.page.close()
        table = Table(table.page.context.new_page(), table.origin).open("/")
        table.assert_shows(game.play("draw"))
        table.press("undo")
        assert table.layout() == layout
        assert table.score == game.score()
        expect(table.page.locator("#time")).to_contain_text("3:")
