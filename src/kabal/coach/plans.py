"""Fair play. Hints come in plans that each show a card, win or clear more, so they cannot loop."""

from dataclasses import dataclass

from kabal.coach.shapes import cards_gone
from kabal.coach.sight import as_seen, shows_a_card
from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.play.game import Frame
from kabal.solver.budget import cpu_seconds
from kabal.solver.kernels import fair_player, quick_planner


@dataclass(frozen=True, slots=True)
class Autoplay:
    """A deal played by following the hints, with no undo."""

    won: bool
    moves: list[Move]
    ms: float
    plan_ms: list[float]
    """The CPU time of each hint that needed a search. The others continue a plan."""


def plan_from(frame: Frame, *, quick: bool = False) -> list[Move]:
    """Plan from the seen cards alone. An empty plan means that no way forward is in sight.

    A quick plan is for weighing many moves, and may differ from the hint.
    """
    seen, rules = as_seen(frame), frame.position.rules
    planner = quick_planner(rules) if quick else fair_player(rules).plan
    moves = planner(seen.position, seen.stock_seen)
    for length, move in enumerate(moves, 1):
        before, seen = seen, seen.after([move])
        if shows_a_card(before, seen) or seen.position.is_won:
            return moves[:length]
    return moves if cards_gone(seen.position) > cards_gone(frame.position) else []


def is_last_line(frame: Frame, plan: list[Move]) -> bool:
    """Whether a plan only clears what it can, as no win and no new card is in sight."""
    end = frame.after(plan)
    return not (end.position.is_won or shows_a_card(frame, end))


def autoplay(deal: Deal) -> Autoplay:
    """Follow the hints until they win or see no way forward."""
    return autoplay_from(Frame.at(deal.start()))


def autoplay_from(frame: Frame) -> Autoplay:
    """Do the same from any point of a game."""
    fair_player(frame.position.rules)
    started = cpu_seconds()
    moves: list[Move] = []
    plan_ms: list[float] = []
    while not frame.position.is_won:
        asked = cpu_seconds()
        plan = plan_from(frame)
        plan_ms.append(1000 * (cpu_seconds() - asked))
        if not plan:
            break
        frame = frame.after(plan)
        moves += plan
    ms = round(1000 * (cpu_seconds() - started), 3)
    return Autoplay(frame.position.is_won, moves, ms, plan_ms)
