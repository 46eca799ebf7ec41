"""Klondike's deals are graded by the general novice, which also keeps to limited passes."""

from kabal.solver.general.novice import results_of

__all__ = ["results_of"]
