"""What the coach says of cells, pairs, runs on the waste and passes, on tables made to order."""

from functools import partial

import pytest

import kabal
from harness.tables import FREECELL, PYRAMID, THREE_PASSES, TRIPEAKS, after, game_at, table
from kabal.app.coaching import rest_of_plan
from kabal.app.hinting import hint_of
from kabal.app.records import Loaded, new_record
from kabal.coach.explaining import advise
from kabal.coach.explaining.wording import in_english
from kabal.coach.lines import come_to_the_same
from kabal.coach.plans import plan_from
from kabal.coach.review import review
from kabal.coach.review_words import advice_in_words
from kabal.coach.tries import judge_try
from kabal.engine.notation import Move
from kabal.play.assist import safe_moves
from tests.support.facts import check_advice, words_of

cells = partial(table, FREECELL)
crowded = partial(cells, t4="6S", t5="QS", t6="QC", t7="QH", t8="QD")
pairs = partial(table, PYRAMID)
peaks = partial(table, TRIPEAKS)
passes = partial(table, THREE_PASSES)
LOSING = "t6-c2 t1-c1 c2-c4 t4-c2 t5-f1 c4-c3 t3-c4 c2-t7 t8-c2 c3-t2 t8-t5 t6-c3"
FILL_THE_CELLS = "t3-c1 t3-c2 t3-c3 t3-c4"


def line(spelling):
    return list(map(Move.parse, spelling.split()))


@pytest.mark.parametrize(
    ("position", "plan", "words", "tip"),
    [
        (
            cells(t1="KD AH 5D 9C", t2="2C TH"),
            "t1-c1 t1-c2 t1-f1",
            "Put 9♣ and 5♦ in free cells; that frees A♥.",
            "dig",
        ),
        (
            cells(t1="KD 9C", t2="AC TH"),
            "t1-c1 t2-c2 t2-f1",
            (
                "Put 9♣ and 10♥ in free cells; that frees A♣. "
                "9♣ also fits on 10♥, but the plan needs 10♥ free."
            ),
            "",
        ),
        (
            after(crowded(t1="KD 9C 8H", t2="2C TH", t3="KH 5D"), "t3-c1"),
            "c1-t4",
            "Put 5♦ on 6♠; that empties a free cell.",
            "cells",
        ),
        (
            after(crowded(t1="KD 9C 8H", t2="2C TH", t3="KH 2D 3D 4D 5D"), FILL_THE_CELLS),
            "c1-t4 t1-t2:2",
            "Put 5♦ on 6♠; that gives room to move the run from 9♣.",
            "cells",
        ),
        (
            pairs(t16="QD", t22="6S", t27="KC", t28="6C", s="7D", w="7H"),
            "t27-f1 s-t28 w-t22",
            (
                "Remove K♣, and pair 7♦ with 6♣, then 7♥ with 6♠; that frees Q♦. "
                "7♦ pairs with 6♠ now, but the plan keeps it for 6♣."
            ),
            "partner",
        ),
        (
            pairs(t16="QD", t22="6S", t23="7H", t28="7C", s="6D"),
            "t22-t23",
            "Pair 6♠ with 7♥; that frees Q♦. 6♦ and 7♥ also make a pair, but that frees no card.",
            "frees",
        ),
        (
            pairs(t16="7D", t22="6S", t23="2H", t28="6C", w="7H"),
            "w-t22",
            (
                "Pair 7♥ with 6♠; then only 2♥ covers 7♦. "
                "Pairing 7♥ with 6♣ would leave 7♦ no partner that it can reach."
            ),
            "partner",
        ),
        (
            pairs(t16="QD", t22="6S", w="7H 2C"),
            "draw s-t22",
            "Draw until 7♥ comes up in pass 2 of 3, and pair it with 6♠; that frees Q♦.",
            "passes",
        ),
        (
            pairs(t1="QD", s="7H 6S 2C"),
            "draw w-s",
            "Draw until 6♠ comes up, and pair it with 7♥; that leaves fewer cards to draw through.",
            "",
        ),
        (
            peaks(t10="2C |", t11="3C |", t20="9C", t27="7S", t28="8H", w="6D"),
            "t27-w t28-w t20-w",
            "Play 7♠, 8♥ and 9♣ in a row; that turns two cards.",
            "long-run",
        ),
        (
            peaks(t10="2C |", t19="QC", t20="8H", t27="7S", t28="5H", w="6D"),
            "t27-w t20-w",
            (
                "Play 7♠ and 8♥ in a row; then a hidden card waits only for Q♣. "
                "5♥ fits on 6♦, but no card could follow it."
            ),
            "long-run",
        ),
        (
            passes(t1="2C | 9D", t2="TS", w="4H"),
            "t1-t2",
            (
                "Put 9♦ on 10♠; that turns the card under 9♦. "
                "A draw now would spend a pass, with 9♦ still to play."
            ),
            "passes",
        ),
    ],
)
def test_a_hint_in_words(position, plan, words, tip):
    frame, moves = game_at(position).frame, line(plan)
    advice = advise(frame, moves)
    assert (words_of(advice), advice.tip) == (words, tip)
    check_advice(frame, moves, advice)


