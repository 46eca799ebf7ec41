"""The table fits every screen."""

from collections import Counter
from itertools import pairwise
from math import dist

import pytest
from playwright.sync_api import expect

import kabal
from harness.browser.hands import Point
from harness.deals import LONGEST_COLUMN, LONGEST_COLUMN_MOVES, klondike, link
from kabal.games import rules_for

OVERFLOW = """() => {
  const { scrollWidth, scrollHeight } = document.scrollingElement;
  return [scrollWidth - innerWidth, scrollHeight - innerHeight, visualViewport.scale];
}"""
CARDS_AT = """(points) => points.map(([x, y]) =>
  document.elementFromPoint(x, y)?.closest("[data-card]")?.dataset.card)"""


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1440, 900), (3840, 2160)], ids=str)
def test_the_longest_column_fits_without_scrolling(new_table, size):
    width, height = size
    table = new_table(size=size, touch=width < 1000).open(link(LONGEST_COLUMN))
    table.skip_ahead(LONGEST_COLUMN, LONGEST_COLUMN_MOVES)
    layout = table.layout()
    assert table.page.evaluate(OVERFLOW) == [0, 0, 1]
    for box in [*layout.places.values(), *(card.box for card in layout.cards)]:
        assert 0 <= box.left < box.right <= width
        assert 0 <= box.top < box.bottom <= height
    for action in ("undo", "redo", "replay", "new", "hint", "options", "menu"):
        box = table.button(action).bounding_box()
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]

    column = layout.pile("t7")
    assert len(column) == 13
    assert min(strips(column)) >= max(12, (column[0].box.right - column[0].box.left) / 5)
    grips = [list(layout.grip("t7", size)) for size in range(13, 0, -1)]
    assert table.page.evaluate(CARDS_AT, grips) == [card.code for card in column]


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=str)
def test_a_spider_column_of_thirty_cards_is_on_screen_and_within_reach(new_table, size):
    game, moves = long_spider_column()
    table = new_table(size=size, touch=True).open(link(game))
    game = table.skip_ahead(game, moves)
    assert len(game.position.columns[0]) >= 30
    layout = table.layout()
    column = layout.pile("t1")
    assert column[-1].box.bottom <= size[1]
    assert min(strips(column)) >= 8
    grips = [list(layout.grip("t1", size)) for size in range(len(column), 0, -1)]
    assert table.page.evaluate(CARDS_AT, grips) == [card.code for card in column]


def strips(column):
    """Return how much shows of each card that has another on it."""
    pairs = pairwise(card.box for card in column)
    return [lower.top - upper.top for upper, lower in pairs if lower.left == upper.left]


@pytest.fixture
def cramped(new_table):
    game, moves = long_spider_column()
    table = new_table(size=(640, 360), touch=True).open(link(game))
    return table, table.skip_ahead(game, moves)


def test_a_press_spreads_a_cramped_column_and_a_press_beside_it_folds_it(cramped):
    table, game = cramped
    folded = table.layout()
    table.hand.click(folded.grip("t1", 12))
    column = table.settle().layout().pile("t1")
    assert min(strips(column)) >= 24
    assert all(card.box.right <= 640 and card.box.bottom <= 360 for card in column)
    indices = [[card.box.left + 10, card.box.top + 10] for card in column]
    assert table.page.evaluate(CARDS_AT, indices) == [card.code for card in column]
    table.hand.click(folded.grip("t10"))
    assert table.settle().layout() == folded
    table.assert_shows(game)


def test_a_run_is_held_to_spread_its_column_and_then_dragged_out_of_it(cramped):
    table, game = cramped
    game = table.play(game, "t1-t7", "t6-t1")
    folded = table.layout()
    table.hand.press(folded.grip("t1", 2))
    expect(table.page.locator("#table")).to_contain_class("spread")
    table.hand.release()
    table.assert_shows(game)
    box = table.layout().pile("t1")[-2].box
    target = folded.top("t5")
    table.drag(Point(box.left + 10, box.top + 10), Point(target.left + 10, target.top + 10))
    table.assert_shows(game.play("t1-t5:2"))
    expect(table.page.locator("#table")).not_to_contain_class("spread")


@pytest.mark.parametrize("name", ["forty-thieves", "double-klondike"])
def test_the_waste_stands_apart_from_the_foundations(new_table, name):
    table = new_table().open(f"/{name}?deal=1")
    for _hand in ("right", "left"):
        for width, height in [(360, 640), (1280, 800)]:
            table.page.set_viewport_size({"width": width, "height": height})
            table.next_frames()
            places = table.settle().layout().places
            waste = places["w"]
            nearest = min(dist(places[f"f{n}"].centre, waste.centre) for n in range(1, 9))
            assert nearest > 2 * (waste.right - waste.left)
        table.choose("Left-handed layout")


@pytest.mark.parametrize("size", [(320, 640), (1024, 768), (1280, 800)], ids=str)
def test_a_covered_card_has_room_for_a_finger_where_the_column_is_short(new_table, size):
    table = new_table(size=size).open("/forty-thieves?deal=1")
    assert min(strips(table.layout().pile("t1"))) >= 24


def long_spider_column():
    """Deal kings to the first column, with a queen, jack, ten and nine beside each."""
    wanted = dict(zip((50, 51, 52, 53, 44), ["KS", "QH", "JS", "TH", "9S"], strict=True))
    for row in range(54, 104, 10):
        wanted |= dict(enumerate(("KH QS JH TS 9H" if row < 84 else "KS QH JS TH 9S").split(), row))
    rest = Counter(str(card) for card in rules_for("spider", suits=2).pack())
    spare = (rest - Counter(wanted.values())).elements()
    game = kabal.deal("spider", " ".join(wanted.get(at) or next(spare) for at in range(104)))
    gather = [f"t{column}-t1" for column in range(2, 6)]
    return game, gather + ["draw", *gather] * 5


def test_turning_the_phone_lays_the_table_out_again(new_table):
    table = new_table(size=(360, 640), touch=True).open(link(LONGEST_COLUMN))
    table.page.set_viewport_size({"width": 640, "height": 360})
    table.next_frames()
    assert table.settle().layout() == table.reload().layout()
    table.play(LONGEST_COLUMN, *LONGEST_COLUMN_MOVES[:2])


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=str)
@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_no_option_sticks_out_of_its_row(new_table, size, locale):
    table = new_table(size=size, touch=True, locale=locale).open("/klondike")
    table.press("options")
    excess = "(rows) => rows.map((row) => row.scrollWidth - row.clientWidth)"
    assert set(table.page.locator(".setting").evaluate_all(excess)) == {0}


def test_the_left_handed_waste_keeps_its_top_card_by_the_stock(new_table):
    game = klondike("KH TS TC 7S 7C 3H 7D", stock="9D 8C 9H", draw=3)
    table = new_table(size=(360, 640), touch=True).open(link(game))
    table.choose("Left-handed layout")
    table.choose("Stock at the bottom")
    for move in ("draw", "w-t2", "w-t2"):
        game = table.play(game, move)
        layout = table.layout()
        assert layout.top("w").left == layout.places["t6"].left
        assert layout.pile("w")[0].box.left > layout.places["f4"].right
