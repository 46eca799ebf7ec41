"""A player's options."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError
from sqlalchemy import Connection

from kabal.engine.scoring import Scoring
from kabal.server.store.players import PlayerRecord, save_options


class Options(BaseModel):
    """Options that hold for all games. Draw and suits belong to the game on the table."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    deals: Literal["winnable", "easy", "medium", "hard", "any"] = "winnable"
    live_light: bool = False
    scoring: Scoring = "timed"
    show_clock: bool = True
    send_safe_cards: bool = False
    left_handed: bool = False
    large_faces: bool = False
    sounds: bool = False
    theme: Literal["auto", "light", "dark"] = "auto"
    language: Literal["auto", "nb", "en"] = "auto"


@dataclass(frozen=True)
class Player:
    """The player that a request comes from."""

    id: str
    options: Options

    @staticmethod
    def of(record: PlayerRecord) -> "Player":
        """Read a stored player. Damaged options must not keep them from their games."""
        try:
            return Player(record.id, Options.model_validate_json(record.options, extra="ignore"))
        except ValidationError:
            return Player(record.id, Options())


def change_options(db: Connection, player: Player, changes: Options) -> Player:
    """Store the options that `changes` sets, and keep the others."""
    options = player.options.model_copy(update=changes.model_dump(exclude_unset=True))
    if options != player.options:
        save_options(db, player.id, options.model_dump_json(exclude_unset=True))
    return Player(player.id, options)
