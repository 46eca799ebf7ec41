"""Dragging, double-clicking and tapping."""

import pytest
from playwright.sync_api import expect

import kabal
from harness.browser.hands import Point
from harness.deals import CHOICES, klondike, link
from kabal import Move


@pytest.mark.parametrize(("share", "winner"), [(0.4, "t2"), (0.6, "t3")])
def test_a_drop_goes_to_the_legal_pile_that_the_card_overlaps_most(any_table, share, winner):
    layout = any_table.open(link(CHOICES)).layout()
    grip, left = layout.path(Move("t1", "t2"))
    _, right = layout.path(Move("t1", "t3"))
    any_table.drag(grip, left.towards(right, share))
    any_table.assert_shows(CHOICES.play(f"t1-{winner}"))


def test_a_legal_pile_wins_over_an_illegal_one_that_is_overlapped_more(table):
    layout = table.open(link(CHOICES)).layout()
    grip, legal = layout.path(Move("t1", "t3"))
    _, illegal = layout.path(Move("t1", "t4"))
    table.drag(grip, legal.towards(illegal, 0.65))
    table.assert_shows(CHOICES.play("t1-t3"))


def test_the_card_decides_the_drop_and_not_the_pointer(table):
    layout = table.open(link(CHOICES)).layout()
    card, left, right = (layout.top(name) for name in ("t1", "t2", "t3"))
    # Held by its right edge, the card lies mostly on t2 while the pointer is over t3.
    table.drag(Point(card.right - 3, card.centre.y), Point(right.left + 2, left.centre.y))
    table.assert_shows(CHOICES.play("t1-t2"))


def test_a_run_follows_the_pointer_and_nothing_else_does(any_table):
    any_table.open(link(CHOICES)).play(CHOICES, "t1-t2", "draw", "w-t2")
    before = any_table.layout()
    grip = before.grip("t2", 2)
    any_table.carry(grip, Point(grip.x + 90, grip.y + 120))
    any_table.next_frames()
    shifts = {
        held.code: (held.box.centre.x - was.box.centre.x, held.box.centre.y - was.box.centre.y)
        for was, held in zip(before.cards, any_table.layout().cards, strict=True)
        if held.box != was.box
    }
    assert shifts == dict.fromkeys(["9H", "8S"], pytest.approx((90, 120), abs=4))


def test_a_card_can_be_dragged_down_from_a_foundation(table):
    game = klondike("AS 2H 9C 9D 9S 9H KD")
    game = table.open(link(game)).play(game, "t1-f3", "f3-t2")
    assert table.score == game.score() == -5


def test_a_touch_that_the_system_cancels_puts_the_card_back(new_table):
    table = new_table(touch=True).open(link(CHOICES))
    before = table.layout()
    table.carry(*before.path(Move("t1", "t2")))
    table.hand.cancel()
    assert table.settle().layout() == before
    table.play(CHOICES, "t1-t3")


def test_a_card_is_sent_to_its_foundation_before_a_column(any_table):
    any_table.open(link(CHOICES)).send("t4")
    any_table.send("t5")
    any_table.assert_shows(CHOICES.play("t4-f1").play("t5-f1"))


def test_a_card_or_run_that_cannot_go_up_is_sent_to_a_column(any_table):
    any_table.open(link(CHOICES)).send("t1")
    game = any_table.play(CHOICES.play("t1-t2"), "draw", "w-t2")
    any_table.send("t2", 2)
    any_table.assert_shows(game.play("t2-t3:2"))


def test_a_double_click_on_the_stock_draws_twice(table):
    table.hand.send(table.open(link(CHOICES)).layout().places["s"].centre)
    table.assert_shows(CHOICES.play("draw").play("draw"))


def test_dragging_and_quick_taps_neither_scroll_nor_zoom(new_table):
    table = new_table(touch=True).open(link(CHOICES))
    layout = table.layout()
    grip = layout.grip("t7")
    table.drag(grip, Point(grip.x - 100, 5))
    for _ in range(4):
        table.hand.click(layout.places["s"].centre)
    table.assert_shows(CHOICES.play(*["draw"] * 4))
    assert table.page.evaluate("() => [scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_three_cards_are_fanned_and_only_the_rightmost_plays(any_table):
    game = klondike("KH TS TC 7S 7C 3H 7D", stock="9D 8C 9H", draw=3)
    game = any_table.open(link(game)).play(game, "draw")
    fanned = any_table.layout()
    first, second, third = (card.box for card in fanned.pile("w"))
    assert min(second.left - first.left, third.left - second.left) > (first.right - first.left) / 5

    edge = Point((first.left + second.left) / 2, first.centre.y)
    any_table.drag(edge, fanned.top("t2").centre)
    any_table.assert_shows(game)

    any_table.play(game, "w-t2", "w-t2", "w-t3")
    for _ in range(3):
        any_table.press("undo")
    assert any_table.layout() == fanned


def test_the_empty_stock_turns_the_waste_over_and_draws_in_one_step(table):
    game = klondike("KH TS TC 7S 7C 3H 7D", draw=3)
    game = table.open(link(game)).play(game, *["draw"] * 8)
    assert len(table.play(game, "draw").position.waste) == 3
    assert table.score == 0
    table.press("undo")
    table.assert_shows(game)


def test_a_card_that_is_put_back_a_little_askew_stays_in_its_pile(new_table):
    table = new_table(touch=True).open(link(CHOICES))
    layout = table.layout()
    grip, neighbour = layout.path(Move("t1", "t2"))
    table.carry(grip, neighbour)
    table.hand.move(grip.towards(neighbour, 0.18))
    table.hand.release()
    assert table.settle().layout() == layout


def test_a_double_click_on_new_game_keeps_the_way_back(table):
    game = table.open(link(CHOICES)).play(CHOICES, "draw")
    table.button("new").dblclick()
    table.settle().page.get_by_role("button", name="Go back to it").click()
    table.assert_shows(game)


def test_only_a_plain_click_outside_closes_a_dialog(table):
    dialog, outside = table.page.locator("#share"), Point(20, 400)
    table.open(link(CHOICES)).button("share").dblclick()
    expect(dialog).to_be_visible()
    field = table.page.get_by_label("by its number").bounding_box()
    table.drag(Point(field["x"] + 20, field["y"] + 20), outside)
    expect(dialog).to_be_visible()
    table.hand.click(outside)
    expect(dialog).to_be_hidden()


def test_a_double_click_sends_a_card_that_was_picked_out_earlier(table):
    table.hand.click(table.open(link(CHOICES)).layout().grip("t4"))
    table.page.wait_for_timeout(600)
    table.send("t4")
    table.assert_shows(CHOICES.play("t4-f1"))


def test_a_double_tap_does_not_play_the_card_that_it_turns(new_table):
    game = kabal.deal("klondike", 3, draw=3).play("t1-f1")
    table = new_table(touch=True).open(link(game))
    table.play(game.undo(), "t1-f1")
    grip = table.layout().grip("t2")
    table.hand.double_tap(grip)
    table.assert_shows(game := game.play("t2-f2"))
    table.page.wait_for_timeout(450)
    table.hand.click(grip)
    table.assert_shows(game.play("t2-t5"))


def test_click_then_click_says_why_not_and_picks_the_second_card_out(table):
    layout = table.open(link(CHOICES)).layout()
    table.hand.click(layout.grip("t7"))
    table.hand.click(layout.grip("t1"))
    expect(table.page.locator("#toast")).to_contain_text("one higher and of the other colour")
    table.hand.click(layout.grip("t3"))
    table.assert_shows(CHOICES.play("t1-t3"))
