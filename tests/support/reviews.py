"""Reviews with chosen verdicts, for the tests of what is done with them."""

from kabal.app import lessons
from kabal.coach.causes import Cause
from kabal.coach.moments import Moment
from kabal.coach.review import Review
from kabal.play.game import first_move


def note_verdicts(player, game_id, *verdicts, ending="lost", game="klondike"):
    """Give a game's first steps a verdict each, or a kind of mistake. Return the moments."""
    table, moments = player.table(game), []
    loaded = table.find(game_id)
    for step, verdict in enumerate(verdicts):
        played = str(first_move(loaded.game.frames[step + 1]))
        if verdict in {"bad luck", "unclear", "good find"}:
            moments.append(Moment(step, verdict, played, "draw", 0.2, 0.6))
        elif verdict:
            moments.append(Moment(step, "mistake", played, "draw", 0.2, 0.6, Cause(verdict, "5♥")))
    lessons.note_review(table, loaded, Review(1.0, ending=ending, moments=moments))
    return moments
