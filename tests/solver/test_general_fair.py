"""The fair player of the two-pack games: what it chooses, and the chances that it gives."""

from functools import reduce

import pytest

from harness.tables import DOUBLE, SPIDER, THIEVES, miniature_of, table, variant_name
from kabal.coach.plans import autoplay, plan_from
from kabal.coach.sight import as_seen
from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.games import rules_for, strict_rules
from kabal.play.game import Game
from kabal.solver.general.fair import chance, plan

ONE_SUIT = rules_for("spider", suits=1)
THREE_COLUMNS = miniature_of(SPIDER, columns=(1, 1, 1))
two_packs = pytest.mark.parametrize(
    "rules", [rules for rules in strict_rules() if len(rules.suits) == 8], ids=variant_name
)


def spelled(position, *, stock_seen=False):
    return " ".join(map(str, plan(position, stock_seen)))


def test_a_card_is_turned_by_a_move_in_suit_where_there_is_a_choice():
    position = table(THREE_COLUMNS, t1="2C | 8S", t2="2D | 9H", t3="2H | 9S", s="AC AD AH")
    assert spelled(position) == "t1-t3"


def test_a_move_that_can_wait_comes_after_the_new_card():
    rules = miniature_of(SPIDER, columns=(1,) * 4)
    position = table(rules, t1="2C | 8S", t2="2D | 9S", t3="KD 4H", t4="KC 5H", s="AC AD AH AS")
    assert spelled(position) == "t1-t2"


@pytest.mark.parametrize("number", [1176, 1183, 1304, 1314, 1319])
def test_hints_never_give_up_while_a_row_can_be_dealt(number):
    """In these deals a card is turned by a run that is put together from three parts."""
    frame = Game.start(Deal.numbered(ONE_SUIT, number)).frame
    while len(frame.position.stock) > 20:
        moves = plan_from(frame)
        assert moves
        frame = frame.after(moves)


def test_runs_are_joined_before_a_row_is_dealt():
    position = table(THREE_COLUMNS, t1="KH 9H 8S", t2="KD 9S", t3="KC", s="AC AD AH")
    assert spelled(position) == "t1-t2 draw"


def test_a_run_is_split_if_nothing_else_can_fill_the_gaps():
    position = table(THREE_COLUMNS, t1="9S 8S 7S", s="AC AD AH")
    moves = plan(position, stock_seen=False)
    assert len(moves) == 3
    assert not reduce(apply, moves, position).stock


def test_a_column_is_not_emptied_only_to_be_filled_again():
    position = table(THREE_COLUMNS, t1="8S", t2="KD 9H", t3="KC", s="AC AD AH")
    assert spelled(position) == "draw"


def test_a_row_is_dealt_on_gaps_when_too_few_cards_are_left_to_fill_them():
    assert spelled(table(THREE_COLUMNS, t1="9S 8S", s="AC AD AH")) == "draw"


def test_a_safe_card_goes_up_before_the_next_is_drawn():
    assert spelled(table(THIEVES, w="AD", t1="KS", s="4D 9C")) == "w-f1 draw"


def test_the_seen_stock_is_used_to_turn_a_card():
    position = table(DOUBLE, s="4D 9H", t1="TS", t2="2C | 8C")
    assert spelled(position, stock_seen=True) == "draw draw w-t1 t2-t1"


def test_no_way_forward_is_an_empty_plan():
    position = table(THREE_COLUMNS, t1="2C | 8S", t2="2D | 5H", t3="KC")
    assert plan(position, stock_seen=True) == []
    assert chance(position, stock_seen=True, samples=5, seed=0) == 0


@two_packs
def test_neither_plan_nor_chance_depends_on_how_the_unseen_cards_lie(rules):
    frame = Game.start(Deal.numbered(rules, 1001)).frame
    while rules.redeal and not frame.stock_seen:
        frame = frame.after([DRAW])
    for _ in range(5):
        one, other = (as_seen(frame, seed).position for seed in (1, 2))
        assert one != other
        assert plan(one, frame.stock_seen) == plan(other, frame.stock_seen)
        assert chance(one, frame.stock_seen, 8, 3) == chance(other, frame.stock_seen, 8, 3)
        frame = frame.after(plan_from(frame))


@two_packs
def test_no_plan_comes_back_to_a_position(rules):
    frame = Game.start(Deal.numbered(rules, 1002)).frame
    met = {str(frame.position)}
    for _ in range(30):
        for move in plan_from(frame):
            frame = frame.after([move])
            assert move == DRAW or str(frame.position) not in met
            met.add(str(frame.position))
    assert len(met) > 30


def test_the_chance_is_the_share_of_worlds_that_are_won():
    # The 2 has nowhere to go unless the ace is the card in the stock, and not the 3.
    rules = miniature_of(THIEVES, top_rank=3, suits="S", columns=(1,))
    position = table(rules, t1="AS | 2S", s="3S")
    assert chance(position, stock_seen=False, samples=400, seed=0) == pytest.approx(0.5, abs=0.1)


def test_each_seed_deals_its_own_worlds():
    position = Deal.numbered(rules_for("spider", suits=2), 1001).start()
    assert len({chance(position, stock_seen=False, samples=10, seed=n) for n in range(12)}) > 1


def test_the_chance_is_certain_once_every_card_is_seen():
    rules = miniature_of(THIEVES, top_rank=2, suits="S", columns=(2,))
    assert chance(table(rules, t1="2S AS"), stock_seen=True, samples=1, seed=0) == 1
    assert chance(table(rules, t1="AS 2S"), stock_seen=True, samples=1, seed=0) == 0


@pytest.mark.parametrize("rules", [ONE_SUIT, DOUBLE], ids=variant_name)
def test_following_the_hints_wins_an_easy_game(rules):
    deal = Deal.numbered(rules, 1001)
    assert Game.start(deal).play(*autoplay(deal).moves).is_won
