"""Playing by keyboard alone."""

from playwright.sync_api import expect

from harness.browser.coaching import answer_with, hold
from harness.deals import CHOICES, DEAD_END, WIN_DRAWING_ONE, link
from harness.tables import DOUBLE_THREE, SPIDER, THIEVES, easy_game
from kabal import Move
from kabal.engine.notation import DRAW


def keys_for(*moves):
    """Spell moves as a key for each pile."""
    keys = []
    for move in map(Move.parse, moves):
        piles = [] if move == DRAW else [move.source, move.target]
        keys += [pile[-1] if pile[0] == "t" else pile[0] for pile in piles] or ["d"]
    return " ".join(keys)


def ring(table):
    return table.page.locator(".ring")


def focused(table):
    return table.page.locator(":focus")


def test_the_two_deck_games_are_played_with_two_keys_to_a_move(table):
    for rules in (DOUBLE_THREE, SPIDER, THIEVES):
        game, moves = easy_game(rules)
        table.open(link(game)).type(keys_for(*moves[:7])).assert_shows(game.play(*moves[:7]))


def test_keys_typed_ahead_of_a_slow_server_are_played_in_order(table):
    game, moves = WIN_DRAWING_ONE.game, WIN_DRAWING_ONE.moves[:8]
    table.open(link(game)).delay_network(100)
    table.type(keys_for(*moves) + " u")
    table.assert_shows(game.play(*moves[:-1]))


def test_typing_ahead_loses_neither_a_refusal_nor_a_move_to_a_click(table):
    held = hold(table.open(link(CHOICES)), "commands")
    table.page.keyboard.type("714f")
    table.begin("draw")
    held.release()
    table.assert_shows(CHOICES.play("t4-f1", "draw"))
    expect(table.page.locator("#toast")).not_to_be_empty()


def test_a_card_chosen_in_the_held_column_stays_chosen(table):
    table.open(link(CHOICES)).type("1 2 d w 2")
    table.type("2 ArrowUp ArrowRight")
    expect(table.page.locator(".picked")).to_have_attribute("data-card", "8S")


def test_arrows_choose_a_card_and_the_focus_outlives_its_move(table):
    game = table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    table.page.keyboard.press("Control+y")
    expect(ring(table)).to_be_hidden()
    table.type("2 Escape ArrowUp")
    expect(focused(table)).to_have_accessible_name("9 of hearts")
    expect(ring(table)).to_be_visible()
    table.type("Enter").assert_shows(game := game.play("t2-t3"))
    expect(focused(table)).to_have_accessible_name("Column 2: 10 of spades, 1 face down")
    table.type("ArrowRight Space ArrowLeft Space").assert_shows(game := game.play("t3-t2"))
    table.type("Home Enter 4 4").assert_shows(game := game.play("draw", "t4-f1"))
    table.play(game, "draw")
    expect(ring(table)).to_be_hidden()


def test_the_focus_returns_to_the_table_when_its_button_goes(table):
    table.open(link(DEAD_END.game)).type(keys_for(*DEAD_END.moves))
    table.type("ArrowRight Tab")
    expect(table.page.locator("#dead-end :focus")).to_have_text("Undo")
    table.type("Tab Enter").assert_shows(DEAD_END.game)
    expect(ring(table)).to_be_visible()


def test_the_hinted_move_takes_one_key_unless_single_keys_are_off(table):
    table.open(link(CHOICES))
    arrow = {"move": "t1-t3", "source": "t1", "card": 0, "target": "t3"}
    answer_with(table, "hint", ("Hint", {"arrow": arrow, "why": "Because."}))
    table.type("h")
    expect(table.page.locator("#coach")).to_contain_text("9 of hearts to column 3")
    table.type("p").assert_shows(game := CHOICES.play("t1-t3"))

    table.type("? Tab Space Escape").reload()
    table.type("d 4 4 m ?").assert_shows(game)
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    table.type("ArrowRight Enter").assert_shows(game.play("draw"))
    table.pick("Keyboard shortcuts")
    table.type("Tab Space Escape u").assert_shows(game)


def test_the_guide_and_the_review_list_their_keys(table):
    page = table.page
    table.open(link(CHOICES)).type("d")
    # A real review would keep a core busy during the tests that follow.
    answer_with(table, "review")
    table.pick("Review this game")
    page.wait_for_url("**/review/*")
    table.settle().type("? End")
    expect(page.get_by_role("dialog")).to_contain_text("Next move")
    table.assert_shows(CHOICES)
    table.type("Escape End").assert_shows(CHOICES.play("draw"))
    page.goto(f"{table.origin}/klondike/rules")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Pick up, or put down")


def test_a_key_for_an_empty_pile_pairs_with_the_next_however_slowly_it_is_typed(table):
    table.open(link(CHOICES)).type("1 2").type("1").type("4")
    expect(table.page.locator("#toast")).to_have_text("That pile is empty.")
    table.type("4 f").assert_shows(CHOICES.play("t1-t2", "t4-f1"))
