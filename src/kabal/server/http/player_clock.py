"""The date and time where the player is."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fastapi import Request

from kabal.app.links import latest_day, today
from kabal.server.store.games import LATEST_MOMENT

# Written by statistics.js, as "2026-05-17|120|Europe/Oslo": the date, minutes east, the zone.
_COOKIE = "kabal_clock"
_FIRST_DAY = date(1970, 1, 1)
# Windows cannot give the local time of a moment in the first day of 1970.
_FIRST_MOMENT = 2 * 86_400


class PlayerClock(NamedTuple):
    """A browser's date and zone. With no zone, it is the server's."""

    today: date
    zone: tzinfo | None = None

    @staticmethod
    def of(request: Request) -> "PlayerClock":
        """Read what the browser has said, and use the server's clock if it has said nothing."""
        try:
            day, minutes, name = request.cookies.get(_COOKIE, "").split("|")
            said = date.fromisoformat(day)
            zone: tzinfo = timezone(timedelta(minutes=int(minutes)))
        except (ValueError, OverflowError):
            return PlayerClock(today())
        # The name adds summer time, but not every server knows every name.
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            zone = ZoneInfo(name)
        return PlayerClock(max(_FIRST_DAY, min(said, latest_day())), zone)

    def time_of(self, moment: float) -> datetime:
        """Return a moment as this clock shows it."""
        moment = max(_FIRST_MOMENT, min(moment, LATEST_MOMENT))
        return datetime.fromtimestamp(moment, UTC).astimezone(self.zone)

    def reading(self, now: float) -> str:
        """Spell the date and the offset, for the browser to compare with its own."""
        offset = self.time_of(now).utcoffset() or timedelta()
        return f"{self.today}|{offset // timedelta(minutes=1)}"
