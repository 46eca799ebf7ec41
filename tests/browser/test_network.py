"""What goes over the wire, and play on a slow or broken connection."""

import re

import kabal
from harness.browser.coaching import hold
from harness.browser.intercepts import intercept
from harness.deals import CHOICES, link


def test_twenty_quick_taps_on_a_slow_network_all_count_in_order(new_table):
    game = kabal.deal("klondike", 1)
    table = new_table(touch=True, motion=True).open(link(game))
    stock = table.layout().places["s"].centre
    table.delay_network(200)
    for _ in range(20):
        table.hand.click(stock)
        game = game.play("draw")
    table.assert_shows(game)
    table.press("undo")
    table.assert_shows(game.undo())


def test_moves_show_before_the_server_answers_and_are_kept_in_order(table):
    held = hold(table.open(link(CHOICES)), "commands")
    table.begin("t1-t2")
    table.begin("t2-t3")
    table.next_frames()
    assert [card.code for card in table.layout().pile("t3")] == ["TC", "9H"]
    assert table.page.locator("[data-busy]").count() == 1
    held.release()
    table.assert_shows(CHOICES.play("t1-t2", "t2-t3"))


def test_a_move_whose_answer_is_lost_counts_once(table):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    intercept(table.open(link(CHOICES)).page, "**/commands", lose_the_answer, times=1)
    game = table.play(CHOICES, "draw")
    table.reload().assert_shows(game)


def test_no_face_down_card_is_named_in_the_page_or_its_answers(table):
    responses = []
    table.page.on("response", lambda response: responses.append(response))  # noqa: PLW0108
    game = kabal.deal("klondike", 79)
    position = table.open(link(game)).play(game, "t6-t1", "draw").position
    hidden = {
        str(card) for name, cards in position.piles() for card in cards[: position.face_down(name)]
    }
    texts = [each.text() for each in responses if "/static/" not in each.url]
    # The outlines in the art have such words as 9C.
    page = re.sub(r' d="[^"]*"', "", table.page.content())
    for text in [*texts, page]:
        assert not hidden & set(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))
    assert str(position.waste[-1]) in texts[-1]
    assert str(position.waste[-1]) in page


def test_draws_that_follow_replay_on_a_slow_network_count(table):
    table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    stock = table.layout().places["s"].centre
    table.delay_network(200)
    table.button("replay").click()
    table.hand.click(stock)
    table.assert_shows(CHOICES.play("draw"))


def test_undo_shows_before_the_server_answers_after_a_reload(table):
    table.open(link(CHOICES)).play(CHOICES, "t1-t2")
    intercept(table.reload().page, "**/commands", lambda _route: None)
    table.button("undo").click()
    table.next_frames()
    table.layout().assert_shows(CHOICES)
