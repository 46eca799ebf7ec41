"""A survey deals and checks in compiled code, and each part is held to the engine."""

import random
from dataclasses import replace
from itertools import accumulate, product

import pytest

import kabal
from harness.tables import DRAW_ONE, DRAW_THREE, ONE_PASS, THREE_PASSES, miniature_of, variant_name
from kabal.engine.cards import spell_cards
from kabal.engine.deals import LAST_DEAL_NUMBER, Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN_NAMES, DRAW, FOUNDATION_NAMES, Move
from kabal.engine.shuffle import shuffled
from kabal.solver.batch import GameChoice, each_verdict
from kabal.solver.budget import Budget
from kabal.solver.kernels import quick_verdicts
from kabal.solver.klondike.cardsets import card_index
from kabal.solver.klondike.search import Search, decide
from kabal.solver.klondike.state import layout_of
from kabal.solver.klondike.survey import referee, search
from kabal.solver.klondike.survey.checking import wins
from kabal.solver.klondike.survey.search import Dealer
from kabal.solver.solving import solve_position

NAMES = ("s", "w", *FOUNDATION_NAMES[:4], *COLUMN_NAMES[:7])
VARIANTS = DRAW_ONE, DRAW_THREE, ONE_PASS, THREE_PASSES
MINIATURE = miniature_of(DRAW_THREE, top_rank=5, columns=(3, 4, 5))


def as_the_referee_has_it(piles):
    return [
        (piles.cards[pile][: piles.size[pile]], piles.hidden[pile]) for pile in range(piles.count)
    ]


def as_the_engine_has_it(position):
    hidden = (0,) * referee.FIRST_COLUMN + position.hidden
    return [
        ([card_index(card) for card in position.pile(name)], count)
        for name, count in zip(NAMES, hidden, strict=False)
    ]


@pytest.mark.parametrize("rules", [*VARIANTS, MINIATURE], ids=variant_name)
def test_numbers_and_cards_are_dealt_as_by_the_engine(rules):
    dealer, chance = Dealer(rules), random.Random(1)
    for number in (1, LAST_DEAL_NUMBER, *chance.sample(range(1, LAST_DEAL_NUMBER), 40)):
        deal = Deal.numbered(rules, number)
        dealer.deal(number if chance.random() < 0.8 else spell_cards(deal.cards).split())
        assert as_the_referee_has_it(dealer.piles) == as_the_engine_has_it(deal.start())
        assert bytes(dealer.layout) == bytes(layout_of(deal.start()))


def seed_whose_first_output_is(output):
    def unshifted(bits, places):
        return bits ^ bits >> places ^ bits >> 2 * places

    state = unshifted(output, 31) * pow(0x94D049BB133111EB, -1, 2**64) % 2**64
    state = unshifted(state, 27) * pow(0xBF58476D1CE4E5B9, -1, 2**64) % 2**64
    return (unshifted(state, 30) - 0x9E3779B97F4A7C15 + 2**63) % 2**64 - 2**63


@pytest.mark.parametrize(("short_of_the_top", "is_used"), [(1, False), (16, False), (17, True)])
def test_the_shuffle_passes_over_the_same_outputs_as_the_engines(short_of_the_top, is_used):
    dealer, output = Dealer(DRAW_ONE), 2**64 - short_of_the_top
    pack, seed = list(map(card_index, DRAW_ONE.pack())), seed_whose_first_output_is(output)
    dealer.deal(seed)
    assert dealer.pack.cards[:] == shuffled(pack, seed)
    assert (dealer.pack.cards[-1] == pack[output % 52]) == is_used


def play(piles, move):
    if move == DRAW:
        return referee.click_stock(piles)
    return referee.carry(piles, NAMES.index(move.source), NAMES.index(move.target), move.size)


def cross_check(piles, position):
    """Try every move that can be written, and return those that are allowed."""
    legal = legal_moves(position)
    sizes = {name: range(len(position.pile(name)) + 2) for name in NAMES}
    moves = (Move(*ends, size) for ends in product(NAMES, NAMES) for size in sizes[ends[0]])
    tried = referee.Piles.from_buffer_copy(piles)
    for move in (DRAW, *moves):
        assert play(tried, move) == (move in legal), (position, move)
        if move in legal:
            assert as_the_referee_has_it(tried) == as_the_engine_has_it(apply(position, move))
            tried = referee.Piles.from_buffer_copy(piles)
    return legal


@pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
def test_the_referee_allows_just_what_the_engine_does_and_to_the_same_end(rules):
    dealer, budget = Dealer(rules), Budget(nodes=500, shortens=False)
    starts = ((number, Deal.numbered(rules, number).start()) for number in range(1, 200))
    number, start, win = next(
        (*each, moves) for each in starts if (moves := solve_position(each[1], budget).moves)
    )
    allowed = []
    for moves in win, [DRAW] * 24:
        dealer.deal(number)
        for step, position in enumerate(accumulate(moves, apply, initial=start)):
            assert referee.is_won(dealer.piles) == position.is_won
            if step % 4 == 0 or position.is_won:
                allowed += cross_check(dealer.piles, position)
            assert step == len(moves) or play(dealer.piles, moves[step])
    assert max(move.size for move in allowed) > 2
    assert any(move.source in FOUNDATION_NAMES for move in allowed)


def test_a_line_that_is_cut_or_meant_for_another_deal_is_refused():
    dealer, other = Dealer(DRAW_ONE), Dealer(DRAW_ONE)
    dealer.deal(1)
    verdict, nodes, last, _ = decide(dealer.layout, Budget(nodes=10_000))
    assert verdict == "winnable"
    for number, node, is_win in (1, last, True), (1, 0, False), (2, last, False):
        other.deal(number)
        assert wins(other.piles, dealer.layout, nodes, node) == is_win


def test_a_refused_win_is_never_counted(monkeypatch):
    monkeypatch.setattr(search, "wins", lambda *_: False)
    with pytest.raises(AssertionError, match="refuses"):
        kabal.survey([1])


@pytest.mark.parametrize("rules", [*VARIANTS, MINIATURE], ids=variant_name)
def test_a_batch_gives_the_verdicts_of_the_search(rules):
    numbers, budget = range(1, 81), Budget(nodes=1500, shortens=False)
    verdicts = [solve_position(Deal.numbered(rules, n).start(), budget).verdict for n in numbers]
    assert list(quick_verdicts(rules)(rules, numbers, budget)) == verdicts
    assert {"winnable", "unwinnable"} <= set(verdicts)


@pytest.mark.parametrize("rules", [DRAW_ONE, DRAW_THREE], ids=variant_name)
def test_a_search_that_has_forgotten_a_deal_does_just_what_a_new_one_would(rules):
    dealer, budget, sizes = Dealer(rules), Budget(nodes=20_000), []
    used = Search(dealer.layout, budget.usable_mb << 20)
    for number in range(1, 201):
        dealer.deal(number)
        used.forget()
        again, new = used.decide(budget), decide(dealer.layout, budget)
        assert (again.last, again.expanded) == (new.last, new.expanded)
        sizes.append(new.expanded)
    assert max(sizes[:-1]) > 1000


def test_another_shuffle_is_left_to_the_engine():
    rules = replace(DRAW_ONE, shuffle=lambda pack, _: list(pack))
    assert quick_verdicts(rules) is None


def test_every_spelling_of_a_deal_gets_its_verdict_and_a_bad_pack_its_reason():
    choice, budget = GameChoice("klondike", {"draw": 3}), Budget(nodes=2000)
    numbers = range(1, 21)
    lines = [spell_cards(Deal.numbered(DRAW_THREE, number).cards) for number in numbers]
    verdicts = list(each_verdict(budget, numbers, choice, 1))
    for spelled in lines, [line.lower().replace(" ", ",") for line in lines]:
        assert list(each_verdict(budget, spelled, choice, 1)) == verdicts
    bad = lines[0][3:], lines[0].replace("AS", "AH"), f"{lines[0]} AS", 0, LAST_DEAL_NUMBER + 1
    assert all(isinstance(each, kabal.DealError) for each in each_verdict(budget, bad, choice, 1))


def test_a_board_on_several_lines_is_not_taken_for_a_pack():
    lost_at_freecell = kabal.deal("freecell", 11982).position.columns
    board = "\n".join(map(spell_cards, lost_at_freecell))
    assert kabal.survey([" ".join(board.split())], nodes=2000) == kabal.Survey(1, 0, 0)
    assert kabal.survey([board], nodes=2000).winnable == 0
