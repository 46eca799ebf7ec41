"""What the review says of a move is checked against the engine."""

import random
from collections import Counter
from functools import partial
from itertools import accumulate

import pytest

from harness.tables import (
    DRAW_ONE,
    DRAW_THREE,
    FREECELL,
    PYRAMID,
    SPIDER,
    THIEVES,
    THREE_PASSES,
    TRIPEAKS,
    game_at,
    serial_of,
    table,
)
from kabal.coach.causes import CELL, GAP, KIND_NAMES, UP, Cause, cause_of, hidden_cause
from kabal.coach.lines import hinted, up_to_gain, up_to_news
from kabal.coach.review_words import advice_in_words, cause_in_words, hidden_in_words
from kabal.coach.sight import unseen_serials
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE, Move
from kabal.games import strict_rules
from kabal.locale.translations import translate
from kabal.play.assist import goes_up, moved_card
from kabal.play.game import Game
from tests.support.facts import can_meet, cards_taken


def moves_of(spelling):
    return list(map(Move.parse, spelling.split()))


@pytest.mark.parametrize(
    ("position", "move", "better", "words"),
    [
        (
            table(t1="5H", t2="4S", f1="4H"),
            "t2-t1",
            "t1-f1",
            "That move buries 5♥, which is needed on a foundation.",
        ),
        (
            table(t1="TH", t2="9S", t3="2D | 9C"),
            "t2-t1",
            "t3-t1",
            (
                "That move uses up the place on 10♥, which 9♣ needs. "
                "Moving 9♣ would turn a hidden card."
            ),
        ),
        (
            table(t1="5H", t2="4S", f1="4H"),
            "t1-f1",
            "t2-t1",
            "That move sends 5♥ up too soon: 4♠ needs it to lie on.",
        ),
        (
            table(DRAW_THREE, t1="8H", t2="QS", w="2C 3C 4D 5D 7S", s="JD 5C 6C"),
            "draw",
            "w-t1",
            "The draw passes 7♠, which is needed on 8♥ and does not come up again.",
        ),
        (
            table(THIEVES, t1="8S", w="7S", s="2C"),
            "draw",
            "w-t1",
            "The draw buries 7♠ in the waste, and it is needed on 8♠.",
        ),
        (
            table(SPIDER, t1="8S", t2="7S", s="2C 2D"),
            "draw",
            "t2-t1",
            "The new row buries 7♠, which is needed on 8♠.",
        ),
        (
            table(FREECELL, t1="AH 2D 3D 4D 5D", t2="KC"),
            "t2-c1",
            "t1-c1 t1-c2 t1-c3 t1-c4",
            "That move uses up a free cell, which 2♦ needs.",
        ),
        (
            table(PYRAMID, t16="7D", t22="6S", t28="6C", w="7H"),
            "w-t28",
            "w-t22",
            "That move leaves 7♦ with no partner that it can reach.",
        ),
        (
            table(PYRAMID, t22="6S", s="6C 7D", w="7H"),
            "s-w",
            "t22-w",
            "That move uses up 7♥, which 6♠ needs as its partner.",
        ),
        (
            table(PYRAMID, t22="6S", s="2C", w="7H"),
            "draw",
            "t22-w",
            "The draw buries 7♥ in the waste, and it is needed to pair with 6♠.",
        ),
        (
            table(TRIPEAKS, t19="7S", s="KC", w="6D"),
            "draw",
            "t19-w",
            "The draw covers 6♦, which 7♠ could be played on.",
        ),
        (
            table(TRIPEAKS, t19="7S", t20="6H", s="8C", w="8D"),
            "t19-w",
            "draw t19-w t20-w",
            "That move plays 7♠ too soon: it is needed later, for 6♥ to follow.",
        ),
        (
            table(THREE_PASSES, t1="8H", w="2C 3C 4D 7S"),
            "draw",
            "w-t1",
            "The draw spends a pass while 7♠ is still needed on 8♥.",
        ),
        # The better line would seem to use up the place that it keeps free.
        (table(SPIDER, t1="3S", t2="3S", t3="9H 2H", t4="4C | 2S"), "t3-t1", "t4-t2", ""),
    ],
)
def test_a_cause_is_told_in_cards(position, move, better, words):
    frame, move = game_at(position).frame, Move.parse(move)
    cause = cause_of(frame, move, moves_of(better))
    assert cause_in_words(position, move, cause, str.format) == words
    check(frame, move, moves_of(better))


def test_an_unseen_card_is_named_as_luck_and_never_as_what_was_overlooked():
    position = table(DRAW_ONE, t1="5H", t2="4S | 9C", t3="TD", f1="4H")
    frame, move, win = game_at(position).frame, Move.parse("t1-f1"), moves_of("t2-t3 t2-t1")
    assert not cause_of(frame, move, win).needed
    card, cause = hidden_cause(frame, move, win)
    assert (card.serial, cause) == (serial_of(position, "4S"), Cause("up", "4♠", "5♥"))
    words = hidden_in_words(position, card.serial, cause, str.format)
    assert words == "But 4♠ lay face down in column 2."


