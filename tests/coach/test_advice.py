"""Hints and solutions have no idle move, and every reason is true."""

from collections import Counter
from functools import cache
from itertools import accumulate

import kabal
from harness.tables import DRAW_THREE, every_variant
from kabal.coach.hints import reason_for
from kabal.coach.plans import plan_from
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves, takes
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.play.assist import goes_up, is_column_swap, is_safe, moved_card
from kabal.play.game import Game

DEALS = range(1, 5)


@cache
def hinted_plans(rules, number):
    """List each plan with the frame that it starts from."""
    frame, plans = Game.start(Deal.numbered(rules, number)).frame, []
    while not frame.position.is_won and (plan := plan_from(frame)):
        plans.append((frame, plan))
        frame = frame.after(plan)
    return plans


def look(position):
    """Tell a position from others. The columns' order matters only to a row that is dealt."""
    columns = list(zip(position.hidden, map(str, position.columns), strict=True))
    is_ordered = position.stock and not position.rules.has_waste
    return position.stock, position.waste, tuple(columns if is_ordered else sorted(columns))


def idle_moves(start, moves):
    """List the moves that change nothing, or that only park cards which could go straight on."""
    positions = list(accumulate(moves, apply, initial=start))
    met, idle = {look(start)}, []
    for index, move in enumerate(moves):
        before, after = positions[index : index + 2]
        if look(after) in met or (move != DRAW and is_column_swap(before, move)):
            idle.append((index, move))
        met.add(look(after))
        if move != DRAW and before.hidden == after.hidden and is_parking(before, moves[index:]):
            idle.append((index, move))
    return idle


def is_parking(position, moves):
    first, touched = moves[0], set()
    if (
        position.rules.whole_runs_leave
        and apply(position, first).foundations != position.foundations
    ):
        return False
    for move in moves[1:]:
        if move == DRAW:
            return False
        if {move.source, move.target} & {first.source, first.target}:
            straight = Move(first.source, move.target, first.size)
            is_open = straight in legal_moves(position) and move.target not in touched
            is_lifted_again = (move.source, move.size) == (first.target, first.size)
            is_short_cut = is_open and not is_column_swap(position, straight)
            return is_lifted_again and (move.target == first.source or is_short_cut)
        touched |= {move.source, move.target}
    return False


@every_variant
def test_no_hint_is_idle(rules):
    for number in DEALS:
        for frame, plan in hinted_plans(rules, number):
            assert not idle_moves(frame.position, plan), number


def test_a_king_that_would_go_up_and_come_back_stays_in_its_column():
    for frame, plan in hinted_plans(DRAW_THREE, 200023):
        assert not idle_moves(frame.position, plan)


@every_variant
def test_no_solution_has_an_idle_move(rules):
    games = [Game.start(Deal.numbered(rules, number)) for number in DEALS]
    wins = [(game.position, kabal.solve(game, nodes=20_000).moves) for game in games]
    assert any(moves for _, moves in wins)
    assert not any(idle_moves(*win) for win in wins)


def places_for(position, card):
    return {name for name, _ in position.piles() if name[0] in "tf" and takes(position, name, card)}


def is_true(reason, frame, plan):
    """Check a sentence against the engine."""
    positions = list(accumulate(plan, apply, initial=frame.position))
    move, before, after, end = plan[0], positions[0], positions[1], positions[-1]
    named = [
        moved_card(position, later)
        for position, later in zip(positions[1:], plan[1:], strict=False)
        if later != DRAW and moved_card(position, later).label == reason.card
    ]
    in_play = [card for card in named if before.find(card.serial)[0][0] != "f"]
    others = [len(pile) for name, pile in before.piles() if name[0] == "t" and name != move.source]
    turns = after.face_down(move.source) < before.face_down(move.source) and move != DRAW

    def times_shown():
        played = next(index for index, later in enumerate(plan) if later != DRAW)
        tops = [card.label for each in positions[: played + 1] for card in each.waste[-1:]]
        return tops.count(reason.card) * (tops[-1] == reason.card and plan[played].source == "w")

    def run_at(position, name):
        return position.run_length(int(name[1:]) - 1)

    return {
        "Deal a new row: nothing better is in sight.": lambda: after.columns != before.columns,
        "Draw a card: nothing better is in sight.": lambda: after.waste[:-1] == before.waste,
        "Look through the stock first. It costs nothing.": lambda: (
            move == DRAW and before.rules.redeal and not frame.stock_seen
        ),
        "Draw until {card} comes up.": lambda: times_shown() == 1,
        "Draw past the first {card} until the next comes up.": lambda: times_shown() == 2,
        "Completes a run from king to ace.": lambda: (
            sum(map(len, before.columns)) - sum(map(len, after.columns)) == 13
        ),
        "Turns a hidden card in the longest column.": lambda: (
            turns and len(before.pile(move.source)) > max(others)
        ),
        "Turns a hidden card.": lambda: turns,
        "No column needs this card any more.": lambda: (
            goes_up(move) and is_safe(before, moved_card(before, move))
        ),
        "Empties a column.": lambda: move.source[0] == "t" and not after.pile(move.source),
        "Makes a place for {card}.": lambda: any(
            places_for(after, card) and not places_for(before, card) for card in in_play
        ),
        "Frees {card}.": lambda: any(
            after.find(card.serial) == (move.source, 1) != before.find(card.serial)
            for card in in_play
        ),
        "Builds up a foundation.": lambda: goes_up(move),
        "Brings a card from the waste into play.": lambda: move.source == "w",
        "Joins two runs into one.": lambda: (
            run_at(before, move.source) == move.size < run_at(after, move.target)
        ),
        "A step on the way to winning.": lambda: end.is_won,
        "A step towards turning a hidden card.": lambda: sum(end.hidden) < sum(before.hidden),
        "Arranges the columns before you draw.": lambda: (
            plan[-1] == DRAW and after.columns != before.columns
        ),
    }[reason.template]()


@every_variant
def test_every_reason_is_true(rules):
    said = Counter()
    for number in DEALS:
        for start, plan in hinted_plans(rules, number):
            frame = start
            for index, move in enumerate(plan):
                reason = reason_for(frame, plan[index:])
                assert is_true(reason, frame, plan[index:]), (number, frame.move_count, reason)
                said[reason.template] += 1
                frame = frame.after([move])
    assert len(said) >= 7