def test_pairs_come_to_the_same_in_any_order():
    frame = game_at(pairs(t22="6S", t23="7H", t24="AC", t25="QC", t26="7C")).frame
    assert come_to_the_same(frame, line("t22-t23 t24-t25"), line("t25-t24 t23-t22"))
    assert not come_to_the_same(frame, line("t22-t23"), line("t22-t26"))


def test_a_stored_plan_is_kept_to_by_a_pair_from_either_card():
    game = kabal.deal("pyramid", 2)
    record = new_record(game.deal, 0)._replace(plan="0:0 t25-t26 t19-t23")
    assert rest_of_plan(Loaded(record, game.play("t26-t25"))) == line("t19-t23")
    assert rest_of_plan(Loaded(record, game.play("t22-t28"))) == []


def test_a_hint_in_a_lost_game_clears_what_it_can_and_says_so():
    game = game_at(pairs(t1="2C", t22="6S", w="7H"))
    plan = plan_from(game.frame)
    hint = hint_of(Loaded(new_record(game.deal, 0), game), plan, in_english)
    assert hint.caution == "No win is in sight, but more cards can still be cleared."
    assert not game.play(*plan).position.pile("t22")
    assert plan_from(game.play(*plan).frame) == []


def test_a_try_with_no_luck_in_it_is_judged_by_proof_at_its_first_real_choice():
    game = kabal.deal("freecell", 10)
    for move in line(LOSING):
        game = game.play(move)
    *_, found = review(game, bool)
    [moment] = found.moments
    frame = game.frames[moment.step]
    assert (moment.step, moment.verdict) == (game.cursor - 1, "mistake")
    assert set(found.chances.values()) == {0, 1}

    def judged(moves):
        return judge_try(frame, moment, moves, bool)

    safe = safe_moves(frame)
    assert safe
    assert judged(safe).outcome == "unfinished"
    assert judged(moment.better_moves).in_words(frame, str.format).endswith("It keeps the win.")
    again = judged([*safe, moment.worse_move])
    assert again.in_words(frame, str.format).endswith("the game cannot be won.")


def test_removing_a_king_is_neither_a_reviews_advice_nor_a_lessons_answer():
    game = game_at(pairs(t16="7D", t22="6C", t23="7H", t28="KS", w="6H")).play("w-t23")
    *_, found = review(game, bool)
    [moment], frame = found.moments, game.frames[0]
    assert "6♣ with 7♥" in advice_in_words(frame, moment.better_moves, in_english)
    tries = "t28-f1", "t28-f1 w-t23", "t28-f1 t22-t23", "t22-t23"
    outcomes = [judge_try(frame, moment, line(each), bool).outcome for each in tries]
    assert outcomes == ["unfinished", "worse", "best", "as good"]
    unseen = game_at(pairs(t22="7D", s="2C KS 6H"), stock_seen=False).frame
    advice = advice_in_words(unseen, line("draw s-f1 s-t22"), in_english)
    assert advice.endswith("Later: Pair 6♥ with 7♦; that wins the game.")
