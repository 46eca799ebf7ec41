"""What reviews have found in a player's games: one note for each game, and their sums."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from kabal.app.clock import Clock
from kabal.app.progress import note_progress, read_note
from kabal.app.reading import Limits
from kabal.app.saves import Saves
from kabal.coach.causes import KIND_NAMES, Kind

LUCK = "luck"
_PREFIX = "review/"
# As many as a note has room for.
_MOST_FINDINGS = 60


class Findings(NamedTuple):
    """What the reviews of one game have found."""

    variant: str
    reviewed: str
    """The key of the moves that stood at the last review."""
    found: Annotated[dict[str, str], Limits(maxItems=_MOST_FINDINGS)]
    """A kind of mistake or `LUCK`, by the move's key. Undo takes none of them back."""
    lessons: Annotated[list[str], Limits(maxItems=_MOST_FINDINGS)]
    """The keys of the last review's mistakes, in the order of the game."""


class Tally(NamedTuple):
    """One variant's findings. A move that is found in several tries at a deal counts once."""

    games: int
    mistakes: int
    bad_luck: int
    kinds: list[tuple[Kind, int]]
    """How many mistakes there are of each kind, with the commonest first."""


def findings_of(saves: Saves, game_id: str) -> Findings | None:
    """Return a game's findings, if it has been reviewed."""
    note = saves.progress_under([_PREFIX + game_id]).get(_PREFIX + game_id)
    return read_note(Findings, note) if note else None


def save_findings(saves: Saves, clock: Clock, game_id: str, findings: Findings) -> None:
    """Store a game's findings, or the last of them if they are very many."""
    found = dict(list(findings.found.items())[-_MOST_FINDINGS:])
    kept = findings._replace(found=found, lessons=findings.lessons[-_MOST_FINDINGS:])
    text = json.dumps(kept._asdict(), separators=(",", ":"))
    note_progress(saves, clock, _PREFIX + game_id, text)


def all_findings(saves: Saves) -> list[Findings]:
    """List every game's findings, with the latest last."""
    notes = sorted(saves.progress(_PREFIX).values())
    return [findings for note in notes if (findings := read_note(Findings, note))]


def mistakes_in(findings: Iterable[Findings]) -> dict[str, str]:
    """Give the kind of each mistake, by its key."""
    return {key: kind for key, kind in _verdicts(findings).items() if kind != LUCK}


def tally(findings: Iterable[Findings], variant: str) -> Tally:
    """Count a variant's findings."""
    own = [each for each in findings if each.variant == variant]
    kinds = Counter(_verdicts(own).values())
    bad_luck = kinds.pop(LUCK, 0)
    counts = [(kind, kinds[kind]) for kind in KIND_NAMES if kinds[kind]]
    return Tally(len(own), kinds.total(), bad_luck, sorted(counts, key=lambda each: -each[1]))


def _verdicts(findings: Iterable[Findings]) -> Mapping[str, str]:
    return {key: verdict for each in findings for key, verdict in each.found.items()}
