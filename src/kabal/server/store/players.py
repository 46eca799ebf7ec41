"""Queries on players. A player is known only by the token in their cookie."""

import hashlib
import secrets
import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from kabal.server.store.tables import devices, former_players, players, put, transfers

HAS_TOKEN = players.c.id == (
    select(devices.c.player_id).where(devices.c.token_hash == bindparam("token")).scalar_subquery()
)
_BY_TOKEN = select(players.c.id, players.c.options).where(HAS_TOKEN)
# Writing is the one way to take a lock that both databases share.
LOCK = players.update().values(options=players.c.options)
_LOCK_BY_TOKEN = LOCK.where(HAS_TOKEN).returning(players.c.id, players.c.options)


class PlayerRecord(NamedTuple):
    """A player, with their options as JSON."""

    id: str
    options: str


def find_player(db: Connection, token: str, *, lock: bool = False) -> PlayerRecord | None:
    """Return the player whom this token belongs to. A lock lasts until the transaction ends."""
    row = db.execute(_LOCK_BY_TOKEN if lock else _BY_TOKEN, {"token": hashed(token)}).first()
    return PlayerRecord(*row) if row else None


def lock_player(db: Connection, player_id: str) -> PlayerRecord | None:
    """Lock and return a player, unless they are gone."""
    locking = LOCK.where(players.c.id == player_id).returning(players.c.id, players.c.options)
    row = db.execute(locking).first()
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


def delete_player(db: Connection, player_id: str, heir: str | None = None) -> None:
    """Delete a player with all that is theirs. One who has joined another has an heir."""
    db.execute(players.delete().where(players.c.id == player_id))
    db.execute(former_players.update().where(former_players.c.heir == player_id), {"heir": heir})
    put(db, former_players, id=player_id, heir=heir)


def was_deleted(db: Connection, player_id: str) -> bool:
    """Whether a player's games were deleted on purpose, and not moved or swept away."""
    gone = former_players.c.id == player_id, former_players.c.heir.is_(None)
    return db.scalar(select(former_players.c.id).where(*gone)) is not None


def offer_transfer(db: Connection, player_id: str, code: str, expires_at: float) -> None:
    """Store a code that admits another device, in place of the player's earlier one."""
    put(db, transfers, player_id=player_id, code_hash=hashed(code), expires_at=expires_at)


def transfer_owner(db: Connection, code: str, token: str, now: float) -> str | None:
    """Return the id of the player who offered a code, if this device may use it."""
    player_id = db.scalar(select(transfers.c.player_id).where(*_admits(code, token, now)))
    return str(player_id) if player_id else None


def claim_transfer(db: Connection, code: str, token: str, now: float, until: float) -> str | None:
    """Bind a code to the first device that uses it, and return who offered it.

    That device can then try again, should the answer be lost.
    """
    claim = transfers.update().where(*_admits(code, token, now))
    db.execute(claim.values(code_hash=_claimed(code, token), expires_at=until))
    return transfer_owner(db, code, token, now)


def _admits(code: str, token: str, now: float) -> tuple[ColumnElement[bool], ...]:
    hashes = hashed(code), _claimed(code, token)
    return transfers.c.code_hash.in_(hashes), transfers.c.expires_at > now


def _claimed(code: str, token: str) -> str:
    # No code has a space, so none can be spelled to match this.
    return hashed(f"{code} {token}")


def hashed(token: str) -> str:
    """Return what is stored in place of a secret."""
    return hashlib.sha256(token.encode()).hexdigest()
