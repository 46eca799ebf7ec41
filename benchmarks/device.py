"""Measures the static site in Chromium, as a phone: weight, start, moves, hints and memory."""

import gzip
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from statistics import median, quantiles
from typing import Any

import psutil
from playwright.sync_api import expect

import kabal
from benchmarks import probes
from benchmarks.report import Figure, run
from benchmarks.table import CPU_SLOWDOWN, phone
from harness.browser.coaching import COMPILING_MS
from harness.browser.driver import Table
from harness.browser.launch import built_site, chromium, hosting
from harness.browser.offline import another_tab, offline_ready
from kabal.app.links import link_to
from kabal.games import strict_rules

VISITS = 5
HINTS = 60
_SLICE_SECONDS = 0.004


def _renderers() -> list[psutil.Process]:
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] if "--type=renderer" in " ".join(process.cmdline()) else []
    return found


@contextmanager
def _repeating(step: Callable[[], None]) -> Iterator[None]:
    is_over = threading.Event()

    def repeat() -> None:
        while not is_over.is_set():
            with suppress(psutil.NoSuchProcess):
                step()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


@contextmanager
def _slowed(times: int) -> Iterator[None]:
    """Stop the tabs' processes most of the time. Chromium's own throttle spares the workers."""
    processes, looked = _renderers(), time.monotonic()

    def pause() -> None:
        nonlocal processes, looked
        if time.monotonic() > looked + 0.1:
            processes, looked = _renderers(), time.monotonic()
        time.sleep(_SLICE_SECONDS)
        for signal in (psutil.Process.suspend, psutil.Process.resume) if times > 1 else ():
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    signal(process)
            time.sleep((times - 1) * _SLICE_SECONDS if signal is psutil.Process.suspend else 0)

    with _repeating(pause):
        yield


def _calls(table: Table, kind: str) -> list[Any]:
    return [call[1:] for call in table.page.evaluate("() => calls") if call[0] == kind]


def return_visit(table: Table, name: str, slowdown: int) -> tuple[float, float]:
    """Return the seconds until the table shows, and until a move made at once is stored."""
    tab = another_tab(table)
    tab.page.add_init_script(probes.FIRST_CARD)
    with _slowed(slowdown):
        tab.page.goto(f"{table.origin}/{name}/", wait_until="commit")
        shown = tab.page.evaluate(f"async () => await ({probes.RESULT})() - performance.timeOrigin")
        tab.page.keyboard.press("r" if tab.button("redo").is_enabled() else "u")
        tab.settle()
    ((_, stored),) = _calls(tab, "move")
    tab.page.close()
    return shown / 1000, stored / 1000


def coaching(table: Table) -> Iterator[Figure]:
    """Follow hints, then ask the two questions that search longest, and watch the memory."""
    peak = 0

    def weigh() -> None:
        nonlocal peak
        peak = max(peak, *(it.rss - it.shared for it in map(psutil.Process.memory_info, tabs)))
        time.sleep(0.05)

    page, tabs = table.page, _renderers()
    (worker,) = (each for each in page.workers if each.url.endswith("/worker.js"))
    worker.evaluate(probes.STORED_MOVES)
    with _repeating(weigh):
        for turn in range(HINTS + 1):
            # A plan that is still on show would need no question.
            page.keyboard.press("Escape")
            page.keyboard.press("h")
            page.evaluate(
                "async (n) => { while (calls.filter(([kind]) => kind === 'hint').length <= n) "
                "await new Promise((go) => setTimeout(go, 20)); }",
                turn,
            )
            table.type("p" if page.locator(".arrows .advice").count() else "u")
            # Pyramid and TriPeaks are won in fewer moves, and a won game has no hints.
            if table.is_won:
                table.button("replay").dispatch_event("click")
                table.settle()
        moves, hints = (
            [end - start for start, end in _calls(table, it)] for it in ("move", "hint")
        )
        stores = worker.evaluate("() => moves")
        table.pick("Can it still be won?")
        page.evaluate(
            "async () => { while (!calls.some(([kind]) => kind === 'outlook')) "
            "await new Promise((go) => setTimeout(go, 100)); }"
        )
        table.press("new")
        page.get_by_role("button", name="Review it").click()
        page.wait_for_url("**/review/*")
        expect(page.get_by_role("progressbar")).to_be_hidden(timeout=COMPILING_MS)
    yield Figure("A move with its store, 95th percentile", quantiles(stores, n=20)[-1], "ms", 16)
    yield Figure("The same, until the page has heard of it", quantiles(moves, n=20)[-1], "ms")
    yield Figure("A hint, 95th percentile", quantiles(hints[1:], n=20)[-1], "ms", 300)
    yield Figure("The tab's private memory, at its peak", peak / 1e6, "MB", 300)


def measure(name: str) -> Iterator[Figure]:
    """Install the site, stop its host, and play the game's last variant."""
    files = [path for path in built_site().rglob("*") if path.is_file()]
    weight = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)
    yield Figure("All files, gzipped one by one", weight / 1e6, "MB", 6)
    *_, rules = (each for each in strict_rules() if each.game == name)
    game = kabal.Game.start(kabal.engine.deals.Deal.numbered(rules, 1))
    with chromium() as browser, phone(browser, "") as table:
        table.page.context.add_init_script(probes.WORKER_CALLS)
        with hosting(built_site()) as host:
            table.origin = host.address.rstrip("/")
            offline_ready(table.open(link_to(game.deal))).play(game, game.legal_moves()[0])
        table.page.goto("about:blank")
        for slowdown, target in ((1, 1.5), (CPU_SLOWDOWN, 5)):
            visits = [return_visit(table, name, slowdown) for _ in range(VISITS)]
            shown, stored = map(median, zip(*visits, strict=True))
            label = f"CPU slowed {slowdown}x" if slowdown > 1 else f"median of {VISITS}"
            yield Figure(
                f"The last table shows, {label}", shown, "s", 0.3 if slowdown == 1 else None
            )
            yield Figure(f"A move is stored, {label}", stored, "s", target)
        yield from coaching(offline_ready(table.open(f"/{name}/")))


if __name__ == "__main__":
    run(__doc__, measure)
