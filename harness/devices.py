"""Devices that are their own hosts, without a browser: the same Python over a dict of rows."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from kabal.app.clock import Clock
from kabal.app.player import Player
from kabal.browser.replica import Outcome, Replica
from kabal.browser.rows import RowSaves

Json = dict[str, Any]
Post = Callable[[Json], Json]
_MOST_EXCHANGES = 200


class DeviceTab:
    """One tab's application. Tabs that are given the same rows are on the same device."""

    def __init__(self, rows: dict[str, str], post: Post) -> None:
        self.rows, self.post = rows, post
        self.saves = RowSaves()
        self.player = Player(self.saves)
        self.replica = Replica(self.saves, Clock())
        self._loaded: dict[str, str] = {}

    @contextmanager
    def transaction(self) -> Iterator[Player]:
        """Catch up with the other tabs, and store what is changed unless an error ends it."""
        self.saves.load(self.rows.items() - self._loaded.items())
        self.saves.load(dict.fromkeys(self._loaded.keys() - self.rows.keys()).items())
        try:
            yield self.player
            for key, text in self.saves.commit().items():
                if text is None:
                    del self.rows[key]
                else:
                    self.rows[key] = text
        finally:
            self.saves.rollback()
            self._loaded = dict(self.rows)

    def request(self) -> Json:
        """Begin an exchange."""
        with self.transaction():
            request: Json = json.loads(json.dumps(self.replica.request()))
        return request

    def take_in(self, request: Json, reply: Json) -> Outcome:
        """End it."""
        with self.transaction():
            return self.replica.take_in(request, reply)

    def sync(self) -> list[Outcome]:
        """Exchange until there is no cause to go on."""
        outcomes = []
        for _ in range(_MOST_EXCHANGES):
            request = self.request()
            outcomes.append(self.take_in(request, self.post(request)))
            if not outcomes[-1].again:
                return outcomes
        raise RuntimeError("The device and the server never agree.")
