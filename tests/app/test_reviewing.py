"""The review's stories, from real searches."""

from functools import partial

import kabal
from harness.deals import BAD_LUCK
from kabal.app.reviewing import Teller, story_of
from kabal.coach.luck import worst_luck
from kabal.coach.plans import autoplay
from kabal.coach.review import review
from kabal.locale.translations import translate
from kabal.play.view import view_table


def played(game, moves):
    for move in moves:
        game = game.play(move)
    return game


def told(game, language="en"):
    *_, found = review(game, bool)
    return Teller(game, partial(translate, language)).told(found)


def test_bad_luck_names_the_hidden_card_and_its_line_is_played_by_the_engine():
    game = played(BAD_LUCK.game, BAD_LUCK.moves)
    found = told(game, "nb")
    story, moment = found.stories[-1], found.moments[-1]
    frame = game.frames[story.step]
    pile, size = frame.position.find(moment.hidden)
    assert (story.title, story.mark) == ("Spillet ble tapt i trekk 7.", "bad luck")
    assert frame.position.pile(pile)[-size].label in story.words
    assert any(suit in story.advice for suit in "♣♦♥♠")
    for step in story.line:
        made = moment.better_moves[: step.move_count - frame.move_count]
        assert step.table == view_table(frame.after(made).position)
    assert story.line[-1].played is None


def test_a_game_won_by_the_hints_has_good_finds_and_no_mistakes():
    game = kabal.deal("klondike", 3, draw=3)
    game = played(game, autoplay(game.deal).moves)
    stories = told(game).stories
    assert {story.mark for story in stories} == {"good find"}
    for story in stories:
        assert story.words.startswith("It was tempting to put")
        assert story.own_chance > story.line_chance
        assert story.line[0].played.move != game.frames[story.step + 1].step


def test_a_game_that_can_be_won_shows_the_way_on_as_far_as_a_card():
    story = told(kabal.deal("klondike", 5).play("draw")).stories[-1]
    assert (story.step, story.mark, story.title) == (1, "way on", "This game can still be won.")
    assert any(step.played and step.played.card is not None for step in story.line)


def test_a_card_that_cuts_the_chance_is_bad_luck_and_no_lesson():
    moves = """t1-t7 t3-t4 draw draw draw t5-t1 t5-t6 t5-t1 t2-t6 t2-f1 draw w-f4 draw w-t1 t4-t1:2
    draw draw draw draw draw draw draw draw draw draw w-f2 t5-f2 draw draw w-f3 t7-f3 w-f2 w-t4
    draw t7-t4 t6-t7:3"""
    game = played(kabal.deal("klondike", 13, draw=3), moves.split())
    moment = worst_luck(game, {34: 0.6, 36: 0.1}, bool)
    assert (moment.step, moment.is_lesson) == (35, False)
    assert story_of(game, moment, str.format).words.startswith("The new card was 9♦")
    assert worst_luck(game, {20: 0.6, 24: 0.1}, bool) is None
    assert worst_luck(game, {34: 0.6, 36: 0.0}, bool) == moment
    assert worst_luck(game, {34: 0.6, 36: 0.1, 37: 0.7}, bool) is None
