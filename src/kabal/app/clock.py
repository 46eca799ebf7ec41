"""The date and time where the player is."""

import time
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta, tzinfo

# A clock that works says something from 1971 until about the year 3000.
EARLIEST_MOMENT, LATEST_MOMENT = 3.2e7, 3.2e10
TICK = 0.001
_FOREMOST_TIME_ZONE = timedelta(hours=14)
_FIRST_DAY = date(1970, 1, 1)
# Windows cannot give the local time of a moment in the first day of 1970.
_FIRST_MOMENT = 2 * 86_400


def is_plausible(moment: float) -> bool:
    """Whether a clock that works could have said this."""
    return EARLIEST_MOMENT < moment < LATEST_MOMENT


@dataclass(frozen=True)
class Clock:
    """This machine's clock, with the player's zone and date if they are known to be others."""

    zone: tzinfo | None = None
    day: date | None = None

    def now(self) -> float:
        """Return the seconds since 1970. All else here follows from it."""
        return time.time()

    def after(self, last: float) -> float:
        """Return the time or, while the clock is plainly wrong, one that keeps events in order."""
        now = self.now()
        return now if is_plausible(now) else last + TICK

    def time_of(self, moment: float) -> datetime:
        """Return a moment as the player's clock shows it."""
        moment = max(_FIRST_MOMENT, min(moment, LATEST_MOMENT))
        return datetime.fromtimestamp(moment, UTC).astimezone(self.zone)

    def today(self) -> date:
        """Return the player's date."""
        if self.day is None:
            return self.time_of(self.now()).date()
        return max(_FIRST_DAY, min(self.day, self.latest_day()))

    def on(self, day: str | None) -> "Clock":
        """Return this clock with the date that a request tells, if it tells any."""
        return replace(self, day=date.fromisoformat(day)) if day else self

    def latest_day(self) -> date:
        """Return the last date that has begun anywhere. A clock that is plainly wrong bars none."""
        now = self.now() if is_plausible(self.now()) else LATEST_MOMENT
        return (datetime.fromtimestamp(now, UTC) + _FOREMOST_TIME_ZONE).date()
