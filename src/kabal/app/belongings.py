"""All that is a player's, and the one-time link that admits another device to it."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import Connection

from kabal.app.dealing import shelf_names
from kabal.app.options import Options, Player
from kabal.engine.errors import N_, KabalError
from kabal.server.store import games, players, shelves
from kabal.server.store.games import GameRecord

LINK_MINUTES = 10


class Belongings(NamedTuple):
    """A player's data, apart from who they are."""

    options: Options
    games: list[GameRecord]
    on_table: set[str]
    shelves: dict[str, shelves.Place]


class SpentLinkError(KabalError):
    """A one-time link that is used, too old or mistyped."""

    def __init__(self) -> None:
        super().__init__(
            N_("This link is used, or more than {minutes} minutes old. Make a new one."),
            minutes=LINK_MINUTES,
        )


def gather(db: Connection, player: Player) -> Belongings:
    """Read all that is stored about a player."""
    return Belongings(
        player.options,
        games.all_games(db, player.id),
        games.seated_ids(db, player.id),
        places_of(db, player.id),
    )


def places_of(db: Connection, player_id: str) -> dict[str, shelves.Place]:
    """Return a player's places on the shelves that exist."""
    known = shelf_names()
    return {name: at for name, at in shelves.places(db, player_id).items() if name in known}


def offer_link(db: Connection, player: Player) -> str:
    """Make the code of a one-time link. The player's earlier link stops working."""
    code = secrets.token_urlsafe(16)
    players.offer_transfer(db, player.id, code, time.time() + 60 * LINK_MINUTES)
    return code


def link_owner(db: Connection, code: str, token: str) -> str:
    """Return whose link it is, without using it. Refuse one that this device cannot use."""
    if owner_id := players.transfer_owner(db, code, token, time.time()):
        return owner_id
    raise SpentLinkError


def claim_link(db: Connection, code: str, token: str) -> str:
    """Use a link up for every other device, and return whose it is."""
    now = time.time()
    if owner_id := players.claim_transfer(db, code, token, now, now + 60 * LINK_MINUTES):
        return owner_id
    raise SpentLinkError
