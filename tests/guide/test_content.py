"""The guide agrees with the engine."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import fields

import pytest

from kabal.app.practice import Attempt, OtherMoveError, Practice, judge
from kabal.engine.errors import IllegalMoveError
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.games import GAMES, VARIANTS
from kabal.games.guides.index import GUIDES
from kabal.games.guides.points import point_rows
from kabal.play.assist import makes_a_pair
from kabal.play.commands import Drop, Play, Tap
from kabal.play.game import Frame

RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
IN_A_ROW = ["The first card in a row", "The second in a row", "The third in a row, and so on"]

every_step = pytest.mark.parametrize(
    "step",
    [
        pytest.param(step, id=f"{game}-{step.name}")
        for game, guide in GUIDES.items()
        for step in guide.steps
    ],
)


def step_of(game, name):
    return next(step for step in GUIDES[game].steps if step.name == name)


def command_for(position, move, *, drags=False):
    """Return what the page sends for a move. The second tap of a pair sends a drop."""
    if move == DRAW:
        return Play("move", "draw")
    card = position.pile(move.source)[-move.size].serial
    if drags or makes_a_pair(position, move):
        return Drop("drop", card, (move.source, move.target))
    return Tap("tap", card)


def points_of(step):
    return Frame(step.figure.position, "", 0, 0, False, frozenset()).after(step.moves).points


def test_every_game_has_a_guide():
    assert tuple(GUIDES) == GAMES


@pytest.mark.parametrize("game", GAMES)
def test_every_picture_is_a_whole_pack_under_the_games_own_rules(game):
    for part in GUIDES[game].steps + GUIDES[game].variants:
        position = part.figure.position
        cards = [card for _, pile in position.piles() for card in pile]
        assert position.rules in VARIANTS[game]
        assert Counter(cards) == Counter(position.rules.pack())
        assert len({card.serial for card in cards}) == len(cards)


@pytest.mark.parametrize("game", [game for game in GAMES if len(VARIANTS[game]) > 1])
def test_every_option_is_compared(game):
    strict = [rules for rules in VARIANTS[game] if not rules.eases]
    assert [each.figure.position.rules for each in GUIDES[game].variants] == strict


@every_step
def test_every_pictured_move_is_legal_and_in_the_picture(step):
    position = step.figure.position
    assert step.moves
    for move in step.moves:
        assert ({"s"} if move == DRAW else {move.source, move.target}) <= set(step.figure.places)
        position = apply(position, move)
    assert Practice.of(step, list(step.tasks)).position == position


@every_step
def test_every_accepted_move_can_be_drawn_and_leaves_the_step_possible(step):
    waiting = [Practice.of(step)]
    for practice in waiting:
        shown = [pile.name for pile in practice.judgement().table.piles]
        assert all(move == DRAW or move.target in shown for move in practice.played)
        accepted = []
        for move in legal_moves(practice.position):
            with suppress(OtherMoveError):
                accepted.append(practice.play(move))
        assert bool(accepted) == (practice.wanted is not None)
        waiting += accepted


@every_step
def test_a_task_names_only_cards_that_its_move_concerns(step):
    for task, move, position in zip(
        step.tasks.values(), step.moves, step.positions(), strict=False
    ):
        named = set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", task))
        concerned = (
            position.pile(move.source)[-move.size :] + position.pile(move.target)[-1:]
            if move != DRAW
            else ()
        )
        assert named <= {f"{RANKS.get(c.rank, c.rank)} of {SUITS[c.suit]}" for c in concerned}


@every_step
@pytest.mark.parametrize("drags", [False, True])
def test_the_tables_commands_lead_through_the_step(step, drags):
    played, verdicts = [], []
    for move, position in zip(step.moves, step.positions(), strict=False):
        command = command_for(position, move, drags=drags)
        judgement = judge(step, Attempt(played=played, command=command))
        played = judgement.played
        verdicts.append(judgement.verdict)
    assert verdicts == ["right"] * (len(step.moves) - 1) + ["done"]
    assert (judgement.prompt, judgement.arrows) == (step.outcome, [])


@every_step
def test_what_the_words_and_call_outs_invite_is_accepted_at_once(step):
    start = Practice.of(step)
    invited = [move for move in step.moves if move in legal_moves(start.position)]
    words = " ".join([step.text, *step.callouts.values()])
    if re.search(r"click (the stock|its empty|the empty)|(each|one) click", words, re.IGNORECASE):
        invited.append(DRAW)
    assert invited
    for move in invited:
        assert start.obey(command_for(start.position, move)).played == (move,)


@pytest.mark.parametrize(
    ("game", "name", "source", "size", "words"),
    [
        ("freecell", "runs", "t1", 3, "too long"),
        ("freecell", "building", "t2", 1, "nowhere to go"),
        ("pyramid", "covered", "t16", 1, "comes free"),
        ("tripeaks", "neighbours", "t11", 1, "one higher or one lower"),
    ],
)
def test_a_tap_that_moves_nothing_in_the_picture_is_told_why(game, name, source, size, words):
    with pytest.raises(IllegalMoveError, match=words):
        Practice.of(step_of(game, name)).tap(source, size)


def test_a_move_that_was_passed_over_is_still_asked_for_if_it_can_be_made():
    ace_first = Practice.of(step_of("klondike", "foundations")).tap("t4", 1)
    assert ace_first.prompt == "Move the 3 of hearts to the 2 of hearts."
    assert Practice.of(step_of("klondike", "drawing")).play(DRAW).wanted is None


@pytest.mark.parametrize(
    ("game", "stock"),
    [
        ("klondike", 24),
        ("double-klondike", 59),
        ("spider", 50),
        ("forty-thieves", 64),
        ("pyramid", 24),
        ("tripeaks", 23),
    ],
)
def test_the_stock_is_as_large_as_the_text_says(game, stock):
    step = step_of(game, "table")
    assert len(step.figure.position.stock) == stock
    assert f" {stock} cards" in step.text


@pytest.mark.parametrize(
    ("game", "name", "events"),
    [
        ("klondike", "building", ["A hidden card turns"]),
        ("klondike", "drawing", ["From the waste to a column"]),
        ("forty-thieves", "foundations", ["A card to a foundation"] * 2),
        ("spider", "dealing", ["Each move or deal"]),
        ("spider", "finished-run", ["Each move or deal", "A finished run"]),
        ("freecell", "foundations", ["A card to a foundation"] * 2),
        ("pyramid", "kings", ["A pair or a king is removed"]),
        ("pyramid", "passes", ["A pair or a king is removed", "The top card"]),
        ("tripeaks", "turning", IN_A_ROW),
        ("tripeaks", "drawing", ["Drawing a card", IN_A_ROW[0]]),
        ("tripeaks", "peaks", [*IN_A_ROW, "The last peak"]),
    ],
)
def test_the_score_table_gives_what_the_moves_score(game, name, events):
    step, table = step_of(game, name), dict(point_rows(GUIDES[game]))
    assert points_of(step) == sum(table[event] for event in events)


@pytest.mark.parametrize("game", GAMES)
def test_the_score_table_leaves_nothing_out(game):
    rules, listed = GUIDES[game].rules, [points for _, points in point_rows(GUIDES[game])]
    for event in fields(rules.points):
        points = getattr(rules.points, event.name)
        if points and event.name not in {"groups", "card_turned"}:
            assert Counter(points if isinstance(points, tuple) else [points]) <= Counter(listed)


def test_four_in_a_row_score_as_the_text_says():
    step = step_of("tripeaks", "streak")
    assert points_of(step) == sum(map(int, re.findall(r"\d+", step.outcome))) == 10


@pytest.mark.parametrize(("game", "name"), [("pyramid", "passes"), ("tripeaks", "peaks")])
def test_the_last_step_wins_with_cards_left_in_the_stock(game, name):
    end = step_of(game, name).positions()[-1]
    assert end.is_won
    assert end.stock


@pytest.mark.parametrize(
    ("game", "name", "tried", "verdict"),
    [
        ("freecell", "cells", "t1-c4", "right"),
        ("freecell", "cells", "t1-c1", "illegal"),
        ("freecell", "runs", "t1-t3:3", "illegal"),
        ("pyramid", "stock", "s-t22", "done"),
        ("pyramid", "covered", "t16-t24", "illegal"),
        ("tripeaks", "neighbours", "t12-w", "illegal"),
        ("tripeaks", "streak", "t22-w", "other"),
    ],
)
def test_a_move_beside_the_asked_one_goes_as_the_words_say(game, name, tried, verdict):
    assert judge(step_of(game, name), Attempt(command=Play("move", tried))).verdict == verdict


def test_a_game_with_no_hidden_cards_promises_no_points_for_them():
    assert "A hidden card turns" not in dict(point_rows(GUIDES["forty-thieves"]))
