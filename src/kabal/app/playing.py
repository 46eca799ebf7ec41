"""Applies a player's commands exactly once, however requests are lost, doubled or late."""

from dataclasses import replace

from kabal.app.records import Loaded, is_helped, update_game, with_game, with_win
from kabal.app.replies import Reply, reply_of
from kabal.app.requests import Batch
from kabal.app.table import Table
from kabal.app.vegas import with_stake
from kabal.engine.errors import KabalError
from kabal.play.commands import execute

LONGEST_GAME_MS = 1000 * 3600 * 1000


def apply_batch(table: Table, batch: Batch) -> Reply[KabalError]:
    """Carry out the commands that are legal, and say why each of the others is not."""
    if applied := apply_if_it_fits(table, batch):
        # A batch with no commands may come from a hidden page.
        return table.with_lasting_news(applied) if batch.commands else applied
    current = table.current()
    # A repeat of the last batch is answered as a success, and any other as stale.
    if current.record.last_batch == batch.id:
        return table.reply(current, with_previous=batch.leaps)
    # The page may have sent this unseen, so the news is kept for the next opening too.
    return replace(table.reply(current), stale=True, set_aside=None)


def builds_on(batch: Batch, loaded: Loaded) -> bool:
    """Tell whether a batch was made for this game at this revision."""
    return (loaded.record.id, loaded.record.revision) == (batch.game_id, batch.revision)


def apply_if_it_fits(table: Table, batch: Batch) -> Reply[KabalError] | None:
    """Do the usual case, which writes once at most, and so needs no transaction.

    Return None if the batch builds on another revision, or another request got there first.
    """
    loaded = table.in_play()
    if not loaded or not builds_on(batch, loaded):
        return None
    record, game = loaded
    options, refusals, win = table.options, [], None
    for command in batch.commands:
        try:
            game = execute(game, command, send_safe_cards=options.send_safe_cards)
        except KabalError as refusal:
            refusals.append(refusal)
        if win is None and game.is_won:
            win = game.frame
    updated = record
    if batch.commands:
        updated = updated._replace(played_at=table.clock.after(record.played_at))
    if game is not loaded.game:
        updated = with_stake(table.saves, with_game(updated, game, batch.id))
    # Only the page knows when it is hidden, so it keeps the time. The clock never goes back.
    if updated.revision > 0 and not loaded.game.is_won:
        elapsed_ms = max(record.elapsed_ms, min(batch.elapsed_ms, LONGEST_GAME_MS))
        updated = updated._replace(elapsed_ms=elapsed_ms)
    if win is not None and record.won_at is None:
        updated = with_win(updated, win)
    if not update_game(table.saves, record, updated):
        return None
    loaded = table.remember(Loaded(updated, game))
    helped = is_helped(table.saves, loaded) if game.is_won else updated.peeked_at is not None
    return reply_of(loaded, options, refusals, helped=helped, with_previous=batch.leaps)
