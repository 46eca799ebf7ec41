"""Plays any of the games in a page, through the public hooks alone.

Nothing here uses `wait_for_function` or adds script tags: a strict CSP forbids both.
"""

import re
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from playwright.sync_api import Locator, Page

from harness.browser.hands import Finger, Hand, Mouse, Point
from kabal import Game, Move
from kabal.app.requests import MOST_COMMANDS
from kabal.engine.notation import COLUMN, DRAW, STOCK

PATIENCE_MS = 30_000

_SETTLE = """(patience) => new Promise((resolve, reject) => {
  const check = () => {
    if (!document.querySelector("[data-card]") || document.querySelector("[data-busy]")) return;
    observer.disconnect();
    resolve();
  };
  const observer = new MutationObserver(check);
  observer.observe(document, { subtree: true, attributes: true, childList: true });
  setTimeout(reject, patience, new Error("the table did not come to rest"));
  check();
})"""

_READ = """() => {
  const box = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom];
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  return [
    all("[data-pile]").map((pile) => [pile.dataset.pile, box(pile)]),
    all("[data-card]").map((card) =>
      [card.dataset.card, card.dataset.at, Number(card.dataset.index), box(card)]),
  ];
}"""

_SETTLE_AND_READ = f"(patience) => ({_SETTLE})(patience).then({_READ})"


def wait_until(page: Page, holds: Callable[[], object]) -> None:
    """Wait for what `expect` cannot look at."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline, "the wait was in vain"
        page.wait_for_timeout(10)


class Box(NamedTuple):
    """A rectangle in the window."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        """Its middle."""
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)


class ShownCard(NamedTuple):
    """A face-up card in the page."""

    code: str
    pile: str
    depth: int
    """How many cards lie under it."""
    box: Box


class Layout(NamedTuple):
    """The table at one instant."""

    places: dict[str, Box]
    cards: list[ShownCard]

    def pile(self, name: str) -> list[ShownCard]:
        """Return the face-up cards that show in a pile, from the bottom up."""
        return [card for card in self.cards if card.pile == name]

    def top(self, name: str) -> Box:
        """Return the box of a pile's last card, or of its place if none shows."""
        cards = self.pile(name)
        return cards[-1].box if cards else self.places[name]

    def grip(self, name: str, size: int = 1) -> Point:
        """Return a point on the part that shows of the card that leads `size` cards."""
        cards = self.pile(name)[-size:]
        box = cards[0].box
        bottom = cards[1].box.top if size > 1 else box.bottom
        return box._replace(bottom=bottom).centre

    def path(self, move: Move) -> tuple[Point, Point]:
        """Return where to press and release so that the card lands squarely on its target."""
        grip = self.grip(move.source, move.size)
        card, target = self.pile(move.source)[-move.size].box, self.top(move.target)
        return grip, Point(grip.x + target.left - card.left, grip.y + target.top - card.top)

    def assert_shows(self, game: Game) -> None:
        """Check that this is the engine's position, with no face-down card showing."""
        for name, cards in game.position.piles():
            shown = [(card.depth, card.code) for card in self.pile(name)]
            face_up = list(enumerate(map(str, cards)))[game.position.face_down(name) :]
            # In a squared-up pile only the top card has to show.
            expected = face_up if name[0] == COLUMN else face_up[-max(1, len(shown)) :]
            assert shown == expected, f"{name} shows {shown}, not {expected}, in {game}"


def _layout(reading: list[list[Any]]) -> Layout:
    places, cards = reading
    shown = [ShownCard(code, pile, depth, Box(*box)) for code, pile, depth, box in cards]
    return Layout(
        {name: Box(*box) for name, box in places},
        sorted(shown, key=lambda card: (card.pile, card.depth)),
    )


