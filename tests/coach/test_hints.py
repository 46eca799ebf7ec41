import random

import pytest

import kabal
from harness.tables import (
    DOUBLE,
    DRAW_ONE,
    DRAW_THREE,
    SPIDER,
    THIEVES,
    every_variant,
    game_at,
    miniature_of,
    table,
    wander,
)
from kabal.coach.explaining import advise, explain_line, explain_plan
from kabal.coach.explaining.wording import caution, in_english
from kabal.coach.plans import autoplay, plan_from
from kabal.coach.sight import as_seen, shows_a_card, unseen_cards
from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.play.game import Game


def said(frame, plan):
    advice = advise(frame, plan)
    warning = caution(advice.temptation, in_english) if advice.temptation else ""
    return advice.plan.in_words(), warning, advice.tip


def line(spelling):
    return list(map(Move.parse, spelling.split()))


def with_other_unseen_cards(game, seed):
    """Deal again with the cards that were never shown swapped around, and play the same moves."""
    shown = {
        card.serial
        for frame in game.frames
        for name, pile in frame.position.piles()
        for card in pile[frame.position.face_down(name) :]
    }
    unseen = [card for card in game.deal.cards if card.serial not in shown]
    random.Random(seed).shuffle(unseen)
    cards = [card if card.serial in shown else unseen.pop() for card in game.deal.cards]
    other = Game.start(Deal.of_cards(game.deal.rules, cards))
    return other.play(*game.moves) if game.moves else other


@every_variant
def test_the_same_visible_history_gives_the_same_hint(rules):
    differed = False
    for game in list(wander(Game.start(Deal.numbered(rules, 7)), seed=1, steps=90))[::15]:
        other = with_other_unseen_cards(game, game.cursor)
        differed |= other.position != game.position
        plan = plan_from(game.frame)
        assert plan == plan_from(other.frame)
        assert not plan or said(game.frame, plan) == said(other.frame, plan)
    assert differed == bool(unseen_cards(Game.start(game.deal).frame))


@every_variant
def test_each_plan_ends_with_a_new_card_or_more_cleared_so_hints_cannot_loop(rules):
    frame = Game.start(Deal.numbered(rules, 3)).frame
    for _ in range(25):
        if not (plan := plan_from(frame)):
            break
        before, up = frame.after(plan[:-1]), sum(map(len, frame.position.foundations))
        assert not shows_a_card(frame, before)
        frame = before.after(plan[-1:])
        if not (shows_a_card(before, frame) or frame.position.is_won):
            assert sum(map(len, frame.position.foundations)) > up or not rules.row("f")
    assert frame.move_count > 0


@pytest.mark.parametrize("rules", [DRAW_ONE, DRAW_THREE], ids=["one", "three"])
def test_autoplay_ends_in_a_win_or_with_no_way_forward(rules):
    endings = set()
    for number in range(1, 7):
        deal = Deal.numbered(rules, number)
        played = autoplay(deal)
        game = Game.start(deal).play(*played.moves)
        assert game.is_won == played.won
        assert played.won or plan_from(game.frame) == []
        endings.add(played.won)
    assert endings == {True, False}


def test_dealing_the_unseen_cards_anew_keeps_all_that_shows():
    frame = kabal.deal("spider", 1, suits=4).play("draw").frame
    assert str(as_seen(frame).position) == str(frame.position)
    assert as_seen(frame, 1).position != as_seen(frame, 2).position


@pytest.mark.parametrize(
    ("position", "plan", "words"),
    [
        (
            table(w="KC", t2="2C | QD"),
            "w-t1 t2-t1",
            "Put K♣ in a gap, then Q♦ on it; that turns the card under Q♦.",
        ),
        (
            table(s="4D 9H", t1="TS", t2="2C | 8C"),
            "draw draw w-t1 t2-t1",
            (
                "Draw until 9♥ comes up, and put it on 10♠, then 8♣ on 9♥; "
                "that turns the card under 8♣."
            ),
        ),
        (
            table(DOUBLE, s="9H 4D 9H", t1="TS"),
            "draw draw draw w-t1",
            "Draw past the first 9♥ to the next, and put it on 10♠; that gets it into play.",
        ),
        (
            table(s="9H 4D", t1="TS"),
            "draw draw draw w-t1",
            "Draw until 9♥ comes up, and put it on 10♠; that gets it into play.",
        ),
        (
            table(THIEVES, t1="9C 2H AH", t2="AH"),
            "t1-f1",
            "Put A♥ on a foundation; an ace is of no use anywhere else.",
        ),
        (
            table(DOUBLE, t1="9C AH AH"),
            "t1-f1 t1-f2",
            "Move A♥ and another A♥ to the foundations; no column needs them any more.",
        ),
        (
            table(SPIDER, t1="9H 8S", t2="9S"),
            "t1-t2",
            "Put 8♠ on 9♠; that makes a run from 9♠ down to 8♠.",
        ),
        (
            table(SPIDER, t1="2C | 8H 8H", t2="9S", t3="9S"),
            "t1-t2 t1-t3",
            "Put 8♥ on 9♠, then another 8♥ on another 9♠; that turns the card under 8♥.",
        ),
        (
            table(miniature_of(SPIDER, top_rank=3, columns=(1, 1)), t1="3S 2S", t2="2H AS"),
            "t2-t1",
            "Put A♠ on 2♠; that finishes the run from 3♠ to the ace, and empties a column.",
        ),
    ],
)
def test_a_plan_in_words(position, plan, words):
    assert explain_plan(game_at(position).frame, line(plan)).in_words() == words


@pytest.mark.parametrize(
    ("position", "plan", "words", "tip"),
    [
        (
            table(t1="2C | 4S", t2="9C 5H", f1="4H"),
            "t1-t2",
            "5♥ could go to a foundation, but 4♠ needs it to lie on.",
            "hold-back",
        ),
        (
            table(t1="2C 3C | 9H", t2="4C | 9D", t3="TS"),
            "t1-t3",
            "9♦ fits there too, but has fewer hidden cards under it than 9♥.",
            "longest",
        ),
        # That the other nine lies on a second place cannot be known.
        (
            table(t1="2C 3C | 9H", t2="TC | 9D", t3="TS"),
            "t1-t3",
            "9♦ fits there too, but has fewer hidden cards under it than 9♥.",
            "longest",
        ),
        (
            table(DOUBLE, w="9H", t1="2C | 9H", t2="TS"),
            "t1-t2",
            "Another 9♥ fits there too, but would turn no card.",
            "twin",
        ),
        # With two places, the other nine can follow.
        (table(t1="2C 3C | 9H", t2="4C | 9D", t3="TS", t4="TC"), "t1-t3", "", "longest"),
    ],
)
def test_what_speaks_against_a_tempting_move(position, plan, words, tip):
    assert said(game_at(position, stock_seen=False).frame, line(plan))[1:] == (words, tip)


def test_a_line_that_sees_all_names_no_card_before_it_shows():
    frame = game_at(table(s="4D 7S", t1="8D | 9H", t2="TS"), stock_seen=False).frame
    moves = line("t1-t2 draw draw w-t1")
    parts = list(explain_line(frame, moves))
    assert [part.moves for part in parts] == [[move] for move in moves]
    assert [part.in_words() for part in parts[:3]] == [
        "Put 9♥ on 10♠; that turns the card under 9♥.",
        "Draw to see what the stock holds.",
        "4♦ fits nowhere, so draw.",
    ]
    *_, last = explain_line(frame, moves, sees_all=True)
    assert last.in_words().startswith("Draw until 7♠ comes up")
