"""What all searches ask of the rules. Each package adds its own demands."""

from dataclasses import fields

from kabal.engine.notation import COLUMN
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
