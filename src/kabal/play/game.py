"""A game: a deal, the steps taken, and a cursor for undo and redo."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kabal.engine.deals import Deal
from kabal.engine.errors import N_, IllegalMoveError
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, FOUNDATION, STOCK, Move
from kabal.engine.position import Position
from kabal.engine.scoring import move_points, score
from kabal.play.dead_end import leads_nowhere

_STEP_SEPARATOR = ";"


class Frame(NamedTuple):
    """The table after one step. A step is what one Undo takes back: one move or several."""

    position: Position
    step: str
    points: int
    move_count: int
    stock_seen: bool
    """Whether the player has seen every card of the stock."""
    taken_down: frozenset[int]
    """Serials of the cards that have come back from a foundation."""
    in_a_row: int = 0
    """How many moves have been made since the last draw."""

    @staticmethod
    def at(position: Position) -> "Frame":
        """Return the frame of a game that begins here."""
        return Frame(position, "", position.rules.points.start, 0, not position.stock, frozenset())

    def after(self, moves: Sequence[Move]) -> "Frame":
        """Return the frame that these moves lead to."""
        position, _, points, move_count, stock_seen, taken_down, in_a_row = self
        for move in moves:
            before, position = position, apply(position, move)
            in_a_row = 0 if move == DRAW else in_a_row + 1
            points += move_points(before, move, position, in_a_row)
            stock_seen = stock_seen or not position.face_down(STOCK)
            if move.source.startswith(FOUNDATION):
                taken_down |= {before.pile(move.source)[-1].serial}
        step = " ".join(map(str, moves))
        move_count += len(moves)
        return Frame(position, step, points, move_count, stock_seen, taken_down, in_a_row)


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """A game in progress. It never changes: each method returns a new game.

    >>> import kabal
    >>> game = kabal.deal("klondike", 1).play("draw")
    >>> game.moves, game.undo().moves
    ([<Move draw>], [])
    """

    deal: Deal
    frames: tuple[Frame, ...]
    cursor: int = 0

    @staticmethod
    def start(deal: Deal) -> "Game":
        """Begin a game of this deal."""
        return Game(deal, (Frame.at(deal.start()),))

    @property
    def frame(self) -> Frame:
        """The frame at the cursor."""
        return self.frames[self.cursor]

    @property
    def position(self) -> Position:
        """Where every card lies now, the face-down ones included."""
        return self.frame.position

    @property
    def is_won(self) -> bool:
        """Whether the table is cleared."""
        return self.position.is_won

    @property
    def is_dead_end(self) -> bool:
        """Whether no moves can turn a card, play one from the stock or improve the table.

        False until the whole stock has been seen, so that the answer gives nothing away.
        """
        return self.frame.stock_seen and leads_nowhere(self.position)

    @property
    def moves(self) -> list[Move]:
        """The moves that stand: those played and not undone."""
        return [move for frame in self.frames[: self.cursor + 1] for move in _moves(frame.step)]

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to take back."""
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone step to play again."""
        return self.cursor + 1 < len(self.frames)

    def legal_moves(self) -> list[Move]:
        """List every move that can be played now."""
        return legal_moves(self.position)

    def play(self, move: Move | str, *more: Move | str) -> "Game":
        """Play a move, or several as one undo step.

        Raises `NotationError` for text that is no move, and `IllegalMoveError` for a move
        that the rules refuse.
        """
        moves = [Move.parse(each) if isinstance(each, str) else each for each in (move, *more)]
        frames = (*self.frames[: self.cursor + 1], self.frame.after(moves))
        return Game(self.deal, frames, self.cursor + 1)

    def undo(self) -> "Game":
        """Take back the last step."""
        if not self.can_undo:
            raise IllegalMoveError(N_("There is nothing to undo."))
        return replace(self, cursor=self.cursor - 1)

    def redo(self) -> "Game":
        """Play the last undone step again."""
        if not self.can_redo:
            raise IllegalMoveError(N_("There is nothing to redo."))
        return replace(self, cursor=self.cursor + 1)

    def score(self, seconds: int | None = None) -> int:
        """Return the standard score or, given the seconds played, the timed score."""
        if seconds is None:
            return self.frame.points
        return score(self.frame.points, "timed", seconds, won=self.is_won).total

    def __repr__(self) -> str:
        return f"<Game {self.deal.rules.game}, {self.frame.move_count} moves>"


def spell_steps(game: Game) -> str:
    """Write every step, undone ones too: ``draw;w-t3 t1-f1``."""
    return _STEP_SEPARATOR.join([frame.step for frame in game.frames[1:]])


def with_steps(game: Game, spelling: str, cursor: int) -> Game:
    """Replay what `spell_steps` wrote, reusing the frames that `game` has in common with it."""
    steps = spelling.split(_STEP_SEPARATOR) if spelling else []
    frames = [game.frames[0]]
    for step, known in zip(steps, game.frames[1:], strict=False):
        if step != known.step:
            break
        frames.append(known)
    for step in steps[len(frames) - 1 :]:
        frames.append(frames[-1].after([Move.parse(word) for word in step.split(" ")]))
    return at_step(Game(game.deal, tuple(frames)), cursor)


def at_step(game: Game, step: int) -> Game:
    """Move the cursor."""
    if not 0 <= step < len(game.frames):
        raise IllegalMoveError(N_("The game has no step {step}."), step=step)
    return replace(game, cursor=step)


def way_out(game: Game) -> int:
    """Find the step to go back to from a dead end: the last from which there was a way on."""
    frames, cursor = game.frames, game.cursor
    lost_at = bisect_left(frames, _progress(game.frame), hi=cursor, key=_progress)
    # Where the stock does not come round, a draw or a move to a cell can lose what was still there.
    if not game.position.rules.redeal:
        lost_at = bisect_left(frames, True, lost_at, cursor, key=_gains_nothing)
    return max(lost_at - 1, 0)


def _gains_nothing(frame: Frame) -> bool:
    return leads_nowhere(frame.position, runs_count=False)


def _progress(frame: Frame) -> int:
    """Measure what no move takes back. Drawing to the waste and shuffling runs add nothing."""
    rules, stock, waste, foundations, columns, hidden, *_ = frame.position
    been_up = frame.taken_down.union(card.serial for pile in foundations for card in pile)
    if rules.stock_may_remain:
        return len(been_up) - sum(map(len, columns))
    return len(been_up) - sum(hidden) - len(stock) - len(waste)


def first_move(frame: Frame) -> Move:
    """Return the player's own move in a step. Any others followed by themselves."""
    return next(iter(_moves(frame.step)))


def _moves(step: str) -> Iterable[Move]:
    return map(Move.parse, step.split())
