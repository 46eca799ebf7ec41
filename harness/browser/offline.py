"""Waits for the device to be the host, and does to it what phones do."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Error

from harness.browser.driver import Table

DOWNLOAD_MS = 45_000

_IN_ROWS = """([root, change]) => new Promise((resolve) => {
  indexedDB.open(`kabal:${root}`).onsuccess = ({ target: { result: database } }) => {
    const transaction = database.transaction("rows", "readwrite");
    if (change) transaction.objectStore("rows").put(change);
    const reading = transaction.objectStore("rows").getAll();
    transaction.oncomplete = () => resolve(reading.result);
    database.close();
  };
})"""


def offline_ready(table: Table) -> Table:
    """Wait until everything works with no connection."""
    table.page.locator('[data-offline="ready"]').wait_for(state="attached", timeout=DOWNLOAD_MS)
    return table


def stored_rows(table: Table, change: dict[str, Any] | None = None) -> list[dict[str, Any]]:
    """Read the device's saves, after writing one row if it is given."""
    return list(table.page.evaluate(_IN_ROWS, [urlsplit(f"{table.origin}/").path, change]))


def another_tab(table: Table) -> Table:
    """Open an empty tab in the same browser."""
    return Table(table.page.context.new_page(), table.origin)


def kill(table: Table) -> Table:
    """End a tab with no warning, and return an empty one."""
    fresh = another_tab(table)
    with table.page.expect_event("crash"), suppress(Error):
        table.page.goto("chrome://crash")
    table.page.close()
    return fresh


def sync_now(table: Table) -> None:
    """Have the device exchange its changes with the server, as it does when a network returns."""
    with table.page.context.expect_event("response", lambda it: it.url.endswith("/api/sync")):
        table.page.evaluate("() => dispatchEvent(new Event('online'))")
