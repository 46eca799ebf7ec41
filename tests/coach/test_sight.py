"""What counts as seen, in every shape of game. None of this needs a solver."""

from itertools import pairwise

from harness.tables import every_variant, wander
from kabal.coach.sight import as_seen, shows_a_card, unseen_serials
from kabal.engine.deals import Deal
from kabal.play.game import Game


def showing(position):
    return {c.serial for name, pile in position.piles() for c in pile[position.face_down(name) :]}


@every_variant
def test_the_unseen_cards_are_those_that_never_lay_face_up(rules):
    *_, game = wander(Game.start(Deal.numbered(rules, 4)), seed=4, steps=70)
    never_shown = set(range(len(rules.pack()))) - showing(game.frames[0].position)
    for before, after in pairwise(game.frames):
        assert unseen_serials(before) == never_shown
        assert str(as_seen(before, 1).position) == str(before.position)
        assert shows_a_card(before, after) == bool(never_shown & showing(after.position))
        never_shown -= showing(after.position)
