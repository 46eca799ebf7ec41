"""What holds in every game, whatever is played."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

from hypothesis import given, settings
from hypothesis import strategies as st

from kabal import IllegalMoveError, Move
from kabal.engine.deals import LAST_DEAL_NUMBER, Deal
from kabal.engine.moves import apply
from kabal.play.assist import safe_moves
from kabal.play.game import Game, spell_steps, with_steps
from kabal.play.view import view_game
from tests.support.tables import every_variant, game_at, wander

any_deal = given(number=st.integers(1, LAST_DEAL_NUMBER))
few = settings(max_examples=15)


def games(rules, number, steps=200):
    return list(wander(Deal.numbered(rules, number), number, steps))


@every_variant
@few
@any_deal
def test_no_card_is_lost_or_doubled_and_every_column_ends_face_up(rules, number):
    pack = Counter(rules.pack())
    for game in games(rules, number):
        position = game.position
        cards = [card for _, pile in position.piles() for card in pile]
        assert Counter(cards) == pack
        assert sorted(card.serial for card in cards) == list(range(pack.total()))
        for column, hidden in zip(position.columns, position.hidden, strict=True):
            assert hidden < max(len(column), 1)


@every_variant
@few
@any_deal
def test_undo_and_redo_are_exact(rules, number):
    for before, after in pairwise(games(rules, number, 100)):
        undone = after.undo()
        assert undone.frame == before.frame
        assert undone.legal_moves() == before.legal_moves()
        assert undone.redo() == after


@every_variant
@few
@any_deal
def test_no_cycle_gains_points(rules, number):
    last_score = {}
    for game in games(rules, number, 400):
        assert game.score() <= last_score.get(game.position, game.score())
        last_score[game.position] = game.score()


@every_variant
@few
@any_deal
def test_a_game_written_out_reads_back_the_same(rules, number):
    game = games(rules, number)[-1].undo()
    assert with_steps(Game.start(game.deal), spell_steps(game), game.cursor) == game


def with_other_hidden_cards(frame, chance):
    """Shuffle the faces of the cards that the player has never seen."""
    position = frame.position
    unseen = [] if frame.stock_seen else list(position.stock)
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        unseen += column[:hidden]
    faces = chance.sample(unseen, len(unseen))
    swaps = {c.serial: replace(f, serial=c.serial) for c, f in zip(unseen, faces, strict=True)}

    def swapped(pile):
        return tuple(swaps.get(card.serial, card) for card in pile)

    return position._replace(
        stock=swapped(position.stock), columns=tuple(map(swapped, position.columns))
    )


@every_variant
@few
@any_deal
def test_the_view_is_the_same_whatever_the_hidden_cards_are(rules, number):
    chance = random.Random(number)
    for game in games(rules, number, 300)[::13]:
        seen = game.frame.stock_seen
        other = game_at(with_other_hidden_cards(game.frame, chance), stock_seen=seen)
        real = game_at(game.position, stock_seen=seen)
        assert view_game(other) == view_game(real)
        assert safe_moves(other.frame)[:1] == safe_moves(real.frame)[:1]


def accepts(position, move):
    try:
        apply(position, move)
    except IllegalMoveError:
        return False
    return True


@every_variant
@settings(max_examples=8)
@any_deal
def test_the_legal_moves_are_exactly_those_that_are_accepted(rules, number):
    for game in games(rules, number)[::10]:
        piles = dict(game.position.piles())
        tried = [Move.parse("draw")] + [
            Move(source, target, size)
            for source, target in product(piles, repeat=2)
            for size in range(min(len(piles[source]), 14) + 2)
        ]
        accepted = [move for move in tried if accepts(game.position, move)]
        assert sorted(game.legal_moves()) == sorted(accepted)
