"""Looks back on a game: the player's chances, the step that lost it, and the moves that counted."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, cast

from kabal.coach.chances import chance_at
from kabal.coach.choices import MOST_COMPARISONS, judged_choices
from kabal.coach.hints import Arrow
from kabal.coach.lines import is_all_known, up_to_gain
from kabal.coach.luck import worst_luck
from kabal.coach.moments import Blame, Moment
from kabal.coach.sight import shows_a_card
from kabal.coach.turning_point import fatal_moment, saving_line
from kabal.coach.verdicts import Boundary, Cancelled, narrow, solve_step
from kabal.games.odds import odds_of
from kabal.play.game import Game
from kabal.solver.kernels import has_solver

Ending = Literal["won", "still winnable", "never winnable", "lost", "unknown"]

_MOST_CHARTED_STEPS = 40
_SEARCH_SECONDS = 0.5
_LAST_TRY_SECONDS, _LAST_TRIES = 2.0, 3
_NEARLY_KNOWN = 8
_SLIM = 0.15
# The progress at which the end is found, and the chart drawn.
_ENDED, _CHARTED = 0.4, 0.7


@dataclass(frozen=True, slots=True)
class Review:
    """All that is known so far. Step 0 is the deal."""

    progress: float = 0.0
    """From 0 to 1, which means that the review is complete."""
    chances: dict[int, float] = field(default_factory=dict)
    """The chance of a win at some steps, judged from the cards seen, or 0 if proven lost."""
    ending: Ending | None = None
    last_winnable: int | None = None
    first_lost: int | None = None
    saving_move: Arrow | None = None
    """A move at the last winnable step that keeps the game alive."""
    blame: Blame | None = None
    """Given when the step that lost the game is known exactly."""
    moments: list[Moment] = field(default_factory=list)
    """In the order of their steps."""
    way_on: str = ""
    """The first moves of a win from the last winnable step, with spaces between."""


def review(game: Game, cancelled: Cancelled) -> Iterator[Review]:
    """Yield ever more complete reviews of the steps that stand."""
    found = Review()
    stages = (_find_the_end, _chart, _mark_choices, _mark_luck)
    for stage in stages if has_solver(game.position.rules) else stages[:1]:
        for found in stage(game, found, cancelled):  # noqa: B020
            yield found
        if cancelled():
            return
    yield replace(found, progress=1.0)


def _find_the_end(game: Game, found: Review, cancelled: Cancelled) -> Iterator[Review]:
    if game.is_won:
        yield Review(ending="won", last_winnable=game.cursor)
        return
    known, progress = Boundary(), 0.0
    for known in _proofs(game, cancelled):
        progress += (_ENDED - progress) / 8
        yield Review(progress, {}, None, known.last_winnable, known.first_lost)
    last, first = known.last_winnable, known.first_lost
    found = Review(_ENDED, {}, _ending(game, known), last, first)
    if last is not None and not cancelled():
        frame, win = game.frames[last], saving_line(game, last, known, cancelled)
        way_on = " ".join(map(str, up_to_gain(frame, win)))
        found = replace(found, saving_move=Arrow.of(frame.position, win[0]), way_on=way_on)
        if first == last + 1:
            moment = fatal_moment(game, last, win, cancelled)
            found = replace(found, blame=cast("Blame", moment.verdict), moments=[moment])
    yield found


def _proofs(game: Game, cancelled: Cancelled) -> Iterator[Boundary]:
    """Search briefly, and then longer only where that may settle the ending or the fatal move."""
    known = Boundary()
    for known in narrow(game, known, _SEARCH_SECONDS, cancelled):  # noqa: B020
        yield known
    last = -1 if known.last_winnable is None else known.last_winnable
    if known.first_lost is None and last < game.cursor:
        end = solve_step(game, game.cursor, _LAST_TRY_SECONDS, cancelled)
        if end.verdict == "unwinnable":
            yield (known := known._replace(first_lost=game.cursor))
        elif end.verdict == "winnable":
            yield Boundary(game.cursor, None, tuple(end.moves))
    elif known.first_lost is not None and known.first_lost - last <= _NEARLY_KNOWN:
        yield from islice(narrow(game, known, _LAST_TRY_SECONDS, cancelled), _LAST_TRIES)
        return
    if known.last_winnable is None and known.first_lost:
        start = solve_step(game, 0, _LAST_TRY_SECONDS, cancelled)
        if start.verdict == "unwinnable":
            yield Boundary(None, 0)
        elif start.verdict == "winnable":
            yield Boundary(0, known.first_lost, tuple(start.moves))


def _ending(game: Game, known: Boundary) -> Ending:
    if known.last_winnable == game.cursor:
        return "still winnable"
    if known.first_lost is None:
        return "unknown"
    return "never winnable" if known.first_lost == 0 else "lost"


def _chart(game: Game, found: Review, cancelled: Cancelled) -> Iterator[Review]:
    """Chart every step of a short game, and of a long one an even spread with the turning point."""
    start, lost = found.progress, found.first_lost
    end = game.cursor if lost is None else lost
    most = _MOST_CHARTED_STEPS * odds_of(game.position.rules).effort
    spread = range(0, end, end // most + 1)
    steps = sorted({*spread, found.last_winnable or 0, end, game.cursor})
    judged = {each.step: max(each.worse_chance, each.better_chance) for each in found.moments}
    for count, step in enumerate(steps, 1):
        if cancelled():
            return
        chance = _proven_chance(game, found, step)
        if chance is None:
            chance = judged.get(step) or chance_at(game.frames[step])
        found = replace(found, chances={**found.chances, step: round(chance, 3)})
        if count % 10 == 0 or count == len(steps):
            yield replace(found, progress=start + (_CHARTED - start) * count / len(steps))


def _proven_chance(game: Game, found: Review, step: int) -> float | None:
    if found.first_lost is not None and step >= found.first_lost:
        return 0.0
    is_winnable = found.last_winnable is not None and step <= found.last_winnable
    return 1.0 if is_winnable and is_all_known(game.frames[step]) else None


def _mark_choices(game: Game, found: Review, cancelled: Cancelled) -> Iterator[Review]:
    """Once a game is proven lost no move matters, and the one that lost it has been judged."""
    end = game.cursor if found.first_lost is None else found.first_lost - len(found.moments)
    for count, moment in enumerate(judged_choices(game, end, found.chances, cancelled), 1):
        if moment:
            found = _with_moment(game, found, moment)
        if moment or count % 8 == 0:
            share = count / (MOST_COMPARISONS + 1)
            yield replace(found, progress=_CHARTED + (1 - _CHARTED) * share)


def _mark_luck(game: Game, found: Review, cancelled: Cancelled) -> Iterator[Review]:
    is_explained = any(each.fatal and each.better_chance > _SLIM for each in found.moments)
    if found.ending in {"lost", "unknown"} and not is_explained:
        moment = worst_luck(game, found.chances, cancelled)
        if moment and all(each.step != moment.step for each in found.moments):
            yield _with_moment(game, found, moment)


def _with_moment(game: Game, found: Review, moment: Moment) -> Review:
    """Add a moment. Its chances come from more samples than the chart's, so the chart gets them."""
    step, chances = moment.step, found.chances | {moment.step: moment.better_chance}
    is_told = not moment.better or not shows_a_card(game.frames[step], game.frames[step + 1])
    if is_told and moment.verdict != "good find" and step + 1 != found.first_lost:
        chances[step + 1] = moment.worse_chance
    moments = sorted([*found.moments, moment], key=lambda each: each.step)
    return replace(found, chances=dict(sorted(chances.items())), moments=moments)
