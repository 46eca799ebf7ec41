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
from kabal.coach.hints import reason_for
from kabal.coach.plans import autoplay, plan_from
from kabal.coach.sight import as_seen, shows_a_card
from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.play.game import Game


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
        assert not plan or reason_for(game.frame, plan) == reason_for(other.frame, plan)
    assert differed


@every_variant
def test_each_plan_ends_with_a_new_card_so_hints_cannot_loop(rules):
    frame = Game.start(Deal.numbered(rules, 3)).frame
    for _ in range(25):
        if not (plan := plan_from(frame)):
            break
        before = frame.after(plan[:-1])
        assert not shows_a_card(frame, before)
        frame = before.after(plan[-1:])
        assert shows_a_card(before, frame) or frame.position.is_won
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
    ("position", "plan", "why"),
    [
        (table(t1="2C 3C | 9H", t2="TS"), "t1-t2", "Turns a hidden card in the longest column."),
        (table(t1="2C | 9H", t2="QS JD TS"), "t1-t2", "Turns a hidden card."),
        (table(t1="2C AH"), "t1-f1", "No column needs this card any more."),
        (table(t1="9H", t2="TS"), "t1-t2", "Empties a column."),
        (table(w="9H", t1="TS", t2="2C | 8C"), "w-t1 t2-t1", "Makes a place for 8♣."),
        (table(t1="2C | 9H 8S", f1="7S", f2="8H"), "t1-f1 t1-f2", "Frees 9♥."),
        (table(t1="2C | 9H 8S", f1="7S", t2="TC"), "t1-f1 t1-t2", "Builds up a foundation."),
        (table(t1="2C | 9H", t2="JD TS"), "t1-t2", "Turns a hidden card."),
        (
            table(w="9H", t1="TS", t2="2C | 8C", t3="9D"),
            "w-t1 t2-t1",
            "Brings a card from the waste into play.",
        ),
        (table(w="9H", t1="TS", f1="8C"), "w-t1 f1-t1", "Brings a card from the waste into play."),
        (
            table(DOUBLE, s="9H 4D 9H", t1="TS"),
            "draw draw draw w-t1",
            "Draw past the first 9♥ until the next comes up.",
        ),
        (table(s="4D 9H", t1="TS"), "draw draw w-t1", "Draw until 9♥ comes up."),
        (table(w="8S", f1="7S"), "w-f1", "Builds up a foundation."),
        (table(THIEVES, s="4D"), "draw", "Draw a card: nothing better is in sight."),
        (table(THIEVES, w="4D", t1="5D"), "w-t1", "Brings a card from the waste into play."),
        (table(SPIDER, t1="9H 8S", t2="9S"), "t1-t2", "Joins two runs into one."),
        (
            table(miniature_of(SPIDER, top_rank=3, columns=(1, 1)), t1="3S 2S", t2="2H AS"),
            "t2-t1",
            "Completes a run from king to ace.",
        ),
    ],
)
def test_reasons(position, plan, why):
    reason = reason_for(game_at(position).frame, list(map(Move.parse, plan.split())))
    assert reason.template.format(card=reason.card) == why
