"""How the application reaches the solver, which a host runs where it holds up no move."""

from collections.abc import AsyncGenerator, Callable, Iterator
from dataclasses import dataclass
from typing import Literal, Protocol

from kabal.coach.verdicts import Cancelled
from kabal.engine.errors import KabalError
from kabal.engine.rules import Rules

Job = Callable[[Cancelled], Iterator[object]]
"""Work that can be pickled, and that yields its answers as they come."""
Length = Literal["quick", "long"]


class CoachError(KabalError):
    """The coach cannot answer just now."""


@dataclass(frozen=True, slots=True)
class Waiting:
    """Why an answer will take a while."""

    cause: Literal["compiling", "starting", "busy", "restarting", "thinking"]


class Searches(Protocol):
    """Runs one player's searches. A quick one does not wait for a long one."""

    def __call__(self, length: Length, rules: Rules, job: Job) -> AsyncGenerator[object]:
        """Yield a job's answers, and what it is `Waiting` for. Closing this cancels the job."""
