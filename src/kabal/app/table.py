"""Puts games on the table and takes them off, and keeps account of what that costs."""

from contextlib import suppress

from sqlalchemy import Connection

from kabal.app.records import (
    TICK,
    Loaded,
    checked,
    moment_after,
    replayed,
    with_game,
    with_win,
)
from kabal.engine.errors import N_, KabalError
from kabal.play.commands import Press, execute
from kabal.play.game import Game
from kabal.server.store import games
from kabal.server.store.games import GameRecord
from kabal.server.store.seats import Arrival, arrival_of, save_arrival

NOTICES = {
    "damaged": N_("The saved game was damaged, so it had to leave the table."),
    "won": N_("The game you left was certain to come out, so it counts as a win."),
}


def put_on_table(db: Connection, record: GameRecord, known: Loaded | None = None) -> GameRecord:
    """Seat a stored game, and return its row. `known` saves replaying the one that makes way."""
    previous = games.seated_game(db, record.player_id, record.game)
    if previous and previous.id == record.id:
        return record
    arrival, seated = Arrival(), record
    if previous:
        game = known.game if known and known.record == previous else None
        arrival = _leave(db, previous, previous, game)
    if record.revision != 0 and record.won_at is None:
        seated = seated._replace(left_at=_left_at_on_return(record, arrival))
    if previous and arrival.notice != "damaged":
        # This game's moments must follow those of the last, whatever the clock says.
        now = moment_after(previous.played_at + TICK) + TICK
        seated = seated._replace(played_at=now)
        if record.revision == 0:
            seated = seated._replace(created_at=now)
    if arrival.set_aside == record.id:
        arrival = arrival._replace(set_aside=None)
    games.update_game(db, record, seated)
    games.seat(db, seated)
    save_arrival(db, seated, arrival)
    if previous:
        games.discard_if_unplayed(db, previous)
    return seated


def set_aside(db: Connection, record: GameRecord) -> None:
    """Leave a game that came from another table and finds this one taken, with a way back."""
    seated = games.seated_game(db, record.player_id, record.game)
    if seated and seated.id != record.id:
        save_arrival(db, seated, _leave(db, seated, record, None))


def _left_at_on_return(record: GameRecord, arrival: Arrival) -> float | None:
    """Going straight back, before any move in another game, takes the leaving back."""
    if record.left_at is None:
        return record.played_at
    is_straight_back = arrival.idle_since is not None and record.left_at >= arrival.idle_since
    return None if is_straight_back else record.left_at


def _leave(db: Connection, seated: GameRecord, record: GameRecord, game: Game | None) -> Arrival:
    try:
        game = game or replayed(checked(record))
    except KabalError:
        return Arrival(notice="damaged")
    now, before = moment_after(record.played_at), arrival_of(db, seated)
    arrival = before._replace(idle_since=now if before.idle_since is None else before.idle_since)
    if record.revision == 0:
        return arrival
    if _finish(db, record, game, now):
        return Arrival(now, notice="won")
    if record.won_at is None and record.left_at is None:
        games.set_left_at(db, record, now)
    return arrival._replace(set_aside=None if game.is_won else record.id)


def _finish(db: Connection, record: GameRecord, game: Game, now: float) -> bool:
    """Record the win of a game in which Finish is showing."""
    with suppress(KabalError):
        won = execute(game, Press("finish"))
        updated = with_game(record, won)._replace(played_at=now)
        if record.won_at is None:
            updated = with_win(updated, won.frame)
        return games.update_game(db, record, updated)
    return False
