"""The game as plain files under a path, with the device as its only host."""

import base64
import hashlib
import json
import re
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harness.browser.coaching import advised_move, coach, hear
from harness.browser.driver import wait_until
from harness.browser.intercepts import HeldRequest
from harness.browser.launch import built_site, hosting
from harness.browser.offline import DOWNLOAD_MS, another_tab, kill, offline_ready, stored_rows
from harness.deals import CHOICES, MISTAKE, link
from kabal.browser.bundle import current_version

WATCH_BACKS = """backsSeen = new Set();
new MutationObserver(() => backsSeen.add(document.documentElement.dataset.back))
  .observe(document, { subtree: true, attributes: true })"""
NOTE_TOASTS = """told = new Set();
new MutationObserver(() => told.add(document.querySelector("#toast")?.textContent ?? ""))
  .observe(document, { subtree: true, childList: true })"""
STORE_PROFILE = """([path, profile]) => new Promise((resolve) => {
  indexedDB.open(`kabal:${path}/`).onsuccess = ({ target: { result: database } }) => {
    const transaction = database.transaction("notes", "readwrite");
    transaction.objectStore("notes").put(profile, "profile");
    transaction.oncomplete = () => resolve(database.close());
  };
})"""


@pytest.fixture
def visit(new_table):
    """Host a site, and seat a player who can `stop` the host."""
    with ExitStack() as running:

        def seat(site=None, **settings):
            host = running.enter_context(hosting(site or built_site()))
            table = new_table(origin=host.address.rstrip("/"), **settings)
            table.stop = running.close
            return table

        yield seat


def button(table, name):
    return table.page.get_by_role("button", name=name)


def assert_looks_hold_from_the_first_paint(table):
    page = table.page
    table.open("/spider/").press("options")
    table.press("looks")
    for label in ("Large indices", "Aurora", "Slate"):
        page.get_by_label(label).click()
    table.settle()
    page.add_init_script(WATCH_BACKS)
    table.open("/klondike/")
    assert page.evaluate("[...backsSeen]") == ["aurora"]
    assert page.evaluate("fetch(document.querySelector('[as=image]').href).then((it) => it.ok)")
    guide = page.goto(f"{table.origin}/spider/rules/").text()
    assert 'data-back="aurora" data-surface="slate" class="large-indices' in guide
    assert not re.search("#classic-|four-colour|back-selbu|%[A-Z]+%", guide)
    page.evaluate(STORE_PROFILE, [urlsplit(table.origin).path, {"large_faces": True}])
    assert 'data-surface="felt" class="large-indices four-colour' in page.reload().text()


def test_everything_works_once_the_host_is_gone(visit, tmp_path):
    table = visit(touch=True)
    page = table.page
    page.add_init_script(NOTE_TOASTS)
    offline_ready(table.open("/"))
    expect(page.locator("#toast")).to_contain_text("New to the game?")
    table.press("hint")
    advised_move(table)
    table.type("Escape")
    # On a slow device this is told first, and is gone by now.
    news = "Kabal now works with no connection."
    wait_until(page, lambda: news in page.evaluate("[...told].join()"))
    table.stop()

    game = table.open(link(MISTAKE.game)).play(MISTAKE.game, *MISTAKE.moves[:14])
    expect(page.get_by_text(news)).to_be_hidden()
    table.press("hint")
    assert advised_move(table) in map(str, game.legal_moves())
    table.pick("Can it still be won?")
    hear(coach(table), "No")
    table.press("new")
    button(table, "Review it").click()
    hear(page.get_by_role("complementary"), "Move 14 lost the game.")
    expect(page.locator("progress")).to_be_hidden(timeout=DOWNLOAD_MS)

    page.locator("#share-game").click()
    expect(page.locator("#share-link")).to_have_value(re.compile("moves="))
    page.goto(page.locator("#share-link").input_value())
    button(table, "Review this game").click()
    hear(page.get_by_role("complementary"), "Move 14 lost the game.")

    page.goto(f"{table.origin}/klondike/statistics/?draw=3")
    expect(page.locator("[data-figure=played] .value")).to_have_text("1")
    expect(page.get_by_text("reviewed count here: 1 so far.")).to_be_visible()
    expect(page.locator("[aria-current=date]")).to_be_visible()
    button(table, "Resume").click()
    page.wait_for_url("**/klondike/")
    table.assert_shows(game)

    page.goto(f"{table.origin}/data/")
    with page.expect_download() as download:
        button(table, "Export").click()
    download.value.save_as(path := tmp_path / "games.json")
    button(table, "Delete my data").click()
    button(table, "Delete for good").click()
    expect(page.get_by_text("All your data is deleted.")).to_be_visible()
    assert {row["text"] for row in stored_rows(table)} == {None}
    page.locator("#file").set_input_files(path)
    expect(page.get_by_text("New games: 1.")).to_be_visible()
    table.open("/").assert_shows(game)

    page.goto(f"{table.origin}/spider/rules/?lang=nb")
    expect(page.get_by_role("heading", level=1)).to_contain_text("dderkopp")
    assert "#classic-" in page.content()
    assert_looks_hold_from_the_first_paint(table)
    page.goto(f"{table.origin}/poker")
    expect(page.get_by_text("There is no page at this address.")).to_be_visible()


