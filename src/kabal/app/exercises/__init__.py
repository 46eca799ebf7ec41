"""Puzzles and lessons as they are played. The page sends the moves; only results are stored."""
