"""The one-time link that lets another device play as a player."""

import secrets
import time

from sqlalchemy import Connection

from kabal.app.links import LINK_MINUTES
from kabal.engine.errors import N_, KabalError
from kabal.server.store import players


class SpentLinkError(KabalError):
    """A one-time link that is used, too old or mistyped."""

    def __init__(self) -> None:
        super().__init__(
            N_("This link is used, or more than {minutes} minutes old. Make a new one."),
            minutes=LINK_MINUTES,
        )


def offer_link(db: Connection, player_id: str) -> str:
    """Make the code of a one-time link. The player's earlier link stops working."""
    code = secrets.token_urlsafe(16)
    players.offer_transfer(db, player_id, code, time.time() + 60 * LINK_MINUTES)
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
