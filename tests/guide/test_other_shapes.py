"""A game with cells, pairs or overlapping places can have a guide."""

from collections import Counter

import pytest

from harness.other_shapes import OTHER_SHAPES, WITH_CELLS, WITH_PAIRS, WITH_PEAKS
from kabal.app.practice import Attempt, judge
from kabal.games.guides.marks import callout
from kabal.games.guides.parts import Figure, Step
from kabal.games.guides.picture import CARD_HEIGHT, CARD_WIDTH, Picture
from kabal.games.guides.positions import arrange, fresh_deal
from kabal.play.commands import Play


@pytest.mark.parametrize("rules", OTHER_SHAPES, ids=lambda rules: rules.key)
def test_piles_that_are_left_out_are_as_dealt_and_all_fit_in_the_picture(rules):
    position, dealt = arrange(rules), fresh_deal(rules, 1)
    assert Counter(card for _, pile in position.piles() for card in pile) == Counter(rules.pack())
    assert [len(pile) for _, pile in position.piles()] == [len(pile) for _, pile in dealt.piles()]
    assert position.hidden == dealt.hidden
    picture = Picture(Figure(position), large=False)
    assert len(set(picture.places.values())) == len(rules.piles)
    frame = callout(picture, position, " ".join(rules.pile)).frame
    assert 0 < frame.x < frame.x + frame.width < picture.width
    assert 0 < frame.y < frame.y + frame.height < picture.height


def test_a_place_lies_under_those_that_cover_it():
    places = Picture(Figure(arrange(WITH_PAIRS)), large=False).places
    assert 0 < places["t1"].x - places["t2"].x < CARD_WIDTH
    assert 0 < places["t2"].y - places["t1"].y < CARD_HEIGHT


@pytest.mark.parametrize(
    ("rules", "piles", "crop", "wanted", "tried"),
    [
        (WITH_CELLS, {"c1": "5H", "t1": "9S"}, "c1 c2 c3 / t1", "t1-c2", "t1-c3"),
        (WITH_PAIRS, {"t22": "6H", "t23": "7C"}, "t22 t23 . f1", "t22-t23", "t23-t22"),
        (WITH_PEAKS, {"w": "6H", "t19": "7C"}, "s w / t19 t20", "t19-w", "t19-w"),
    ],
)
def test_a_step_takes_its_move_or_one_that_is_as_good(rules, piles, crop, wanted, tried):
    step = Step("", "", "", Figure(arrange(rules, **piles), crop), {}, {wanted: "Try."}, "Done.")
    refused = judge(step, Attempt(command=Play("move", "t1-t1")))
    assert (refused.verdict, len(refused.arrows)) == ("illegal", 1)
    assert judge(step, Attempt(command=Play("move", tried))).verdict == "done"
