"""Taps, drops, safe cards and Finish."""

import random

import pytest

import kabal
from harness.tables import DRAW_ONE, DRAW_THREE, easy_deal, game_at, miniature_of, serial_of, table
from kabal import IllegalMoveError, Move
from kabal.play import commands
from kabal.play.commands import Drop, Play, Press, Tap, execute
from kabal.play.view import view_game

FINISH = Press("finish")


def tap(game, code):
    return execute(game, Tap("tap", serial_of(game.position, code)))


def drop(game, code, *piles):
    return execute(game, Drop("drop", serial_of(game.position, code), piles))


def play_and_send_up(game, move):
    return execute(game, Play("move", move), send_safe_cards=True)


@pytest.mark.parametrize(
    ("piles", "card", "move"),
    [
        ({"w": "2H", "f3": "AH", "t1": "3S"}, "2H", "w-f3"),
        ({"w": "AS", "f1": "AH", "t1": "2D"}, "AS", "w-f2"),
        ({"w": "9H", "t4": "TS"}, "9H", "w-t4"),
        ({"w": "9H", "t1": "TS", "t2": "JD TC"}, "9H", "w-t2"),
        ({"t1": "2H AS", "f1": "AH", "t5": "3C"}, "2H", "t1-t5:2"),
        ({"t1": "2C | KH QS", "t2": "5D"}, "KH", "t1-t3:2"),
        ({"f1": "3H", "t6": "4C"}, "3H", "f1-t6"),
    ],
)
def test_a_tap_goes_to_the_foundation_or_else_the_best_column(piles, card, move):
    game = game_at(table(**piles))
    assert tap(game, card).frame.step == move
    promised = view_game(game).table.moves[serial_of(game.position, card)].tap
    assert promised == kabal.Move.parse(move).target


