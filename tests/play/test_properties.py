"""What holds in every game, whatever is played."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from operator import attrgetter

from harness.tables import easy_game, every_variant, game_at, wander
from kabal import IllegalMoveError, Move
from kabal.engine.deals import LAST_DEAL_NUMBER, Deal
from kabal.engine.moves import apply
from kabal.play.assist import can_finish, safe_moves
from kabal.play.commands import Press, execute
from kabal.play.game import Game, spell_steps, with_steps
from kabal.play.view import view_game


@cache
def walks(rules):
    """Play at random from two deals, and from the middle and the end of a game that goes well."""
    easy, moves = easy_game(rules)
    starts = [Game.start(Deal.numbered(rules, number)) for number in (1, LAST_DEAL_NUMBER)]
    starts += [easy.play(*moves[: len(moves) * tenths // 10]) for tenths in (3, 6, 9)]
    return [list(wander(start, seed, 200)) for seed, start in enumerate(starts)]


def games(rules, every=1):
    return [game for walk in walks(rules) for game in walk[::every]]


@every_variant
def test_no_card_is_lost_or_doubled_and_every_free_card_is_face_up(rules):
    identity = attrgetter("serial", "rank", "suit")
    for walk in walks(rules):
        assert Counter(walk[0].deal.cards) == Counter(rules.pack())
        dealt = list(map(identity, walk[0].deal.cards))
        for position in (game.position for game in walk):
            assert sorted(identity(card) for _, pile in position.piles() for card in pile) == dealt
            for pile in rules.row("t"):
                cards, hidden = position.pile(pile.name), position.face_down(pile.name)
                if position.is_covered(pile.name):
                    assert (len(cards), hidden) == (pile.dealt, pile.dealt_face_down)
                else:
                    assert hidden < max(len(cards), 1)


@every_variant
def test_undo_and_redo_are_exact(rules):
    for walk in walks(rules):
        for before, after in pairwise(walk):
            assert after.undo().frame == before.frame
            assert after.undo().redo() == after


@every_variant
def test_no_cycle_gains_points(rules):
    cycles = 0
    for walk in walks(rules):
        last_score = {}
        for game in walk:
            position, score = game.position, game.score()
            if (earlier := last_score.get(position)) is not None:
                cycles += 1
                assert score <= earlier
            last_score[position] = score
    # Without columns, every move uses up a card or a part of a pass.
    assert (cycles > 0) == rules.builds_down


@every_variant
def test_a_game_written_out_reads_back_the_same(rules):
    for walk in walks(rules):
        game = walk[-1].undo()
        assert with_steps(Game.start(game.deal), spell_steps(game), game.cursor) == game


@every_variant
def test_finish_wins_whenever_it_is_offered(rules):
    offered = [game for game in games(rules, every=50) if can_finish(game.frame)]
    assert bool(offered) == rules.builds_down
    assert all(execute(game, Press("finish")).is_won for game in offered)


def with_other_hidden_cards(frame, chance):
    """Shuffle the faces of the cards that the player has never seen."""
    position = frame.position
    unseen = [] if frame.stock_seen else list(position.stock[: position.face_down("s")])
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
def test_the_view_is_the_same_whatever_the_hidden_cards_are(rules):
    chance = random.Random(1)
    for game in games(rules, every=23):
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
def test_the_legal_moves_are_exactly_those_that_are_accepted(rules):
    for game in games(rules, every=67 if rules.builds_down else 29):
        piles = dict(game.position.piles())
        tried = [Move.parse("draw")] + [
            Move(source, target, size)
            for source, target in product(piles, repeat=2)
            for size in range(min(len(piles[source]), 14 if source[0] == "t" else 1) + 2)
        ]
        accepted = [move for move in tried if accepts(game.position, move)]
        assert sorted(game.legal_moves()) == sorted(accepted)
