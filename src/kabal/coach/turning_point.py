"""Judges the step that is proven to have lost a game."""

from kabal.coach.causes import cause_of, hidden_cause
from kabal.coach.chances import Comparison, compare_at_best
from kabal.coach.lines import (
    follows_a_hint,
    hinted,
    is_all_known,
    up_to_gain,
    up_to_news,
)
from kabal.coach.moments import Blame, Moment
from kabal.coach.plans import plan_from
from kabal.coach.sight import unseen_cards
from kabal.coach.verdicts import Boundary, Cancelled, solve_to_play
from kabal.engine.notation import Move
from kabal.play.game import Game, first_move

_SECONDS = 0.5
_WORLDS = range(120)
# Of the better move's chance. A smaller lead is no more than a player could be expected to miss.
_CLEAR_LEAD = 0.2
_ALWAYS_CLEAR = 0.1
"""Such a lead marks a mistake even where the game goes on."""
_STANDARD_ERRORS = 2
_LEAST_COST = 0.04


def saving_line(game: Game, step: int, known: Boundary, cancelled: Cancelled) -> list[Move]:
    """Return a win that begins as the hints do, if there is one: the player could find that."""
    frame = game.frames[step]
    for start in dict.fromkeys(map(tuple, (hinted(frame), plan_from(frame)))):
        if start:
            rest = solve_to_play(frame.after(start), _SECONDS, cancelled)
            if rest.verdict == "winnable":
                return [*start, *rest.moves]
    return list(known.moves)


def fatal_moment(game: Game, step: int, win: list[Move], cancelled: Cancelled) -> Moment:
    """Compare the move played with a win's first moves, over many ways the cards could lie."""
    frame, played = game.frames[step], first_move(game.frames[step + 1])
    cause, hidden, better = cause_of(frame, played, win), None, up_to_gain(frame, win)
    blame: Blame = "mistake"
    chances = 0.0, 1.0
    if not is_all_known(frame):
        compared = compare_at_best(frame, [played], up_to_news(frame, win), _WORLDS, cancelled)
        blame, chances = blame_for(compared), (compared.chance, compared.rival_chance)
        found = hidden_cause(frame, played, win) if blame != "mistake" else None
        if found and (blame == "bad luck" or found[0].label == found[1].needed):
            hidden, cause = found[0].serial, found[1]
    # With nothing unseen a hint's plan is a win, and so would not have made the move.
    is_hinted = blame == "mistake" and bool(unseen_cards(frame)) and follows_a_hint(game, step)
    line = " ".join(map(str, better))
    return Moment(step, blame, str(played), line, *chances, cause, True, hidden, is_hinted)


def blame_for(compared: Comparison) -> Blame:
    """Judge a move that lost the game by how it compares with the saving line."""
    doubt = _STANDARD_ERRORS * compared.error
    clear_lead = min(_CLEAR_LEAD * compared.rival_share, _ALWAYS_CLEAR)
    if compared.lead > max(clear_lead, doubt):
        # Nobody is blamed for missing a very slim chance.
        return "mistake" if compared.cost >= _LEAST_COST else "unclear"
    return "bad luck" if compared.lead + doubt < clear_lead else "unclear"
