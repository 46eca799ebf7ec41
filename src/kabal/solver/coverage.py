"""What all searches ask of the rules. Each package adds its own demands."""

from collections.abc import Iterable
from dataclasses import fields

from kabal.engine.notation import COLUMN
from kabal.engine.rules import Rules

_NO_MATTER = {"game", "settings", "eases", "points"}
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


def reads_all(rules: Rules, also_read: Iterable[str] = ()) -> bool:
    """Whether the fields that a search reads tell all. Any other must have its default."""
    known = _NO_MATTER.union(_READ, also_read)
    unread = [field for field in fields(rules) if field.name not in known]
    return all(getattr(rules, field.name) == field.default for field in unread)


def is_plain(rules: Rules, most_passes: int = 1, also_read: Iterable[str] = ()) -> bool:
    """Whether a stock, foundations and like columns are all there is to the game."""
    return (
        reads_all(rules, also_read)
        and bool(rules.row(COLUMN))
        and (rules.passes or 0) <= most_passes
        and rules.is_summed_up
        and rules.has_waste == (rules.draw > 0)
        and not any(pile.dealt for pile in rules.piles if pile.name[0] != COLUMN)
        and all(pile.dealt_face_down < max(pile.dealt, 1) for pile in rules.piles)
    )
