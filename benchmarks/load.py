"""Many players at one move a second, in every game, on loopback.

Time counts from when a move was due, so a server that falls behind cannot hide it.
"""

import argparse
import asyncio
import json
import random
import re
import time
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import psutil

import kabal
from benchmarks.lines import Line, batch, winning_lines
from benchmarks.report import Figure, show
from harness.browser.launch import Server, serving
from harness.histories import repeated
from kabal.app.requests import MOST_COMMANDS

LINES_PER_GAME = 5
WARM_UP_SECONDS = 5
ASKERS = 2
DRAWS_IN_A_PASS = 8
ANSWER = re.compile(rb"HTTP/1.1 (\d+).*?content-length: (\d+)", re.DOTALL)


@dataclass
class Tally:
    """What the players saw."""

    milliseconds: list[float] = field(default_factory=list)
    errors: int = 0
    hints: int = 0
    data_work: dict[str, list[float]] = field(default_factory=dict)
    """The seconds that each import, join and statistics page took."""


class Player:
    """One open connection. It speaks HTTP by hand, as it shares the cores with the server."""

    def __init__(self, index: int, lines: list[Line]) -> None:
        self._chance, self._lines = random.Random(index), lines
        # Each player comes from a network of their own, as seen through a proxy.
        self._headers = f"Host: localhost\r\nX-Forwarded-For: 10.0.{index // 256}.{index % 256}\r\n"
        self._headers += "Content-Type: application/json\r\nAccept-Encoding: identity\r\n"

    async def sit_down(self, port: int) -> None:
        """Join in the middle of a game."""
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        await self._deal()
        left = self._chance.randint(1, len(self._moves))
        while len(self._moves) > left:
            await self._move(min(MOST_COMMANDS, len(self._moves) - left))

    async def play(self, start: float, seconds: int, tally: Tally) -> None:
        """Move once a second, and deal again after a win."""
        first = start + self._chance.random()
        for second in range(WARM_UP_SECONDS + seconds):
            await asyncio.sleep(first + second - time.perf_counter())
            tally.errors += not await (self._move(1) if self._moves else self._deal())
            if second >= WARM_UP_SECONDS:
                tally.milliseconds.append(1000 * (time.perf_counter() - first - second))
        self._writer.close()

    async def _deal(self) -> bool:
        self._game, number, moves = self._chance.choice(self._lines)
        state = json.loads(await self._post("open", {"query": f"deal={number}"}))["state"]
        self._id, self._revision = state["id"], state["revision"]
        self._moves = moves[state["view"]["move_count"] :]
        return True

    async def _move(self, count: int) -> bool:
        moves, self._moves = self._moves[:count], self._moves[count:]
        answer = await self._post("commands", batch(self._id, self._revision, moves))
        self._revision += 1
        return b'"revision":%d,' % self._revision in answer and b'"messages":[]' in answer

    async def _post(self, route: str, body: object) -> bytes:
        text = json.dumps(body)
        start = f"POST /api/{self._game}/{route} HTTP/1.1\r\nContent-Length: {len(text)}\r\n"
        self._writer.write(f"{start}{self._headers}\r\n{text}".encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        if "Cookie" not in self._headers:
            self._headers += f"Cookie: {re.findall(rb'set-cookie: ([^;]+)', head)[0].decode()}\r\n"
        status, length = ANSWER.findall(head)[0]
        answer = await self._reader.readexactly(int(length))
        return answer if status == b"200" else b""


async def ask_for_hints(origin: str, tally: Tally) -> None:
    """Ask with no pause for the dearest hint: in draw three, once the stock has been seen."""
    async with httpx.AsyncClient(base_url=f"{origin}/api/klondike/", trust_env=False) as http:
        for number in range(1, 10**6):
            opening = await http.post("open", json={"query": f"deal={number}&draw=3"})
            game_id = opening.json()["state"]["id"]
            await http.post("commands", json=batch(game_id, 0, ["draw"] * DRAWS_IN_A_PASS))
            question = {"game_id": game_id, "revision": 1}
            events = (await http.post("hint", json=question, timeout=120)).text
            tally.hints += "event: Hint" in events
            tally.errors += "event: Hint" not in events


async def move_house(origin: str, line: Line, games: int, tally: Tally) -> None:
    """With no pause: import long histories on two devices, join them, and read the statistics."""

    async def timed(name: str, request: Awaitable[httpx.Response]) -> None:
        start = time.perf_counter()
        tally.errors += not (await request).is_success
        tally.data_work.setdefault(name, []).append(time.perf_counter() - start)

    def device(index: int) -> httpx.AsyncClient:
        network = {"X-Forwarded-For": f"10.1.{index // 256 % 256}.{index % 256}"}
        return httpx.AsyncClient(base_url=origin, headers=network, trust_env=False, timeout=None)  # noqa: S113

    async with device(0) as http:
        opening = await http.post(f"/api/{line.game}/open", json={"query": f"deal={line.number}"})
        game_id = opening.json()["state"]["id"]
        for revision, start in enumerate(range(0, len(line.moves), MOST_COMMANDS)):
            moves = batch(game_id, revision, line.moves[start:][:MOST_COMMANDS])
            await http.post(f"/api/{line.game}/commands", json=moves)
        export = (await http.get("/api/data/export")).content
    # Half of each device's games are on the other too.
    files = [await asyncio.to_thread(repeated, export, games, first) for first in (0, games // 2)]
    for index in count(1):
        async with device(index) as laptop, device(index) as phone:
            for http, file in zip((laptop, phone), files, strict=True):
                await timed("import", http.post("/api/data/import", content=file))
            code = (await laptop.post("/api/data/link")).json()["address"].partition("#")[2]
            await timed("join", phone.post("/api/data/join", json={"code": code}))
            await timed("statistics page", phone.get(f"/{line.game}/statistics"))


class Usage(NamedTuple):
    """What a server's processes have used."""

    megabytes: float
    cpu_seconds: float
    solver_seconds: float


def usage_of(server: Server) -> Usage:
    """The solver's processes are those of low priority, and those that have ended."""
    process = psutil.Process(server.pid)
    family = {process, *process.children(recursive=True)}
    solvers = {each for each in family if each.nice() > process.nice()}
    return Usage(
        sum(each.memory_info().rss for each in family - solvers) / 1e6,
        sum(sum(each.cpu_times()[:2]) for each in family - solvers),
        sum(sum(each.cpu_times()[:2]) for each in solvers)
        + sum(sum(each.cpu_times()[2:4]) for each in family),
    )


async def _load(
    server: Server, players: list[Player], line: Line, asked: argparse.Namespace
) -> list[Figure]:
    tally, askers, seconds = Tally(), [], asked.seconds
    for first in range(0, len(players), 20):
        await asyncio.gather(*(each.sit_down(server.port) for each in players[first:][:20]))
    if asked.hints:
        askers = [asyncio.create_task(ask_for_hints(server.origin, tally)) for _ in range(ASKERS)]
        while tally.hints < 10 and not any(asker.done() for asker in askers):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    if asked.history:
        askers.append(asyncio.create_task(move_house(server.origin, line, asked.history, tally)))
    start, tally.hints = time.perf_counter(), 0
    playing = asyncio.gather(*(each.play(start, seconds, tally) for each in players))
    await asyncio.sleep(WARM_UP_SECONDS + seconds / 2)
    halfway, moves_by_then = usage_of(server), len(tally.milliseconds)
    await playing
    last, moves = usage_of(server), len(tally.milliseconds) - moves_by_then
    cpu_ms = 1000 * (last.cpu_seconds - halfway.cpu_seconds) / moves
    solver_share = (last.solver_seconds - halfway.solver_seconds) / (seconds / 2)
    tally.errors += sum(not asker.cancel() for asker in askers)
    slowest = quantiles(tally.milliseconds, n=100)[-1]
    return [
        Figure("Median", median(tally.milliseconds), "ms"),
        Figure("99th percentile", slowest, "ms", 100 if askers else 50),
        Figure("Errors", tally.errors, "", 0),
        Figure("Server CPU time a move", cpu_ms, "ms"),
        Figure("Hints computed", tally.hints, ""),
        Figure(
            "Joins finished",
            len(tally.data_work.get("join", [])),
            "",
            int(bool(asked.history)),
            "at least",
        ),
        *(Figure(f"Slowest {name}", max(times), "s") for name, times in tally.data_work.items()),
        Figure("The solver's share of a core", 100 * solver_share, "%"),
        Figure("Memory at the end", last.megabytes, "MB"),
        Figure(
            "Its growth in the second half", 100 * (last.megabytes / halfway.megabytes - 1), "%", 5
        ),
    ]


def measure(crowd: int, lines: list[Line], asked: argparse.Namespace) -> Iterator[Figure]:
    """Put one load on a new server."""
    flags = [
        "--workers",
        asked.workers,
        *(["--database", asked.database] if asked.database else []),
    ]
    players = [Player(index, lines) for index in range(crowd)]
    with TemporaryDirectory() as folder, serving(Path(folder), 0, *flags) as server:
        yield from asyncio.run(_load(server, players, lines[0], asked))


def main() -> None:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, nargs="*", default=[300], help="one run for each")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--workers", default="2")
    parser.add_argument("--database", metavar="URL", help="default: a new SQLite file")
    parser.add_argument("--hints", action="store_true", help="keep the coach busy meanwhile")
    parser.add_argument(
        "--history", type=int, metavar="GAMES", help="import and join histories this long meanwhile"
    )
    asked = parser.parse_args()
    lines = [line for game in kabal.GAMES for line in islice(winning_lines(game), LINES_PER_GAME)]
    show((f"{crowd} players", measure(crowd, lines, asked)) for crowd in asked.players)


if __name__ == "__main__":
    main()
