"""The review of a game."""

import re

import pytest
from playwright.sync_api import expect

import kabal
from harness.browser.coaching import COMPILING_MS, advised_move, after, answer_with, arrow, hear
from harness.deals import BAD_LUCK, DEAD_END, MISTAKE, WIN_DRAWING_THREE
from kabal.play.game import at_step


def findings(table):
    """Wait for the review to be complete."""
    table.page.wait_for_url("**/review/*")
    expect(table.page.get_by_role("progressbar")).to_be_hidden(timeout=COMPILING_MS)
    return table.settle().page.get_by_role("complementary")


def click(table, name):
    table.page.get_by_role("button", name=name).click()


def play_on(table):
    click(table, "Play on from here")
    table.page.wait_for_url("**/klondike")
    return table.settle()


@pytest.mark.parametrize(
    ("line", "fatal", "blame"), [(MISTAKE, 14, "A mistake"), (BAD_LUCK, 7, "Bad luck")]
)
def test_a_game_that_is_given_up_shows_the_move_that_lost_it(table, line, fatal, blame):
    before = at_step(after(table, line), fatal - 1)
    table.press("new")
    click(table, "Review it")
    expect(findings(table)).to_contain_text(f"Move {fatal} lost the game. {blame}")
    table.assert_shows(before)
    expect(arrow(table, "fatal")).to_have_attribute("data-move", line.moves[fatal - 1])
    saving = advised_move(table)
    chart = table.page.locator("#chart").bounding_box()
    lost = table.page.locator(".zone.lost").bounding_box()
    assert fatal - 1 < (lost["x"] - chart["x"]) / chart["width"] * len(line.moves) < fatal

    play_on(table).play(before, saving)
    table.pick("Can it still be won?")
    hear(table.page.locator("#coach"), "Yes")


def test_a_game_is_stepped_through_by_buttons_keys_slider_and_chart(any_table):
    table, page = any_table, any_table.page
    game = after(table, MISTAKE)
    table.pick("Review this game")
    findings(table)

    def assert_at(step):
        expect(page.locator("#step-name")).to_have_text(f"{step} of 16 moves made")
        expect(page.locator("#chance")).to_have_text(re.compile(r"\d+%"))
        table.assert_shows(at_step(game, step))

    for name, step in [("To the start", 0), ("Next move", 1), ("To the end", 16), ("Previous", 15)]:
        click(table, name)
        assert_at(step)
    for key, step in [("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("PageDown", 11)]:
        page.keyboard.press(key)
        assert_at(step)
    page.get_by_role("slider").fill("5")
    assert_at(5)
    expect(arrow(table, "played")).to_have_attribute("data-move", MISTAKE.moves[5])
    page.locator("#chart").click()
    assert_at(8)
    click(table, "Move 14: mistake")
    assert_at(13)

    # The better line lies beside the game's own, and the same buttons step through it.
    expect(page.locator("#cause")).to_contain_text(re.compile("passes 9♠.* needed on 10♥"))
    better = page.get_by_role("group", name=re.compile(r"Better \d+% chance"))
    better.get_by_role("button", name="14, 9 of spades to column 3").click()
    click(table, "Next move")
    table.assert_shows(at_step(game, 13).play("w-t3"))
    expect(page.locator("#play-on")).to_be_disabled()
    page.keyboard.press("b")
    assert_at(13)
    own = page.get_by_role("group", name=re.compile(r"Your game \d+% chance"))
    own.get_by_role("button", name="11, ace of").click()
    assert_at(10)
    learn = page.get_by_role("link", name="Learn from your mistakes")
    expect(learn).to_have_attribute("href", re.compile(r"/lessons/\?game=klondike&id=\w+"))


def test_a_dead_end_leads_to_a_review_that_clears_the_player(table):
    after(table, DEAD_END)
    table.page.get_by_role("alert").get_by_role("button", name="Review").click()
    expect(findings(table)).to_contain_text("This deal could never be won.")


@pytest.mark.slow
def test_a_won_game_is_reviewed_from_its_summary_and_can_be_taken_up_again(table):
    game = after(table, WIN_DRAWING_THREE)
    summary = table.page.get_by_role("dialog", name="You won!")
    summary.get_by_role("button", name="Review").click()
    expect(findings(table)).to_contain_text("You won this game.")
    click(table, "Next move")
    play_on(table).assert_shows(at_step(game, 1))


def test_a_game_longer_than_one_load_of_steps_is_all_there(table):
    game = kabal.deal("klondike", 1)
    game = table.open("/klondike?deal=1").skip_ahead(game, ["draw"] * 205)
    answer_with(table, "review", ("Refusal", {"message": "Too many."}))
    table.pick("Review this game")
    expect(findings(table)).to_contain_text("Too many.")
    click(table, "To the end")
    table.assert_shows(game)


@pytest.mark.parametrize(
    ("ending", "last_winnable", "first_lost", "words"),
    [
        (None, 2, None, "Going through the game"),
        ("lost", 2, 6, "The game was lost by move 6."),
        ("unknown", 2, None, "The coach cannot tell if this game can be won."),
    ],
)
def test_an_unfinished_review_shows_its_progress_and_claims_no_more_than_it_knows(
    table, ending, last_winnable, first_lost, words
):
    after(table, BAD_LUCK)
    known = {"ending": ending, "last_winnable": last_winnable, "first_lost": first_lost}
    nothing = {"chances": {}, "moments": [], "stories": []}
    answer_with(table, "review", ("Review", {"progress": 0.5, **nothing, **known}))
    table.pick("Review this game")
    expect(table.page.get_by_role("complementary")).to_contain_text(words)
    expect(table.page.get_by_role("progressbar")).to_have_js_property("value", 0.5)
    expect(table.page.locator(".sign")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=str)
def test_the_review_fits_a_phone_in_norwegian(new_table, size):
    table = new_table(size=size, touch=True, locale="nb-NO")
    after(table, MISTAKE)
    table.pick("Gå gjennom spillet")
    expect(findings(table)).to_contain_text("Spillet ble tapt i trekk 14.")
    for part in table.page.locator(".steppers button, #chart, .story, .line, [data-card]").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_another_players_game_cannot_be_reviewed(table, new_table):
    after(table, DEAD_END, 1)
    table.pick("Review this game")
    findings(table)
    other = new_table().open("/klondike").page
    assert other.goto(table.page.url).status == 404
    expect(other.get_by_role("alert")).to_have_text("You have no such game.")
