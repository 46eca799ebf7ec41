"""What no search covers. Each package adds its own limits."""

from dataclasses import fields

from kabal.engine.notation import COLUMN
from kabal.engine.piles import Build
from kabal.engine.rules import Rules

_NO_MATTER = {"game", "settings", "points"}
_READ = {
    "piles",
    "suits",
    "top_rank",
    "run",
    "runs_need_room",
    "draw",
    "passes",
    "whole_runs_leave",
}


def is_plain(rules: Rules) -> bool:
    """Whether the fields that searches read tell all. A field added later must have its default."""
    unread = [field for field in fields(rules) if field.name not in _NO_MATTER | _READ]
    return (
        all(getattr(rules, field.name) == field.default for field in unread)
        and bool(rules.row(COLUMN))
        and rules.is_summed_up
        and rules.has_waste == (rules.draw > 0)
        and not any(pile.dealt for pile in rules.piles if pile.name[0] != COLUMN)
        and all(pile.dealt_face_down < max(pile.dealt, 1) for pile in rules.piles)
    )


def klondike_covers(rules: Rules) -> bool:
    """Whether these are Klondike's rules, on a table that is no larger."""
    return (
        is_plain(rules)
        and sorted(rules.suits) == sorted("CDHS")
        and rules.build is rules.run is Build.OTHER_COLOUR
        and rules.only_king_in_gap
        and rules.redeal
        and rules.draw in {1, 3}
        and not (rules.runs_need_room or rules.whole_runs_leave)
        and all(pile.dealt_face_down >= pile.dealt - 1 for pile in rules.piles)
        and max(len(rules.columns), *rules.columns) <= 7
        and sum(size.bit_length() for size in rules.columns) <= 17
        and len(rules.pack()) - sum(rules.columns) <= 24
    )


def general_covers(rules: Rules) -> bool:
    """Whether the kernels know these rules, and a board has room for the game."""
    return (
        is_plain(rules)
        and (rules.has_waste or not rules.redeal)
        and (rules.run is Build.SAME_SUIT or not rules.whole_runs_leave)
        and len(rules.columns) <= 10
        and len(rules.suits) <= 8
    )
