"""Kills the server again and again during play, and counts what was lost or doubled."""

import argparse
import random
import re
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.lines import Line, batch, winning_lines
from benchmarks.report import Figure, show
from harness.browser.launch import serving

PLAYERS = 4
LONGEST_LIFE_SECONDS = 0.5


class Player:
    """Plays as fast as it can and, like the page, repeats a request until it is answered."""

    def __init__(self, origin: str, answered: threading.Event) -> None:
        self._http = httpx.Client(base_url=origin, trust_env=False, timeout=30)
        self._answered = answered
        self.confirmed: dict[int, list[str]] = {}
        self.wins = self.cut_off = self.out_of_step = 0

    def play(self, lines: list[Line], enough: threading.Event) -> None:
        """Win one game after another."""
        for line in lines:
            state = self._insist("open", {"query": f"deal={line.number}"})["state"]
            played = self.confirmed[line.number] = []
            for move in line.moves:
                if enough.is_set():
                    return
                reply = self._insist("commands", batch(state["id"], state["revision"], [move]))
                played.append(move)
                state = reply["state"]
                self.out_of_step += reply["stale"] or state["view"]["move_count"] != len(played)
            self.wins += state["view"]["status"] == "won"

    def audit(self) -> tuple[int, int]:
        """Count the games that differ from what was confirmed, and the wins miscounted."""
        with closing(self._http) as http:
            games = http.get("/api/data/export").raise_for_status().json()["games"]
            page = http.get("/klondike/statistics").raise_for_status().text
        stored = [(game["number"], game["steps"]) for game in games if game["steps"]]
        expected = [(number, ";".join(moves)) for number, moves in self.confirmed.items() if moves]
        wins = re.findall(r'data-figure="won">.*?class="value">(\d+)', page, re.DOTALL)[0]
        wrong = len(set(stored) ^ set(expected)) + len(stored) - len(set(stored))
        return wrong, abs(int(wins) - self.wins)

    def _insist(self, route: str, body: object) -> Any:  # noqa: ANN401 - JSON
        while True:
            try:
                response = self._http.post(f"/api/klondike/{route}", json=body)
            except httpx.ConnectError:
                time.sleep(0.05)
            except httpx.TransportError:
                self.cut_off += 1
            else:
                self._answered.set()
                return response.raise_for_status().json()


def measure(kills: int, *flags: str) -> Iterator[Figure]:
    """Send SIGKILL at a random moment soon after each start."""
    source, chance = winning_lines("klondike"), random.Random(1)
    lines = [next(source) for _ in range(2 * kills)]
    answered, enough = threading.Event(), threading.Event()
    with TemporaryDirectory() as name, ThreadPoolExecutor(PLAYERS) as threads:
        port, players, playing = 0, list[Player](), []
        for life in range(kills + 1):
            with serving(Path(name), port, *flags) as server:
                answered.clear()
                if not players:
                    port = server.port
                    players = [Player(server.origin, answered) for _ in range(PLAYERS)]
                    playing = [threads.submit(each.play, lines, enough) for each in players]
                assert answered.wait(60), [each.exception(0) for each in playing if each.done()]
                time.sleep(chance.uniform(0, LONGEST_LIFE_SECONDS))
                if life == kills:
                    enough.set()
                    for each in playing:
                        each.result()
                    wrong, miscounted = zip(*(each.audit() for each in players), strict=True)
    moves = sum(len(moves) for each in players for moves in each.confirmed.values())
    yield Figure("Kills", kills, "")
    yield Figure(
        "Requests cut off", sum(each.cut_off for each in players), "", kills // 10, "at least"
    )
    yield Figure("Moves confirmed", moves, "", 1, "at least")
    yield Figure("Games won", sum(each.wins for each in players), "", kills // 10, "at least")
    yield Figure("Answers out of step", sum(each.out_of_step for each in players), "", 0)
    yield Figure("Games with a move lost or doubled", sum(wrong), "", 0)
    yield Figure("Wins miscounted", sum(miscounted), "", 0)


def main() -> None:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--database", metavar="URL", help="default: a new SQLite file")
    arguments = parser.parse_args()
    flags = ["--database", arguments.database] if arguments.database else []
    show([("faults", measure(arguments.kills, *flags))])


if __name__ == "__main__":
    main()
