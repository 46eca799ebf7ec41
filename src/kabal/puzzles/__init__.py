"""Puzzles from real deals. `python -m tools.puzzles` finds and proves them."""
