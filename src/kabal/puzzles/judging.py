"""Judges a player's moves by the puzzle's goal, with no search."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal, NamedTuple

from kabal.engine.errors import N_, IllegalMoveError
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.play.assist import moved_card
from kabal.play.dead_end import leads_nowhere
from kabal.puzzles.goals import Goal, Theme
from kabal.puzzles.puzzle import Puzzle

State = Literal["going", "solved", "failed"]

_SOLVED: dict[Theme, str] = {
    "turn": N_("That turns a card."),
    "gap": N_("That empties a column."),
    "run": N_("That finishes the run."),
    "up": N_("That gets {card} up."),
    "only": N_("That is the move. It alone keeps a way open to the hidden cards."),
    "most": N_("No way of playing gets more cards up."),
    "remove": N_("That removes {card}."),
    "row": N_("No more can be played in a row here."),
    "peak": N_("That clears a peak."),
    "win": N_("That wins the game."),
}
_FAILED: dict[Theme, str] = {
    "turn": N_("The moves are used up, and no card has been turned."),
    "gap": N_("The moves are used up, and no empty column has been gained."),
    "run": N_("The moves are used up, and no run has been finished."),
    "up": N_("The moves are used up, and {card} has not gone up."),
    "most": N_("The stock is used up, and you got {done} of {needed}."),
    "remove": N_("No move is left, and {card} is still there."),
    "row": N_("No card fits now, and you got {done} of {needed}."),
    "peak": N_("No card fits now, and no peak has been cleared."),
    "win": N_("No move is left, so the game is lost."),
}


class Standing(NamedTuple):
    """How a try stands."""

    state: State
    position: Position
    moves_left: int | None
    reason: str = ""
    """An English sentence to translate, which may hold ``{card}``, ``{done}`` and ``{needed}``.

    A try that has ended always has one.
    """


def judge(puzzle: Puzzle, moves: Iterable[Move]) -> Standing:
    """Play moves from the start. Raise `IllegalMoveError` at one that cannot be made."""
    standing = Standing("going", puzzle.start, puzzle.limit)
    for move in moves:
        standing = after(puzzle, standing, move)
    return standing


def after(puzzle: Puzzle, standing: Standing, move: Move) -> Standing:
    """Play one more move, or raise `IllegalMoveError`."""
    if standing.state != "going":
        raise IllegalMoveError(N_("This try is over."))
    if move == DRAW and not puzzle.stock_seen:
        raise IllegalMoveError(N_("This puzzle is solved without drawing from the stock."))
    position = apply(standing.position, move)
    if puzzle.theme == "only":
        return _after_only_move(puzzle, standing.position, move, position)
    left = standing.moves_left and standing.moves_left - 1
    if puzzle.goal.is_met(position):
        return Standing("solved", position, left, _SOLVED[puzzle.theme])
    if left == 0 or (left is None and _is_played_out(puzzle.goal, position)):
        return Standing("failed", position, left, _FAILED[puzzle.theme])
    if left and not card_moves(position):
        return Standing("failed", position, left, N_("No card can move now."))
    return Standing("going", position, left)


def _is_played_out(goal: Goal, position: Position) -> bool:
    if goal.may_draw and position.stock:
        return False
    return not card_moves(position) or (goal.may_draw and leads_nowhere(position))


def _after_only_move(puzzle: Puzzle, before: Position, move: Move, position: Position) -> Standing:
    """The proof has checked this verdict on every move, after any harmless ones."""
    if move == DRAW:
        return Standing("going", position, None)
    if is_harmless(before, move):
        reason = N_("That move can be played back, so it decides nothing. Keep looking.")
        return Standing("going", position, None, reason)
    *draws, key = puzzle.solution
    if essence(before, move) == essence(reduce(apply, draws, puzzle.start), key):
        return Standing("solved", position, None, _SOLVED["only"])
    reason = N_("After that move no hidden card can ever be reached, so the game is lost.")
    return Standing("failed", position, None, reason)


def card_moves(position: Position) -> list[Move]:
    """List the legal moves but the draw."""
    return [move for move in legal_moves(position) if move != DRAW]


def is_harmless(position: Position, move: Move) -> bool:
    """Whether a card's legal move can be played straight back."""
    try:
        return apply(apply(position, move), Move(move.target, move.source, move.size)) == position
    except IllegalMoveError:
        return False


def essence(position: Position, move: Move) -> tuple[int, int | str]:
    """Say which card a move puts on which. All gaps are alike, and so are the foundations."""
    target, cards = position.rules.pile[move.target], position.pile(move.target)
    is_place = not cards or target.place.zone == "goal"
    return moved_card(position, move).serial, target.title if is_place else cards[-1].serial
