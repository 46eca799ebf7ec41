"""Judges a move that the reader tries on a picture. The engine decides what is legal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, NamedTuple

from kabal.app.reading import Limits
from kabal.app.replies import Message
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, IllegalMoveError, KabalError
from kabal.engine.legality import check, legal_moves, lift_refusal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.games.guides.marks import ArrowPaths, arrows
from kabal.games.guides.parts import Step
from kabal.games.guides.picture import Picture
from kabal.play.assist import tap_move
from kabal.play.commands import Drop, Play, Tap, chosen_move, tap_refusal
from kabal.play.game import Frame, Game
from kabal.play.view import TableView

Verdict = Literal["right", "done", "other", "illegal"]
_Spelling = Annotated[str, Limits(maxLength=16, pattern=".+")]


class OtherMoveError(KabalError):
    """A legal move, but not the one that the step teaches."""


@dataclass(frozen=True, kw_only=True)
class _InStep:
    played: Annotated[list[_Spelling], Limits(maxItems=8)] = field(default_factory=list)
    """The moves that the reader has already found."""


@dataclass(frozen=True, kw_only=True)
class Attempt(_InStep):
    """One of the table's commands, tried on a step."""

    command: Play | Tap | Drop

    def made(self, practice: "Practice") -> "Practice":
        """Return the step after this attempt."""
        return practice.obey(self.command)


@dataclass(frozen=True, kw_only=True)
class FirstReleaseAttempt(_InStep):
    """Cards that the reader puts on a pile, or taps if there is no target."""

    source: _Spelling
    size: int = 1
    target: _Spelling | None = None
    large_faces: bool = False

    def made(self, practice: "Practice") -> "Practice":
        """Return the step after this attempt."""
        if self.target is None:
            return practice.tap(self.source, self.size)
        return practice.play(Move(self.source, self.target, self.size))


@dataclass(frozen=True)
class Judgement(Generic[Message]):
    """How a step stands after an attempt."""

    verdict: Verdict
    prompt: str
    objection: Message | None
    played: list[str]
    table: TableView
    arrows: list[ArrowPaths]

    def in_words(
        self, translate: Callable[[str], str], explain: Callable[[Message], str]
    ) -> "Judgement[str]":
        """Put the prompt and the objection in the reader's language."""
        objection = None if self.objection is None else explain(self.objection)
        prompt = translate(self.prompt)
        return Judgement(self.verdict, prompt, objection, self.played, self.table, self.arrows)


def judge(step: Step, attempt: Attempt | FirstReleaseAttempt) -> Judgement[KabalError]:
    """Try a move, after those that the reader has already found."""
    practice = Practice.of(step, attempt.played)
    try:
        return attempt.made(practice).judgement()
    except (IllegalMoveError, OtherMoveError) as objection:
        return practice.judgement(objection)


class Practice(NamedTuple):
    """How far the reader has come in a step."""

    step: Step
    position: Position
    left: tuple[Move, ...]
    """The step's moves that are still to be found."""
    played: tuple[Move, ...] = ()

    @staticmethod
    def of(step: Step, played: Sequence[str] = ()) -> "Practice":
        """Begin a step, and make the moves that the reader has already found."""
        practice = Practice(step, step.figure.position, tuple(step.moves))
        for move in played:
            practice = practice.play(Move.parse(move))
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
        if source == DRAW.source:
            return self.play(DRAW)
        moves = [
            move
            for move in legal_moves(self.position)
            if (move.source, move.size) == (source, size) and move.target in self.step.figure.places
        ]
        if move := tap_move(self.position, moves):
            return self.play(move)
        if refusal := lift_refusal(self.position, source, size):
            raise IllegalMoveError(refusal)
        # The table knows when a run lacks room. Its own move would leave the picture.
        check(self.position, self._meant(Tap("tap", self.position.pile(source)[-size].serial)))
        raise IllegalMoveError(tap_refusal(self.position, source))

    def obey(self, command: Play | Tap | Drop) -> "Practice":
        """Make the move that a command means at the table."""
        if isinstance(command, Tap) and command.card is not None:
            return self.tap(*self.position.find(command.card))
        return self.play(self._meant(command))

    def judgement(self, objection: KabalError | None = None) -> Judgement[KabalError]:
        """Describe the step as it stands."""
        picture = Picture(self.step.figure, self.step.positions())
        refused: Verdict = "other" if isinstance(objection, OtherMoveError) else "illegal"
        return Judgement(
            verdict=refused if objection else "right" if self.wanted else "done",
            prompt=self.prompt,
            objection=objection,
            played=[str(move) for move in self.played],
            table=picture.view(self.position),
            arrows=arrows(picture, self.position, self.wanted),
        )

    def _meant(self, command: Play | Tap | Drop) -> Move:
        frame = Frame(self.position, "", 0, 0, False, frozenset())
        return chosen_move(Game(Deal(self.position.rules, ()), (frame,)), command)

    def _alike(self, move: Move, wanted: Move) -> bool:
        """Whether two moves differ at most in a choice between equal piles, such as two gaps."""
        if DRAW in {move, wanted}:
            return move == wanted
        # A card put outside the picture would be missing from the step's next move.
        if move.target not in self.step.figure.places:
            return False
        pile, rules = self.position.pile, self.position.rules.pile
        if rules[wanted.target].takes.pairs_to:
            return {move.source, move.target} == {wanted.source, wanted.target}
        return (
            move._replace(target=wanted.target) == wanted
            and rules[move.target].takes == rules[wanted.target].takes
            and pile(move.target)[-1:] == pile(wanted.target)[-1:]
        )
