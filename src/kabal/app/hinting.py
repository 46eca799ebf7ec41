"""A plan as the page gets it, in the player's words."""

from collections.abc import Callable
from dataclasses import dataclass

from kabal.app.records import Loaded
from kabal.coach.hints import Arrow, reason_for
from kabal.engine.notation import Move


@dataclass(frozen=True, slots=True)
class Hint:
    """A move and its reason. Neither is there when no way forward is in sight."""

    arrow: Arrow | None = None
    why: str | None = None
    sees_all: bool = False


def hint_of(loaded: Loaded, plan: list[Move], translate: Callable[..., str]) -> Hint:
    """Explain a plan for the game as it stands."""
    if not plan:
        return Hint()
    record, game = loaded
    reason = reason_for(game.frame, plan)
    why = translate(reason.template, card=reason.card)
    return Hint(Arrow.of(game.position, plan[0]), why, record.peeked_at is not None)
