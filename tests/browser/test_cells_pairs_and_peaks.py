"""FreeCell, Pyramid, TriPeaks and limited passes at the table."""

import re

from playwright.sync_api import expect

import kabal
from harness.browser.driver import Box
from harness.browser.hands import Finger, Point
from harness.browser.intercepts import intercept
from harness.deals import link
from harness.tables import FREECELL, PYRAMID, TRIPEAKS, easy_game
from kabal import Move

SIZES = (360, 640), (640, 360), (1280, 800)


def last_said(table):
    return table.page.locator("#announcements p").last


def overlap(one: Box, other: Box):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    # Places are rounded to whole pixels.
    return min(across, down) > 1


def tap(table, layout, *piles):
    for pile in piles:
        table.hand.click(layout.top(pile).centre)


class Outage:
    """Holds the host's answers back, so that every tap is made on a table that is unconfirmed."""

    def __init__(self, table):
        self.table, self.held = table, []

    def hold(self, route):
        self.held.append(route)

    def __enter__(self):
        intercept(self.table.page, "**/commands", self.hold)

    def __exit__(self, *_):
        self.table.page.route("**/commands", lambda route: route.continue_())
        for route in self.held:
            route.continue_()
        self.table.settle()


def test_every_place_fits_and_only_those_that_cover_one_another_overlap(table):
    for rules, is_left_handed in (FREECELL, 0), (TRIPEAKS, 0), (PYRAMID, 0), (PYRAMID, 1):
        table.open(f"/{rules.game}?deal=3").assert_shows(kabal.deal(rules.game, 3))
        if is_left_handed:
            table.choose("Left-handed layout")
        for width, height in SIZES:
            table.page.set_viewport_size({"width": width, "height": height})
            table.next_frames()
            layout, felt = table.settle().layout(), table.page.locator("#table").bounding_box()
            boxes = (
                layout.places | {"aside": layout.top("s")} if rules is PYRAMID else layout.places
            )
            for box in [*boxes.values(), *(card.box for card in layout.cards)]:
                assert (
                    felt["x"] <= box.left < box.left + 33 <= box.right <= felt["x"] + felt["width"]
                )
                assert felt["y"] <= box.top < box.bottom <= felt["y"] + felt["height"]
            met = {(a, b) for a in boxes for b in boxes if a < b and overlap(boxes[a], boxes[b])}
            assert all(a[0] == b[0] == "t" and boxes[a].top != boxes[b].top for a, b in met)
            for pile in rules.covered:
                box, cover = boxes[pile.name], boxes[pile.covered_by[0]]
                assert 0.6 < (cover.top - box.top) / (box.right - box.left) < 1.15


def test_pyramid_is_won_by_quick_taps_and_makes_only_the_pairs_that_are_meant(new_table):
    game, moves = easy_game(PYRAMID)
    table = new_table(size=SIZES[0], touch=True, motion=True).open(link(game))
    layout, chosen = table.layout(), table.page.locator(".chosen")
    tap(table, layout, "t23")
    expect(chosen).to_have_attribute("data-at", "t23")
    tap(table, layout, "t25")
    expect(chosen).to_have_attribute("data-at", "t25")
    expect(table.page.locator("#toast")).to_contain_text("add up to 13")
    tap(table, layout, "s", "s")
    expect(chosen).to_have_count(0)
    table.hand.click(Point(layout.top("t1").centre.x, layout.top("t1").top + 5))
    expect(table.page.locator("#toast")).to_contain_text("comes free")
    table.assert_shows(game)

    game = table.play(game, "draw", "s-w")
    expect(last_said(table)).to_contain_text("Removed queen of hearts and ace of hearts.")
    with Outage(table):
        for move in map(Move.parse, moves[2:6]):
            tap(table, layout, move.source, *[move.target] * (move.target != "f1"))
    expect(last_said(table)).to_contain_text("A row is cleared.")
    with Outage(table):
        for move in map(Move.parse, moves[6:]):
            tap(table, layout, move.source, *[move.target] * (move.target != "f1"))
    table.assert_shows(game.play(*moves[2:]))
    assert table.is_won

    # The coach speaks up after one pass, but not over the stock.
    table.open("/pyramid?deal=3")
    for _ in range(26):
        table.hand.click(layout.places["s"].centre)
    expect(table.page.locator("#coach")).to_contain_text("round the stock")
    table.settle().hand.click(layout.places["s"].centre)
    table.assert_shows(kabal.deal("pyramid", 3).play(*["draw"] * 27))
    assert table.page.locator("#coach").bounding_box()["y"] < layout.places["t22"].top
    assert table.button("share").inner_text().strip() == "Deal 3"


