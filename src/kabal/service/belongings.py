"""All that is a player's: gathered, merged with what they bring, or handed to another device."""

import contextlib
import secrets
import time
from typing import NamedTuple

from sqlalchemy import Connection

from kabal.engine.errors import N_, KabalError
from kabal.service.options import Options, Player, change_options
from kabal.service.records import checked
from kabal.store import games, players, shelves
from kabal.store.games import GameRecord

LINK_MINUTES = 10


class Belongings(NamedTuple):
    """A player's data, apart from who they are."""

    options: Options
    games: list[GameRecord]
    on_table: set[str]
    shelves: dict[str, shelves.Place]


class Merged(NamedTuple):
    """How many played games were new, had come further, or were there already."""

    added: int
    updated: int
    known: int


class SpentLinkError(KabalError):
    """A one-time link that is used, too old or mistyped."""


def gather(db: Connection, player: Player) -> Belongings:
    """Read all that is stored about a player."""
    return Belongings(
        player.options,
        games.all_games(db, player.id),
        games.seated_ids(db, player.id),
        shelves.places(db, player.id),
    )


def merge(db: Connection, player: Player, brought: Belongings) -> Merged:
    """Add to what a player has. Bringing the same twice changes nothing."""
    change_options(db, player, brought.options)
    for shelf, place in brought.shelves.items():
        shelves.advance_to(db, player.id, shelf, place)
    own = {_identity(record): record for record in games.all_games(db, player.id)}
    added, updated, wish_seats = [], 0, {}
    for record in brought.games:
        if known := own.get(_identity(record)):
            updated += _catch_up(db, known, record)
        else:
            # The id may be taken: the file can come from another player of this very server.
            known = record._replace(id=secrets.token_hex(16), player_id=player.id)
            own[_identity(record)] = known
            added.append(known)
        if record.id in brought.on_table:
            wish_seats[known.game] = known
    games.add_game(db, *added)
    for record in wish_seats.values():
        _seat_if_free(db, record)
    played, new = _count_played(brought.games), _count_played(added)
    return Merged(new, updated, played - new - updated)


def offer_link(db: Connection, player: Player) -> str:
    """Make the code of a one-time link. The player's earlier link stops working."""
    code = secrets.token_urlsafe(16)
    players.offer_transfer(db, player.id, code, time.time() + 60 * LINK_MINUTES)
    return code


def follow_link(db: Connection, code: str, visitor: Player | None, token: str) -> None:
    """Let a device play as the link's owner. The games that it had of its own come along."""
    owner_id = players.redeem_transfer(db, code, time.time())
    if owner_id is None:
        raise SpentLinkError(
            N_("This link is used, or more than {minutes} minutes old. Make a new one."),
            minutes=LINK_MINUTES,
        )
    if visitor is None:
        players.add_device(db, owner_id, token)
    elif visitor.id != owner_id:
        brought = gather(db, visitor)
        played = [record for record in brought.games if record.revision != 0]
        merge(db, Player(owner_id, Options()), brought._replace(options=Options(), games=played))
        players.move_devices(db, visitor.id, owner_id)
        players.delete_player(db, visitor.id)


def _identity(record: GameRecord) -> tuple[float, str]:
    return record.created_at, record.cards


def _count_played(records: list[GameRecord]) -> int:
    return sum(record.revision != 0 for record in records)


def _catch_up(db: Connection, own: GameRecord, brought: GameRecord) -> bool:
    """Of two copies of a game, keep the one that is won, or else the one played the most."""
    if brought.peeked_at is not None:
        games.mark_peeked(db, own, brought.peeked_at)
    with contextlib.suppress(KabalError):
        if _progress(checked(brought)) > _progress(checked(own)):
            # A later revision tells an open tab to catch up.
            newer = brought._replace(revision=max(own.revision + 1, brought.revision))
            newer = newer._replace(
                id=own.id, player_id=own.player_id, peeked_at=own.peeked_at, last_batch=""
            )
            return games.update_game(db, own, newer)
    return False


def _progress(record: GameRecord) -> tuple[bool, int]:
    return record.won_at is not None, record.revision


def _seat_if_free(db: Connection, record: GameRecord) -> None:
    """Put a game on the table, unless one that is under way lies there."""
    seated = games.seated_game(db, record.player_id, record.game)
    if seated is None or (seated.revision == 0 and seated.id != record.id):
        games.seat(db, record)
        if seated:
            games.discard_if_unplayed(db, seated)
