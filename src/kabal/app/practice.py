"""Judges a move that the reader tries on a picture. The engine decides what is legal."""

from collections.abc import Sequence
from typing import NamedTuple

from kabal.engine.errors import N_, IllegalMoveError, KabalError
from kabal.engine.legality import check, legal_moves, lift_refusal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, STOCK, Move
from kabal.engine.position import Position
from kabal.games.guides.parts import Step
from kabal.play.assist import tap_move


class OtherMoveError(KabalError):
    """A legal move, but not the one that the step teaches."""


class Practice(NamedTuple):
    """How far the reader has come in a step."""

    step: Step
    position: Position
    left: tuple[Move, ...]
    """The step's moves that are still to be found."""
    played: tuple[Move, ...] = ()

    @staticmethod
    def of(step: Step, played: Sequence[Move] = ()) -> "Practice":
        """Begin a step, and make the moves that the reader has already found."""
        practice = Practice(step, step.figure.position, tuple(step.moves))
        for move in played:
            practice = practice.play(move)
        return practice

    @property
    def wanted(self) -> Move | None:
        """The move to find, or None when the step is done."""
        return next(iter(self.left), None)

    @property
    def prompt(self) -> str:
        """What to do next, or what has been learnt."""
        return self.step.tasks[str(self.wanted)] if self.wanted else self.step.outcome

    def play(self, move: Move) -> "Practice":
        """Make one of the step's moves, or raise `IllegalMoveError` or `OtherMoveError`.

        The words and the call-outs speak of all the moves at once, so any order will do.
        """
        check(self.position, move)
        found = next((at for at, each in enumerate(self.left) if self._alike(move, each)), None)
        if found is None:
            raise OtherMoveError(N_("That move is allowed too, but this step is about another."))
        position = apply(self.position, move)
        # A move that was passed over may be gone, as when a draw covers the waste's card.
        passed = [each for each in self.left[:found] if each in legal_moves(position)]
        left = (*passed, *self.left[found + 1 :])
        return Practice(self.step, position, left, (*self.played, move))

    def tap(self, source: str, size: int) -> "Practice":
        """Do what a tap does at the table, among the piles that the picture shows."""
        if source == STOCK:
            return self.play(DRAW)
        moves = [
            move
            for move in legal_moves(self.position)
            if (move.source, move.size) == (source, size) and move.target in self.step.figure.piles
        ]
        move = tap_move(self.position, moves)
        if move is None:
            refusal = lift_refusal(self.position, source, size)
            raise IllegalMoveError(refusal or N_("That card has nowhere to go just now."))
        return self.play(move)

    def _alike(self, move: Move, wanted: Move) -> bool:
        """Whether two moves differ at most in a choice between equal piles, such as two gaps."""
        if DRAW in {move, wanted}:
            return move == wanted
        # A card put outside the picture would be missing from the step's next move.
        if move.target not in self.step.figure.piles:
            return False
        pile = self.position.pile
        return (
            move._replace(target=move.target[0]) == wanted._replace(target=wanted.target[0])
            and pile(move.target)[-1:] == pile(wanted.target)[-1:]
        )
