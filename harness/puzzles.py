"""Picks puzzles by what they are like, so that no test depends on an id."""

from collections.abc import Iterator

from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.play.game import Frame, Game
from kabal.puzzles.collection import entries, load
from kabal.puzzles.goals import Theme
from kabal.puzzles.judging import card_moves, judge
from kabal.puzzles.puzzle import Puzzle


def puzzles_of(theme: Theme, game: str = "") -> Iterator[Puzzle]:
    """Yield a theme's puzzles, in one game or in all."""
    listed = entries().values()
    return (load(each.id) for each in listed if each.theme == theme and each.id.startswith(game))


def a_puzzle(theme: Theme, game: str = "") -> Puzzle:
    return next(puzzles_of(theme, game))


def game_of(puzzle: Puzzle) -> Game:
    """Return a game that begins at the puzzle's table, for `Table.play`."""
    frame = Frame(puzzle.start, "", 0, 0, puzzle.stock_seen, frozenset())
    return Game(Deal(puzzle.start.rules, ()), (frame,))


def wrong_try(puzzle: Puzzle) -> list[Move]:
    """Find moves that fail a puzzle whose stock is shut."""
    lines: list[list[Move]] = [[]]
    while (standing := judge(puzzle, line := lines.pop())).state != "failed":
        if standing.state == "going":
            lines += [[*line, move] for move in card_moves(standing.position)]
    return line
