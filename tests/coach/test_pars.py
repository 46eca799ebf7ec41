"""The pars of the listed deals, and the command that finds them."""

import pytest

import kabal
from harness.tables import variant_name
from kabal.engine.deals import Deal
from kabal.games import catalogue, rules_for, strict_rules
from kabal.games.catalogue import listed, par_of, pars, shelf
from kabal.solver.floor import floor_of
from tools import pars as tool

TRIPEAKS = rules_for("tripeaks")


@pytest.fixture
def par_file(tmp_path, monkeypatch):
    """Put an empty place in the stead of TriPeaks' pars."""
    path, usual = tmp_path / "pars.tsv", catalogue.list_file
    for module in (catalogue, tool):
        monkeypatch.setattr(
            module, "list_file", lambda rules, kind: path if kind == "pars" else usual(rules, kind)
        )
    pars.cache_clear()
    yield path
    pars.cache_clear()


@pytest.mark.parametrize("rules", list(strict_rules()), ids=variant_name)
def test_every_listed_deal_has_a_par_that_a_win_could_have(rules):
    numbers = [*listed(rules, "shelves"), *listed(rules, "daily")]
    assert all(par_of(rules, number) for number in numbers)
    if rules.builds_down:
        for number in sorted(numbers, key=pars(rules).get)[:10]:
            assert par_of(rules, number) >= floor_of(Deal.numbered(rules, number).start())


def test_a_deal_that_is_not_listed_has_no_par():
    assert par_of(TRIPEAKS, 1) is None
    assert par_of(TRIPEAKS, None) is None


def test_the_command_lowers_a_par_and_never_raises_one(par_file):
    low, high, new, untouched, *rest = pars(TRIPEAKS)
    par_file.write_text("28\n99\n0\n0\n" + "0\n" * len(rest))
    pars.cache_clear()
    tool.lower(TRIPEAKS, [low, high, new], 20_000)
    assert par_of(TRIPEAKS, low) == 28
    assert 28 < par_of(TRIPEAKS, high) <= 51
    assert 28 < par_of(TRIPEAKS, new) <= 51
    assert par_of(TRIPEAKS, untouched) is None


def test_a_deal_that_is_not_won_within_the_nodes_still_gets_a_par():
    number = shelf(TRIPEAKS, "easy")[0]
    assert kabal.solve(kabal.deal("tripeaks", number), nodes=10).verdict == "unknown"
    assert 28 < tool.shortest_found(TRIPEAKS, number, 10) <= 51
