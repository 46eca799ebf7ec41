"""Applies a player's commands exactly once, however requests are lost, doubled or late."""

import time
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from kabal.engine.errors import KabalError
from kabal.play.commands import Command, execute
from kabal.play.game import spell_steps
from kabal.service.records import Loaded
from kabal.service.seating import Outcome, Seat
from kabal.store.games import update_game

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
    elapsed_ms: int = Field(default=0, ge=0, le=LONGEST_GAME_MS)
    commands: list[Annotated[Command, Field(discriminator="action")]] = Field(
        max_length=MOST_COMMANDS
    )


def apply_batch(seat: Seat, batch: Batch) -> Outcome:
    """Carry out the commands that are legal, and say why each of the others is not."""
    current = seat.current()
    record, game = current.loaded
    if (record.id, record.revision) != (batch.game_id, batch.revision):
        return _not_applied(current, batch)
    refusals, win = [], None
    for command in batch.commands:
        try:
            game = execute(game, command, send_safe_cards=seat.player.options.send_safe_cards)
        except KabalError as refusal:
            refusals.append(refusal)
        if win is None and game.is_won:
            win = game.frame
    updated = record._replace(played_at=time.time()) if batch.commands else record
    if game is not current.loaded.game:
        updated = updated._replace(
            steps=spell_steps(game),
            cursor=game.cursor,
            revision=record.revision + 1,
            last_batch=batch.id,
        )
    # Only the page knows when it is hidden, so it keeps the time. The clock never goes back.
    if updated.revision > 0 and not current.loaded.game.is_won:
        updated = updated._replace(elapsed_ms=max(record.elapsed_ms, batch.elapsed_ms))
    if win is not None and record.won_at is None:
        updated = updated._replace(
            won_at=updated.played_at,
            won_ms=updated.elapsed_ms,
            won_moves=win.move_count,
            won_points=win.points,
        )
    if updated != record and not update_game(seat.db, record, updated):
        return _not_applied(seat.current(), batch)
    return Outcome(seat.cache.keep(Loaded(updated, game)), messages=refusals)


def _not_applied(current: Outcome, batch: Batch) -> Outcome:
    """Answer a repeat of the last batch as a success, and any other as stale."""
    return replace(current, stale=current.loaded.record.last_batch != batch.id)
