"""Plays a game through in Firefox and WebKit, with the coach, and opens every kind of page.

It does so with a server, and then on the static site after its host has been stopped.
"""

import argparse
import base64
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from playwright.sync_api import Page

import kabal
from harness.browser.driver import Table
from harness.browser.launch import built_site, hosting, serving
from harness.deals import WIN_DRAWING_THREE
from kabal.app.links import link_to
from tools.remotes import Remote, firefox, webkit

BROWSERS = {"firefox": firefox, "webkit": webkit}
_CENTRE = """(selector) => {
  const box = [...document.querySelectorAll(selector)]
    .map((each) => each.getBoundingClientRect()).findLast(({ width }) => width);
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
_WATCH = """() => {
  window.faults = [];
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (event) => faults.push(`${event.message ?? event.reason ?? kind}`));
  }
}"""


class Window:
    """As much of Playwright's page and mouse as `Table` needs to play."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._pending: list[dict[str, object]] = []
        self.mouse = self

    def set_default_timeout(self, _milliseconds: int) -> None:
        """Leave WebDriver's own timeouts as they are."""

    def goto(self, url: str) -> None:
        """Open a page, once the one before has proved free of errors."""
        assert self.evaluate("() => window.faults ?? []") == [], self.evaluate("() => faults")
        self._remote("Navigate", {"url": url})
        self.evaluate(_WATCH)

    def evaluate(self, function: str, argument: object = None) -> Any:  # noqa: ANN401 - JSON
        """Call a function in the page, and wait for its promise."""
        script = f"return ({function})(arguments[0])"
        return self._remote("ExecuteScript", {"script": script, "args": [argument]})

    def move(self, x: float, y: float) -> None:
        """Move the mouse, as part of the gesture that `up` ends."""
        self._pending.append({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0})

    def down(self) -> None:
        """Press its button."""
        self._pending.append({"type": "pointerDown", "button": 0})

    def up(self) -> None:
        """Release the button, and send the gesture."""
        actions, self._pending = [*self._pending, {"type": "pointerUp", "button": 0}], []
        self._perform({"type": "pointer", "id": "mouse", "actions": actions})

    def click(self, x: float, y: float) -> None:
        """Press and release."""
        self.move(x, y)
        self.down()
        self.up()

    def type(self, keys: str) -> None:
        """Press keys, one after another."""
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keyboard", "actions": actions})

    def wait_for(self, selector: str) -> list[float]:
        """Return the middle of an element, once it shows."""
        for _ in range(600):
            if centre := self.evaluate(_CENTRE, selector):
                return cast("list[float]", centre)
            time.sleep(0.2)
        raise TimeoutError(selector)

    def press(self, selector: str) -> None:
        """Click an element, once it has come to rest."""
        self.wait_for(selector)
        time.sleep(0.4)
        self.click(*self.wait_for(selector))

    def _perform(self, source: dict[str, object]) -> None:
        self._remote("PerformActions", {"actions": [source]})


def check(remote: Remote, origin: str, shots: Path) -> None:
    """Go through the product, and leave screenshots to look at."""

    def shoot(name: str) -> None:
        time.sleep(0.5)
        picture = remote("TakeScreenshot", {"full": False})
        Path(f"{shots}-{name}.png").write_bytes(base64.b64decode(picture))

    window = Window(remote)
    table, line = Table(cast("Page", window), origin), WIN_DRAWING_THREE
    remote("SetWindowRect", {"width": 1280, "height": 900})
    table.open(link_to(line.game.deal))
    window.press('[data-action="hint"]')
    window.wait_for(".arrows path")
    shoot("hint")
    game = table.play(line.game, *line.moves[:10])
    window.type("u")
    table.settle().open("/").assert_shows(game.undo())
    assert table.play(game.undo(), *line.moves[9:]).is_won
    window.wait_for(".celebration")
    shoot("celebration")
    window.press('[data-action="summary"]')
    window.wait_for("#victory[open]")
    time.sleep(1)  # It is deaf at first.
    shoot("won")
    window.press('#victory [data-also="review"]')
    time.sleep(5)
    window.wait_for("[data-card]")
    shoot("review")
    for page in ("klondike/statistics", "spider/rules", "data"):
        window.goto(f"{origin}/{page}")
        window.wait_for("main section")
        shoot(page.rpartition("/")[2])
    remote("SetWindowRect", {"width": 500, "height": 900})
    for name in kabal.GAMES[1:]:
        game = kabal.deal(name, 1)
        table.open(link_to(game.deal)).play(game, "draw" if game.position.stock else "t1-c1")
        shoot(name)
    window.press('[data-action="options"]')
    shoot("options")
    window.press('#options [data-also="looks"]')
    window.press('#looks [value="dragons"]')
    window.press('#looks [value="night"]')
    shoot("looks")
    window.press("#looks .close")
    window.press('[data-action="pause"]')
    window.wait_for("#pause[open]")
    shoot("pause")
    window.type("p")
    window.press('[data-action="menu"]')
    window.press('[data-action="calendar"]')
    window.wait_for("#calendar [aria-current]")
    shoot("calendar")
    window.goto("about:blank")


def install(remote: Remote) -> str:
    """Visit the static site once, and return its address, where nothing answers any more."""
    with hosting(built_site()) as host:
        window = Window(remote)
        window.goto(host.address)
        window.wait_for('[data-offline="ready"] #table')
    return host.address.rstrip("/")


def main() -> None:
    """Check the browsers that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="append", choices=BROWSERS, help="default: both")
    parser.add_argument("--screenshots", type=Path, default=Path("build/browsers"))
    arguments = parser.parse_args()
    arguments.screenshots.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder, serving(Path(folder)) as server:
        for name in arguments.browser or BROWSERS:
            with BROWSERS[name]() as remote:
                check(remote, server.origin, arguments.screenshots / name)
                check(remote, install(remote), arguments.screenshots / f"{name}-offline")
            print(f"{name}: won both games. Screenshots are in {arguments.screenshots}.")


if __name__ == "__main__":
    main()
