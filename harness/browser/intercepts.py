"""Comes between a page and its host, with events in the same order however busy the machine."""

import time
from collections.abc import Callable

from playwright.sync_api import Page, Route

from harness.browser.driver import PATIENCE_MS


def intercept(
    page: Page, pattern: str, handler: Callable[[Route], object], times: int | None = None
) -> None:
    """Do as `page.route`, which a request made straight afterwards can still slip past."""
    page.route(pattern, handler, times=times)
    if page.url != "about:blank":
        page.route("**/routed", lambda asked: asked.fulfill(status=204))
        page.evaluate("async () => { while (!(await fetch('/routed')).ok); }")


class HeldRequest:
    """The next request that fits a pattern, kept from the host."""

    def __init__(self, page: Page, pattern: str) -> None:
        self._page = page
        self._route: Route | None = None
        intercept(page, pattern, self._keep, times=1)

    def wait(self) -> Route:
        """Wait until the page has made the request."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while self._route is None:
            assert time.monotonic() < deadline, "the page never made the request"
            self._page.wait_for_timeout(10)
        return self._route

    def release(self) -> None:
        """Let it through, once it is made."""
        self.wait().continue_()

    def _keep(self, route: Route) -> None:
        self._route = route
