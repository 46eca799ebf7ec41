"""What a seat remembers of how its game came to the table."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from kabal.server.store.games import GameRecord
from kabal.server.store.tables import seats


class Arrival(NamedTuple):
    """It holds until a move is made."""

    idle_since: float | None = None
    """No move has been made at this seat since then, in any game."""
    set_aside: str | None = None
    """The game that had to make way, until the page has been told."""
    notice: str | None = None
    """What else became of that game, likewise."""


_ARRIVAL = select(*(seats.c[field] for field in Arrival._fields))


def arrival_of(db: Connection, seated: GameRecord) -> Arrival:
    """Return what is remembered, which is nothing once the game on the table has moved on."""
    query = _ARRIVAL.where(seats.c.game_id == seated.id, seats.c.revision == seated.revision)
    return Arrival(*db.execute(query).first() or ())


def save_arrival(db: Connection, seated: GameRecord, arrival: Arrival) -> None:
    """Remember this for as long as the game on the table stays as it is."""
    values = {"revision": seated.revision, **arrival._asdict()}
    db.execute(seats.update().where(seats.c.game_id == seated.id), values)
