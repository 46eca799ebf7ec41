"""Games of other shapes, drawn and played by the real page. None ships, so a route hosts them."""

from dataclasses import asdict, replace

import pytest
from playwright.sync_api import expect
from pydantic import TypeAdapter

from harness.browser.driver import Box
from harness.other_shapes import THREE_PASSES, WITH_CELLS, WITH_PAIRS, WITH_PEAKS
from harness.tables import game_at
from harness.tables import table as position_of
from kabal import Game, KabalError, Move
from kabal.app.options import Options
from kabal.engine.deals import Deal
from kabal.games import KINDS
from kabal.games.kinds import GameKind
from kabal.page.contents import table_contents
from kabal.page.place import Place
from kabal.page.rendering import render_page
from kabal.play.commands import Command, execute
from kabal.play.view import view_game

# They borrow Klondike's address, and the parts of a reply that are not about the cards.
CELLS, PAIRS, PEAKS, PASSES = (
    replace(rules, game="klondike", settings=(("shape", number),))
    for number, rules in enumerate((WITH_CELLS, WITH_PAIRS, WITH_PEAKS, THREE_PASSES))
)
COMMANDS = TypeAdapter(list[Command])


class Host:
    def __init__(self, game):
        self.game, self.revision, self.reply = game, 0, None

    def answer(self, route):
        self.reply = self.reply or route.fetch().json()
        messages = []
        for command in COMMANDS.validate_python(route.request.post_data_json.get("commands", [])):
            try:
                self.game = execute(self.game, command)
                self.revision += 1
            except KabalError as refusal:
                messages.append(str(refusal))
        state = {"view": asdict(view_game(self.game)), "revision": self.revision}
        route.fulfill(
            json=self.reply | {"state": self.reply["state"] | state, "messages": messages}
        )


@pytest.fixture
def seat(new_table, monkeypatch):
    def seat(game, **settings):
        monkeypatch.setitem(KINDS, "klondike", GameKind("Other shape", (game.position.rules,)))
        html = render_page("table.html", Place(), "en", Options(), **table_contents("klondike"))
        table, host = new_table(**settings), Host(game)
        table.page.route(f"{table.origin}/klondike", lambda route: route.fulfill(body=html))
        table.page.route("**/api/klondike/*", host.answer)
        table.open("/klondike").assert_shows(game)
        return table

    return seat


def dealt(rules):
    return Game.start(Deal.numbered(rules, 3))


def with_cells():
    return game_at(position_of(CELLS, **{f"t{number}": "4D KC" for number in range(1, 9)}))


def with_pairs():
    cards = {"t21": "4C", "t22": "6S", "t27": "9H", "t28": "KD", "t23": "7H"}
    return game_at(position_of(PAIRS, **cards, w="3S", s="4D 5C"))


def with_peaks():
    return game_at(position_of(PEAKS, t10="5C |", t20="AS", t28="7D", w="KD", s="9C"))


def last_said(table):
    return table.page.locator("#announcements p").last


def overlap(one: Box, other: Box):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    # Places are rounded to whole pixels.
    return min(across, down) > 1


@pytest.mark.parametrize("rules", [CELLS, PAIRS, PEAKS], ids=["cells", "pairs", "peaks"])
def test_every_place_fits_and_only_those_that_cover_one_another_overlap(seat, rules):
    table = seat(dealt(rules), motion=True)
    covers = {frozenset((pile.name, name)) for pile in rules.piles for name in pile.covered_by}
    for width, height in (360, 640), (740, 360), (1280, 800):
        table.page.set_viewport_size({"width": width, "height": height})
        table.next_frames()
        places, felt = table.layout().places, table.page.locator("#table").bounding_box()
        for box in [*places.values(), *(card.box for card in table.layout().cards)]:
            assert felt["x"] <= box.left < box.right <= felt["x"] + felt["width"]
            assert felt["y"] <= box.top < box.bottom <= felt["y"] + felt["height"]
        pairs = {frozenset((a, b)) for a in places for b in places if a != b}
        assert {pair for pair in pairs if overlap(*map(places.get, pair))} == covers


