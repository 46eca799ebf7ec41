"""The page of puzzles and lessons."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from harness.browser.coaching import COMPILING_MS, advised_move, after, answer_with, arrow, hear
from harness.browser.launch import built_site, hosting
from harness.browser.offline import offline_ready
from harness.deals import BAD_LUCK, MISTAKE, link
from harness.puzzles import a_puzzle, game_of, puzzles_of, wrong_try
from kabal.engine.notation import DRAW
from kabal.play.game import at_step
from kabal.puzzles.judging import card_moves


def task(table):
    return table.page.locator("#task")


def expect_stage(table, stage):
    expect(task(table)).to_have_attribute("data-stage", stage, timeout=COMPILING_MS)


def learn(table):
    table.page.get_by_role("button", name="Learn from your mistakes").click()


def has_two_places(puzzle):
    """Whether the answer begins with a card that fits on two columns, neither of them empty."""
    first, start = puzzle.solution[0], puzzle.start
    targets = [
        m.target for m in card_moves(start) if (m.source, m.size) == (first.source, first.size)
    ]
    return sum(name[0] == "t" and bool(start.pile(name)) for name in targets) > 1


def test_a_puzzle_is_missed_shown_and_solved_by_touch_beside_the_game(new_table):
    table = new_table(touch=True, size=(360, 640))
    page, game = table.page, after(table, MISTAKE, 3)
    table.pick("Puzzles")
    hear(task(table), "Puzzle of the day")

    puzzle = next(filter(has_two_places, puzzles_of("turn", "spider")))
    start = game_of(puzzle)
    table.open(f"/puzzles/?n={puzzle.id}").play(start, *wrong_try(puzzle))
    expect_stage(table, "failed")
    expect(page.locator("#standing")).to_have_text(re.compile(r"Level \d+ −\d+"))

    table.press("answer")
    assert advised_move(table) == str(puzzle.solution[0])
    table.press("answer")
    table.assert_shows(start.play(puzzle.solution[0]))
    table.press("again")
    expect(arrow(table)).to_have_count(0)

    # A tap does not choose between two places, and a second tap does.
    first, *rest = puzzle.solution
    table.send(first.source, first.size)
    expect(page.get_by_text("Choose where it goes")).to_be_visible()
    table.assert_shows(start)
    table.hand.click(table.layout().top(first.target).centre)
    table.settle().play(start.play(first), *rest)
    expect_stage(table, "solved")

    table.press("choose")
    page.get_by_label("Game", exact=True).select_option("forty-thieves")
    table.press("next")
    expect(page).to_have_url(re.compile(r"\?n=forty-thieves-"))
    table.press("share")
    expect(page.locator("#share-link")).to_have_value(page.url)

    page.goto(f"{table.origin}/puzzles/?n=<b>")
    expect(page.get_by_text("There is no puzzle “<b>”.")).to_be_visible()
    table.open("/").assert_shows(game)


def test_pairs_are_tapped_towards_a_marked_card_and_peaks_are_played_by_keys(new_table):
    table = new_table(touch=True, size=(360, 640))
    page, puzzle = table.page, a_puzzle("remove")
    table.open(f"/puzzles/?n={puzzle.id}")
    expect(page.locator(".wanted")).to_have_attribute("data-card", str(puzzle.goal.card))
    for move in puzzle.solution:
        layout = table.layout()
        piles = [name for name in move[:2] if name != "f1"]
        for box in [layout.places["s"]] if move == DRAW else map(layout.top, piles):
            table.hand.click(box.centre)
        table.settle()
    expect_stage(table, "solved")

    table.press("choose")
    page.get_by_label("Game", exact=True).select_option("tripeaks")
    themes = ["All themes", "Cards in a row", "Clear a peak", "Win the game"]
    expect(page.locator("#puzzle-theme option")).to_have_text(themes)

    puzzle = next(each for each in puzzles_of("row") if each.line[0].source == "t27")
    table.open(f"/puzzles/?n={puzzle.id}").type("9")
    hear(task(table), f"{len(puzzle.line) - 1} cards to go.")
    expect(page.locator('[data-pile="t2"]')).to_have_accessible_name(re.compile(" of .*, covered"))
    expect(page.locator('.dimmed[data-at="t2"]')).to_be_visible()


def test_a_games_mistake_is_tried_again_by_keyboard_and_luck_is_no_lesson(table):
    page = table.page
    # Else midnight could bring the next lesson.
    page.clock.set_fixed_time(datetime.now(UTC))
    before = at_step(after(table, MISTAKE), 13)
    table.press("new")
    learn(table)
    hear(task(table), "You drew from the stock. Find a better move.")
    table.assert_shows(before)
    expect(arrow(table, "fatal")).to_have_attribute("data-move", "draw")
    expect(page.locator("#seen").get_by_role("img")).to_have_count(len(before.position.waste))

    # The coach is asked again after an answer that never came.
    answer_with(table, "judge")
    table.type("d")
    hear(task(table), "Not quite. That is what you played in the game.")
    table.type("u w 3")
    expect(page.get_by_role("log")).to_contain_text("9 of spades to column 3")
    expect_stage(table, "solved")
    table.type("n")
    expect(page.locator("#notice")).to_contain_text("The next lesson comes back")
    expect(page.locator("#notice")).to_be_focused()
    page.goto(f"{table.origin}/lessons/")
    hear(page.locator("#notice"), "No lessons today")

    after(table, BAD_LUCK)
    table.press("new")
    learn(table)
    hear(page.locator("#notice"), "No clear mistake")
    expect(page.locator("#notice")).to_contain_text("sets no records")


@pytest.mark.slow
def test_both_work_on_a_static_site_with_no_connection(new_table):
    with hosting(built_site()) as host:
        table = new_table(origin=host.address.rstrip("/"))
        puzzle = a_puzzle("gap")
        table.page.goto(f"{host.address}puzzles/?n={puzzle.id}")
        offline_ready(table)
    table.settle().play(game_of(puzzle), *puzzle.solution)
    expect(table.page.locator("#standing")).to_contain_text("+")

    game = table.open(link(MISTAKE.game)).play(MISTAKE.game, *MISTAKE.moves[:14])
    table.press("new")
    learn(table)
    hear(task(table), "Find a better move.")
    table.settle().play(game.undo(), "w-t3")
    hear(task(table), "That is the move.")
