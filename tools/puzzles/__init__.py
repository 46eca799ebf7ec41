"""Finds puzzles in played games, proves and grades them, and writes each game's list."""
