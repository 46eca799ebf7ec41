"""What a device and a server say to each other. docs/sync.md has the rules."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from kabal.app.reading import Limits
from kabal.app.saves import Count, Identifier, Moment, Place

LARGEST_OFFER_KB = 500
GAMES_PER_PAGE = 100
NOTES_PER_PAGE = 100
MOST_SEEN = 100


@dataclass(frozen=True, slots=True)
class OfferedTable:
    """A `TableRecord`, to be stored if the server's table holds none but a game that is `seen`."""

    game_id: Identifier
    revision: Count | None
    idle_since: Moment | None
    set_aside: Identifier | None
    notice: Annotated[str, Limits(pattern="[a-z]{1,16}")] | None
    seen: Annotated[list[str], Limits(maxItems=MOST_SEEN)]


@dataclass(frozen=True, slots=True)
class Offer:
    """A device's changes. It is answered with the server's."""

    format: Literal[1]
    player: Identifier | None
    """Whose games these are, as the server last said."""
    since: Count
    """The stamp up to which the device has the server's games."""
    games: Annotated[dict[str, Any], Limits(maxItems=GAMES_PER_PAGE)]
    """Each `Version` by its id. They are read one by one, so that a bad one stops no other."""
    tables: dict[str, OfferedTable]
    shelves: dict[str, Place]
    options: dict[str, Any]
    """Only those that were changed."""
    progress: Annotated[dict[str, Any], Limits(maxItems=NOTES_PER_PAGE)] = field(
        default_factory=dict
    )
    """Each `Progress` that has changed, read one by one too."""
    progress_since: Count = 0
    """The stamp up to which the device has the server's progress."""
