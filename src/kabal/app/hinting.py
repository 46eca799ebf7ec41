"""A plan as the page gets it, in the player's words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from kabal.app.records import Loaded
from kabal.coach import jobs
from kabal.coach.explaining import Explanation, advise, explain_line
from kabal.coach.explaining.wording import caution
from kabal.coach.hints import Arrow
from kabal.coach.plans import is_last_line
from kabal.coach.verdicts import Cancelled
from kabal.engine.errors import N_
from kabal.engine.notation import Move
from kabal.games.guides.index import GUIDES
from kabal.play.game import Frame


@dataclass(frozen=True, slots=True)
class PlanStep:
    """One numbered step of a plan."""

    arrow: Arrow
    count: int
    """How many times the move is made: more than once in a run of draws."""
    base: int | None
    """The card that it is put on, which earlier steps may have to uncover."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """Some of a long line's steps, up to their gain."""

    words: str
    steps: list[PlanStep]


@dataclass(frozen=True, slots=True)
class Outlook(jobs.Outlook):
    """A verdict, with the whole solution explained."""

    stretches: list[Stretch]


@dataclass(frozen=True, slots=True)
class TipLink:
    """A rule of thumb, and its place in the game's guide."""

    advice: str
    anchor: str


@dataclass(frozen=True, slots=True)
class Hint:
    """The next move, and the plan that it begins. Empty when no way forward is in sight."""

    arrow: Arrow | None = None
    why: str | None = None
    sees_all: bool = False
    steps: list[PlanStep] = field(default_factory=list)
    caution: str | None = None
    """What speaks against a tempting move."""
    tip: TipLink | None = None


def shown_steps(plan: Explanation) -> list[PlanStep]:
    """List the steps as the page numbers them."""
    return [
        PlanStep(step.arrow, len(step.moves), step.base.serial if step.base else None)
        for step in plan.steps
    ]


def tip_link(game: str, name: str, translate: Callable[..., str]) -> TipLink | None:
    """Find a rule of thumb in a game's guide. One that is not there does not hold in that game."""
    tip = GUIDES[game].tips.get(name) if game in GUIDES else None
    return TipLink(translate(tip.advice), f"tip-{name}") if tip else None


def hint_of(loaded: Loaded, plan: list[Move], translate: Callable[..., str]) -> Hint:
    """Explain a plan for the game as it stands."""
    if not plan:
        return Hint()
    record, game = loaded
    advice = advise(game.frame, plan)
    hint = Hint(
        arrow=Arrow.of(game.position, plan[0]),
        why=advice.plan.in_words(translate),
        sees_all=record.peeked_at is not None,
        steps=shown_steps(advice.plan),
        caution=caution(advice.temptation, translate) if advice.temptation else None,
        tip=tip_link(game.deal.rules.game, advice.tip, translate),
    )
    if not is_last_line(game.frame, plan):
        return hint
    warning = translate(N_("No win is in sight, but more cards can still be cleared."))
    return replace(hint, caution=warning, tip=None)


def explained_outlook(
    packed: jobs.Packed, frame: Frame, translate: Callable[..., str], cancelled: Cancelled
) -> Iterator[object]:
    """Do `jobs.outlook` and word its solution. That takes long enough to belong in the worker."""
    for answer in jobs.outlook(packed, cancelled):
        if isinstance(answer, jobs.Outlook):
            moves = [Move.parse(arrow.move) for arrow in answer.solution]
            plans = explain_line(frame, moves, sees_all=True)
            stretches = [Stretch(plan.in_words(translate), shown_steps(plan)) for plan in plans]
            yield Outlook(answer.verdict, answer.solution, stretches)
        else:
            yield answer
