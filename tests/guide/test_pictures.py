"""The guide's pictures hold their marks, and overlap as the table does."""

import pytest

from kabal.games import rules_for
from kabal.games.guides.index import GUIDES
from kabal.games.guides.marks import callout
from kabal.games.guides.picture import CARD_HEIGHT, CARD_WIDTH, Picture
from kabal.games.guides.positions import peak


def overlap(one, other):
    return abs(one.x - other.x) < CARD_WIDTH and abs(one.y - other.y) < CARD_HEIGHT - 1


@pytest.mark.parametrize("game", GUIDES)
def test_call_outs_lie_within_their_picture_and_their_numbers_apart(game):
    for step in GUIDES[game].steps:
        picture = Picture(step.figure, step.positions())
        radius, badges = 16 * picture.mark_scale, []
        for marked in step.callouts:
            frame, badge = callout(picture, step.figure.position, marked)
            assert 0 < frame.x < frame.x + frame.width < picture.width, step.name
            assert 0 < frame.y < frame.y + frame.height < picture.height, step.name
            assert radius - 2 < badge.imag < picture.height - radius, step.name
            assert all(abs(badge - other) > 2 * radius for other in badges), step.name
            badges.append(badge)


@pytest.mark.parametrize("game", GUIDES)
def test_a_pile_is_overlapped_by_all_that_cover_it_and_by_no_other(game):
    for step in GUIDES[game].steps:
        places, position = Picture(step.figure).places, step.figure.position
        names = list(places)
        for order, name in enumerate(names):
            over = {each for each in names[order + 1 :] if overlap(places[name], places[each])}
            covers = position.rules.pile[name].covered_by
            assert over == {each for each in covers if each in places or position.pile(each)}


def test_a_peak_hides_what_is_covered_and_leaves_the_other_places_as_asked():
    rules = rules_for("tripeaks")
    whole, last = (
        peak(rules, "5S / 3D 4H", "t10", "s w", alone=alone).position for alone in (False, True)
    )
    assert [str(whole.pile(name)[0]) for name in ("t10", "t19", "t20")] == ["5S", "3D", "4H"]
    assert (sum(map(len, whole.columns)), sum(whole.hidden)) == (28, 18)
    assert (sum(map(len, last.columns)), sum(last.hidden), last.face_down("t10")) == (3, 1, 1)
