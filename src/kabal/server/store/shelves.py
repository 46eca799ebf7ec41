"""How far each player has come on each shelf of the catalogue."""

import secrets
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, cast, select

from kabal.server.store.tables import shelves, upsert

# SQLite keeps whatever a damaged row holds, and a cast makes a number of it.
_PLACE = cast(shelves.c.seed, BigInteger), cast(shelves.c.taken, BigInteger)
_KEY = ["player_id", "shelf"]


class Place(NamedTuple):
    """The seed of the order in which a player gets a shelf's deals, and how many they have had."""

    seed: int
    taken: int


def places(db: Connection, player_id: str) -> dict[str, Place]:
    """Return the player's place on each shelf that they have taken from."""
    query = select(shelves.c.shelf, *_PLACE).where(shelves.c.player_id == player_id)
    return {shelf: Place(seed, taken) for shelf, seed, taken in db.execute(query)}


def take(db: Connection, player_id: str, shelf: str) -> Place:
    """Count one more, and return the place before it. Two requests never get the same."""
    counting = (
        upsert(db, shelves)
        .values(player_id=player_id, shelf=shelf, seed=secrets.randbits(32), taken=1)
        .on_conflict_do_update(index_elements=_KEY, set_={"taken": shelves.c.taken + 1})
        .returning(*_PLACE)
    )
    seed, taken = db.execute(counting).one()
    return Place(seed, taken - 1)


def advance_to(db: Connection, player_id: str, shelf: str, place: Place) -> None:
    """Take this place over, unless the player has come further."""
    db.execute(
        upsert(db, shelves)
        .values(player_id=player_id, shelf=shelf, **place._asdict())
        .on_conflict_do_update(
            index_elements=_KEY, set_=place._asdict(), where=shelves.c.taken < place.taken
        )
    )
