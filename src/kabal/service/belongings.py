"""All that is a player's: gathered, merged with what they bring, or handed to another device."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import Connection

from kabal.engine.errors import N_, KabalError
from kabal.service.dealing import shelf_names
from kabal.service.options import Options, Player, change_options
from kabal.service.records import is_sound
from kabal.store import games, players, shelves
from kabal.store.games import GameRecord

LINK_MINUTES = 10
MOST_GAMES = 25_000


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


def too_many_games() -> KabalError:
    """Name the limit on what an import may bring."""
    return KabalError(N_("An import can leave you with at most {limit} games."), limit=MOST_GAMES)


def gather(db: Connection, player: Player) -> Belongings:
    """Read all that is stored about a player."""
    return Belongings(
        player.options,
        games.all_games(db, player.id),
        games.seated_ids(db, player.id),
        _places(db, player.id),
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
    if added and len(own) > MOST_GAMES:
        raise too_many_games()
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
        _absorb(db, owner_id, visitor)


def _absorb(db: Connection, owner_id: str, visitor: Player) -> None:
    own = {_identity(record): record for record in games.all_games(db, owner_id)}
    on_table = games.seated_ids(db, visitor.id)
    for record in games.hand_over(db, visitor.id, owner_id):
        if twin := own.get(_identity(record)):
            if is_sound(record):
                _catch_up(db, twin, record)
            games.delete_game(db, record)
        if record.id in on_table and record.revision != 0:
            _seat_if_free(db, twin or record)
    for shelf, place in _places(db, visitor.id).items():
        shelves.advance_to(db, owner_id, shelf, place)
    players.move_devices(db, visitor.id, owner_id)
    players.delete_player(db, visitor.id)


def _places(db: Connection, player_id: str) -> dict[str, shelves.Place]:
    known = shelf_names()
    return {name: at for name, at in shelves.places(db, player_id).items() if name in known}


def _identity(record: GameRecord) -> tuple[float, str]:
    return record.created_at, record.cards


def _count_played(records: list[GameRecord]) -> int:
    return sum(record.revision != 0 for record in records)


def _catch_up(db: Connection, own: GameRecord, brought: GameRecord) -> bool:
    """Replace the stored copy of a game if it is damaged, or if a sound one has come further."""
    if brought.peeked_at is not None:
        games.mark_peeked(db, own, brought.peeked_at)
    if _play_in(own) == _play_in(brought):
        return False
    newer = brought._replace(id=own.id, player_id=own.player_id, last_batch="")
    if is_sound(own):
        if not _is_further(brought, own):
            return False
        # A later revision tells an open tab to catch up.
        revision = max(own.revision + 1, brought.revision)
        newer = newer._replace(revision=revision, peeked_at=own.peeked_at)
    return games.update_game(db, own, newer)


def _play_in(record: GameRecord) -> GameRecord:
    """Blank out what differs between two copies that have been played alike."""
    return record._replace(id="", player_id="", last_batch="", plan="")


def _is_further(brought: GameRecord, own: GameRecord) -> bool:
    """Whether it is the only one won, or else ahead in steps or time and behind in neither."""
    if own.won_at is not None or brought.won_at is not None:
        return own.won_at is None
    steps, own_steps = (len(each.steps.replace(";", " ").split()) for each in (brought, own))
    leads = steps - own_steps, brought.elapsed_ms - own.elapsed_ms
    return min(leads) >= 0 and max(leads) > 0


def _seat_if_free(db: Connection, record: GameRecord) -> None:
    """Put a game on the table, unless one that is under way lies there."""
    seated = games.seated_game(db, record.player_id, record.game)
    if seated is None or (seated.revision == 0 and seated.id != record.id):
        games.seat(db, record)
        if seated:
            games.discard_if_unplayed(db, seated)
