"""The page for a player's own data."""

import httpx
from playwright.sync_api import expect

from harness.browser.intercepts import intercept
from harness.deals import CHOICES, link


def press(table, name):
    table.page.get_by_role("button", name=name).click()


def test_a_link_carries_the_game_to_a_phone_once(table, new_table):
    game = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    table.pick("Your data")
    press(table, "Make a link")
    expect(table.page.get_by_role("img", name="QR code")).to_be_visible()
    address, phone = table.page.locator("#link").input_value(), new_table(touch=True)
    phone.page.goto(address)
    press(phone, "Play here too")
    phone.page.wait_for_url("**/klondike")
    game = phone.settle().play(game, "draw")
    table.open("/").assert_shows(game)
    for late, words in ((phone, "has joined already"), (new_table(), "This link is used, or")):
        late.page.goto(address)
        expect(late.page.get_by_role("alert")).to_contain_text(words)
        expect(late.page.get_by_role("button", name="Play here too")).to_be_hidden()


def test_export_delete_and_import_bring_the_game_back(table, tmp_path):
    page, path = table.page, tmp_path / "games.json"
    game = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    page.goto(f"{table.origin}/data")
    with page.expect_download() as download:
        press(table, "Export")
    download.value.save_as(path)
    press(table, "Delete my data")
    press(table, "Delete for good")
    expect(page.get_by_text("All your data is deleted.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Nothing is stored about you.")).to_be_visible()

    half = {"name": "half.json", "mimeType": "application/json", "buffer": path.read_bytes()[:300]}
    page.locator("#file").set_input_files(half)
    expect(page.get_by_text("Nothing was imported. The file is cut short")).to_be_visible()
    page.locator("#file").set_input_files(path)
    expect(page.get_by_text("New games: 1.")).to_be_visible()
    table.open("/").assert_shows(game)


def lose_the_answer(page, path):
    """Let the server carry out the next such request, unheard."""

    def lose(route):
        # A request of its own, as Playwright's would leave the answer's cookies in the browser.
        request = route.request
        body = request.post_data_buffer
        httpx.post(request.url, headers=request.all_headers(), content=body, trust_env=False)
        route.abort()

    intercept(page, f"**/api/data/{path}", lose, times=1)


def outcome(table):
    return expect(table.page.locator(".outcome:not(:empty)"))


def invitation(table):
    table.page.goto(f"{table.origin}/data")
    press(table, "Make a link")
    expect(table.page.get_by_role("img", name="QR code")).to_be_visible()
    return table.page.locator("#link").input_value()


def exported(table):
    content = table.page.request.get(f"{table.origin}/api/data/export").body()
    return {"name": "games.json", "mimeType": "application/json", "buffer": content}


def test_with_no_answer_the_page_says_only_what_it_knows(table):
    page = table.page
    table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    file = exported(table)
    page.goto(f"{table.origin}/data")
    intercept(page, "**/api/data/export", lambda route: route.abort())
    press(table, "Export")
    outcome(table).to_have_text("Nothing was exported. No connection.")

    lose_the_answer(page, "delete")
    press(table, "Delete my data")
    press(table, "Delete for good")
    outcome(table).to_contain_text("No connection. Your data may or may not be deleted.")

    lose_the_answer(page, "import")
    page.locator("#file").set_input_files(file)
    outcome(table).to_contain_text("No connection. The import may be unfinished.")
    page.locator("#file").set_input_files([file, file])
    outcome(table).to_have_text("Imported. New games: 0. Updated: 0. Here already: 2.")
    page.locator("#file").set_input_files([file, file | {"name": "bad.json", "buffer": b"{}"}])
    outcome(table).to_contain_text("Files imported: 1. The import stopped at bad.json.")


def test_deleting_succeeds_where_the_browser_forbids_its_storage(table):
    table.open(link(CHOICES))
    table.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
    )
    table.page.goto(f"{table.origin}/data")
    press(table, "Delete my data")
    press(table, "Delete for good")
    outcome(table).to_have_text("All your data is deleted.")


def test_a_join_whose_answer_is_lost_can_be_repeated(table, new_table):
    game = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    address, phone = invitation(table), new_table(touch=True)
    lose_the_answer(phone.page, "join")
    phone.page.goto(address)
    press(phone, "Play here too")
    expect(phone.page.get_by_role("alert")).to_contain_text("No connection. This device may or")
    press(phone, "Play here too")
    phone.page.wait_for_url("**/klondike")
    phone.assert_shows(game)


def test_the_game_that_joining_puts_aside_has_a_way_back(table, new_table):
    shared = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    phone = new_table(touch=True)
    own = phone.open(link(CHOICES)).play(CHOICES, "draw")
    phone.page.goto(invitation(table))
    press(phone, "Play here too")
    phone.page.wait_for_url("**/klondike")
    phone.assert_shows(shared)
    press(phone, "Go back to it")
    phone.assert_shows(own)
