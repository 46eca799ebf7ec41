"""Comes between a page and its host, with events in the same order however busy the machine."""

from collections.abc import Callable

from playwright.sync_api import Page, Route

from harness.browser.driver import wait_until


def intercept(
    page: Page, pattern: str, handler: Callable[[Route], object], times: int | None = None
) -> None:
    """Do as `page.route`, which a request made straight afterwards can still slip past."""
    page.route(pattern, handler, times=times)
    if page.url != "about:blank":
        page.route("**/routed", lambda asked: asked.fulfill(status=204))
        wait_until(page, lambda: page.evaluate("async () => (await fetch('/routed')).ok"))


class HeldRequest:
    """The next request that fits a pattern, kept from the host."""

    def __init__(self, page: Page, pattern: str) -> None:
        self._page = page
        self._held: list[Route] = []
        intercept(page, pattern, self._keep, times=1)

    def wait(self) -> None:
        """Wait until the page has made the request."""
        wait_until(self._page, lambda: self._held)

    def release(self) -> None:
        """Let it through, once it is made."""
        self.wait()
        self._held[0].continue_()

    def _keep(self, route: Route) -> None:
        self._held.append(route)
