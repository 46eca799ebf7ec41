"""A server that hands over to the device, is stopped, and comes back."""

import pytest
from playwright.sync_api import expect

from harness.browser.coaching import advised_move
from harness.browser.driver import wait_until
from harness.browser.launch import serving
from harness.browser.offline import DOWNLOAD_MS, another_tab, offline_ready, stored_rows, sync_now
from harness.deals import CHOICES, link

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), offline=True) as running:
        yield running


def moves_at_server(table):
    reply = table.page.request.post(f"{table.origin}/api/klondike/open", data={})
    return reply.json()["state"]["view"]["move_count"]


def stored_games(table):
    return [row for row in stored_rows(table) if row["key"].startswith("game/") and row["text"]]


def test_a_game_goes_on_while_the_server_is_stopped_and_reaches_it_later(new_table, tmp_path):
    with serving(tmp_path, offline=True) as server:
        table = new_table(touch=True, origin=server.origin)
        game = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
        game = offline_ready(table).play(game, "draw")
    game = table.play(game, "w-t2", "draw")
    table.reload().assert_shows(game)
    table.press("hint")
    assert advised_move(table) in map(str, game.legal_moves())
    expect(table.page.locator("#trouble")).to_be_empty()
    joining = another_tab(table).page
    joining.goto(f"{server.origin}/join")
    expect(joining.get_by_role("alert")).to_contain_text("No connection.")
    joining.goto(f"{server.origin}/data")
    expect(joining.get_by_text("may be on this device alone")).to_be_visible(timeout=DOWNLOAD_MS)
    joining.close()
    with serving(tmp_path, server.port, offline=True):
        sync_now(table)
        assert moves_at_server(table) == 4


def test_a_game_that_two_devices_changed_is_kept_twice_and_deleted_for_both(new_table, home):
    phone, computer = new_table(origin=home.origin), new_table(origin=home.origin)
    game = offline_ready(phone.open(link(CHOICES))).play(CHOICES, "t1-t2")
    sync_now(phone)
    # The computer has its data saver on, so the server stays its host.
    computer.page.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    computer.page.context.add_cookies(phone.page.context.cookies())
    computer.open("/").play(game, "draw")
    phone.play(game, "t4-f1")
    sync_now(phone)
    expect(phone.page.locator("#toast")).to_contain_text("Both versions are kept.")
    phone.page.goto(f"{home.origin}/klondike/statistics")
    expect(phone.page.get_by_role("button", name="Replay")).to_have_count(2)
    assert computer.page.context.service_workers == []
    assert len(stored_games(phone)) == 2

    computer.page.goto(f"{home.origin}/data")
    computer.page.get_by_role("button", name="Delete my data").click()
    computer.page.get_by_role("button", name="Delete for good").click()
    expect(computer.page.get_by_text("All your data is deleted.")).to_be_visible()
    sync_now(phone)
    wait_until(phone.page, lambda: not stored_games(phone))
    phone.page.reload()
    expect(phone.page.locator("[data-figure=played] .value")).to_have_text("0")


def test_the_server_stays_the_host_where_python_cannot_start(new_table, home):
    table = new_table(origin=home.origin)
    table.page.add_init_script("window.Worker = class { constructor() { throw new Error(); } }")
    game = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    table.page.evaluate(
        "async () => { while (!localStorage['device-failed']) await new Promise(setTimeout); }"
    )
    table.reload().play(game, "draw")
    expect(table.page.locator("html")).to_have_attribute("data-host", "server")
    assert moves_at_server(table) == 2
