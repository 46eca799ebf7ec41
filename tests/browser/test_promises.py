"""Every move that the page accepts is kept, or the player is told that it was not."""

import json

from playwright.sync_api import expect

from harness.browser.driver import Table
from harness.deals import CHOICES, link

FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('full'); }"


def another_tab(table):
    return Table(table.page.context.new_page(), table.origin).open("/")


def offline(table, *, is_offline=True):
    table.page.context.set_offline(is_offline)


def trouble(table):
    return table.page.locator("#trouble")


def toast(table):
    return table.page.locator("#toast")


def test_keys_and_the_clicks_after_them_outlast_the_page(table):
    offline(table.open(link(CHOICES)))
    table.page.keyboard.type("12dw2")
    table.begin("draw")
    table.begin("draw")
    expect(trouble(table)).to_contain_text("Your moves are kept")
    table.page.close()
    offline(table, is_offline=False)
    another_tab(table).assert_shows(CHOICES.play("t1-t2", "draw", "w-t2", "draw", "draw"))


def test_an_open_tab_sends_the_moves_of_one_that_was_closed(table):
    other = another_tab(table.open(link(CHOICES)))
    offline(table)
    table.page.keyboard.type("12d")
    table.page.close()
    offline(other, is_offline=False)
    expect(other.page.locator("#moves")).to_have_text("2")
    other.assert_shows(CHOICES.play("t1-t2", "draw"))
    expect(toast(other)).to_be_empty()


def test_a_closed_tabs_moves_that_no_longer_fit_are_not_called_saved(table):
    other = another_tab(table.open(link(CHOICES)))
    offline(table)
    table.page.keyboard.type("12")
    other.page.keyboard.type("d")
    expect(trouble(other)).to_contain_text("No connection")
    table.page.close()
    offline(other, is_offline=False)
    expect(toast(other)).to_contain_text("could not be kept")
    other.assert_shows(CHOICES.play("draw"))
    other.page.wait_for_timeout(500)
    expect(other.page.locator("#announcements")).not_to_contain_text("saved again")


def test_moves_that_an_earlier_release_left_in_the_browser_arrive(table):
    state = table.open(link(CHOICES)).page.request.post(
        f"{table.origin}/api/klondike/open", data={}
    )
    draw = {"action": "move", "move": "draw"}
    batch = {"id": "1-2-3", "game_id": state.json()["state"]["id"], "revision": 0, "elapsed_ms": 0}
    left = json.dumps({"batch": {**batch, "commands": [draw]}, "waiting": [draw], "page": 0.5})
    table.page.evaluate("(left) => localStorage.setItem('unsent:klondike', left)", left)
    table.reload().assert_shows(CHOICES.play("draw", "draw"))


def test_with_full_storage_the_page_does_not_say_that_moves_are_kept(table):
    table.page.add_init_script(FULL_STORAGE)
    offline(table.open(link(CHOICES)))
    table.begin("draw")
    expect(trouble(table)).to_contain_text("Keep this page open")
    offline(table, is_offline=False)
    table.assert_shows(CHOICES.play("draw"))
    expect(table.page.locator("#announcements")).to_contain_text("saved again")


def test_a_move_on_a_table_that_is_about_to_go_is_refused_aloud(table):
    offline(table.open(link(CHOICES)))
    table.button("new").click()
    table.begin("t1-t2")
    expect(toast(table)).to_contain_text("That move was not made")
    table.next_frames()
    table.layout().assert_shows(CHOICES)


def test_an_option_that_is_chosen_offline_shows_and_is_kept(table):
    offline(table.open(link(CHOICES)))
    switch = table.page.get_by_label("Left-handed layout")
    table.pick("Looks")
    switch.click()
    expect(table.page.locator("#looks [aria-live]")).to_contain_text("No connection")
    table.page.keyboard.press("Escape")
    table.button("options").click()
    table.button("looks").click()
    expect(switch).to_be_checked()
    table.page.close()
    offline(table, is_offline=False)
    expect(another_tab(table).page.locator("html")).to_contain_class("left-handed")


def test_a_link_that_only_this_computer_can_open_says_so(table):
    table.open(link(CHOICES)).press("share")
    expect(table.page.locator("#share")).to_contain_text("works only on this computer")
    expect(table.page.locator("#share")).not_to_contain_text("Anyone")


def test_the_way_back_outlasts_a_refused_tap(new_table):
    table = new_table(touch=True).open(link(CHOICES))
    game = table.play(CHOICES, "t1-t2")
    table.press("replay")
    table.send("t7")
    expect(toast(table)).to_contain_text("nowhere to go")
    table.page.get_by_role("button", name="Go back to it").tap()
    table.assert_shows(game)


def test_a_page_whose_moves_another_has_sent_does_not_call_its_later_ones_kept(table):
    offline(table.open(link(CHOICES)))
    table.page.keyboard.type("d")
    expect(trouble(table)).to_contain_text("Your moves are kept")
    table.page.evaluate("() => localStorage.clear()")
    table.page.keyboard.type("d")
    expect(trouble(table)).to_contain_text("Keep this page open")
