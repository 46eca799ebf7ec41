"""The table fits every screen."""

from collections import Counter
from itertools import pairwise

import pytest

import kabal
from kabal.engine.rules import rules_for
from tests.browser.deals import LONGEST_COLUMN, LONGEST_COLUMN_MOVES, klondike, link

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
    strips = [lower.box.top - upper.box.top for upper, lower in pairwise(column)]
    assert min(strips) >= max(12, (column[0].box.right - column[0].box.left) / 5)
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
    assert min(lower.box.top - upper.box.top for upper, lower in pairwise(column)) >= 8
    grips = [list(layout.grip("t1", size)) for size in range(len(column), 0, -1)]
    assert table.page.evaluate(CARDS_AT, grips) == [card.code for card in column]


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
    for move in ("draw", "w-t2", "w-t2"):
        game = table.play(game, move)
        layout = table.layout()
        assert layout.top("w").left == layout.places["t6"].left
        assert layout.pile("w")[0].box.left > layout.places["f4"].right
