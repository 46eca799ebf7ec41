"""Queries on players. A player is known only by the token in their cookie."""

import hashlib
import secrets
import time
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from kabal.store.tables import devices, players, transfers, upsert

_HAS_TOKEN = players.c.id == (
    select(devices.c.player_id).where(devices.c.token_hash == bindparam("token")).scalar_subquery()
)
_BY_TOKEN = select(players.c.id, players.c.options).where(_HAS_TOKEN)
# Writing is the one way to take a lock that both databases share.
_LOCK = players.update().values(options=players.c.options)
_LOCK_BY_TOKEN = _LOCK.where(_HAS_TOKEN).returning(players.c.id, players.c.options)


class PlayerRecord(NamedTuple):
    """A player, with their options as JSON."""

    id: str
    options: str


def find_player(db: Connection, token: str, *, lock: bool = False) -> PlayerRecord | None:
    """Return the player whom this token belongs to. A lock lasts until the transaction ends."""
    row = db.execute(_LOCK_BY_TOKEN if lock else _BY_TOKEN, {"token": hashed(token)}).first()
    return PlayerRecord(*row) if row else None


def create_player(db: Connection, token: str) -> PlayerRecord:
    """Make a player who is known by this token."""
    player = PlayerRecord(secrets.token_hex(16), "{}")
    db.execute(players.insert(), {**player._asdict(), "created_at": time.time()})
    add_device(db, player.id, token)
    return player


def add_device(db: Connection, player_id: str, token: str) -> None:
    """Let one more token stand for a player."""
    db.execute(devices.insert(), {"token_hash": hashed(token), "player_id": player_id})


def move_devices(db: Connection, old_id: str, new_id: str) -> None:
    """Let one player's tokens stand for another."""
    db.execute(devices.update().where(devices.c.player_id == old_id).values(player_id=new_id))


def save_options(db: Connection, player_id: str, options: str) -> None:
    """Replace a player's options."""
    db.execute(players.update().where(players.c.id == player_id), {"options": options})


def delete_player(db: Connection, player_id: str) -> None:
    """Delete a player with all that is theirs."""
    db.execute(players.delete().where(players.c.id == player_id))


def offer_transfer(db: Connection, player_id: str, code: str, expires_at: float) -> None:
    """Store a code that admits another device, in place of the player's earlier one."""
    offer = {"code_hash": hashed(code), "expires_at": expires_at}
    db.execute(
        upsert(db, transfers)
        .values(player_id=player_id, **offer)
        .on_conflict_do_update(index_elements=["player_id"], set_=offer)
    )


def redeem_transfer(db: Connection, code: str, now: float) -> str | None:
    """Use a code up, lock the player who offered it, and return their id."""
    is_good = transfers.c.code_hash == hashed(code), transfers.c.expires_at > now
    player_id = db.scalar(transfers.delete().where(*is_good).returning(transfers.c.player_id))
    locked = db.execute(_LOCK.where(players.c.id == player_id)).rowcount
    return str(player_id) if locked else None


def hashed(token: str) -> str:
    """Return what is stored in place of a secret."""
    return hashlib.sha256(token.encode()).hexdigest()
