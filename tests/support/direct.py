"""A tab that calls `Player` with no server in between."""

import json
from dataclasses import asdict, replace

from kabal.app.reading import read
from kabal.app.requests import Batch, ChooseScoring, NewGame, OpenGame, ResumeGame
from tests.support.api import BaseTab

_REQUESTS = {
    "open": OpenGame,
    "new": NewGame,
    "resume": ResumeGame,
    "commands": Batch,
    "scoring": ChooseScoring,
}


class DirectTab(BaseTab):
    """Requests and replies are plain data, as the page has them. A refusal is raised."""

    def __init__(self, player, game="klondike"):
        super().__init__(game)
        self.player = player

    def ask(self, route, **body):
        return self.show(getattr(self.player, route)(self.game, read(_REQUESTS[route], body)))

    def show(self, reply):
        """Take in a `Reply`, and return it as plain data."""
        plain = json.loads(json.dumps(asdict(reply.explained(str))))
        self.state = plain["state"]
        return plain

    def set_options(self, **changes):
        return self.player.set_options(changes)

    def twin(self):
        """Open another tab on the same saves, with nothing cached."""
        tab = DirectTab(replace(self.player, cache={}), self.game)
        tab.open()
        return tab

    def statistics(self, query=""):
        return self.player.statistics(self.game, query)

    def figures(self, names, query=""):
        """Spell some fields of the statistics' summary."""
        summary = self.statistics(query).summary
        return " ".join(str(getattr(summary, name)) for name in names.split())

    def change(self, **fields):
        """Write straight to the stored game that this tab shows."""
        assert self.player.saves.change_game(self.state["id"], fields)
