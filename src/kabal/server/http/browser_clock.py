"""The date and zone that the browser has told of."""

from contextlib import suppress
from datetime import date, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import Request

from kabal.app.clock import Clock

# Written by statistics.js, as "2026-05-17|120|Europe/Oslo": the date, minutes east, the zone.
_COOKIE = "kabal_clock"


def browser_clock(request: Request) -> Clock:
    """Read what the browser has said, and use the server's clock if it has said nothing."""
    try:
        day, minutes, name = request.cookies.get(_COOKIE, "").split("|")
        said = date.fromisoformat(day)
        zone: tzinfo = timezone(timedelta(minutes=int(minutes)))
    except (ValueError, OverflowError):
        return Clock()
    # The name adds summer time, but not every server knows every name.
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        zone = ZoneInfo(name)
    return Clock(zone, said)


def reading_of(clock: Clock) -> str:
    """Spell the date and the offset, for the browser to compare with its own."""
    offset = clock.time_of(clock.now()).utcoffset() or timedelta()
    return f"{clock.today()}|{offset // timedelta(minutes=1)}"