@pytest.mark.parametrize(
    ("start", "move", "keys", "words"),
    [
        (with_cells, "t2-c1", "2 c", "King of clubs to cell 1. Column 2: 4 of diamonds."),
        (
            with_pairs,
            "t22-t23",
            "End ArrowLeft ArrowLeft ArrowLeft Space ArrowRight Space",
            "7 of hearts to foundation 1. 6 of spades to foundation 1. Place 22, empty.",
        ),
        (
            with_peaks,
            "t20-w",
            "End ArrowLeft Space w",
            "Ace of spades to waste. Turned up 5 of clubs in place 10. Place 20, empty.",
        ),
    ],
    ids=["cells", "pairs", "peaks"],
)
def test_a_move_is_made_by_drag_by_tap_and_by_keys(seat, start, move, keys, words):
    game = start()
    table = seat(game, touch=True)
    moved = table.play(game, move)
    expect(last_said(table)).to_contain_text(words)
    table.press("undo")
    table.send(Move.parse(move).source)
    table.assert_shows(moved)
    table.press("undo")
    table.assert_shows(game)
    table.type(f"Home {keys}").assert_shows(moved)


def test_a_covered_card_lies_under_its_cover_and_is_reached_once_that_is_gone(seat):
    game = with_pairs()
    table = seat(game, touch=True)
    places = table.layout().places
    under, over = places["t21"], places["t28"]
    shared = Box(over.left, over.top, under.right, under.bottom).centre
    topmost = "([x, y]) => document.elementFromPoint(x, y).dataset.at"
    assert table.page.evaluate(topmost, shared) == "t28"
    table.hand.click(shared)
    table.settle().assert_shows(game := game.play("t28-f1"))
    assert table.page.evaluate(topmost, shared) == "t21"
    table.drag(*table.layout().path(Move.parse("w-t21")))
    expect(table.page.locator("#toast")).to_contain_text("Make 13.")
    table.settle().play(game, "s-t27")
    expect(last_said(table)).to_contain_text("5 of clubs in stock. Place 21: 4 of clubs.")


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_stock_whose_top_card_plays_is_dragged_from_put_on_and_drawn_from(seat, touch):
    game = with_pairs()
    table = seat(game, touch=touch)
    for move in "s-t27", "t27-s":
        table.play(game, move)
        table.press("undo")
    table.type("Home Home Space End ArrowLeft Space").assert_shows(game.play("s-t27"))
    table.press("undo")
    table.type("End End ArrowLeft Space d").assert_shows(game.play("t27-s"))
    table.press("undo")
    game = table.play(game, "draw")
    expect(last_said(table)).to_have_text("Drew 4 of diamonds. Stock: 5 of clubs.")
    table.play(game, "draw", "draw")
    expect(last_said(table)).to_have_text("The waste is turned over. Stock: 3 of spades.")


def test_a_click_on_such_a_stock_puts_down_the_card_that_is_picked_out(seat):
    table = seat(with_pairs())
    for name in "t27", "s":
        table.hand.click(table.layout().grip(name))
    table.settle().assert_shows(with_pairs().play("t27-s"))


def test_a_game_without_a_stock_has_no_key_and_no_move_for_one(seat):
    table = seat(dealt(CELLS))
    table.type("d ArrowLeft").assert_shows(dealt(CELLS))
    assert table.page.locator(".caps kbd").all_inner_texts() == list("CF12345678")
    assert table.page.locator("#keys dl").first.locator("kbd").all_text_contents() == [
        "1–8",
        "F",
        "C",
    ]
    moves = table.type("m").page.locator("#move-list")
    expect(moves).to_contain_text("to cell 1")
    assert not any(words in moves.inner_text() for words in ("cell 2", "stock"))


def test_the_stock_shows_when_the_last_pass_is_over(seat):
    game = dealt(PASSES)
    table = seat(game)
    mark = table.page.locator('[data-pile="s"] use')
    table.type("d " * 16)
    expect(mark).to_have_attribute("href", "#mark-again")
    table.type("d " * 9).assert_shows(game.play(*["draw"] * 24))
    expect(mark).to_have_attribute("href", "#mark-end")
    expect(table.page.locator("#toast")).to_contain_text("last pass")


def test_a_game_does_not_offer_the_solver_and_the_lists_that_it_lacks(seat, table):
    offered = "(all) => all.map((each) => getComputedStyle(each).display !== 'none')"
    lacking = seat(dealt(CELLS))
    asked = []
    lacking.page.on("request", lambda request: asked.append(request.url))
    lacking.type("h p")
    assert set(lacking.page.locator("[data-needs]").evaluate_all(offered)) == {False}
    assert not [url for url in asked if url.endswith("/hint")]
    table.open("/klondike").press("menu")
    expect(table.button("daily")).to_be_visible()
    expect(table.button("outlook")).to_be_visible()
