"""Three devices and a browser that plays on the server, over a network that fails in every way."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any
from unittest.mock import patch

from fastapi import FastAPI
from fastapi.testclient import TestClient

from harness.devices import DeviceTab, Json
from harness.tables import easy_deal
from kabal.app.player import Player
from kabal.app.progress import note_progress
from kabal.app.reading import read
from kabal.app.records import load
from kabal.app.requests import Batch, NewGame, OpenGame, ResumeGame
from kabal.app.saves import GameRecord
from kabal.server.http.visitor import COOKIE
from kabal.server.store.players import find_player
from kabal.server.store.saves import SqlSaves

_GAMES = "klondike", "spider"
_DEVICES, _TABS = 3, 2
_FAULT_CHANCE = 0.12


class _KilledError(Exception):
    """A tab ends before its transaction is stored."""


@dataclass
class Report:
    """What a run did, and what was wrong at its end."""

    faults: Counter[str] = field(default_factory=Counter)
    moves: int = 0
    games: int = 0
    lost_moves: int = 0
    lost_wins: int = 0
    differing: int = 0
    """How many devices ended with other saves or statistics than the server."""


class FaultRun:
    """One player's devices. A move is never played over an undone one, so each must survive."""

    def __init__(self, app: FastAPI, seed: int) -> None:
        self._app, self._chance, self._report = app, random.Random(seed), Report()
        self._http = TestClient(app)
        devices: list[dict[str, str]] = [{} for _ in range(_DEVICES)]
        self._tabs = [DeviceTab(rows, self._post) for rows in devices for _ in range(_TABS)]
        self._requests: list[tuple[DeviceTab, Json]] = []
        self._replies: list[tuple[DeviceTab, Json, Json]] = []
        self._confirmed: list[GameRecord] = []
        self._numbers = count()

    def run(self, faults: int) -> Report:
        """Go on until so many faults have struck. Then mend the network, and compare."""
        # Ids and deals are seeded too, so that a failure can be repeated.
        ids = random.Random(self._chance.random())
        with (
            patch("secrets.token_hex", lambda size: ids.randbytes(size).hex()),
            patch("secrets.randbits", ids.getrandbits),
            patch("kabal.app.dealing.random", ids),
        ):
            return self._run(faults)

    def _run(self, faults: int) -> Report:
        self._http.post("/api/klondike/open", json={}).raise_for_status()
        steps = self._play, self._ask, self._deliver, self._answer
        while self._report.faults.total() < faults:
            weights = 4, 2, 1 + len(self._requests), 1 + len(self._replies)
            self._chance.choices(steps, weights)[0]()
        while self._requests or self._replies:
            self._deliver()
            self._answer()
        for _ in range(_DEVICES + 1):
            for tab in self._tabs:
                tab.sync()
        return self._judge()

    def _strikes(self, fault: str) -> bool:
        if strikes := self._chance.random() < _FAULT_CHANCE:
            self._report.faults[fault] += 1
        return strikes

    def _next(self, queue: list[Any]) -> Any:  # noqa: ANN401
        """Take a message off the network, or None if there is none or it is lost."""
        if not queue:
            return None
        if len(queue) > 1 and self._strikes("delay"):
            self._chance.shuffle(queue)
        message = queue.pop(0)
        if self._strikes("repeat"):
            queue.append(message)
        return None if self._strikes("drop") else message

    def _in_tab(self, tab: DeviceTab, work: Any) -> Any:  # noqa: ANN401
        """Do some work in a transaction, or return None if the tab is or gets killed."""
        if tab not in self._tabs:
            return None
        with suppress(_KilledError), tab.transaction():
            result = work()
            if self._chance.random() < 1 / 3 and self._strikes("kill"):
                self._tabs[self._tabs.index(tab)] = DeviceTab(tab.rows, self._post)
                raise _KilledError
            return result
        return None

    def _post(self, request: Json) -> Json:
        reply: Json = self._http.post("/api/sync", json=request).raise_for_status().json()
        return reply

    def _ask(self, tab: DeviceTab | None = None) -> None:
        tab = tab or self._chance.choice(self._tabs)
        self._requests.append((tab, tab.request()))

    def _deliver(self) -> None:
        if message := self._next(self._requests):
            tab, request = message
            self._replies.append((tab, request, self._post(request)))

    def _answer(self) -> None:
        if message := self._next(self._replies):
            tab, request, reply = message
            outcome = self._in_tab(tab, partial(tab.replica.take_in, request, reply))
            if outcome and outcome.again and self._chance.random() < 1 / 2:
                self._ask(tab)

    def _play(self) -> None:
        if self._chance.random() < 1 / (_DEVICES + 1):
            with self._app.state.database.begin() as db:
                record = self._act(self._on_server(db))
        else:
            tab = self._chance.choice(self._tabs)
            record = self._in_tab(tab, partial(self._act, tab.player))
        if record and record.steps:
            self._confirmed.append(record)

    def _on_server(self, db: Any) -> Player:  # noqa: ANN401
        found = find_player(db, self._http.cookies[COOKIE], lock=True)
        if found is None:
            raise RuntimeError("The player is gone.")
        return Player(SqlSaves(db, *found))

    def _act(self, player: Player) -> GameRecord:
        """Do one thing that a player does, and return the game that is then on the table."""
        chance, name = self._chance, self._chance.choice(_GAMES)
        note_progress(player.saves, player.clock, f"note/{chance.randrange(9)}", name)
        player.open(name, OpenGame())
        record, game = player.table(name).current()
        deeds = {"move": 14, "undo": 1, "new": 1, "back": 1, "win": 1, "peek": 1, "option": 1}
        another = NewGame(replaces=record.id, query=f"deal={1 + next(self._numbers)}")
        match chance.choices(list(deeds), list(deeds.values()))[0]:
            case "new":
                player.new(name, another)
            case "back":
                left = player.new(name, another).set_aside
                player.resume(name, ResumeGame(game_id=left or player.table(name).current()[0].id))
            case "win":
                cards, moves = easy_deal()
                name = "klondike"
                replaces = player.table(name).current().record.id
                player.new(name, NewGame(replaces=replaces, query=f"cards={cards}"))
                self._send(player, name, [{"action": "move", "move": move} for move in moves])
            case "peek":
                player.saves.change_game(record.id, {"peeked_at": player.clock.now()})
            case "option":
                player.set_options({chance.choice(["sounds", "show_clock"]): chance.random() < 0.5})
            case _ if game.is_won:
                player.new(name, another)
            case "undo":
                self._send(player, name, [{"action": "undo"}])
            case _ if game.can_redo:
                self._send(player, name, [{"action": "redo"}])
            case _ if legal := game.legal_moves():
                self._send(player, name, [{"action": "move", "move": str(chance.choice(legal))}])
        return player.table(name).current().record

    def _send(self, player: Player, name: str, commands: list[Json]) -> None:
        record = player.table(name).current().record
        batch = {"id": f"b{next(self._numbers)}", "game_id": record.id, "revision": record.revision}
        batch |= {"elapsed_ms": record.elapsed_ms + 1000, "commands": commands}
        player.commands(name, read(Batch, batch))
        self._report.moves += len(commands)

    def _judge(self) -> Report:
        report = self._report
        with self._app.state.database.connect() as db:
            server = self._on_server(db)
            expected, kept = _picture(server), [load(each).record for each in server.saves.games()]
        for tab in self._tabs[::_TABS]:
            with tab.transaction() as player:
                report.differing += _picture(player) != expected or tab.replica.has_news
        for record in self._confirmed:
            report.lost_moves += not any(
                each.cards == record.cards and f"{each.steps};".startswith(f"{record.steps};")
                for each in kept
            )
        wins = {each.won_at for each in self._confirmed} - {None}
        report.lost_wins = len(wins - {each.won_at for each in kept})
        report.games = len(kept)
        return report


def _picture(player: Player) -> object:
    """A deal that nobody touched may linger on one host, where nothing shows it."""
    data = player.data()
    games = [each for each in data.games if each.revision or each.id in data.on_table.values()]
    return data._replace(games=games), [player.statistics(name).summary for name in _GAMES]
