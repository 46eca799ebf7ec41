"""Counts the deals that each player has taken from each shelf of the catalogue."""

from sqlalchemy import Connection, select
from sqlalchemy.dialects import postgresql, sqlite

from kabal.store.tables import shelves


def taken_counts(db: Connection, player_id: str) -> dict[str, int]:
    """Return the count for each shelf that the player has taken from."""
    query = select(shelves.c.shelf, shelves.c.taken).where(shelves.c.player_id == player_id)
    return {row.shelf: row.taken for row in db.execute(query)}


def take(db: Connection, player_id: str, shelf: str) -> int:
    """Count one more, and return how many came before it. Two requests never get the same."""
    insert = sqlite.insert if db.dialect.name == "sqlite" else postgresql.insert
    counting = (
        insert(shelves)
        .values(player_id=player_id, shelf=shelf, taken=1)
        .on_conflict_do_update(
            index_elements=["player_id", "shelf"], set_={"taken": shelves.c.taken + 1}
        )
        .returning(shelves.c.taken)
    )
    return int(db.execute(counting).scalar_one()) - 1
