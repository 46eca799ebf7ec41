"""The running total of Vegas scoring. It is read from the games and the moment of the last reset.

A deal is in the total if its first try began with Vegas scoring, after the reset. It counts once,
with the best of its tries as they stand. So no change of scoring takes a loss out or brings a win
in, no replay pays twice, and two devices that have the same games have the same total.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from kabal.app.clock import TICK, Clock
from kabal.app.progress import note_progress, read_note
from kabal.app.records import checked, game_name, undamaged
from kabal.app.saves import FURTHEST_MOMENT, GameRecord, Moment, PastGame, Saves
from kabal.engine.errors import KabalError
from kabal.engine.notation import FOUNDATION
from kabal.engine.scoring import vegas_points
from kabal.games import KINDS

# A database takes only so many ids in one query.
_GAMES_AT_A_TIME = 500
_DealKey = tuple[str, str]


class _Reset(NamedTuple):
    at: Moment


@dataclass(frozen=True, slots=True)
class RunningTotal:
    """The total in parts, so that the page can follow the game on the table without asking."""

    game_id: str
    counts: bool
    """Whether that game is a try that counts, or will be from its first move."""
    best_other_try: int | None
    other_deals: int


def points_in(record: GameRecord) -> int:
    """Score the moves that stand. Their spelling tells, so a long history needs no replay."""
    moves = " ".join(record.steps.split(";")[: record.cursor])
    up = moves.count(f"-{FOUNDATION}")
    return vegas_points(up, taken_back=moves.count(FOUNDATION) - up)


def points_by_id(saves: Saves, ids: Sequence[str]) -> dict[str, int]:
    """Score some stored games, passing over the damaged ones."""
    points = {}
    for start in range(0, len(ids), _GAMES_AT_A_TIME):
        for record in saves.games(ids[start : start + _GAMES_AT_A_TIME]):
            with suppress(KabalError):
                points[record.id] = points_in(checked(record))
    return points


def with_stake(saves: Saves, record: GameRecord) -> GameRecord:
    """Note a first move that is made with Vegas scoring. It follows the reset, on any clock."""
    if record.revision != 1 or record.scoring != "vegas":
        return record
    return record._replace(staked_at=max(record.played_at, _reset_at(saves, game_name(record))))


def reset(saves: Saves, clock: Clock, game: str) -> None:
    """Leave out every game that has begun."""
    stakes = [each.staked_at for tries in _tries(saves, game).values() for each in tries]
    latest = max([_reset_at(saves, game), *(at for at in stakes if at is not None)])
    moment = min(max(clock.now(), latest + TICK), FURTHEST_MOMENT)
    note_progress(saves, clock, _key(game), f'{{"at": {moment}}}')


def results(saves: Saves, game: str) -> list[int]:
    """List what each deal adds to the total."""
    counted = _counted(saves, game, _tries(saves, game))
    return [max(points.values()) for points in counted.values()]


def running_total(saves: Saves, on_table: GameRecord) -> RunningTotal:
    """Return the total, as it is seen from the game on the table."""
    game, deal = game_name(on_table), (on_table.variant, on_table.cards)
    tries = _tries(saves, game)
    counted = _counted(saves, game, tries)
    own = counted.pop(deal, {})
    will_count = on_table.revision == 0 and (bool(own) or deal not in tries)
    return RunningTotal(
        on_table.id,
        counts=on_table.id in own or will_count,
        best_other_try=max((own[each] for each in own.keys() - {on_table.id}), default=None),
        other_deals=sum(max(points.values()) for points in counted.values()),
    )


def _tries(saves: Saves, game: str) -> dict[_DealKey, list[PastGame]]:
    """Group the games in which a move was made by their deals, with the first try first."""
    tries = defaultdict(list)
    for rules in KINDS[game].vegas:
        games = undamaged(saves.history(rules.key))
        for each in sorted(games, key=lambda each: (each.created_at, each.id)):
            if each.revision > 0:
                tries[rules.key, each.cards].append(each)
    return dict(tries)


def _counted(
    saves: Saves, game: str, tries: dict[_DealKey, list[PastGame]]
) -> dict[_DealKey, dict[str, int]]:
    """Score the tries that count, by deal and by id."""
    since = _reset_at(saves, game)
    deal_of = {
        each.id: deal
        for deal, games in tries.items()
        if games[0].staked_at is not None
        and all(each.staked_at is None or each.staked_at >= since for each in games)
        for each in games
        if each.staked_at is not None
    }
    counted: dict[_DealKey, dict[str, int]] = {}
    for game_id, points in points_by_id(saves, list(deal_of)).items():
        counted.setdefault(deal_of[game_id], {})[game_id] = points
    return counted


def _reset_at(saves: Saves, game: str) -> float:
    note = saves.progress_under([_key(game)]).get(_key(game))
    last = read_note(_Reset, note) if note else None
    return last.at if last else -FURTHEST_MOMENT


def _key(game: str) -> str:
    return f"vegas/{game}"
