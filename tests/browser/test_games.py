"""Whole games, their endings, and the buttons that steer them."""

import re

import pytest
from playwright.sync_api import expect

import kabal
from harness.deals import CHOICES, DEAD_END, WIN_DRAWING_ONE, WIN_DRAWING_THREE, link
from kabal.play.assist import can_finish


def summary(table):
    """Read the win's summary once it shows."""
    dialog = table.page.get_by_role("dialog", name="You won!")
    dialog.wait_for()
    parts = dialog.locator("[data-part]:visible").all()
    return {part.get_attribute("data-part"): part.inner_text().replace("−", "-") for part in parts}


def until_finishable(line):
    """Return the moves after which Finish is first on offer."""
    game = line.game
    for move in line.moves:
        game = game.play(move)
        if can_finish(game.frame):
            break
    return game.moves


@pytest.mark.slow
def test_a_whole_game_is_won_by_mouse(table):
    line = WIN_DRAWING_THREE
    game = table.open(link(line.game, "timed")).play(line.game, *line.moves)
    assert game.is_won
    assert table.is_won
    parts = summary(table)
    minutes, seconds = map(int, parts["time"].split(":"))
    assert parts["moves"] == str(len(line.moves))
    assert int(parts["total"]) == game.score(60 * minutes + seconds) == table.score
    points, penalty, bonus = map(int, re.findall(r"-?\d+", parts["receipt"]))
    assert (points, points + penalty + bonus) == (game.score(), table.score)


def test_a_whole_game_is_won_by_touch(new_table):
    line = WIN_DRAWING_ONE
    table = new_table(touch=True).open(link(line.game))
    game = table.play(line.game, *line.moves)
    assert game.is_won
    assert table.is_won
    parts = summary(table)
    assert int(parts["total"]) == game.score() == table.score
    assert "receipt" not in parts
    table.press("new")
    assert not table.is_won
    assert len(table.layout().cards) == 7


def test_finish_is_offered_once_the_win_is_certain_and_plays_it_out(new_table):
    *opening, last = until_finishable(WIN_DRAWING_ONE)
    table = new_table(motion=True).open(link(WIN_DRAWING_ONE.game))
    game = table.skip_ahead(WIN_DRAWING_ONE.game, opening)
    expect(table.button("finish")).to_be_hidden()
    table.play(game, last)
    layout = table.layout()
    table.button("finish").click()
    # A player who grabs at the cards on their way up must not upset anything.
    table.drag(layout.places["f1"].centre, layout.places["w"].centre)
    table.settle()
    assert table.is_won
    table.press("summary")
    assert int(summary(table)["total"]) == table.score > game.score()
    assert [table.layout().pile(f"f{number}")[-1].code[0] for number in range(1, 5)] == ["K"] * 4


def test_undo_redo_replay_and_new_game(table):
    table.open(link(CHOICES))
    expect(table.button("undo")).to_be_disabled()
    game = table.play(CHOICES, "t4-f1", "t1-t2", "draw")
    expect(table.button("redo")).to_be_disabled()
    for action in ("undo", "undo", "undo", "redo", "redo"):
        table.press(action)
        game = getattr(game, action)()
        table.assert_shows(game)
        assert table.score == game.score()

    table.press("replay")
    table.assert_shows(CHOICES)
    assert table.score == 0
    table.press("new")
    number = re.search(r"\d+", table.button("share").inner_text())[0]
    table.assert_shows(kabal.deal("klondike", number))


def test_the_shared_link_gives_another_player_the_same_deal(new_table):
    table = new_table().open("/klondike?draw=3")
    table.press("share")
    field = table.page.get_by_label("This link works only")
    expect(field).not_to_have_value("")
    friend = new_table().open(field.input_value().removeprefix(table.origin))
    assert friend.layout() == table.layout()


@pytest.mark.parametrize("choice", ["Undo", "Replay"])
def test_a_dead_end_is_announced_with_ways_out(table, choice):
    *opening, last = DEAD_END.moves
    game = table.open(link(DEAD_END.game)).play(DEAD_END.game, *opening)
    notice = table.page.get_by_role("alert").filter(has_text="Dead end")
    expect(notice).to_be_hidden()
    table.play(game, last)
    expect(notice.locator(".offers button")).to_have_text(["Undo", "Replay", "Review", "New game"])
    notice.get_by_role("button", name=choice).click()
    table.assert_shows(DEAD_END.game)
    expect(notice).to_be_hidden()
