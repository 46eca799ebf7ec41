"""Finds the new cards that cost the most chance, in a game that no one move is proven to lose."""

from itertools import pairwise

from kabal.coach.chances import chance_after, chance_at
from kabal.coach.lines import is_all_known, is_real, moves_to_news
from kabal.coach.moments import Moment
from kabal.coach.sight import unseen_serials
from kabal.coach.verdicts import Cancelled
from kabal.engine.notation import DRAW
from kabal.play.game import Game, first_move

_HEAVY_BLOW = 0.2
_MOST_FALLS_TRIED, _MOST_STEPS_TRIED = 2, 4
_WORLDS = range(300, 350)


def worst_luck(game: Game, chances: dict[int, float], cancelled: Cancelled) -> Moment | None:
    """Where the chart falls most, compare the cards that came with all that could have come."""
    blows = (_blow(game, span, cancelled) for span in _lasting_falls(chances)[:_MOST_FALLS_TRIED])
    return next(filter(None, blows), None)


def _lasting_falls(chances: dict[int, float]) -> list[range]:
    """List the heavy falls that the game never made good, the steepest first."""
    falls = {
        range(first, last): chances[first] - chances[last]
        for first, last in pairwise(sorted(chances))
        if all(chance < chances[first] for step, chance in chances.items() if step > first)
    }
    heavy = [span for span, fall in falls.items() if fall >= _HEAVY_BLOW]
    return sorted(heavy, key=falls.__getitem__, reverse=True)


def _blow(game: Game, span: range, cancelled: Cancelled) -> Moment | None:
    steps = [step for step in span if _takes_a_chance(game, step)]
    falls = {
        step: chance_at(game.frames[step]) - chance_at(game.frames[step + 1])
        for step in steps[:_MOST_STEPS_TRIED]
    }
    if not falls or cancelled():
        return None
    step = max(falls, key=falls.__getitem__)
    frame, move = game.frames[step], first_move(game.frames[step + 1])
    after = frame.after([move])
    # Both are sampled anew, as the steepest fall of many is partly noise.
    expected = chance_after(frame, [move], _WORLDS)
    actual = chance_after(after, [], _WORLDS)
    if expected - actual < _HEAVY_BLOW:
        return None
    shown = unseen_serials(frame) - unseen_serials(after)
    hidden = shown.pop() if len(shown) == 1 else None
    return Moment(step, "bad luck", str(move), "", actual, expected, hidden=hidden)


def _takes_a_chance(game: Game, step: int) -> bool:
    frame, move = game.frames[step], first_move(game.frames[step + 1])
    shows = moves_to_news(frame, [move]) and (move != DRAW or is_real(frame.position, DRAW))
    return bool(shows) and not is_all_known(game.frames[step + 1])
