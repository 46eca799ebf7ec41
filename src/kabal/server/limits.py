"""What one player, or one network address, may use in an hour."""

import time
import zlib
from ipaddress import IPv6Address, ip_address
from math import ceil
from typing import NamedTuple

from sqlalchemy import Connection

from kabal.engine.errors import N_, KabalError
from kabal.server.store.allowances import Spending, spend, spending

_ADDRESS_GROUPS = 2**16


class LimitError(KabalError):
    """An hourly limit has been reached."""

    def __init__(self, template: str, limit: int, minutes: int) -> None:
        super().__init__(template, limit=limit, minutes=minutes)
        self.minutes = minutes


class Limit(NamedTuple):
    """So much an hour, and the words for having used it."""

    name: str
    most: int
    refusal: str

    def use(self, db: Connection, user: str, amount: float = 1) -> None:
        """Count something, or refuse it if it does not fit in the hour."""
        if (so_far := self.add(db, user, amount)).spent > self.most:
            raise self._error(so_far)

    def add(self, db: Connection, user: str, amount: float) -> Spending:
        """Count something that has already been used."""
        return spend(db, f"{self.name} {user}", amount, time.time())

    def check(self, db: Connection, user: str) -> None:
        """Refuse if nothing is left of the hour's share."""
        if (so_far := spending(db, f"{self.name} {user}", time.time())).spent >= self.most:
            raise self._error(so_far)

    def _error(self, so_far: Spending) -> LimitError:
        minutes = max(1, ceil((so_far.ends_at - time.time()) / 60))
        return LimitError(self.refusal, limit=self.most, minutes=minutes)


NEW_PLAYERS = Limit(
    "players",
    1000,
    N_("At most {limit} new players an hour can come from one network. Try in {minutes} min."),
)
IMPORTED_MB = Limit(
    "imports",
    200,
    N_("At most {limit} MB an hour can be imported from one network. Try in {minutes} min."),
)
HINT_MINUTES = Limit(
    "hints",
    15,
    N_("Hints may think for {limit} minutes an hour. They are back in {minutes} min."),
)
SEARCH_MINUTES = Limit(
    "searches",
    30,
    N_("The coach may search for {limit} minutes an hour. It is back in {minutes} min."),
)


def network_of(host: str) -> str:
    """Name the group that an address falls in. The groups are too few to tell who it was."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    # A household has a whole IPv6 /64 to itself.
    return str(zlib.crc32(address.packed[:8]) % _ADDRESS_GROUPS)
