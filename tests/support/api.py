"""A player who talks to the application as the page does."""

import json
import re
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from fastapi.testclient import TestClient

from harness.tables import easy_deal
from kabal.app.player import Player
from kabal.server.assembly import close_app, create_app
from kabal.server.http.site import Site
from kabal.server.http.visitor import COOKIE
from kabal.server.store.database import connect, sqlite_url
from kabal.server.store.players import find_player
from kabal.server.store.saves import SqlSaves

_batch_numbers = count()


@contextmanager
def running_app(place, **site):
    """Start the application afresh, on a data folder or a database's address."""
    app = create_app(connect(sqlite_url(place) if isinstance(place, Path) else place), Site(**site))
    try:
        yield app
    finally:
        close_app(app)


class BaseTab:
    """A browser tab. It remembers the state it was last sent, by the `ask` of a subclass."""

    def __init__(self, game):
        self.game = game
        self.state = None

    def open(self, query=""):
        return self.ask("open", query=query)

    def batch(self, *commands, elapsed_ms=0):
        """Make a batch of commands. A string is a button or a move."""
        return {
            "id": f"batch-{next(_batch_numbers)}",
            "game_id": self.state["id"],
            "revision": self.state["revision"],
            "elapsed_ms": elapsed_ms,
            "commands": [_command(each) if isinstance(each, str) else each for each in commands],
        }

    def play(self, *commands, elapsed_ms=0):
        return self.ask("commands", **self.batch(*commands, elapsed_ms=elapsed_ms))

    def win(self, seconds=60):
        """Win a game of Klondike."""
        cards, moves = easy_deal()
        self.open(f"cards={cards}")
        self.play(*moves, elapsed_ms=1000 * seconds)

    @property
    def move_count(self):
        return self.state["view"]["move_count"]


class Tab(BaseTab):
    """A tab that talks HTTP."""

    def __init__(self, app, cookies=None, game="klondike"):
        super().__init__(game)
        self.http = TestClient(app, cookies=cookies)

    @staticmethod
    def opened(app, query="", game="klondike"):
        """Open a game for a new player."""
        tab = Tab(app, game=game)
        tab.open(query)
        return tab

    def post(self, route, **body):
        return self.http.post(f"/api/{self.game}/{route}", json=body)

    def ask(self, route, **body):
        response = self.post(route, **body)
        assert response.status_code == 200, response.text
        reply = response.json()
        self.state = reply["state"]
        return reply

    def consult(self, route):
        """Ask the coach about the game on the table. Return the last event of each kind."""
        response = self.post(route, game_id=self.state["id"], revision=self.state["revision"])
        assert response.status_code == 200, response.text
        events = re.findall(r"event: (\w+)\ndata: (.*)", response.text)
        return {name: json.loads(data) for name, data in events}

    def set_options(self, **changes):
        return self.http.post("/api/options", json=changes)

    @contextmanager
    def player(self):
        """Reach the player's saves on the server, in a transaction."""
        # A cookie that a test has given lies in the jar beside the same from the server.
        (token,) = {cookie.value for cookie in self.http.cookies.jar if cookie.name == COOKIE}
        with self.http.app.state.database.begin() as db:
            yield Player(SqlSaves(db, *find_player(db, token, lock=True)))

    def export(self):
        response = self.http.get("/api/data/export")
        assert response.status_code == 200, response.text
        return response.content

    def import_(self, content):
        return self.http.post("/api/data/import", content=content)

    def figures(self, names, query=""):
        """Read figures off the statistics page."""
        page = self.http.get(f"/{self.game}/statistics?{query}").raise_for_status().text
        pattern = r'data-figure="([\w-]+)">.*?class="value[^>]*>(.*?)<'
        found = dict(re.findall(pattern, page, re.DOTALL))
        return " ".join(found[name] or "-" for name in names.split())

    def twin(self, app=None):
        """Open another tab of the same browser."""
        tab = Tab(app or self.http.app, self.http.cookies, self.game)
        tab.open()
        return tab


def _command(word):
    if word in {"undo", "redo", "finish"}:
        return {"action": word}
    return {"action": "move", "move": word}