def test_advice_to_draw_goes_on_to_a_card():
    frame = game_at(table(THIEVES, t1="8S", w="KD", s="2C 7S 3C"), stock_seen=False).frame
    line = up_to_gain(frame, moves_of("draw draw w-t1 draw"))
    words = advice_in_words(frame, line, str.format)
    assert words.startswith("Leave the cards where they are, and draw. Later: Put 7♠ on 8♠")


def place_of(position, move):
    cards = position.pile(move.target)
    if move.target[0] == "c":
        return CELL
    return UP if goes_up(move) else cards[-1].label if cards else GAP


def cards_on(position, card):
    return position.find(card.serial)[1] - 1


def comes_up(position, card, by_pass=99):
    for _ in range(2 * (len(position.stock) + len(position.waste)) + 1):
        if any(top.serial == card.serial for top in position.waste[-1:]):
            return position.turnovers <= by_pass
        if DRAW not in legal_moves(position):
            break
        position = apply(position, DRAW)
    return False


def holds(start, move, cause, card):
    """Whether the move does to this card what the cause says."""
    after = apply(start, move)
    match cause.kind:
        case "buried":
            return cards_on(after, card) > cards_on(start, card)
        case "stranded":
            return can_meet(start, card) and not can_meet(after, card)
        case "partner":
            taken = cards_taken(start, move)
            return card not in taken and cause.place in {each.label for each in taken}
        case "cell":
            return after.cells.count(()) < start.cells.count(())
        case "link":
            return move.target == WASTE and moved_card(start, move).label == cause.place
        case "place" | "gap":
            return place_of(start, move) == cause.place
        case "up":
            return goes_up(move) and moved_card(start, move).label == cause.place
        case "stock":
            return move.source == WASTE and start.rules.draw > 1
        case "astray":
            is_moved = moved_card(start, move).serial == card.serial
            return is_moved and place_of(start, move) != cause.place
    return move == DRAW and draw_spoils(start, cause, card)


def draw_spoils(start, cause, card):
    after = apply(start, DRAW)
    if start.rules.stock_may_remain:
        top = start.waste[-1]
        return top.label in {card.label, cause.place} and top not in after.waste[-1:]
    if start.rules.has_waste:
        # With a limit on passes, it is lost for this one.
        return comes_up(start, card) and not comes_up(after, card, by_pass=start.turnovers)
    return cards_on(after, card) > cards_on(start, card)


def spellings(position, move):
    """A pair can be made from either card."""
    if move == DRAW:
        return []
    is_pair = not position.rules.builds_down and cards_taken(position, move)[1:]
    return [move, Move(move.target, move.source)] if is_pair else [move]


def turns(position, move):
    """What lies under a run that the move finishes does not count."""
    after = apply(position, move)
    columns = zip(position.rules.row("t"), position.hidden, after.hidden, strict=True)
    turned = {pile.name for pile, was, now in columns if was != now}
    return bool(turned - {move.target} if position.rules.builds_down else turned)


def check(frame, move, line):
    cause, start = cause_of(frame, move, line), frame.position
    for language in ("en", "nb"):
        words = cause_in_words(start, move, cause, partial(translate, language))
        assert cause.needed in words
        assert bool(words) == (cause.kind != "missed")
    if cause.kind == "stranded":
        [card] = (card for cards in start.columns for card in cards if card.label == cause.needed)
        assert holds(start, move, cause, card)
    elif cause.needed:
        needs = [
            moved_card(position, later)
            for position, made in zip(accumulate(line, apply, initial=start), line, strict=False)
            for later in spellings(position, made)
            if moved_card(position, later).label == cause.needed
            and (place_of(position, later), turns(position, later)) == (cause.place, cause.turns)
        ]
        seen = [card for card in needs if card.serial not in unseen_serials(frame)]
        assert any(holds(start, move, cause, card) for card in seen), (str(start), move, cause)
    elif cause.kind in {"buried", "place"}:
        end = frame.after(up_to_news(frame, line)).position
        assert place_of(start, move) == place_of(end, move) == cause.place
    return cause.kind


def test_every_cause_holds_in_played_games():
    kinds, chooser = Counter(), random.Random(1)
    for rules in strict_rules():
        frame = Game.start(Deal.numbered(rules, 3)).frame
        played = hinted(frame, 12 if rules.redeal else 20)
        for index, hint in enumerate(played[:110]):
            line = played[index : index + 25]
            others = [move for move in legal_moves(frame.position) if move != hint]
            kinds.update(
                check(frame, move, line) for move in chooser.sample(others, len(others))[:2]
            )
            frame = frame.after([hint])
    assert kinds.keys() | {"link", "stranded"} == KIND_NAMES.keys()
    assert kinds.total() > 500
