"""Many players at one move a second, in every game, with their devices as hosts.

A device sends its moves 12 s after the first of them. Time counts from when that was due, so a
server that falls behind cannot hide it.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import time
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import kabal
from benchmarks.lines import Line, winning_lines
from benchmarks.load import ANSWER, LINES_PER_GAME, Tally, usage_of
from benchmarks.report import Figure, show
from harness.browser.launch import Server, serving
from kabal.app.records import new_record, with_win
from kabal.app.saves import GameRecord, TableRecord
from kabal.app.versions import Version, traced
from kabal.play.game import Frame

PERIOD_SECONDS = 12


class Script(NamedTuple):
    """A game worked out beforehand, as the devices share the cores with the server."""

    game: str
    start: GameRecord
    moves: list[str]
    win: Frame

    @staticmethod
    def of(line: Line) -> "Script":
        """Play a line through."""
        game = kabal.deal(line.game, line.number)
        return Script(line.game, new_record(game.deal, 0), line.moves, game.play(*line.moves).frame)


class Device:
    """Sends what a `Replica` would, and speaks HTTP by hand."""

    def __init__(self, index: int, scripts: list[Script]) -> None:
        self._chance, self._scripts = random.Random(index), scripts
        # Each player comes from a network of their own, as seen through a proxy.
        self._headers = f"Host: localhost\r\nX-Forwarded-For: 10.0.{index // 256}.{index % 256}\r\n"
        self._headers += "Content-Type: application/json\r\nAccept-Encoding: gzip\r\n"
        self._headers += f"Cookie: kabal_player={secrets.token_urlsafe(32)}\r\n"
        self._place: dict[str, object] = {"player": None, "since": 0}
        self._news: dict[str, dict[str, Any]] = {"games": {}, "tables": {}, "shelves": {}}
        self._on_table: dict[str, str] = {}
        self._stretches: set[str] = set()
        self._dealt = 0

    async def sit_down(self, port: int) -> bool:
        """Join in the middle of a game."""
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        await self._exchange()
        self._deal()
        self._move(self._chance.randrange(len(self._script.moves)))
        return await self._exchange()

    async def play(self, start: float, periods: int, tally: Tally) -> None:
        """Move once a second, and deal again after a win."""
        first = start + PERIOD_SECONDS * self._chance.random()
        for due in (first + PERIOD_SECONDS * period for period in range(periods)):
            await asyncio.sleep(due - time.perf_counter())
            self._move(PERIOD_SECONDS)
            is_stored = await self._exchange()
            tally.errors += not is_stored
            tally.milliseconds.append(1000 * (time.perf_counter() - due))
        self._writer.close()

    def _deal(self) -> None:
        self._script = script = self._chance.choice(self._scripts)
        record = script.start._replace(id=secrets.token_hex(16), created_at=time.time())
        self._version, self._dealt = Version(record, ""), self._dealt + 1
        seen = [self._on_table.get(script.game, record.id)]
        self._on_table[script.game] = record.id
        self._news["tables"][script.game] = {**TableRecord(record.id, 0)._asdict(), "seen": seen}
        self._news["shelves"][f"{record.variant} easy"] = {"seed": 1, "taken": self._dealt}

    def _move(self, count: int) -> None:
        (record, lineage), moves = self._version, self._script.moves
        left, done = len(moves) - record.cursor, min(record.cursor + count, len(moves))
        record = record._replace(
            steps=";".join(moves[:done]),
            cursor=done,
            revision=done,
            elapsed_ms=1000 * done,
            played_at=time.time(),
            last_batch=secrets.token_hex(8),
        )
        if done == len(moves):
            record = with_win(record, self._script.win)
        self._version = Version(record, traced(lineage, done, self._stretches))
        self._news["games"][record.id] = self._version.plain()
        if done == len(moves):
            self._deal()
            self._move(count - left)

    async def _exchange(self) -> bool:
        """Return whether the server took every game just as it was sent."""
        text = json.dumps({"format": 1, "options": {}, **self._place, **self._news})
        self._news = {name: {} for name in self._news}
        start = f"POST /api/sync HTTP/1.1\r\nContent-Length: {len(text)}\r\n"
        self._writer.write(f"{start}{self._headers}\r\n{text}".encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        status, length = ANSWER.findall(head)[0]
        body = await self._reader.readexactly(int(length))
        if status != b"200":
            return False
        is_packed = b"content-encoding: gzip" in head
        reply = json.loads(zlib.decompress(body, wbits=31) if is_packed else body)
        self._place = {name: reply[name] for name in self._place}
        on_table = {game: table["game_id"] for game, table in reply["tables"].items()}
        is_taken = not (reply["afresh"] or reply["games"] or reply["refused"])
        return is_taken and on_table == self._on_table


async def _load(server: Server, devices: list[Device], periods: int) -> list[Figure]:
    tally = Tally()
    for first in range(0, len(devices), 10):
        seated = await asyncio.gather(
            *(each.sit_down(server.port) for each in devices[first:][:10])
        )
        tally.errors += seated.count(False)
    # The client's own pauses would count against the server.
    gc.freeze()
    start, before = time.perf_counter() + 1, usage_of(server)
    await asyncio.gather(*(each.play(start, periods, tally) for each in devices))
    after, times = usage_of(server), tally.milliseconds
    cpu_ms = 1000 * (after.cpu_seconds - before.cpu_seconds) / len(times)
    return [
        Figure("Exchanges a second", len(devices) / PERIOD_SECONDS, ""),
        Figure("Median", median(times), "ms"),
        Figure("99th percentile", quantiles(times, n=100)[-1], "ms", 100),
        Figure("Errors", tally.errors, "", 0),
        Figure("From a move to the server, at worst", PERIOD_SECONDS + max(times) / 1000, "s", 15),
        Figure("Server CPU time an exchange", cpu_ms, "ms"),
        Figure("Memory at the end", after.megabytes, "MB"),
    ]


def measure(crowd: int, scripts: list[Script], asked: argparse.Namespace) -> Iterator[Figure]:
    """Put one load on a new server."""
    flags = ["--workers", asked.workers]
    flags += ["--database", asked.database] if asked.database else []
    with TemporaryDirectory() as folder, serving(Path(folder), 0, *flags) as server:
        devices = [Device(index, scripts) for index in range(crowd)]
        yield from asyncio.run(_load(server, devices, max(1, asked.seconds // PERIOD_SECONDS)))


def main() -> None:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, nargs="*", default=[3000], help="one run for each")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--workers", default="2")
    parser.add_argument("--database", metavar="URL", help="default: a new SQLite file")
    asked = parser.parse_args()
    lines = [line for game in kabal.GAMES for line in islice(winning_lines(game), LINES_PER_GAME)]
    scripts = list(map(Script.of, lines))
    show((f"{crowd} players", measure(crowd, scripts, asked)) for crowd in asked.players)


if __name__ == "__main__":
    main()
