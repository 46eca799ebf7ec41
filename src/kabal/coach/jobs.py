"""The work that a worker process does. Each job yields its answers as they come."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kabal.coach.hints import Arrow
from kabal.coach.moments import Moment
from kabal.coach.plans import plan_from
from kabal.coach.review import Review, review
from kabal.coach.tries import Try, judge_try
from kabal.coach.verdicts import VERDICT_SECONDS, Boundary, Cancelled, narrow, solve_to_play
from kabal.coach.winning_plans import winning_plan
from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.engine.rules import Rules
from kabal.play.game import Frame, Game, spell_steps, with_steps
from kabal.solver.budget import Verdict
from kabal.solver.kernels import fair_player, searcher

_WAY_BACK_SECONDS = 1.0


class Packed(NamedTuple):
    """A game in few bytes, so that sending it to a worker does not hold the server up."""

    deal: Deal
    steps: str
    cursor: int

    @staticmethod
    def of(game: Game) -> "Packed":
        """Pack a game."""
        return Packed(game.deal, spell_steps(game), game.cursor)

    def game(self) -> Game:
        """Replay it."""
        return with_steps(Game.start(self.deal), self.steps, self.cursor)


@dataclass(frozen=True, slots=True)
class Outlook:
    """Whether the game can still be won."""

    verdict: Verdict
    solution: list[Arrow]


@dataclass(frozen=True, slots=True)
class WayBack:
    """The last step at which a lost game is proven winnable."""

    step: int | None
    moves_ago: int
    never_winnable: bool


def load(rules: Rules, _cancelled: Cancelled) -> Iterator[None]:
    """Load a game's kernels, compiling them if need be."""
    searcher(rules)
    fair_player(rules)
    yield


def hint(frame: Frame, _cancelled: Cancelled) -> Iterator[list[Move]]:
    """Make a fair plan. It takes too short a time to be worth cancelling."""
    yield plan_from(frame)


def helped_hint(packed: Packed, cancelled: Cancelled) -> Iterator[list[Move]]:
    """Make a plan for a game in which the player has had help that sees every card."""
    yield winning_plan(packed.game(), cancelled)


def outlook(packed: Packed, cancelled: Cancelled) -> Iterator[Outlook | WayBack]:
    """Say whether the game can be won and then, if not, when it last could."""
    game = packed.game()
    solution = solve_to_play(game.frame, VERDICT_SECONDS, cancelled, watched=True)
    frame, arrows = game.frame, []
    for move in solution.moves:
        arrows.append(Arrow.of(frame.position, move))
        frame = frame.after([move])
    yield Outlook(solution.verdict, arrows)
    if solution.verdict == "unwinnable":
        lost = Boundary(first_lost=game.cursor)
        *_, known = lost, *narrow(game, lost, _WAY_BACK_SECONDS, cancelled)
        moves_ago = game.frame.move_count - game.frames[known.last_winnable or 0].move_count
        yield WayBack(known.last_winnable, moves_ago, never_winnable=known.first_lost == 0)


def look_back(packed: Packed, cancelled: Cancelled) -> Iterator[Review]:
    """Review a game."""
    return review(packed.game(), cancelled)


def weigh_try(
    frame: Frame, moment: Moment, moves: Sequence[Move], cancelled: Cancelled
) -> Iterator[Try]:
    """Judge another try at a mistake."""
    yield judge_try(frame, moment, moves, cancelled)
