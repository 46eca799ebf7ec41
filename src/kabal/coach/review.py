"""Looks back on a game: the player's chances, the step that lost it, and whose fault that was."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import sqrt
from statistics import fmean, stdev
from typing import Literal

from kabal.coach.hints import Arrow
from kabal.coach.plans import plan_from
from kabal.coach.sight import as_seen, unseen_cards
from kabal.coach.verdicts import Boundary, Cancelled, narrow, solve_step
from kabal.engine.notation import Move
from kabal.play.game import Frame, Game, at_step, first_move
from kabal.solver.kernels import fair_player, has_solver

Ending = Literal["won", "still winnable", "never winnable", "lost", "unknown"]
Blame = Literal["mistake", "bad luck", "unclear"]

_MOST_CHARTED_STEPS = 100
_CHART_SAMPLES = 100
_SEARCH_SECONDS = 0.5
_LAST_TRY_SECONDS = 2.0
_JUDGED_WORLDS = 150
_SAMPLES_IN_A_WORLD = 4
# Of the better move's chance. A smaller lead is no more than a player could be expected to miss.
_CLEAR_LEAD = 0.2
_STANDARD_ERRORS = 2


@dataclass(frozen=True, slots=True)
class Review:
    """All that is known so far. Step 0 is the deal."""

    progress: float = 0.0
    """From 0 to 1, which means that the review is complete."""
    chances: dict[int, float] = field(default_factory=dict)
    """The chance of a win at some of the steps, judged from the cards seen by then."""
    ending: Ending | None = None
    last_winnable: int | None = None
    first_lost: int | None = None
    saving_move: Arrow | None = None
    """A move at the last winnable step that keeps the game alive."""
    blame: Blame | None = None
    """Given when the step that lost the game is known exactly."""


def review(game: Game, cancelled: Cancelled) -> Iterator[Review]:
    """Yield ever more complete reviews of the steps that stand."""
    found = Review()
    for found in _find_the_end(game, cancelled):
        yield found
    steps = _charted_steps(game, found) if has_solver(game.position.rules) else []
    start = found.progress
    for count, step in enumerate(steps, 1):
        if cancelled():
            return
        chance = _chance(game.frames[step], _CHART_SAMPLES, seed=0)
        progress = start + (1 - start) * count / len(steps)
        found = replace(found, chances={**found.chances, step: round(chance, 3)})
        if count % 10 == 0 and count < len(steps):
            yield replace(found, progress=progress)
    yield replace(found, progress=1.0)


def _find_the_end(game: Game, cancelled: Cancelled) -> Iterator[Review]:
    if game.is_won:
        yield Review(ending="won", last_winnable=game.cursor)
        return
    known, progress = Boundary(), 0.0
    for seconds in (_SEARCH_SECONDS, _LAST_TRY_SECONDS):
        for known in narrow(game, known, seconds, cancelled):  # noqa: B020
            progress += (0.5 - progress) / 8
            yield Review(progress, {}, None, known.last_winnable, known.first_lost)
    last, first = known.last_winnable, known.first_lost
    found = Review(0.5, {}, _ending(game, known), last, first)
    if last is not None and not cancelled():
        frame = game.frames[last]
        saving = _saving_move(game, last, known, cancelled)
        found = replace(found, saving_move=Arrow.of(frame.position, saving))
        if first == last + 1:
            played = first_move(game.frames[first])
            found = replace(found, blame=_blame(frame, played, saving, cancelled))
    yield found


def _ending(game: Game, known: Boundary) -> Ending:
    if known.last_winnable == game.cursor:
        return "still winnable"
    if known.first_lost is None:
        return "unknown"
    return "never winnable" if known.first_lost == 0 else "lost"


def _saving_move(game: Game, step: int, known: Boundary, cancelled: Cancelled) -> Move:
    """Prefer the fair hint's plan, which the player could have found, if it keeps the win."""
    if plan := plan_from(game.frames[step]):
        hinted = at_step(game, step).play(*plan)
        if solve_step(hinted, step + 1, _SEARCH_SECONDS, cancelled).verdict == "winnable":
            return plan[0]
    return known.moves[0]


def _blame(frame: Frame, played: Move, saving: Move, cancelled: Cancelled) -> Blame:
    """Compare the two moves over many ways that the unseen cards could have lain."""
    if len(set(unseen_cards(frame))) <= 1:
        return "mistake"
    theirs: list[float] = []
    better: list[float] = []
    for seed in range(_JUDGED_WORLDS):
        if cancelled():
            return "unclear"
        world = as_seen(frame, seed)
        theirs.append(_chance(world.after([played]), _SAMPLES_IN_A_WORLD, seed))
        better.append(_chance(world.after([saving]), _SAMPLES_IN_A_WORLD, seed))
    leads = [one - other for one, other in zip(better, theirs, strict=True)]
    doubt = _STANDARD_ERRORS * stdev(leads) / sqrt(len(leads))
    clear_lead = _CLEAR_LEAD * fmean(better)
    if fmean(leads) > max(clear_lead, doubt):
        return "mistake"
    return "bad luck" if fmean(leads) + doubt < clear_lead else "unclear"


def _chance(frame: Frame, samples: int, seed: int) -> float:
    position = as_seen(frame).position
    if position.is_won:
        return 1.0
    return fair_player(position.rules).chance(position, frame.stock_seen, samples, seed) or 0.0


def _charted_steps(game: Game, found: Review) -> list[int]:
    """Chart every step of a short game, and of a long one an even spread with the turning point."""
    stride = game.cursor // _MOST_CHARTED_STEPS + 1
    marked = {found.last_winnable or 0, found.first_lost or 0, game.cursor}
    return sorted({*range(0, game.cursor, stride), *marked})
