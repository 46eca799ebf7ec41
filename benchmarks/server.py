"""Times 2,000 moves over HTTP on loopback, and weighs the server."""

import json
import random
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil

import kabal
from benchmarks.lines import batch, winning_lines
from benchmarks.report import Figure, run
from harness.browser.launch import serving

EARLY_MOVE = 200
LATE_MOVE = 2000
WINDOW = 50
"""One move is too noisy to time, so each mark stands for the moves that lead up to it."""
GAMES_PLAYED = 3
DEALS_TRIED = 500


class Client:
    """One player, on a connection that is kept open as a browser's is."""

    def __init__(self, connection: HTTPConnection, game: str, number: int) -> None:
        self._connection = connection
        self._game = game
        self._headers = {"Content-Type": "application/json"}
        self._state = self._post("open", {"query": f"deal={number}"})[0]["state"]

    def play(self, move: kabal.Move) -> float:
        """Play a move, and return the milliseconds from request to whole answer."""
        revision = self._state["revision"]
        reply, milliseconds = self._post(
            "commands", batch(self._state["id"], revision, [str(move)])
        )
        self._state = reply["state"]
        assert self._state["revision"] == revision + 1, reply["messages"]
        return milliseconds

    def _post(self, route: str, body: object) -> tuple[Any, float]:
        request = json.dumps(body).encode()
        start = time.perf_counter()
        self._connection.request("POST", f"/api/{self._game}/{route}", request, self._headers)
        response = self._connection.getresponse()
        answer = response.read()
        milliseconds = (time.perf_counter() - start) * 1000
        assert response.status == 200, answer
        if cookie := response.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return json.loads(answer), milliseconds


def long_games(name: str) -> Iterator[tuple[int, list[kabal.Move]]]:
    """Yield the numbers and moves of deals on which seeded random play lasts long enough."""
    for number in range(1, DEALS_TRIED):
        chance, game = random.Random(number), kabal.deal(name, number)
        for _ in range(LATE_MOVE):
            if game.is_won or not (moves := game.legal_moves()):
                break
            game = game.play(chance.choice(moves))
        else:
            yield number, game.moves


def measure(game: str) -> Iterator[Figure]:
    """Play some long games on a fresh server, or some wins where no game can be long."""
    can_be_long = kabal.deal(game, 1).deal.rules.builds_down
    wins = ((line.number, list(map(kabal.Move.parse, line.moves))) for line in winning_lines(game))
    games, timings = long_games(game) if can_be_long else wins, []
    with TemporaryDirectory() as folder, serving(Path(folder)) as server:
        process, most_bytes = psutil.Process(server.pid), 0
        for _ in range(GAMES_PLAYED):
            number, moves = next(games)
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
                client = Client(connection, game, number)
                timings.append([client.play(move) for move in moves])
            family = [process, *process.children(recursive=True)]
            most_bytes = max(most_bytes, sum(each.memory_info().rss for each in family))

    every_move = [each for moves in timings for each in moves]
    yield Figure("Median move", median(every_move), "ms", 5)
    yield Figure("99th percentile", quantiles(every_move, n=100)[-1], "ms")
    yield Figure("Resident memory", most_bytes / 1e6, "MB", 150)
    if not can_be_long:
        return
    early, late = (
        median(each for moves in timings for each in moves[mark - WINDOW : mark])
        for mark in (EARLY_MOVE, LATE_MOVE)
    )
    yield Figure(f"Move {EARLY_MOVE:,}", early, "ms")
    yield Figure(f"Move {LATE_MOVE:,}", late, "ms")
    yield Figure(f"Move {LATE_MOVE:,} over move {EARLY_MOVE:,}", late / early, "times", 2)


if __name__ == "__main__":
    run(__doc__, measure)
