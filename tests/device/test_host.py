"""The device's `Host` in plain Python, with a dict for its database."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from harness.puzzles import a_puzzle
from harness.tables import easy_deal
from kabal.app.player import Player
from kabal.browser.host import Host
from kabal.engine.errors import KabalError
from tests.support.api import BaseTab, Tab, running_app


class HostTab(BaseTab):
    """Does what the worker does around each request."""

    def __init__(self, rows=(), game="klondike"):
        super().__init__(game)
        self.host, self.rows, self.room = Host(), {}, float("inf")
        self.load(dict(rows))

    def load(self, rows):
        self.rows |= rows
        self.host.load(json.dumps(list(rows.items())))

    def request(self, path, body=None, language="en"):
        content = memoryview(body) if isinstance(body, bytes) else json.dumps(body) if body else ""
        status, content, _ = self.host.answer(path, content, language)
        self.rows |= dict(json.loads(self.host.commit()))
        return status, json.loads(content)

    def ask(self, route, **body):
        status, reply = self.request(f"{self.game}/{route}", body)
        assert status == 200, reply
        self.state = reply["state"]
        return reply

    async def transact(self, work):
        work()
        self.room -= len(changed := dict(json.loads(self.host.commit())))
        if self.room < 0:
            self.host.forget()
            self.load(self.rows)
            return False
        self.rows |= changed
        return True

    def consult(self, route):
        async def searches(_length, _rules, job):
            for answer in job(lambda: False):
                yield answer

        events, path = [], f"{self.game}/{route}"
        body = json.dumps({"game_id": self.state["id"], "revision": self.state["revision"]})
        asyncio.run(self.host.stream(path, body, "en", searches, self.transact, events.append))
        found = re.findall(r"event: (\w+)\ndata: (.*)", "".join(events))
        return {name: json.loads(data) for name, data in found}


class ServerTab(Tab):
    def request(self, path, body=None, language="en"):
        headers, address = {"Accept-Language": language}, f"/api/{path}"
        if isinstance(body, bytes):
            response = self.http.post(address, content=body, headers=headers)
        else:
            response = self.http.request(
                "GET" if body is None else "POST", address, json=body, headers=headers
            )
        return response.status_code, response.json()


def a_session(tab):
    """Yield the replies to requests of each kind."""
    cards, moves = easy_deal()
    yield tab.open("draw=3&deal=7")
    first = tab.state["id"]
    batch = tab.batch("draw", "draw", "undo", elapsed_ms=3000)
    yield tab.ask("commands", **batch)
    yield tab.ask("commands", **batch)
    yield tab.ask("commands", **batch | {"id": "too-late"})
    yield tab.request("klondike/commands", tab.batch("t1-t1"), "nb")
    yield tab.request("options", {"theme": "dark", "left_handed": True})
    yield tab.request("klondike/share")[1]["path"]
    yield tab.ask("new", query=f"cards={cards}", replaces=first)
    yield tab.play(*moves, elapsed_ms=60_000)
    yield tab.request(f"klondike/steps?game_id={first}&first=1")
    linked = tab.request(f"klondike/share?what=game&game_id={first}")[1]["path"]
    yield tab.request("klondike/linked/steps", {"query": linked.partition("?")[2]})
    yield tab.request("klondike/watched", {"game_id": first})
    yield tab.ask("resume", game_id=first)
    yield tab.ask("play-on", game_id=first, step=0)
    yield tab.open("deal=7&passes=1")
    yield tab.ask("scoring", scoring="vegas", replaces=tab.state["id"])
    yield tab.play("draw")
    yield tab.request("klondike/total")
    yield tab.request("klondike/reset-total", {})
    yield tab.request("spider/open", {"query": "suits=2&deal=7"})
    puzzle = a_puzzle("turn")
    subject = {"kind": "puzzle", "key": puzzle.id}
    command = {"action": "move", "move": str(puzzle.solution[0])}
    yield tab.request("exercises/puzzle", {"daily": "yes", "today": "2026-05-17"}, "nb")
    yield tab.request("exercises/begin", subject)
    yield tab.request("exercises/move", subject | {"command": command})
    yield tab.request("exercises/answer", subject, "nb")
    yield tab.request("exercises/level", {"today": None})
    yield tab.request("exercises/lessons", {"game": "klondike", "game_id": first})
    export = (Path(__file__).parents[1] / "released/1/export.json").read_bytes()
    yield tab.request("data/import", export)
    for path, body in [
        ("klondike/open", {"query": "draw=2"}),
        ("klondike/linked/steps", {"query": "deal=7"}),
        ("klondike/share?what=challenge", None),
        ("klondike/resume", {"game_id": "unknown"}),
        ("exercises/puzzle", {"key": "poker-1"}),
        ("poker/open", {"query": ""}),
        ("data/import", export[:100]),
    ]:
        status, reply = tab.request(path, body, "nb")
        yield 400 <= status < 500, reply["error"]


def with_ids_numbered(replies):
    ids = {}
    text = json.dumps(list(replies))
    return json.loads(re.sub("[0-9a-f]{32}", lambda it: str(ids.setdefault(it[0], len(ids))), text))


def test_the_device_answers_as_the_server_does(tmp_path):
    with running_app(tmp_path) as app:
        expected = with_ids_numbered(a_session(ServerTab(app)))
    for ours, theirs in zip(with_ids_numbered(a_session(HostTab())), expected, strict=True):
        assert ours == theirs


@pytest.fixture
def tab():
    tab = HostTab()
    tab.open("deal=7")
    tab.play("draw")
    return tab


def test_a_batch_that_is_repeated_after_a_restart_counts_once(tab):
    batch = tab.batch("draw")
    tab.ask("commands", **batch)
    again = HostTab(tab.rows)
    assert not again.ask("commands", **batch)["stale"]
    assert again.move_count == 2


@pytest.mark.parametrize("error", [KabalError("No."), RuntimeError()])
def test_a_request_that_fails_halfway_leaves_nothing(tab, monkeypatch, error):
    def fail(player, _changes):
        player.saves.clear()
        raise error

    monkeypatch.setattr(Player, "set_options", fail)
    if isinstance(error, KabalError):
        assert tab.host.answer("options", "{}", "en").status == 400
    else:
        with pytest.raises(RuntimeError):
            tab.host.answer("options", "{}", "en")
    assert tab.host.commit() == "[]"
    assert tab.open()["state"]["view"]["move_count"] == 1


def test_the_rows_of_a_newer_kabal_are_left_alone_and_the_player_is_told(tab):
    tab.load({"format": "version 2"})
    before = dict(tab.rows)
    status, reply = tab.request("klondike/commands", tab.batch("draw"))
    assert status == 503
    assert "newer Kabal" in reply["error"]
    assert "newer Kabal" in tab.consult("hint")["Refusal"]["message"]
    with pytest.raises(KabalError):
        tab.host.sync_request()
    assert (tab.rows, tab.host.commit()) == (before, "[]")


def test_too_large_a_file_is_refused_by_its_size(tab):
    refusal = {"error": "A file to import can be at most 50 MB."}
    assert tab.request("data/import", bytes(Host.largest_body + 1)) == (400, refusal)


def test_with_no_room_a_hint_is_given_but_no_help_that_must_be_noted(tab):
    tab.room = 0
    assert tab.consult("hint")["Hint"]["arrow"]
    tab.room = 0
    refusal = {"message": "The browser does not let the game be saved just now."}
    assert tab.consult("outlook") == {"Refusal": refusal}
