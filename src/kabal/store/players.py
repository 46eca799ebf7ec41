"""Queries on players. A player is known only by the token in their cookie."""

import hashlib
import secrets
import time
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from kabal.store.tables import devices, players

_BY_TOKEN = (
    select(players.c.id, players.c.options)
    .join(devices)
    .where(devices.c.token_hash == bindparam("token_hash"))
)


class PlayerRecord(NamedTuple):
    """A player, with their options as JSON."""

    id: str
    options: str


def find_player(db: Connection, token: str) -> PlayerRecord | None:
    """Return the player whom this token belongs to."""
    row = db.execute(_BY_TOKEN, {"token_hash": _hashed(token)}).first()
    return PlayerRecord(*row) if row else None


def create_player(db: Connection, token: str) -> PlayerRecord:
    """Make a player who is known by this token."""
    player = PlayerRecord(secrets.token_hex(16), "{}")
    db.execute(players.insert(), {**player._asdict(), "created_at": time.time()})
    db.execute(devices.insert(), {"token_hash": _hashed(token), "player_id": player.id})
    return player


def save_options(db: Connection, player_id: str, options: str) -> None:
    """Replace a player's options."""
    db.execute(players.update().where(players.c.id == player_id), {"options": options})


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
