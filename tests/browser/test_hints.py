"""The fair hint, and what the coach says while it cannot give one."""

import psutil
import pytest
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
from harness.deals import CHOICES, DEAD_END, WIN_DRAWING_THREE, link
from kabal import Move


def ring_centre(table, end):
    box = arrow(table).locator(f".{end}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_hints_point_from_card_to_target_and_can_be_followed(any_table):
    table, game, kinds = any_table, WIN_DRAWING_THREE.game, set()
    table.open(link(game))
    while len(kinds) < 2:
        table.press("hint")
        move, layout = Move.parse(advised_move(table)), table.layout()
        kinds.add(move.source == "s")
        assert ring_centre(table, "from")[0] == pytest.approx(layout.top(move.source).centre.x)
        if move.source != "s":
            assert ring_centre(table, "to") == pytest.approx(layout.top(move.target).centre)
        expect(coach(table).get_by_role("status")).to_contain_text(".")
        is_last_move = coach(table).get_by_role("button", name="Play it").count() == 0
        game = table.play(game, move)
        if is_last_move:
            expect(arrow(table)).to_have_count(0)
            expect(coach(table).get_by_role("status")).to_have_text("")


def test_the_arrow_follows_the_cards_when_the_phone_is_turned(new_table):
    table = new_table(size=(360, 640), touch=True)
    after(table, WIN_DRAWING_THREE, 0)
    table.press("hint")
    source = Move.parse(advised_move(table)).source
    table.page.set_viewport_size({"width": 640, "height": 360})
    table.next_frames()
    assert ring_centre(table, "from") == pytest.approx(table.layout().top(source).centre)


def test_a_hint_is_spoken_in_norwegian(new_table):
    table = new_table(locale="nb-NO").open(link(CHOICES))
    move = {"move": "t4-f1", "source": "t4", "target": "f1"}
    move["card"] = CHOICES.position.pile("t4")[-1].serial
    answer_with(table, "hint", ("Hint", {"arrow": move, "why": "Fordi <b>."}))
    table.press("hint")
    expect(coach(table).get_by_role("status")).to_have_text("Fordi <b>. Spar ess til målbunke 1.")


def test_no_way_forward_is_said_plainly_with_ways_out(table):
    after(table, DEAD_END)
    table.press("hint")
    hear(coach(table), "no way forward")
    expect(coach(table).locator(".offers button")).to_have_text(["Undo", "Review", "New game"])
    expect(coach(table).get_by_role("button", name="Can it still be won?")).to_be_visible()
    expect(coach(table).get_by_role("button", name="Learn from your mistakes")).to_be_visible()
    accept(table, "Undo")
    table.assert_shows(DEAD_END.game)
    expect(coach(table).get_by_role("button")).to_have_count(0)


def test_a_hint_asked_for_early_is_about_the_position_after_the_move(table):
    table.open(link(CHOICES))
    held = hold(table, "commands")
    table.begin("t4-f1")
    table.button("hint").click()
    with table.page.expect_request("**/hint") as asked:
        held.release()
    assert asked.value.post_data_json["revision"] == 1
    table.settle().play(CHOICES.play("t4-f1"), advised_move(table))


def test_a_move_cancels_a_hint_that_is_slow_to_come(table):
    table.open(link(CHOICES))
    hold(table, "hint")
    table.press("hint")
    expect(coach(table)).to_contain_text("The coach is thinking")
    with table.page.expect_event("requestfailed") as cancelled:
        table.play(CHOICES, "draw")
    assert cancelled.value.url.endswith("/hint")
    expect(coach(table).get_by_role("status")).to_have_text("")


def test_a_refusal_is_passed_on_and_the_hint_can_be_asked_for_again(table):
    table.open(link(CHOICES))
    answer_with(
        table, "hint", ("Waiting", {"cause": "busy"}), ("Refusal", {"message": "Too many."})
    )
    table.press("hint")
    expect(coach(table)).to_contain_text("Too many.")
    accept(table, "Ask again")
    table.play(CHOICES, advised_move(table))


def test_the_game_plays_on_while_a_worker_hangs_and_the_coach_outlives_its_death(table, server):
    game = after(table, DEAD_END, 0)
    table.pick("Can it still be won?")
    hear(coach(table), "could never be won")
    children = psutil.Process(server.pid).children()
    workers = [child for child in children if "--multiprocessing-fork" in child.cmdline()]
    assert workers
    for worker in workers:
        worker.suspend()
    try:
        game = table.play(game, "draw")
        table.pick("Can it still be won?")
        expect(coach(table)).to_contain_text("The coach is thinking")
    finally:
        for worker in workers:
            worker.kill()
    expect(coach(table)).to_contain_text("The coach stopped, and is starting again")
    game = table.play(game, "draw")
    table.pick("Can it still be won?")
    hear(coach(table), "could never be won")
    table.play(game, "draw")