@pytest.mark.parametrize(
    ("piles", "card", "cause"),
    [
        ({"w": "9H"}, "9H", "nowhere"),
        ({"t1": "KH QS"}, "KH", "nowhere"),
        ({"f1": "AH", "t1": "9S"}, "AH", "nowhere"),
        ({"t1": "AH | 9S"}, "AH", "hidden"),
        ({"w": "AH 9S"}, "AH", "top card"),
        ({"s": "AH"}, "AH", "stock"),
    ],
)
def test_a_tap_that_cannot_move_says_why(piles, card, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        tap(game_at(table(**piles)), card)


def test_a_drop_goes_to_the_first_pile_that_takes_it():
    game = game_at(table(w="9H", t1="TD", t2="TS", t3="TC"))
    assert drop(game, "9H", "t1", "t3", "t2").frame.step == "w-t3"
    with pytest.raises(IllegalMoveError, match="other colour"):
        drop(game, "9H", "t1", "t4")
    with pytest.raises(IllegalMoveError, match="nowhere"):
        drop(game, "9H")


@pytest.mark.parametrize(
    ("piles", "sent"),
    [
        ({"t1": "AH", "t2": "2H"}, "t1-f1 t2-f1"),
        ({"t1": "2H | AH"}, "t1-f1 t1-f1"),
        ({"t1": "3H", "f1": "2H", "f2": "2S", "f3": "2C"}, "t1-f1"),
        ({"t1": "3H", "f1": "2H", "f2": "2S", "f3": "AC"}, ""),
        ({"t1": "5H", "f1": "4H", "f2": "4S", "f3": "4C", "f4": "AD"}, ""),
        ({"t1": "5H", "f1": "4H", "f2": "4S", "f3": "4C", "f4": "2D"}, "t1-f1"),
        ({"s": "AH"}, "w-f1"),
        ({"s": "9C 9S AH", "rules": DRAW_THREE}, ""),
    ],
    ids=[
        "ace and two",
        "turned card",
        "not needed",
        "needed",
        "needed by a card taken back",
        "nothing needs taking back",
        "waste",
        "would shift the fan",
    ],
)
def test_only_safe_cards_are_sent_up_and_in_the_same_undo_step(piles, sent):
    game = play_and_send_up(game_at(table(**{"s": "9D", **piles})), "draw")
    assert game.frame.step.split() == ["draw", *sent.split()]
    assert game.undo().moves == []


def test_no_card_is_sent_up_unless_asked_for():
    assert execute(game_at(table(s="AH")), Play("move", "draw")).frame.step == "draw"


def test_a_card_that_was_taken_down_stays_down():
    game = play_and_send_up(game_at(table(s="9D", f1="2H", t1="3S")), "f1-t1")
    assert list(map(str, play_and_send_up(game, "draw").moves)) == ["f1-t1", "draw"]


def test_finish_comes_with_the_last_hidden_card_and_is_one_undo_step():
    cards, moves = easy_deal()
    game = kabal.deal("klondike", cards)
    for move in moves:
        if not any(game.position.hidden):
            break
        assert view_game(game).status == "playing"
        with pytest.raises(IllegalMoveError, match="not certain"):
            execute(game, FINISH)
        game = game.play(move)
    assert view_game(game).status == "finishable"
    won = execute(game, FINISH)
    assert view_game(won).status == "won"
    assert won.undo().position == game.position


def test_finish_is_not_offered_when_draw_three_keeps_a_card_out_of_reach():
    # Only the king ever shows, and with no room for it the jack stays buried.
    rules = miniature_of(DRAW_THREE, columns=(1,))
    game = game_at(table(rules, w="JH QH KH", t1="KS", f1="TH", f2="JS", f3="KC", f4="KD"))
    assert view_game(game).status == "stuck"


def open_table(rules, chance):
    """Make a position with no hidden column card: some runs, and the rest in the stock."""
    cards = chance.sample(rules.pack(), 52)
    columns = {}
    for name in ("t1", "t2", "t3", "t4", "t5", "t6", "t7"):
        run = [cards.pop()]
        while fits := [card for card in cards if rules.build.allows(card, run[-1])]:
            run.append(fits[0])
            cards.remove(fits[0])
        columns[name] = " ".join(map(str, run))
    return table(rules, s=" ".join(map(str, cards)), **columns)


@pytest.mark.parametrize("rules", [DRAW_ONE, DRAW_THREE], ids=["draw one", "draw three"])
def test_finish_wins_whenever_it_is_offered(rules):
    games = [game_at(open_table(rules, random.Random(seed))) for seed in range(30)]
    offered = [game for game in games if view_game(game).status == "finishable"]
    assert len(offered) >= (30 if rules.draw == 1 else 5)
    assert all(execute(game, FINISH).is_won for game in offered)


def test_a_game_at_the_move_limit_refuses_more_but_can_be_undone(monkeypatch):
    monkeypatch.setattr(commands, "MOST_MOVES", 2)
    game = kabal.deal("klondike", 1).play("draw").play("draw")
    with pytest.raises(IllegalMoveError, match="at most 2 moves"):
        execute(game, Play("move", "draw"))
    assert execute(execute(game, Press("undo")), Press("redo")) == game


def test_a_tap_on_a_card_that_has_gone_up_since_does_nothing():
    game = game_at(table(t1="3H", t2="9C", f1="2S"))
    card = serial_of(game.position, "2S")
    assert execute(game, Tap("tap", card, source="t3")) is game
    assert execute(game, Tap("tap", card, source="f1")).moves == [Move.parse("f1-t1")]


def test_a_tap_does_not_take_a_win_back():
    game = game_at(table(f1="KS", f2="KH", f3="KD", f4="KC"))
    assert execute(game, Tap("tap", serial_of(game.position, "KS"))) is game


@pytest.mark.parametrize(
    ("command", "move"),
    [
        (Tap("tap", None, "t1"), "t1-f1"),
        (Drop("drop", None, ("t2",), "t1"), "t1-t2:3"),
        (Drop("drop", None, ("t3",), "t1"), "t1-t3:2"),
        (Drop("drop", None, ("f4", "f1"), "t1"), "t1-f1"),
    ],
)
def test_a_pile_alone_means_whichever_of_its_cards_fits(command, move):
    game = game_at(table(t1="5H 4S 3H", t2="6C", t3="5D", f1="2H"))
    assert execute(game, command).moves == [Move.parse(move)]


@pytest.mark.parametrize(
    ("source", "reason"), [("t1", "next card of its own suit"), ("t2", "an ace"), ("w", "empty")]
)
def test_a_pile_with_no_card_for_the_foundations_is_told_why(source, reason):
    game = game_at(table(t1="5H", t2="6C", f1="2S", f2="2H"))
    with pytest.raises(IllegalMoveError, match=reason):
        execute(game, Drop("drop", None, ("f1", "f2", "f3", "f4"), source))
