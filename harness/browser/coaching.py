"""Asks the coach in the page, or stands in for it."""

import json
from dataclasses import asdict

from playwright.sync_api import Locator, expect

from harness.browser.driver import Table
from harness.browser.intercepts import HeldRequest, intercept
from harness.deals import Line, link
from kabal import Game, Move
from kabal.app.hinting import hint_of
from kabal.app.records import Loaded, new_record
from kabal.coach.explaining.wording import in_english

# The first question of a run may have to wait for the solver to compile.
COMPILING_MS = 180_000


def after(table: Table, line: Line, count: int | None = None) -> Game:
    """Open a line's deal, and play its first moves or all of them."""
    return table.open(link(line.game)).skip_ahead(line.game, line.moves[:count])


def hear(locator: Locator, words: str) -> None:
    """Wait for words that come from a search."""
    expect(locator).to_contain_text(words, timeout=COMPILING_MS)


def coach(table: Table) -> Locator:
    return table.page.locator("#coach")


def accept(table: Table, offer: str) -> None:
    coach(table).get_by_role("button", name=offer).click()


def arrow(table: Table, kind: str = "advice") -> Locator:
    return table.page.locator(f".arrows .{kind}")


def advised_move(table: Table) -> str | None:
    return arrow(table).get_attribute("data-move", timeout=COMPILING_MS)


def answer_with(table: Table, route: str, *events: tuple[str, object]) -> None:
    """Stand in for the server once, for an answer that no quick search is sure to give."""
    body = "".join(f"event: {name}\ndata: {json.dumps(data)}\n\n" for name, data in events)
    intercept(
        table.page,
        f"**/api/*/{route}",
        lambda asked: asked.fulfill(content_type="text/event-stream", body=body),
        times=1,
    )


def hold(table: Table, route: str) -> HeldRequest:
    """Keep the next request to one of a game's routes from the server."""
    return HeldRequest(table.page, f"**/api/*/{route}")


def show_plan(table: Table, game: Game, plan: str) -> None:
    """Ask for a hint, and have these moves be the answer."""
    loaded = Loaded(new_record(game.deal, 0), game)
    hint = hint_of(loaded, list(map(Move.parse, plan.split())), in_english)
    answer_with(table, "hint", ("Hint", asdict(hint)))
    table.press("hint")
    expect(table.page.locator("#table")).to_have_attribute("data-hint", plan.split(maxsplit=1)[0])
