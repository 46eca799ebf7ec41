"""Plays the win that `kabal solve --json` prints, and moves it to another player by file."""

import json
import sys
from importlib import import_module

from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.app.requests import Batch, OpenGame
from kabal.play.commands import Command, Play


def main(solved: str) -> None:
    import_module("kabal.app.questions")
    solution, player, other = json.loads(solved), Player(MemorySaves()), Player(MemorySaves())
    state = player.open("klondike", OpenGame(query=f"deal={solution['deal']}")).state
    for number, move in enumerate(solution["moves"]):
        commands: list[Command] = [Play("move", move)]
        batch = Batch(id=str(number), game_id=state.id, revision=state.revision, commands=commands)
        state = player.commands("klondike", batch).state
    assert state.view.status == "won"
    other.import_data(player.export_data().content)
    assert other.statistics("klondike").summary.won == 1
    print(f"Won a game on {sys.platform}, in Python {sys.version.split()[0]}.")
