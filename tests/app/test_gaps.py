"""Spider with rows dealt onto gaps: a variant that borrows the strict one's deals and weights."""

from datetime import date

import pytest

import kabal
from harness.tables import SPIDER_GAPS, easy_deal, miniature_of, table
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.app.requests import Watched
from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.games import rules_for
from kabal.games.catalogue import daily_deal, listed, pars
from kabal.games.odds import odds_of
from kabal.games.weights import shortening_of, steered_costs_of, weights_of
from kabal.solver.budget import Budget
from kabal.solver.fillers import without_fillers
from kabal.solver.general.network import file_of
from kabal.solver.kernels import fair_player
from kabal.solver.solving import solve_position
from tests.support.direct import DirectTab
from tests.support.exhaustive import can_be_won

STRICT = rules_for("spider", suits=2)
EASED = {"suits": 2, "gaps": 1}
FOUR_SUITS = ",".join(map(str, kabal.deal("spider", 5, suits=4).deal.cards))
ROW = "2S 2S 2S 2S 2H 2H 2H 2H 3S 3H"
ONE_GAP = {f"t{number}": "KS" for number in range(2, 10)} | {"t1": "9H 8H", "s": ROW}


@pytest.fixture
def tab():
    tab = DirectTab(Player(MemorySaves()), "spider")
    tab.open("suits=2&gaps=1&deal=5")
    return tab


def test_a_row_is_dealt_onto_a_gap_only_with_the_option():
    assert str(*apply(table(SPIDER_GAPS, **ONE_GAP), DRAW).pile("t10")) == "3H"
    with pytest.raises(kabal.IllegalMoveError, match="the option “Deal onto gaps”"):
        apply(table(STRICT, **ONE_GAP), DRAW)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_deals_pars_and_weights_are_the_strict_ones(suits):
    strict, eased = (rules_for("spider", suits=suits, gaps=gaps) for gaps in (None, 1))
    assert (strict.key, eased.key) == (f"spider/suits{suits}", f"spider/suits{suits}/gaps1")
    for look_up in (pars, odds_of, weights_of, shortening_of, steered_costs_of, file_of):
        assert look_up(eased) == look_up(strict)
    assert listed(eased, "shelves") == listed(strict, "shelves") != {}
    day = date(2026, 5, 17)
    assert daily_deal(eased, day).cards == daily_deal(strict, day).cards


@pytest.mark.parametrize(
    ("query", "settings"),
    [
        ("lang=nb", EASED),
        ("suits=2&deal=5", {"suits": 2}),
        ("gaps=0", {"suits": 2}),
        ("GAPS= 1&deal=6", EASED),
        (f"gaps=1&cards={FOUR_SUITS}", {"suits": 4, "gaps": 1}),
        (f"cards={FOUR_SUITS}", {"suits": 4}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_link_that_names_a_game_has_the_strict_rule_unless_it_says_so(tab, query, settings):
    assert tab.open(query)["state"]["settings"] == settings


def test_at_the_table_it_stays_until_it_is_turned_off_and_no_deal_comes_twice(tab):
    assert tab.player.share("spider") == "/spider?suits=2&gaps=1&deal=5&scoring=timed"
    for query, settings in (("", EASED), ("gaps=off", {"suits": 2}), ("gaps=on", EASED)):
        state = tab.ask("new", query=query, replaces=tab.state["id"])["state"]
        assert (state["settings"], bool(state["grade"])) == (settings, True)
    assert {name.split()[0] for name in tab.player.saves.shelves()} == {STRICT.key}


def test_its_games_are_counted_apart(tab):
    tab.play("draw")
    counts = [tab.player.statistics("spider", q).summary.played for q in ("", "suits=2", "gaps=1")]
    assert counts == [1, 0, 1]


@pytest.mark.parametrize(("helped_in", "won_in"), [("gaps=0", "gaps=1"), ("gaps=1", "gaps=0")])
def test_help_under_one_rule_marks_a_win_on_the_same_cards_under_the_other(
    player, helped_in, won_in
):
    tab, (cards, moves) = DirectTab(player, "spider"), easy_deal(STRICT)
    seen = tab.open(f"cards={cards}&{helped_in}")["state"]
    player.watched("spider", Watched(game_id=seen["id"]))
    assert tab.open(f"cards={cards}&{won_in}")["state"]["fingerprint"] == seen["fingerprint"]
    tab.change(day="2026-05-17")
    tab.play(*moves[:50])
    assert tab.play(*moves[50:])["state"]["helped"]
    assert tab.figures("played won helped fewest_moves") == "1 1 1 None"
    assert player.victory("spider", tab.state["id"]).streak == 0
    assert player.calendar().lists[STRICT.key].results == {"2026-05-17": "helped"}


def test_in_python_the_cards_tell_the_suits_and_other_games_refuse():
    assert kabal.deal("spider", FOUR_SUITS, gaps=True).deal.rules.key == "spider/suits4/gaps1"
    assert kabal.deal("spider", 1, gaps=False).deal.rules.key == "spider/suits1"
    with pytest.raises(kabal.DealError, match="klondike has no “gaps” option"):
        kabal.deal("klondike", 1, gaps=1)


def test_the_solver_finds_the_wins_that_only_the_option_allows():
    shape = {"top_rank": 3, "suits": "SH", "columns": (1, 1)}
    strict, eased = (miniature_of(rules, **shape) for rules in (STRICT, SPIDER_GAPS))
    outcomes = set()
    for number in range(1, 40):
        starts = [Deal.numbered(rules, number).start() for rules in (strict, eased)]
        found = [solve_position(start, Budget(shortens=False)).verdict for start in starts]
        assert found == ["winnable" if can_be_won(start) else "unwinnable" for start in starts]
        outcomes.add(tuple(found))
    assert ("unwinnable", "winnable") in outcomes
    assert ("winnable", "unwinnable") not in outcomes


def test_a_hint_breaks_no_run_to_fill_a_gap():
    strict, eased = (table(rules, **ONE_GAP) for rules in (STRICT, SPIDER_GAPS))
    assert fair_player(STRICT).plan(strict, stock_seen=False) == [Move("t1", "t10"), DRAW]
    assert fair_player(SPIDER_GAPS).plan(eased, stock_seen=False) == [DRAW]


def test_a_move_to_a_gap_stays_if_another_move_needs_it():
    position = table(SPIDER_GAPS, t1="9H 5S", t2="TH", t3="7H 6H", s=ROW)
    plan = list(map(Move.parse, ["t1-t4", "t3-t5", "t1-t2", "draw"]))
    assert without_fillers(position, plan) == [plan[0], *plan[2:]]
