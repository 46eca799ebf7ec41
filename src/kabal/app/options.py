"""A player's options."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from kabal.app.reading import Limits, read
from kabal.app.saves import Saves
from kabal.engine.scoring import UsualScoring
from kabal.locale import LANGUAGES

T = TypeVar("T")
Mix = Literal["winnable", "easy", "medium", "hard", "any"]
# The first release's pages and files still have these options. They are worked out from the new.
_SUCCESSORS = {"deals": {"dealing"}, "large_faces": {"large_indices", "four_colours"}}


@dataclass(frozen=True)
class Options:
    """Options for all games. The variant, and Vegas scoring, belong to the game on the table."""

    deals: Mix = "winnable"
    dealing: Literal["adaptive", Mix] = "adaptive"
    live_light: bool = False
    scoring: UsualScoring = "timed"
    show_clock: bool = True
    running_total: bool = False
    send_safe_cards: bool = False
    left_handed: bool = False
    stock_below: bool = True
    large_faces: bool = False
    large_indices: bool = False
    four_colours: bool = False
    back: Literal["selbu", "rosemaling", "dragons", "midnight-sun", "aurora"] = "selbu"
    surface: Literal["felt", "wood", "weave", "slate", "night"] = "felt"
    sounds: bool = False
    theme: Literal["auto", "light", "dark"] = "auto"
    language: Annotated[str, Limits(enum=["auto", *LANGUAGES])] = "auto"

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "deals", "winnable" if self.dealing == "adaptive" else self.dealing
        )
        object.__setattr__(self, "large_faces", self.large_indices or self.four_colours)


def spelt_out(options: T) -> T | dict[str, object]:
    """Let an old option set its successors, in JSON that names none of them."""
    if not isinstance(options, Mapping):
        return options
    spelt = dict(options)
    for old, successors in _SUCCESSORS.items():
        if old in spelt and successors.isdisjoint(spelt):
            spelt |= dict.fromkeys(successors, spelt[old])
    return spelt


@lru_cache
def parse_options(text: str) -> Options:
    """Read stored options. Damaged ones must not keep a player from their games."""
    try:
        return read(Options, spelt_out(json.loads(text)), ignore_unknown=True)
    except ValueError:
        return Options()


def change_options(saves: Saves, changes: Mapping[str, object]) -> Options:
    """Store the options that are given, and keep the others."""
    before = parse_options(saves.options())
    options = read(Options, {**vars(before), **spelt_out(changes)})
    if options != before:
        changed = vars(options).items() - vars(Options()).items()
        chosen = {name: value for name, value in changed if name not in _SUCCESSORS}
        saves.save_options(json.dumps(chosen, sort_keys=True))
    return options
