"""Tells whether one copy of a game was played on from another, and joins two such copies.

A lineage names each stretch of play and the revision at which it ended: ``4f1c…:12 90d3…:40``.
A stretch has a random name, so neither a clock nor a device's identity is trusted.

>>> first = traced("", 12, set())
>>> here, there = traced(first, 13, set()), traced(first, 40, set())
>>> descends(here, first), descends(here, there), descends(there, here)
(True, False, False)
"""

import secrets
from typing import Annotated, NamedTuple

from kabal.app.reading import Limits
from kabal.app.saves import GameRecord

LINEAGE = r"([0-9a-f]{12}:[0-9]{1,16}( [0-9a-f]{12}:[0-9]{1,16})*)?"
Lineage = Annotated[str, Limits(maxLength=100_000, pattern=LINEAGE)]


class Version(NamedTuple):
    """A game as it travels. The hints' plan stays behind."""

    record: GameRecord
    lineage: Lineage

    def plain(self) -> dict[str, object]:
        """Spell it for JSON."""
        return {"record": self.record._asdict(), "lineage": self.lineage}


def last_revision(lineage: str) -> int:
    """Return how far a lineage goes."""
    return int(lineage.rpartition(":")[2] or 0)


def traced(lineage: str, revision: int, own: set[str]) -> str:
    """Bring a lineage up to a revision. Only the caller's `own` stretches may grow."""
    if revision == last_revision(lineage):
        return lineage
    if revision < last_revision(lineage):
        return traced("", revision, own)
    head = lineage.rpartition(":")[0]
    if head.rpartition(" ")[2] in own:
        return f"{head}:{revision}"
    own.add(name := secrets.token_hex(6))
    return f"{lineage} {name}:{revision}".lstrip()


def descends(later: str, earlier: str) -> bool:
    """Whether a lineage passes through the end of another."""
    head, colon, _ = earlier.rpartition(":")
    if not later.startswith(head + colon):
        return False
    return not earlier or int(later[len(head) + 1 :].partition(" ")[0]) >= last_revision(earlier)


def deal_in(record: GameRecord) -> tuple[object, ...]:
    """Return what no play changes."""
    return record.variant, record.cards, record.number


def play_in(record: GameRecord) -> tuple[object, ...]:
    """Return what a replay depends on."""
    return *deal_in(record), record.steps, record.cursor


def joined(newer: GameRecord, older: GameRecord) -> GameRecord:
    """Return the newer copy, with what the older knows. The earliest win and help stand."""
    both = newer, older
    if newer.revision == older.revision:
        # These change without a move, so neither copy is the newer for them.
        last = max(both, key=lambda it: (it.played_at, it.scoring is None, it.scoring))
        newer = newer._replace(
            played_at=last.played_at,
            scoring=last.scoring,
            created_at=max(each.created_at for each in both),
            last_batch=max(each.last_batch for each in both),
            left_at=_earliest(newer.left_at, older.left_at),
        )
    wins = [each for each in both if each.won_at is not None]
    first = min(wins, key=lambda it: (it.won_at, it.won_ms or 0), default=newer)
    return newer._replace(
        elapsed_ms=max(each.elapsed_ms for each in both),
        peeked_at=_earliest(newer.peeked_at, older.peeked_at),
        staked_at=_earliest(newer.staked_at, older.staked_at),
        won_at=first.won_at,
        won_ms=first.won_ms,
        won_moves=first.won_moves,
        won_points=first.won_points,
    )


def _earliest(*moments: float | None) -> float | None:
    return min((moment for moment in moments if moment is not None), default=None)