def test_the_first_visit_shows_no_page_without_its_styles(visit):
    table = visit(service_workers="block")
    page, held = table.page, HeldRequest(table.page, "**/table.css")
    page.add_init_script("window.Worker = class { postMessage() {} }")
    page.goto(f"{table.origin}/klondike/", wait_until="commit")
    held.wait()
    expect(page.locator("h1")).to_have_text("Klondike")
    expect(page.locator("h1")).to_be_hidden()
    held.release()
    expect(page.locator("h1")).to_be_visible()


def test_the_guide_is_not_offered_before_the_first_download_has_begun(visit):
    table = visit(service_workers="block")
    page, held = table.page, HeldRequest(table.page, "**/hosting.js")
    page.goto(f"{table.origin}/klondike/", wait_until="commit")
    page.locator("[data-card]").first.wait_for()
    held.wait()
    assert page.locator("#toast").inner_text() == ""


@pytest.mark.slow
def test_moves_made_during_the_first_download_outlast_the_tab(visit):
    table = visit(service_workers="block")
    table.page.add_init_script("window.Worker = class { postMessage() {} }")
    table.page.goto(f"{table.origin}/klondike/")
    table.page.locator("[data-card]").first.wait_for()
    name = table.page.locator("#deal-name").inner_text()
    assert name.startswith("Deal ")
    table.page.keyboard.press("d")
    fresh = kill(table).open("/klondike/")
    expect(fresh.page.locator("#deal-name")).to_have_text(name)
    expect(fresh.page.locator("#moves")).to_have_text("1")


# Chromium is half a minute late in noticing a lowered quota.
FILL_THE_DISK = """() => {
  const { put } = IDBObjectStore.prototype;
  self.isFull = true;
  IDBObjectStore.prototype.put = function (...given) {
    if (self.isFull) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
  };
}"""


@pytest.mark.slow
def test_two_tabs_a_kill_a_full_disk_and_a_damaged_row_lose_nothing_in_silence(visit):
    table = visit()
    game = offline_ready(table.open(link(CHOICES))).play(CHOICES, "t1-t2")
    other = another_tab(table).open("/klondike/")
    game = other.play(game, "draw")
    expect(table.page.locator("#moves")).to_have_text("2")
    other.page.close()
    game = table.settle().play(game, "w-t2")
    table = kill(table).open("/klondike/")
    table.assert_shows(game)

    (worker,) = (each for each in table.page.workers if each.url.endswith("/worker.js"))
    worker.evaluate(FILL_THE_DISK)
    table.page.keyboard.press("d")
    expect(table.page.locator("#trouble")).to_contain_text("no room to save the game")
    worker.evaluate("() => { self.isFull = false; }")
    table.assert_shows(game.play("draw"))

    (row,) = (each for each in stored_rows(table) if each["key"].startswith("game/"))
    table.page.goto(f"{table.origin}/klondike/rules/")
    stored_rows(table, {**row, "text": row["text"][:40]})
    table.open("/klondike/")
    expect(table.page.locator("#toast")).to_contain_text("damaged")


