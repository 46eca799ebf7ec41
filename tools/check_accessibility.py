"""Run axe-core on every page and dialog: `npm install`, `python -m tools.check_accessibility`.

The rules are those of WCAG 2.2 A and AA, on a desktop and a phone, in both themes.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from harness.browser.coaching import COMPILING_MS, after, show_plan
from harness.browser.driver import Table
from harness.browser.launch import chromium, serving
from harness.deals import CHOICES, DEAD_END, MISTAKE, PLAN, WIN_DRAWING_ONE, link
from harness.puzzles import a_puzzle, game_of
from kabal.games import GAMES

AXE = Path(__file__).resolve().parents[1] / "node_modules" / "axe-core" / "axe.min.js"
SCREENS = {"desktop": (1280, 800, "en-GB"), "phone": (360, 640, "nb-NO")}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The themes differ in nothing but colour, so the other rules need only one of them.
RULES = {
    "light": {"type": "tag", "values": WCAG},
    "dark": {"type": "rule", "values": ["color-contrast", "link-in-text-block"]},
}

_RUN = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


def at_the_table(table: Table) -> Iterator[str]:
    """Bring up each table, dialog and notice in turn, and name it."""
    page = table.page
    for game in GAMES:
        table.open(f"/{game}?deal=1")
        page.keyboard.press("1")
        yield game
    table.open(link(DEAD_END.game))
    for action in ("menu", "games", "share", "options", "pause"):
        table.press(action)
        yield f"dialog {action}"
        page.keyboard.press("Escape")
    table.press("menu")
    table.press("looks")
    yield "dialog looks"
    page.keyboard.press("Escape")
    table.press("menu")
    table.press("calendar")
    page.locator("#calendar[open]").wait_for()
    yield "dialog calendar"
    page.keyboard.press("Escape")
    for key in "?m":
        page.keyboard.press(key)
        yield f"dialog under {key}"
        page.keyboard.press("Escape")
    table.skip_ahead(DEAD_END.game, DEAD_END.moves)
    yield "dead end"
    table.press("options")
    page.locator('[name="live_light"]').check()
    page.locator('[name="draw"][value="1"]').click()
    yield "dialog confirm-new"
    page.locator('#confirm-new [value="no"]').click()
    page.keyboard.press("Escape")
    table.press("hint")
    page.locator("#coach .offers button").first.wait_for(timeout=COMPILING_MS)
    yield "coach and live light"
    table.press("new")
    yield "game put aside"
    show_plan(table, table.open(link(CHOICES)).skip_ahead(CHOICES, ["draw"] * 24), PLAN)
    page.locator("#coach.plan .offers button").wait_for()
    yield "plan"


def after_a_win(table: Table) -> Iterator[str]:
    """Bring up a win's summary, its review and its link in turn, and name it."""
    page = table.page
    table.open(link(WIN_DRAWING_ONE.game)).skip_ahead(WIN_DRAWING_ONE.game, WIN_DRAWING_ONE.moves)
    yield "victory"
    table.button("review").click()
    page.wait_for_url("**/review/*")
    page.locator("#ending:not(:empty)").wait_for(timeout=COMPILING_MS)
    yield "review"
    page.keyboard.press("?")
    yield "review's keys"
    page.keyboard.press("Escape")
    page.locator("#share-game").click()
    page.locator("#copy-link:enabled").wait_for()
    yield "review's link"
    page.goto(page.locator("#share-link").input_value())
    page.locator("#look").wait_for()
    yield "linked game"


def in_the_exercises(table: Table) -> Iterator[str]:
    """Bring up a puzzle and a lesson at each stage, and name it."""
    page, puzzle = table.page, a_puzzle("turn")
    table.open(f"/puzzles/?n={puzzle.id}").play(game_of(puzzle), *puzzle.solution)
    yield "puzzle solved"
    for action in ("choose", "share"):
        table.press(action)
        yield f"puzzle's dialog {action}"
        page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "puzzle's keys"
    after(table, MISTAKE)
    table.press("new")
    page.locator("#toast button").last.click()
    page.locator("#goal").wait_for(timeout=COMPILING_MS)
    table.settle().type("d")
    page.locator('[data-stage="failed"]').wait_for(timeout=COMPILING_MS)
    yield "lesson missed"
    table.press("answer")
    page.locator("#steps").wait_for()
    yield "lesson's answer"
    table.press("next")
    page.locator("#notice a").first.wait_for()
    yield "lessons' end"


def on_the_other_pages(table: Table) -> Iterator[str]:
    """Bring up each page of text in turn, and name it."""
    page = table.page
    for path in ("/klondike/statistics", "/join", "/nowhere", *(f"/{g}/rules" for g in GAMES)):
        page.goto(table.origin + path)
        for summary in page.locator("summary").all():
            summary.click()
        yield path
    page.keyboard.press("?")
    yield "guide's keys"
    page.goto(f"{table.origin}/data")
    page.locator("#make-link").click()
    page.locator("#invitation").wait_for()
    yield "/data"
    page.locator("#delete").click()
    yield "dialog confirm-delete"


def violations(page: Page) -> Iterator[str]:
    """Judge the page as it stands, in both themes."""
    # Evaluated, since the content security policy allows no added script.
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        yield from (f"{theme}: {found}" for found in page.evaluate(_RUN, RULES[theme]))


def main() -> None:
    """Print what axe-core finds, and fail if it finds anything."""
    if not AXE.exists():
        sys.exit("axe-core is missing. Run `npm install` first.")
    views = faults = 0
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        serving(Path(folder)) as server,
        chromium() as browser,
    ):
        for screen, (width, height, locale) in SCREENS.items():
            page = browser.new_page(
                viewport={"width": width, "height": height}, locale=locale, reduced_motion="reduce"
            )
            table = Table(page, server.origin)
            for tour in (at_the_table, after_a_win, in_the_exercises, on_the_other_pages):
                for view in tour(table):
                    views += 1
                    for violation in violations(page):
                        faults += 1
                        print(f"{screen}, {view}, {violation}", flush=True)
            page.close()
    print(f"axe-core found {faults} violations in {views} views, each in both themes.")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
