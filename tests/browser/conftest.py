from contextlib import ExitStack
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from harness.browser.driver import PATIENCE_MS, Table
from harness.browser.launch import chromium, serving

DESKTOP = (1280, 800)
PHONE = (390, 780)

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def new_table(browser, server):
    """Seat new players. A script error or a request to another host fails the test."""
    faults = []

    def seat(*, touch=False, size=None, motion=False, origin=server.origin, **settings):
        width, height = size or (PHONE if touch else DESKTOP)
        context = browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="no-preference" if motion else "reduce",
            **{"locale": "en-GB", **settings},
        )
        contexts.enter_context(context)
        host = urljoin(origin, "/").rstrip("/")

        # Only listening, since a route would turn the cache off and hold up every request.
        def note_other_host(request):
            if not request.url.removeprefix("blob:").startswith(f"{host}/"):
                faults.append(f"request to {request.url}")

        def note_policy_breach(message):
            if "Content Security Policy" in message.text:
                faults.append(message.text)

        context.on("request", note_other_host)
        context.on("weberror", lambda event: faults.append(event.error.stack or event.error))
        context.on("console", note_policy_breach)
        return Table(context.new_page(), origin, touch=touch)

    with ExitStack() as contexts:
        yield seat
    assert faults == []


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture(params=["mouse", "touch"])
def any_table(new_table, request):
    return new_table(touch=request.param == "touch")
