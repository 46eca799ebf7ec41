"""A player's options."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from kabal.app.reading import Limits, read
from kabal.app.saves import Saves
from kabal.engine.scoring import UsualScoring
from kabal.locale import LANGUAGES


@dataclass(frozen=True)
class Options:
    """Options for all games. The variant, and Vegas scoring, belong to the game on the table."""

    deals: Literal["adaptive", "winnable", "easy", "medium", "hard", "any"] = "adaptive"
    live_light: bool = False
    scoring: UsualScoring = "timed"
    show_clock: bool = True
    running_total: bool = False
    send_safe_cards: bool = False
    left_handed: bool = False
    large_faces: bool = False
    sounds: bool = False
    theme: Literal["auto", "light", "dark"] = "auto"
    language: Annotated[str, Limits(enum=["auto", *LANGUAGES])] = "auto"


@lru_cache
def parse_options(text: str) -> Options:
    """Read stored options. Damaged ones must not keep a player from their games."""
    try:
        return read(Options, json.loads(text), ignore_unknown=True)
    except ValueError:
        return Options()


def change_options(saves: Saves, changes: Mapping[str, object]) -> Options:
    """Store the options that are given, and keep the others."""
    before = parse_options(saves.options())
    options = read(Options, {**vars(before), **changes})
    if options != before:
        chosen = vars(options).items() - vars(Options()).items()
        saves.save_options(json.dumps(dict(sorted(chosen))))
    return options
