"""Hints and chances come from the win finder's fair player."""

from kabal.solver.general.fair import ENTRIES, chance, plan

__all__ = ["ENTRIES", "chance", "plan"]