@pytest.mark.slow
def test_a_browser_that_stores_nothing_plays_and_says_so(visit):
    table = visit(service_workers="block")
    refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    table.page.route(
        "**/device/database.js",
        lambda asked: asked.fulfill(response=(got := asked.fetch()), body=refusal + got.text()),
    )
    table.open(link(CHOICES)).play(CHOICES, "t1-t2", "draw")
    expect(table.page.get_by_text("This browser lets nothing be saved")).to_be_visible()
    table.page.goto(f"{table.origin}/data/")
    expect(table.page.get_by_text("This browser lets nothing be saved")).to_be_visible(
        timeout=DOWNLOAD_MS
    )


def publish_as(site, version):
    """Make the site a later one, in which only the version differs, and return its sw.js."""
    (site / "device" / current_version()).rename(site / "device" / version)
    for path in (site / "shell.js", *site.rglob("*.html")):
        path.write_bytes(path.read_bytes().replace(current_version().encode(), version.encode()))
    first, rest = (
        (site / "sw.js").read_text("utf-8").replace(current_version(), version).split("\n", 1)
    )
    facts = json.loads(first.removeprefix("self.KABAL = ").removesuffix(";"))
    for name in facts["files"]:
        content = (site / name).read_bytes()
        digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
        facts["files"][name] = [len(content), f"sha256-{digest}"]
    return f"self.KABAL = {json.dumps(facts)};\n{rest}"


UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (installing?.state === "installing") await new Promise((go) => setTimeout(go, 20));
  return installing?.state;
}"""
HAS_CHANGED = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await new Promise((go) => setTimeout(go, 500));
  while (registration.active.state !== "activated") await new Promise((go) => setTimeout(go, 20));
  return !registration.waiting;
}"""


def let_the_new_worker_in(page):
    """The new worker waits until the old one stops, which one with a debugger may never do."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    for _ in range(20):
        if page.evaluate(HAS_CHANGED):
            return
        devtools.send("ServiceWorker.stopAllWorkers")
    pytest.fail("The new service worker never took over.")


@pytest.mark.slow
def test_another_sites_service_worker_at_the_same_origin_holds_nothing_up(visit, tmp_path):
    shutil.copytree(built_site(), tmp_path / "site" / "game", copy_function=shutil.copy)
    (tmp_path / "site" / "other.js").write_text("// It answers no message.")
    table = visit(tmp_path / "site")
    table.page.goto(f"{table.origin}/")
    table.page.evaluate("navigator.serviceWorker.register('other.js')")
    table.page.evaluate("navigator.serviceWorker.ready")
    table.origin += "/game"
    offline_ready(table.open(link(CHOICES))).play(CHOICES, "t1-t2")


@pytest.mark.slow
def test_an_update_comes_whole_and_between_two_pages(visit, tmp_path):
    site = shutil.copytree(built_site(), tmp_path / "site", copy_function=shutil.copy)
    table = visit(site)
    shown = table.page.locator("html")
    game = offline_ready(table.open(link(CHOICES))).play(CHOICES, "t1-t2")
    worker = publish_as(site, "later")
    spoilt = site / "device/later/pages/nb/data.html"
    whole = spoilt.read_bytes()
    spoilt.write_bytes(whole[:100])
    # Last, as the browser also looks for updates by itself.
    (site / "sw.js").write_text(worker, "utf-8")
    assert table.page.evaluate(UPDATE) == "redundant"
    spoilt.write_bytes(whole)
    assert any(table.page.evaluate(UPDATE) != "redundant" for _ in range(2))
    let_the_new_worker_in(table.page)
    table.stop()

    # The coach's files are fetched only now, and are those of the page's own version.
    table.press("hint")
    assert advised_move(table) in map(str, game.legal_moves())
    game = table.play(game, "draw")
    expect(shown).to_have_attribute("data-version", current_version())

    other = another_tab(table).open("/")
    expect(shown).to_have_attribute("data-version", "later")
    other.page.close()
    table.settle().play(game, "w-t2")
    assert table.page.evaluate("caches.keys()") == ["kabal:/some/path/:later"]
