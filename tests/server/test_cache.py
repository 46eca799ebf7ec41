"""The cache of replayed games stays within its size."""

from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.server import cache


def test_the_player_who_was_here_longest_ago_is_forgotten_first(monkeypatch):
    # Room for two games without a move.
    monkeypatch.setattr(cache, "_MOST_FRAMES", 70)
    games = cache.GameCache()
    for name in ("first", "second", "first", "third"):
        with games.lend(name) as lent:
            Player(MemorySaves(), cache=lent).table("klondike").current()
    for name, tables in {"first": ["klondike"], "second": [], "third": ["klondike"]}.items():
        with games.lend(name) as lent:
            assert list(lent) == tables
