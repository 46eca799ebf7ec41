"""A mouse and a finger, as real input events that go through Chromium's own hit testing."""

import time
from typing import NamedTuple, Protocol

from playwright.sync_api import Page


class Point(NamedTuple):
    """A place in the window, in CSS pixels."""

    x: float
    y: float

    def towards(self, other: "Point", share: float) -> "Point":
        """Return the point that lies this share of the way to another."""
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)


class Hand(Protocol):
    """What a player can do with a pointing device."""

    def press(self, point: Point) -> None:
        """Put the pointer down."""

    def move(self, point: Point) -> None:
        """Move it while it is down."""

    def release(self) -> None:
        """Lift it."""

    def click(self, point: Point) -> None:
        """Press and release."""

    def send(self, point: Point) -> None:
        """Make the gesture that sends a card to its best place."""


class Mouse:
    """The left button of a mouse."""

    def __init__(self, page: Page) -> None:
        self._mouse = page.mouse

    def press(self, point: Point) -> None:
        self._mouse.move(*point)
        self._mouse.down()

    def move(self, point: Point) -> None:
        self._mouse.move(*point)

    def release(self) -> None:
        self._mouse.up()

    def click(self, point: Point) -> None:
        self._mouse.click(*point)

    def send(self, point: Point) -> None:
        self._mouse.dblclick(*point)


class Finger:
    """One finger on a touch screen. Playwright can only tap, so this speaks to Chromium itself."""

    def __init__(self, page: Page) -> None:
        self._session = page.context.new_cdp_session(page)

    def press(self, point: Point) -> None:
        self._touch("touchStart", point)

    def move(self, point: Point) -> None:
        self._touch("touchMove", point)

    def release(self) -> None:
        self._touch("touchEnd")

    def click(self, point: Point) -> None:
        self.press(point)
        self.release()

    def send(self, point: Point) -> None:
        self.click(point)

    def double_tap(self, point: Point) -> None:
        """Tap twice, stamped a fifth of a second apart however busy the machine is."""
        now = time.time()
        for moment in (now - 0.2, now):
            self._touch("touchStart", point, timestamp=moment)
            self._touch("touchEnd", timestamp=moment)

    def cancel(self) -> None:
        """Lose the touch to the system, as when a call comes in."""
        self._touch("touchCancel")

    def _touch(self, kind: str, *points: Point, **details: float) -> None:
        event = {"type": kind, "touchPoints": [point._asdict() for point in points], **details}
        self._session.send("Input.dispatchTouchEvent", event)
