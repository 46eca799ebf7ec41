"""The backs of the cards. Each is a picture in a file of its own, fetched only when chosen."""

from collections.abc import Callable

from tools.deck.rose import parts
from tools.deck.svg import definitions

from . import aurora, dragons, midnight_sun, rosemaling, selbu

BACKS: dict[str, Callable[[], str]] = {
    "selbu": lambda: definitions(parts()) + selbu.back(),
    "rosemaling": rosemaling.back,
    "dragons": dragons.back,
    "midnight-sun": midnight_sun.back,
    "aurora": aurora.back,
}
