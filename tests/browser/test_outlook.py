"""The help that sees every card: the verdict, the solution, the way back and the live light."""

from playwright.sync_api import expect

from harness.browser.coaching import (
    accept,
    advised_move,
    after,
    answer_with,
    arrow,
    coach,
    hear,
    hold,
)
from harness.browser.intercepts import intercept
from harness.deals import BAD_LUCK, CHOICES, DEAD_END, MISTAKE, WIN_DRAWING_THREE, link
from tests.support.page_clock import stop_clock

QUESTION = "Can it still be won?"


def count_searches(table):
    searches = []
    table.page.on("request", lambda sent: sent.url.endswith("/outlook") and searches.append(sent))
    return searches


def test_a_solution_is_kept_while_it_is_followed_by_hand_or_step_by_step(any_table):
    table = any_table
    game, searches = after(table, MISTAKE, 13), count_searches(table)
    table.pick(QUESTION)
    hear(coach(table), "Yes, it can still be won.")
    expect(coach(table).get_by_text("Sees every card, so a win sets no records.")).to_be_visible()
    accept(table, "Show the next move")
    for _ in range(3):
        game = table.play(game, advised_move(table))
        expect(coach(table).locator(".card-label").first).to_be_visible()
    game = game.play(advised_move(table))
    accept(table, "Make one move")
    expect(table.page.locator("#moves")).to_have_text("17")
    table.assert_shows(game)
    assert len(searches) == 1
    table.press("undo")
    expect(arrow(table)).to_have_count(0)


def test_the_solution_plays_itself_out_and_can_be_paused(table):
    table.page.clock.install()
    after(table, WIN_DRAWING_THREE, -5)
    table.pick(QUESTION)
    hear(coach(table), "Yes")
    moves = table.page.locator("#moves")
    before = moves.inner_text()
    stop_clock(table)
    accept(table, "Play it out")
    table.page.clock.run_for(500)
    expect(moves).not_to_have_text(before)
    accept(table, "Pause")
    paused = table.settle().layout()
    table.page.clock.run_for(2000)
    assert table.settle().layout() == paused
    table.page.clock.resume()
    accept(table, "Play it out")
    expect(table.page.get_by_role("dialog", name="You won!")).to_be_visible()
    expect(coach(table).get_by_role("status")).to_have_text("")


def test_the_solution_goes_on_when_safe_cards_run_ahead_of_it(table):
    after(table, WIN_DRAWING_THREE, -24)
    table.choose("Send safe cards up automatically")
    table.pick(QUESTION)
    hear(coach(table), "Yes")
    accept(table, "Play it out")
    expect(table.page.locator("[data-won]")).to_be_attached()


def test_a_lost_game_can_be_taken_back_to_where_it_could_be_won(table):
    game = after(table, MISTAKE)
    table.pick(QUESTION)
    hear(coach(table), "No, but it could be won 3 moves ago.")
    accept(table, "Go back there")
    hear(coach(table), "Yes, it can still be won.")
    table.assert_shows(game.undo().undo().undo())
    table.press("redo")
    table.assert_shows(game.undo().undo())


def test_a_search_that_runs_out_of_time_says_so(table):
    table.open(link(CHOICES))
    answer_with(table, "outlook", ("Outlook", {"verdict": "unknown", "solution": []}))
    table.pick(QUESTION)
    expect(coach(table)).to_contain_text("Don't know.")


def test_closing_the_question_cancels_its_search(table):
    table.open(link(CHOICES))
    hold(table, "outlook")
    table.pick(QUESTION)
    expect(coach(table)).to_contain_text("The coach is thinking")
    with table.page.expect_event("requestfailed") as cancelled:
        table.page.keyboard.press("Escape")
    assert cancelled.value.url.endswith("/outlook")


def test_the_live_light_is_off_until_chosen_and_then_follows_the_game(table):
    searches = count_searches(table)
    game, light = after(table, BAD_LUCK, 6), table.page.locator("#light")
    expect(light).to_be_hidden()
    assert searches == []
    table.choose("Always show if it can be won Sees every card, so a win sets no records.")
    hear(light, "Can be won")
    table.play(game, BAD_LUCK.moves[6])
    hear(light, "Cannot be won")
    light.click()
    hear(coach(table), "before your last move")
    table.press("undo")
    hear(light, "Can be won")
    intercept(table.page, "**/outlook", lambda asked: asked.fulfill(body=""))
    table.press("redo")
    hear(light, "Don't know")
    table.page.unroute("**/outlook")
    hear(light, "Cannot be won")


def test_the_question_is_offered_after_an_idle_round_of_the_stock_and_at_a_dead_end(table):
    searches = count_searches(table)
    table.open(link(WIN_DRAWING_THREE.game)).type("d " * 8)
    expect(coach(table).get_by_role("status")).to_have_text("")
    table.type("d d")
    expect(coach(table).get_by_text("The answer sees every card")).to_be_visible()
    table.type("Escape d d")
    expect(coach(table).get_by_role("button")).to_have_count(0)
    assert searches == []
    after(table, DEAD_END)
    table.page.locator("#dead-end").get_by_role("button", name=QUESTION).click()
    hear(coach(table), "could never be won")
