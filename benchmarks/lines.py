"""Real games for a benchmark's players: deals from the catalogue, with the solver's wins."""

from collections.abc import Iterator
from typing import NamedTuple

import kabal
from kabal.games import rules_for
from kabal.games.catalogue import shelf


class Line(NamedTuple):
    """A deal and the moves that win it."""

    game: str
    number: int
    moves: list[str]


def winning_lines(game: str) -> Iterator[Line]:
    """Yield one deal after another, never the same twice."""
    for number in shelf(rules_for(game), "easy"):
        if moves := kabal.solve(kabal.deal(game, number), nodes=100_000).moves:
            yield Line(game, number, list(map(str, moves)))


def batch(game_id: str, revision: int, moves: list[str]) -> dict[str, object]:
    """Spell moves as the page does. A repeat gets the same id."""
    return {
        "id": f"batch{revision}",
        "game_id": game_id,
        "revision": revision,
        "elapsed_ms": 1000 * revision,
        "commands": [{"action": "move", "move": move} for move in moves],
    }
