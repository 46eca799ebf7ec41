"""Says what a line of moves is for: facts read off the engine, and then the facts in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kabal.coach.explaining.clearing import clearing_stretch
from kabal.coach.explaining.clearing_temptations import clearing_temptation
from kabal.coach.explaining.gains import Gain, as_far_as_known, building_stretch
from kabal.coach.explaining.steps import Step, steps_of
from kabal.coach.explaining.temptations import Temptation, building_temptation, early_turnover
from kabal.coach.explaining.tips import tip_for
from kabal.coach.explaining.wording import Translate, in_english, sentence
from kabal.engine.notation import Move
from kabal.play.game import Frame

__all__ = [
    "Advice",
    "Explanation",
    "Gain",
    "Step",
    "advise",
    "explain_each",
    "explain_line",
    "explain_plan",
]


@dataclass(frozen=True, slots=True)
class Explanation:
    """The few steps up to a gain."""

    steps: tuple[Step, ...]
    gain: Gain | None
    aim: Gain | None = None
    """Where the line is heading, if the gain only prepares for that."""

    @property
    def moves(self) -> list[Move]:
        """The moves that are explained."""
        return [move for step in self.steps for move in step.moves]

    def in_words(self, translate: Translate = in_english) -> str:
        """Say it, as in: Put K♣ in the gap, then Q♦ on it; that turns the card under Q♦."""
        return sentence(self.steps, self.gain, self.aim, translate)


@dataclass(frozen=True, slots=True)
class Advice:
    """All that a hint says."""

    plan: Explanation
    temptation: Temptation | None
    tip: str
    """The name of a rule of thumb, or nothing."""


def advise(frame: Frame, moves: Sequence[Move]) -> Advice:
    """Explain a plan, with the move that it passes over and the rule of thumb that it follows."""
    known = as_far_as_known(steps_of(frame, moves))
    plan = _first_stretch(known)
    if plan.steps[-1].after.is_won:
        return Advice(plan, None, "")
    if frame.position.rules.builds_down:
        tempting = building_temptation(plan.steps, plan.gain, known)
    else:
        tempting = clearing_temptation(known)
    tempting = tempting or early_turnover(known[0])
    return Advice(plan, tempting, tip_for(known, len(plan.steps), plan.gain, tempting))


def explain_plan(frame: Frame, moves: Sequence[Move], *, sees_all: bool = False) -> Explanation:
    """Explain legal moves, at least one, as far as their first gain.

    No unseen card is named, except that `sees_all` names the card that draws are waiting for.
    """
    return next(explain_line(frame, moves, sees_all=sees_all))


def explain_line(
    frame: Frame, moves: Sequence[Move], *, sees_all: bool = False
) -> Iterator[Explanation]:
    """Explain a whole line, gain by gain. Each part names only what has been seen by its start."""
    if sees_all and frame.position.rules.has_waste:
        frame = frame._replace(stock_seen=True)
    steps = steps_of(frame, moves)
    while steps:
        explanation = _first_stretch(steps)
        yield explanation
        steps = steps[len(explanation.steps) :]


def explain_each(frame: Frame, moves: Sequence[Move]) -> Iterator[Explanation]:
    """Give each move the explanation that a hint would give just before it."""
    steps = steps_of(frame, moves)
    for index, step in enumerate(steps):
        explanation = _first_stretch(steps[index:])
        for made in range(len(step.moves)):
            if made and step.passes_twin:
                rest = steps_of(step.frame.after(step.moves[:made]), step.moves[made:])
                explanation = _first_stretch(rest + steps[index + 1 :])
            yield explanation


def _first_stretch(line: Sequence[Step]) -> Explanation:
    stretch = building_stretch if line[0].before.rules.builds_down else clearing_stretch
    return Explanation(*stretch(as_far_as_known(line)))
