"""Remembers the replayed games of the players who were here last."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from kabal.app.records import Loaded

# About 130 MB, for a thousand players. A game's deal weighs as much as some thirty frames.
_MOST_FRAMES = 200_000
_FRAMES_PER_DEAL = 30


class GameCache:
    """One game for each table, so it grows with the players and not with what they have played."""

    def __init__(self) -> None:
        self._by_player: OrderedDict[str, dict[str, Loaded]] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()

    @contextmanager
    def lend(self, player_id: str) -> Iterator[dict[str, Loaded]]:
        """Give a request a copy of a player's games, and keep what it leaves there."""
        games = dict(self._by_player.get(player_id, {}))
        yield games
        with self._lock:
            self._weight += _weight(games) - _weight(self._by_player.pop(player_id, {}))
            if games:
                self._by_player[player_id] = games
            while self._weight > _MOST_FRAMES:
                self._weight -= _weight(self._by_player.popitem(last=False)[1])


def _weight(games: dict[str, Loaded]) -> int:
    return sum(_FRAMES_PER_DEAL + len(loaded.game.frames) for loaded in games.values())
