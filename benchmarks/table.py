"""Measures the page in Chromium, as a phone: start-up, weight, response and dragging."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser

import kabal
from benchmarks import probes
from benchmarks.report import Figure, run
from harness.browser.driver import Table
from harness.browser.launch import chromium, serving
from kabal.app.links import link_to
from kabal.engine.notation import COLUMN, COLUMN_NAMES, DRAW, STOCK
from kabal.play.assist import tap_move

WIDTH, HEIGHT = 390, 780
DELAY_MS = 200
TAPS = 20
STARTS = 3
DRAGS = 3
DRAG_SECONDS = 3
CPU_SLOWDOWN = 4


@contextmanager
def phone(browser: Browser, origin: str) -> Iterator[Table]:
    """Open an empty tab for a new player, with nothing in its cache."""
    with browser.new_context(
        viewport={"width": WIDTH, "height": HEIGHT},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
    ) as context:
        yield Table(context.new_page(), origin, touch=True)


def start_up(browser: Browser, name: str) -> Iterator[Figure]:
    """Time from the command, with a new database. The table takes moves while it is being dealt."""
    playable, landed = [], []
    for _ in range(STARTS):
        with TemporaryDirectory() as folder, phone(browser, "") as table:
            table.page.add_init_script(probes.FIRST_CARD)
            start = time.time()
            with serving(Path(folder)) as server:
                table.open(f"{server.origin}/{name}")
                landed.append(time.time() - start)
                playable.append(table.page.evaluate(probes.RESULT) / 1000 - start)
    yield Figure(f"Command to playable table, slowest of {STARTS}", max(playable), "s", 3)
    yield Figure("Until the deal's last card has landed", max(landed), "s")


def first_load(table: Table, name: str) -> Iterator[Figure]:
    """Add up what comes over the wire, headers included, in the language that takes the most."""
    finished: list[Any] = []
    session = table.page.context.new_cdp_session(table.page)
    session.on("Network.loadingFinished", lambda event: finished.append(event))  # noqa: PLW0108
    session.send("Network.enable")
    table.open(f"/{name}?lang=nb").page.wait_for_load_state("networkidle")
    yield Figure("First load", sum(each["encodedDataLength"] for each in finished) / 1e3, "kB", 150)


def response(table: Table, name: str, delay_ms: int) -> Iterator[Figure]:
    """Tap cards and the stock in turn, counting frames until each move shows."""
    game, samples = kabal.deal(name, 1), []
    table.open(link_to(game.deal)).delay_network(delay_ms)
    for turn in range(TAPS):
        move = _some_tap(game) if turn % 2 or DRAW not in game.legal_moves() else DRAW
        if move not in game.legal_moves():
            break
        layout = table.layout()
        point = layout.places[STOCK].centre if move == DRAW else layout.grip(move.source, move.size)
        table.page.evaluate(probes.RESPONSE)
        table.hand.click(point)
        samples.append(table.page.evaluate(probes.RESULT))
        game = game.play(move)
        table.assert_shows(game)
    frames, milliseconds = zip(*samples, strict=True)
    yield Figure(f"Tap to move, {delay_ms} ms delay, worst", max(frames), "frames", 1)
    yield Figure(f"Tap to move, {delay_ms} ms delay, median", median(milliseconds), "ms")


def _some_tap(game: kabal.Game) -> kabal.Move:
    legal = [move for move in game.legal_moves() if move != DRAW]
    for move in legal:
        same_card = [each for each in legal if (each.source, each.size) == (move.source, move.size)]
        if chosen := tap_move(game.position, same_card):
            return chosen
    return DRAW


def quick_taps(table: Table, name: str) -> Iterator[Figure]:
    """Tap the stock without waiting, and see how many of the taps the server has kept."""
    games = [kabal.deal(name, 1)]
    while len(games) <= TAPS and DRAW in games[-1].legal_moves():
        games.append(games[-1].play(DRAW))
    table.open(link_to(games[0].deal)).delay_network(DELAY_MS)
    stock = table.layout().places[STOCK].centre
    for _ in games[1:]:
        table.hand.click(stock)
    table.settle()
    stored = table.page.request.post(f"{table.origin}/api/{name}/open", data={}).json()
    counted = stored["state"]["view"]["move_count"]
    table.assert_shows(games[counted])
    label = f"Quick stock taps that count, {DELAY_MS} ms delay"
    yield Figure(label, counted, "taps", len(games) - 1, "at least")


def dragging(table: Table, name: str) -> Iterator[Figure]:
    """Drag a long run across the table on a slowed processor."""
    size, column, game = _long_run(name)
    table.open(link_to(game.deal)).skip_ahead(kabal.deal(name, game.deal.number), game.moves)
    session = table.page.context.new_cdp_session(table.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    gaps: list[float] = []
    for _ in range(DRAGS):
        layout = table.layout()
        grip = layout.grip(column, size)
        distance = (5 if grip.x > WIDTH / 2 else WIDTH - 5) - grip.x
        table.page.evaluate(probes.DRAG, [column, layout.pile(column)[-size].depth])
        # Chromium makes this gesture itself, one touch event a frame. It ends below the piles.
        gesture = {**grip._asdict(), "xDistance": distance, "yDistance": HEIGHT - 5 - grip.y}
        speed = round((HEIGHT - grip.y) / DRAG_SECONDS)
        session.send(
            "Input.synthesizeScrollGesture",
            {**gesture, "speed": speed, "gestureSourceType": "touch"},
        )
        gaps += [later - earlier for earlier, later in pairwise(table.page.evaluate(probes.RESULT))]
        table.settle()
    assert gaps, "the card did not follow the finger"
    rate = round(1000 * len(gaps) / sum(gaps))
    yield Figure(f"Dragging {size} cards, CPU slowed {CPU_SLOWDOWN}x", rate, "fps", 60, "at least")
    yield Figure("Longest frame of the drag", max(gaps), "ms")


def _long_run(name: str) -> tuple[int, str, kabal.Game]:
    """Find the longest run that seeded random play builds in the columns."""
    runs = []
    for number in range(1, 21):
        chance, game = random.Random(number), kabal.deal(name, number)
        for _ in range(100):
            moves = [
                move for move in game.legal_moves() if move == DRAW or move.target[0] == COLUMN
            ]
            game = game.play(chance.choice(moves)) if moves else game
        columns = range(len(game.position.columns))
        runs += [(game.position.run_length(each), COLUMN_NAMES[each], game) for each in columns]
    return max(runs, key=lambda found: found[0])


def measure(name: str) -> Iterator[Figure]:
    """Take each measurement as a new player."""
    with chromium() as browser:
        yield from start_up(browser, name)
        with TemporaryDirectory() as folder, serving(Path(folder)) as server:
            for delay_ms in (0, DELAY_MS):
                with phone(browser, server.origin) as table:
                    yield from response(table, name, delay_ms)
            start = kabal.deal(name, 1).position
            applies = {quick_taps: start.stock, dragging: start.rules.builds_down, first_load: True}
            for measurement in filter(applies.get, applies):
                with phone(browser, server.origin) as table:
                    yield from measurement(table, name)


if __name__ == "__main__":
    run(__doc__, measure)
