"""Hints for a player whom the coach has told where a game was lost. They must not lose it again."""

from kabal.coach.plans import plan_from
from kabal.coach.sight import shows_a_card
from kabal.coach.verdicts import Cancelled, solve_step, solve_to_play
from kabal.engine.notation import Move
from kabal.play.game import Game

_SECONDS = 0.25
# As long as the review searches, so that what it proved is proved here too.
_SECONDS_AFTER_GOING_BACK = 2.0


def winning_plan(game: Game, cancelled: Cancelled) -> list[Move]:
    """Return the fair plan, unless it may throw away a win that the solver can prove."""
    seconds = _SECONDS_AFTER_GOING_BACK if game.can_redo else _SECONDS
    if fair := plan_from(game.frame):
        followed = game.play(*fair)
        if solve_step(followed, followed.cursor, seconds, cancelled).verdict == "winnable":
            return fair
    moves, frame = solve_to_play(game.frame, seconds, cancelled).moves, game.frame
    for length, move in enumerate(moves, 1):
        before, frame = frame, frame.after([move])
        if shows_a_card(before, frame):
            return moves[:length]
    return moves or fair