def test_pyramid_is_played_by_keys_and_counts_its_passes(table):
    game, _ = easy_game(PYRAMID)
    table.open(link(game)).type("2")
    expect(last_said(table)).to_contain_text("Picked up. Pairs with 9 of diamonds")
    table.type("4 5 1 d q w").assert_shows(game := game.play("t25-t26", "t22-f1", "draw", "s-w"))
    focus = table.page.locator(":focus")
    for keys, name in [
        ("End", "Row 7 place 7: "),
        ("ArrowUp", "Row 6 place 6: .*, covered"),
        ("ArrowLeft ArrowDown", "Row 7 place 6"),
        ("ArrowLeft", "Row 6 place 4"),
    ]:
        table.type(keys)
        expect(focus).to_have_accessible_name(re.compile(name))
    table.type("End Enter ArrowLeft Space").assert_shows(game := game.play("t28-t27"))
    expect(last_said(table)).to_contain_text("is free")

    stock, passes = table.page.locator('[data-pile="s"]'), table.page.locator(".passes")
    expect(passes).to_have_text("3 passes left")
    table.type("d " * 22)
    expect(stock).to_have_accessible_name("Stock, empty, 2 passes left")
    expect(stock.locator("use")).to_have_attribute("href", "#mark-again")
    table.type("d " * 47).assert_shows(game.play(*["draw"] * 68))
    expect(passes).to_have_text("0 passes left")
    expect(stock.locator("use")).to_have_attribute("href", "#mark-end")
    expect(table.page.locator("#toast")).to_contain_text("last pass")


def test_tripeaks_is_won_by_single_clicks_taps_and_keys(any_table):
    game, moves = easy_game(TRIPEAKS)
    table = any_table.open(link(game))
    layout = table.layout()
    tap(table, layout, "t20")
    expect(table.page.locator("#toast")).to_contain_text("one higher or one lower")
    # A finger may just miss the card.
    last = layout.top("t28")
    edge = Point(last.centre.x, last.bottom + (5 if isinstance(table.hand, Finger) else -5))
    tap(table, layout, "s")
    table.settle().hand.click(edge)
    table.settle().type("9")
    expect(last_said(table)).to_have_text(
        "3 of clubs to waste. 2 in a row. Turned up queen of clubs in row 3 place 9."
    )
    with Outage(table):
        tap(table, layout, *(Move.parse(move).source for move in moves[3:]))
    table.assert_shows(game.play(*moves))
    assert table.is_won


def test_freecell_is_won_by_drag_tap_keys_and_finish(new_table):
    game = kabal.deal("freecell", 1)
    table = new_table(touch=True).open("/freecell?deal=1")
    expect(table.button("outlook")).to_contain_text("Counts as help")
    table.send("t1")
    expect(last_said(table)).to_have_text("6 of spades to free cell 1. Column 1: 6 of diamonds.")
    game = table.play(game.play("t1-c1"), "t2-c3")
    table.type("d 3 z 3 v").assert_shows(game.play("t3-c2", "t3-c4"))
    assert table.page.locator(".caps kbd").all_inner_texts() == list("ZXCVF12345678")
    keys = table.page.locator("#keys dl").first.locator("kbd")
    assert keys.all_text_contents() == ["1–8", *"ZXCVF"]
    table.type("u u u z 8 2 2").assert_shows(game.undo().play("t2-c2"))

    game, _ = easy_game(FREECELL)
    table.open(link(game)).type("4 x x x").assert_shows(game.play("t4-c2", "c2-f1"))
    table.press("finish")
    assert table.is_won


def test_a_game_does_not_offer_the_solver_and_the_lists_that_it_lacks(table):
    def without_extras(route):
        html = re.sub(
            r'"lacks": \[.*?]', '"lacks": ["solver", "shelves", "daily"]', route.fetch().text()
        )
        route.fulfill(body=html, content_type="text/html")

    table.open("/klondike").press("menu")
    expect(table.button("daily")).to_be_visible()
    expect(table.button("outlook")).to_be_visible()
    asked = []
    table.page.route(f"{table.origin}/klondike", without_extras)
    table.page.on("request", lambda request: asked.append(request.url))
    table.reload().type("h p")
    offered = "(all) => all.map((each) => getComputedStyle(each).display !== 'none')"
    for extra in "solver", "shelves", "daily":
        assert set(table.page.locator(f"[data-needs={extra}]").evaluate_all(offered)) == {False}
    assert not [url for url in asked if url.endswith("/hint")]
