"""The page for a player's own data."""

from playwright.sync_api import expect

from tests.browser.deals import CHOICES, link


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
    phone.page.goto(address)
    press(phone, "Play here too")
    expect(phone.page.get_by_role("alert")).to_contain_text("This link is used")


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
