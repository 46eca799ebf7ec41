"""Puts games on the table and takes them off, and keeps account of what that costs."""

from contextlib import suppress

from kabal.app.clock import TICK, Clock
from kabal.app.records import Loaded, game_name, load, update_game, with_game, with_win
from kabal.app.saves import GameRecord, Saves, TableRecord
from kabal.engine.errors import N_, KabalError
from kabal.play.commands import Press, execute
from kabal.play.game import Game

LASTING_NOTICES = {
    "forked": N_("A game went different ways on two devices. Both versions are kept."),
    "elsewhere": N_("Another game was under way on another device. Both are kept."),
    "refused": N_("The server refused a game, so it stays on the device where it was played."),
    "restored": N_("A saved game was damaged, so the server's copy has taken its place."),
}
"""These come unasked, perhaps between two moves, so they last until they are told."""
NOTICES = {
    **LASTING_NOTICES,
    "damaged": N_("The saved game was damaged, so it had to leave the table."),
    "won": N_("The game you left was certain to come out, so it counts as a win."),
}


def news_of(saves: Saves, game: str, in_play: GameRecord) -> TableRecord:
    """Return how a game came to the table, which is forgotten once it has moved on."""
    blank = TableRecord(in_play.id, in_play.revision)
    table = saves.tables().get(game, blank)
    holds = table.revision == in_play.revision or table.notice in LASTING_NOTICES
    if table.game_id != in_play.id or not holds:
        return blank
    return table if table.revision == in_play.revision else table._replace(idle_since=None)


def put_on_table(
    saves: Saves, clock: Clock, record: GameRecord, known: Loaded | None = None
) -> GameRecord:
    """Bring a stored game, and return its record. `known` saves replaying the one that leaves."""
    game, brought, news = game_name(record), record, TableRecord(record.id)
    previous = saves.on_table(game)
    if previous and previous.id == record.id:
        return record
    if previous:
        news = _leave(saves, clock, previous, news_of(saves, game, previous), known)
    if record.revision != 0 and record.won_at is None:
        left_at = _left_at_on_return(record, news.idle_since)
        # Only a later revision can overrule a copy elsewhere that knows of the leaving.
        brought = brought._replace(left_at=left_at, revision=record.revision + (left_at is None))
    if previous and news.notice != "damaged":
        # This game's moments must follow those of the last, whatever the clock says.
        now = clock.after(previous.played_at + TICK) + TICK
        brought = brought._replace(played_at=now)
        if record.revision == 0:
            brought = brought._replace(created_at=now)
    if news.set_aside == record.id:
        news = news._replace(set_aside=None)
    update_game(saves, record, brought)
    saves.save_table(game, news._replace(game_id=record.id, revision=brought.revision))
    discard_if_unplayed(saves, previous)
    return brought


def bring_from_elsewhere(
    saves: Saves, clock: Clock, game: str, record: GameRecord, *, is_news: bool
) -> None:
    """Bring a game that was on another table. If one is under way here, it gets a way back."""
    in_play = saves.on_table(game)
    if in_play and in_play.id == record.id:
        return
    if in_play is None or in_play.revision == 0:
        # It was never left, which `put_on_table` would take for granted.
        saves.save_table(game, TableRecord(record.id))
        discard_if_unplayed(saves, in_play)
    elif is_news and record.revision != 0 and record.won_at is None:
        saves.save_table(game, _leave(saves, clock, record, news_of(saves, game, in_play), None))


def discard_if_unplayed(saves: Saves, record: GameRecord | None) -> None:
    """Delete a game in which no move was ever made, and no hidden card was given away."""
    if record and record.revision == 0 and record.peeked_at is None:
        saves.delete_game(record.id, if_revision=0)


def _left_at_on_return(record: GameRecord, idle_since: float | None) -> float | None:
    """Going straight back, before any move in another game, takes the leaving back."""
    if record.left_at is None:
        return record.played_at
    is_straight_back = idle_since is not None and record.left_at >= idle_since
    return None if is_straight_back else record.left_at


def _leave(
    saves: Saves, clock: Clock, record: GameRecord, news: TableRecord, known: Loaded | None
) -> TableRecord:
    """Note that a game is left, and add what became of it to the table's news."""
    try:
        game = load(record, known).game
    except KabalError:
        return news._replace(idle_since=None, set_aside=None, notice="damaged")
    now = clock.after(record.played_at)
    if news.idle_since is None:
        news = news._replace(idle_since=now)
    if record.revision == 0:
        return news
    if _finish(saves, record, game, now):
        return news._replace(idle_since=now, set_aside=None, notice="won")
    if record.won_at is None and record.left_at is None:
        saves.change_game(record.id, {"left_at": now})
    return news._replace(set_aside=None if game.is_won else record.id)


def _finish(saves: Saves, record: GameRecord, game: Game, now: float) -> bool:
    """Record the win of a game in which Finish is showing."""
    with suppress(KabalError):
        won = execute(game, Press("finish"))
        updated = with_game(record, won)._replace(played_at=now)
        if record.won_at is None:
            updated = with_win(updated, won.frame)
        return update_game(saves, record, updated)
    return False
