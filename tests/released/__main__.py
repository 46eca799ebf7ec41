"""Stores a database, an export and a device's rows: `python -m tests.released NAME`.

They go in tests/released/NAME, with what a player saw in them. Every later version must show the
same, so a folder is never changed once it is released.
"""

import json
import random
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import kabal
from harness.devices import DeviceTab
from harness.tables import easy_deal
from kabal.app import lessons, puzzling
from kabal.app.clock import Clock
from kabal.games import GAMES, rules_for
from kabal.server.http.visitor import COOKIE
from tests.support.api import Tab, running_app
from tests.support.sample_player import LESSON_DAY, RELEASED, seen_by


def play(tab):
    """Leave a little of everything that can be stored."""
    tab.open("day=2026-05-17")
    tab.play("draw", elapsed_ms=3000)
    tab.win(seconds=95)
    tab.open("deal=7&scoring=standard")
    left = tab.play("draw", elapsed_ms=2000)["state"]["id"]
    tab.open("deal=8")
    tab.play("draw", elapsed_ms=1000)
    tab.ask("resume", game_id=left)
    learn(tab)
    play_vegas(tab)
    tab.open("deal=5&draw=3")
    for arrow in tab.consult("outlook")["Outlook"]["solution"]:
        tab.play(arrow["move"], elapsed_ms=200_000)
    tab.set_options(theme="dark", left_handed=True, deals="hard", language="nb")
    tab.set_options(back="dragons", surface="wood", four_colours=True, stock_below=False)
    tab.game = "spider"
    tab.open("deal=1&suits=1&gaps=1")
    for tab.game in ("freecell", "pyramid", "tripeaks"):
        cards, moves = easy_deal(rules_for(tab.game))
        tab.open(f"cards={cards}")
        tab.play(*moves, elapsed_ms=80_000)
    for tab.game in GAMES:
        state = tab.ask("new", replaces=tab.open()["state"]["id"])["state"]
        game = kabal.deal(tab.game, state["number"], **state["settings"])
        tab.play(*map(str, kabal.solve(game).moves[:30]), "undo", "undo", elapsed_ms=61_000)
        tab.consult("hint")


def play_vegas(tab):
    """Leave a game before a reset, and after it a loss and a deal that is won at the second try."""
    tab.open("deal=3&draw=3&scoring=vegas")
    tab.play("draw")
    tab.post("reset-total")
    tab.open("deal=4&draw=3&scoring=vegas")
    tab.play("draw")
    cards, moves = easy_deal()
    tab.open(f"cards={cards}&draw=1&scoring=vegas")
    tab.play(*moves[:5])
    tab.ask("new", replaces=tab.state["id"], replay=True)
    tab.play(*moves, elapsed_ms=70_000)
    tab.set_options(running_total=True)


def learn(tab):
    """Play at random until three mistakes are found. Miss and solve lessons and puzzles."""
    chance, found = random.Random(1), []
    while len(found) < 3:
        number = tab.open(f"deal={chance.randrange(100, 1000)}&draw=3")["state"]["number"]
        game = kabal.deal("klondike", number, draw=3)
        for _ in range(40):
            game = game.play(chance.choice(game.legal_moves()))
        tab.play(*map(str, game.moves), elapsed_ms=50_000)
        tab.consult("review")
        with tab.player() as player:
            found += lessons.of_game(player.saves, tab.state["id"])
    with tab.player() as player:
        for lesson, is_right in zip(found, (False, True), strict=False):
            lessons.record_try(player.saves, Clock(day=LESSON_DAY), lesson.key, is_right=is_right)
            puzzle = puzzling.next_puzzle(player.saves)
            puzzling.record(player.saves, player.clock, puzzle.id, solved=is_right)


def main():
    """Write the folder."""
    folder = RELEASED / sys.argv[1]
    folder.mkdir(parents=True)
    with TemporaryDirectory() as name:
        with running_app(Path(name)) as app:
            tab = Tab(app)
            play(tab)
            expected = {"cookie": tab.http.cookies[COOKIE], "seen": seen_by(tab)}
            device = DeviceTab({}, lambda offer: tab.http.post("/api/sync", json=offer).json())
            device.sync()
            (folder / "rows.json").write_text(json.dumps(device.rows, indent=1) + "\n", "utf-8")
            (folder / "export.json").write_bytes(tab.export())
        shutil.copy(Path(name, "kabal.sqlite3"), folder / "database.db")
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