class Table:
    """One tab, with a mouse or a finger."""

    def __init__(self, page: Page, origin: str, *, touch: bool = False) -> None:
        self.page = page
        self.origin = origin
        self.hand: Hand = Finger(page) if touch else Mouse(page)
        page.set_default_timeout(PATIENCE_MS)

    def open(self, link: str) -> "Table":
        """Follow a link such as ``/klondike?deal=7``, and wait for the cards."""
        self.page.goto(self.origin + link)
        return self.settle()

    def reload(self) -> "Table":
        """Load the page again."""
        self.page.reload()
        return self.settle()

    def settle(self) -> "Table":
        """Wait until every move is confirmed and every card is still."""
        self.page.evaluate(_SETTLE, PATIENCE_MS)
        return self

    def next_frames(self) -> None:
        """Let the page draw the input so far, when it cannot be expected to come to rest."""
        for _ in range(2):
            self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def layout(self) -> Layout:
        """Read where the piles and the face-up cards are at this instant, at rest or not."""
        return _layout(self.page.evaluate(_READ))

    def _layout_at_rest(self) -> Layout:
        return _layout(self.page.evaluate(_SETTLE_AND_READ, PATIENCE_MS))

    @property
    def score(self) -> int:
        """The score on show."""
        return int(self.page.locator("[data-score]").get_attribute("data-score") or "")

    @property
    def is_won(self) -> bool:
        """Whether the table says that the game is won."""
        return self.page.locator("[data-won]").count() > 0

    def button(self, action: str) -> Locator:
        """Return the button for an action, or its double in an open dialog."""
        double = self.page.locator(f'dialog:modal [data-also="{action}"]')
        return double if double.count() else self.page.locator(f'[data-action="{action}"]')

    def press(self, action: str) -> None:
        """Press a button and wait for the outcome."""
        if isinstance(self.hand, Finger):
            self.button(action).tap()
        else:
            self.button(action).click()
        self.settle()

    def type(self, keys: str) -> "Table":
        """Press keys such as ``"3 ArrowUp Enter"`` without a pause, and wait for the outcome."""
        for key in keys.split():
            self.page.keyboard.press(key)
        return self.settle()

    def pick(self, entry: str) -> None:
        """Open the menu, and click the entry that has these words in it."""
        self.press("menu")
        self.page.locator("#menu :is(a, button)").filter(has_text=entry).click()

    def choose(self, label: str) -> None:
        """Click the choice or switch whose label begins so, in Options or Looks, and close up."""
        choice = self.page.get_by_label(re.compile(rf"^{re.escape(label)}(?!\w)"))
        self.press("options")
        if not choice.is_visible():
            self.press("looks")
        choice.click()
        self.page.keyboard.press("Escape")
        self.settle()

    def carry(self, start: Point, end: Point) -> None:
        """Pick up what lies at one point, and hold it over another."""
        self.hand.press(start)
        self.hand.move(start.towards(end, 0.5))
        self.hand.move(end)

    def drag(self, start: Point, end: Point) -> None:
        """Drag and drop, without waiting for the outcome."""
        self.carry(start, end)
        self.hand.release()

    def send(self, pile: str, size: int = 1) -> None:
        """Double-click or tap a card, and wait for the outcome."""
        self.hand.send(self.layout().grip(pile, size))
        self.settle()

    def begin(self, move: Move | str, layout: Layout | None = None) -> None:
        """Click the stock or drag, as the move needs, without waiting for the outcome."""
        move, layout = Move.parse(str(move)), layout or self.layout()
        if move == DRAW:
            self.hand.click(layout.places[STOCK].centre)
        else:
            self.drag(*layout.path(move))

    def play(self, game: Game, *moves: Move | str) -> Game:
        """Play moves in the page and in the engine, checking after each that the two agree."""
        layout = self.layout()
        for move in moves:
            game = game.play(move)
            self.begin(move, layout)
            layout = self._layout_at_rest()
            layout.assert_shows(game)
        return game

    def skip_ahead(self, game: Game, moves: Iterable[Move | str]) -> Game:
        """Play moves as another of the player's tabs would, and reload. Quicker than dragging."""
        api = f"{self.origin}/api/{game.deal.rules.game}"
        state = self.page.request.post(f"{api}/open", data={}).json()["state"]
        commands = []
        for move in moves:
            game = game.play(move)
            commands.append({"action": "move", "move": str(move)})
        for first in range(0, len(commands), MOST_COMMANDS):
            batch = {
                "id": f"skip{state['revision']}",
                "game_id": state["id"],
                "revision": state["revision"],
                "commands": commands[first : first + MOST_COMMANDS],
            }
            state = self.page.request.post(f"{api}/commands", data=batch).json()["state"]
        self.reload().assert_shows(game)
        return game

    def assert_shows(self, game: Game) -> None:
        """Check that the page comes to rest at the engine's position, face-down cards hidden."""
        self._layout_at_rest().assert_shows(game)

    def delay_network(self, milliseconds: int) -> None:
        """Make every answer from the server this late."""
        session = self.page.context.new_cdp_session(self.page)
        session.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.emulateNetworkConditions", {**unlimited, "latency": milliseconds})
