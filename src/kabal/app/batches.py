"""Applies a player's commands exactly once, however requests are lost, doubled or late."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection

from kabal.app.options import Player
from kabal.app.records import GameCache, Loaded, moment_after, with_game, with_win
from kabal.app.seating import Outcome, Seat
from kabal.engine.errors import KabalError
from kabal.play.commands import Command, execute
from kabal.server.store.games import player_and_game, update_game
from kabal.server.store.history import is_helped

MOST_COMMANDS = 100
LONGEST_GAME_MS = 1000 * 3600 * 1000

Identifier = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]


class Batch(BaseModel):
    """Commands in the order they were given. An empty batch saves the clock."""

    model_config = ConfigDict(extra="forbid")

    id: Identifier
    game_id: Identifier
    revision: int = Field(ge=0)
    """The revision that the player was looking at."""
    elapsed_ms: int = Field(default=0, ge=0)
    commands: list[Annotated[Command, Field(discriminator="action")]] = Field(
        max_length=MOST_COMMANDS
    )

    @property
    def leaps(self) -> bool:
        """Whether the page may lack the table that Undo leads to afterwards."""
        goes_back = any(command.action in {"undo", "jump"} for command in self.commands)
        return goes_back or len(self.commands) > 1


def apply_batch(seat: Seat, batch: Batch) -> Outcome:
    """Carry out the commands that are legal, and say why each of the others is not."""
    current = seat.current()
    if applied := _apply(seat, current, batch):
        return applied
    if _fits(current, batch):
        current = seat.current()
    # A repeat of the last batch is answered as a success, and any other as stale.
    if current.record.last_batch == batch.id:
        return seat.outcome(current)
    # The page may have sent this unseen, so the news is kept for the next opening too.
    return replace(seat.outcome(current), stale=True, set_aside=None)


def apply_if_it_fits(
    db: Connection, cache: GameCache, token: str, game: str, batch: Batch
) -> tuple[Player, Outcome] | None:
    """Do the usual case of `apply_batch` with one read and one write, and no transaction."""
    if (found := player_and_game(db, token, game)) is None:
        return None
    player = Player.of(found[0])
    applied = _apply(Seat(db, cache, player, game), cache.load(found[1]), batch)
    return (player, applied) if applied else None


def _fits(loaded: Loaded, batch: Batch) -> bool:
    return (loaded.record.id, loaded.record.revision) == (batch.game_id, batch.revision)


def _apply(seat: Seat, loaded: Loaded, batch: Batch) -> Outcome | None:
    """Return None if the batch builds on another revision, or another request got there first."""
    if not _fits(loaded, batch):
        return None
    record, game = loaded
    refusals, win = [], None
    for command in batch.commands:
        try:
            game = execute(game, command, send_safe_cards=seat.player.options.send_safe_cards)
        except KabalError as refusal:
            refusals.append(refusal)
        if win is None and game.is_won:
            win = game.frame
    updated = record
    if batch.commands:
        updated = updated._replace(played_at=moment_after(record.played_at))
    if game is not loaded.game:
        updated = with_game(updated, game, batch.id)
    # Only the page knows when it is hidden, so it keeps the time. The clock never goes back.
    if updated.revision > 0 and not loaded.game.is_won:
        elapsed_ms = max(record.elapsed_ms, min(batch.elapsed_ms, LONGEST_GAME_MS))
        updated = updated._replace(elapsed_ms=elapsed_ms)
    if win is not None and record.won_at is None:
        updated = with_win(updated, win)
    if updated != record and not update_game(seat.db, record, updated):
        return None
    helped = is_helped(seat.db, updated) if game.is_won else updated.peeked_at is not None
    return Outcome(seat.cache.keep(Loaded(updated, game)), messages=refusals, helped=helped)
