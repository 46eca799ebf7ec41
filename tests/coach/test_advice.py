"""Hints and solutions have no idle move, and every fact that a hint states is true."""

import re
from collections import Counter
from functools import cache
from itertools import accumulate, takewhile

import kabal
from harness.tables import DOUBLE_THREE, DRAW_THREE, every_variant, wander
from kabal.coach.explaining import advise, explain_each, explain_line
from kabal.coach.plans import plan_from
from kabal.coach.sight import as_seen, unseen_cards
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.games import rules_for, strict_rules
from kabal.games.guides.index import GUIDES
from kabal.play.assist import is_column_swap
from kabal.play.game import Game
from tests.support.facts import FLAWS, GAINS, check_advice, words_of

DEALS = range(1, 4)
# test_shapes.py has a table for each of these.
RARE_GAINS, RARE_FLAWS = {"room", "cell", "thin"}, {"covers", "kept"}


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
    hand = position.stock, position.waste, position.turnovers, frozenset(position.cells)
    return hand, tuple(columns if is_ordered else sorted(columns))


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
def test_a_solution_has_no_idle_move_and_all_of_it_can_be_explained(rules):
    games = [Game.start(Deal.numbered(rules, number)) for number in DEALS]
    wins = [(game.frame, kabal.solve(game, nodes=20_000).moves) for game in games]
    assert any(moves for _, moves in wins)
    for frame, moves in wins:
        assert not idle_moves(frame.position, moves)
        parts = list(explain_line(frame, moves, sees_all=True))
        assert [move for part in parts for move in part.moves] == moves
        assert not [words for part in parts if re.search(" [ .,;]", words := part.in_words())]


@cache
def hints(rules):
    """List each hint with its frame and plan: along the hints' own way, and after random moves."""
    asked = []
    for number in DEALS:
        for start, plan in hinted_plans(rules, number):
            frame = start
            for index, move in enumerate(plan):
                # In a long run of draws, the first and the last are enough.
                if plan[max(index - 1, 0) : index + 2] != [DRAW] * 3:
                    asked.append((frame, plan[index:]))
                frame = frame.after([move])
    strays = list(wander(Game.start(Deal.numbered(rules, 9)), seed=2, steps=120))[::6]
    asked += [(game.frame, plan) for game in strays if (plan := plan_from(game.frame))]
    return [(frame, plan, advise(frame, plan)) for frame, plan in asked]


@every_variant
def test_every_fact_in_a_hint_is_true(rules):
    for frame, plan, advice in hints(rules):
        check_advice(frame, plan, advice)


def test_with_rows_dealt_onto_gaps_no_hint_asks_to_fill_one_or_to_keep_it():
    given = hints(rules_for("spider", gaps=1))
    dealing = [each for each in given if each[1] == [DRAW]]
    assert any(not all(frame.position.columns) for frame, _, _ in dealing)
    for frame, plan, advice in given:
        check_advice(frame, plan, advice)
        assert "every gap" not in words_of(advice)
    assert not any("empty column" in words_of(advice) for _, _, advice in dealing)


@every_variant
def test_nine_hints_in_ten_name_a_card_and_none_an_unseen_one(rules):
    pack, naming = Counter(card.label for card in rules.pack()), 0
    for frame, _, advice in hints(rules):
        seen = pack - Counter(card.label for card in unseen_cards(frame))
        named = set(re.findall(r"(?:10|\w)[♣♦♥♠]", words_of(advice)))
        assert named <= seen.keys(), words_of(advice)
        naming += bool(named)
    assert naming >= 0.9 * len(hints(rules))


@every_variant
def test_no_word_of_a_hint_depends_on_an_unseen_card(rules):
    for seed, (frame, plan, advice) in enumerate(hints(rules)):
        if advice.plan.steps[-1].shows_a_card or advice.temptation:
            other = advise(as_seen(frame, seed), plan)
            assert (words_of(other), other.tip) == (words_of(advice), advice.tip)


def test_thousands_of_hints_bring_up_every_kind_of_fact():
    every = [advice for rules in strict_rules() for _, _, advice in hints(rules)]
    assert len(every) > 4000
    assert {advice.plan.gain.kind for advice in every} | RARE_GAINS == GAINS.keys()
    assert {a.temptation.flaw for a in every if a.temptation} | RARE_FLAWS == FLAWS.keys()


def test_each_rule_of_thumb_that_a_hint_names_is_in_a_guide():
    named = {advice.tip for rules in strict_rules() for _, _, advice in hints(rules)} - {""}
    assert len(named) >= 10
    assert named <= {name for guide in GUIDES.values() for name in guide.tips}


def test_a_whole_game_is_explained_move_by_move_as_its_hints_were():
    rules = DOUBLE_THREE
    plans = hinted_plans(rules, DEALS[0])
    moves = [move for _, plan in plans for move in plan]
    reasons = [each.in_words() for each in explain_each(plans[0][0], moves)]
    assert len(reasons) == len(moves)
    next_deal = hinted_plans(rules, DEALS[1])[0][0]
    for frame, _, advice in takewhile(lambda hint: hint[0] != next_deal, hints(rules)):
        assert reasons[frame.move_count] == advice.plan.in_words()
