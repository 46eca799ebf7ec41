"""Gives each deal the ordinary search, with no position built and no win written out."""

from collections.abc import Iterable, Iterator
from ctypes import memmove
from functools import cache

from kabal.engine.deals import Deal
from kabal.engine.rules import Rules
from kabal.solver.back_end import zeroed
from kabal.solver.budget import Budget, Verdict
from kabal.solver.jit import copy
from kabal.solver.kernels import PlainDeal
from kabal.solver.klondike.cardsets import card_index
from kabal.solver.klondike.search import Search
from kabal.solver.klondike.state import Layout, layout_of
from kabal.solver.klondike.survey.checking import wins
from kabal.solver.klondike.survey.dealing import AS_IT_LIES, Pack, deal
from kabal.solver.klondike.survey.referee import FIRST_COLUMN, Piles

ENTRIES = (deal, wins)


class Dealer:
    """Lays out one deal after another in the same memory."""

    def __init__(self, rules: Rules) -> None:
        self.pack, self.piles, self.layout = zeroed(Pack), zeroed(Piles), zeroed(Layout)
        self._indices, layout = _any_deal(rules)
        copy(layout, self.layout)
        self._unshuffled = type(self.pack.cards)(*self._indices.values())
        self.pack.size, self.pack.dealt = len(self._indices), rules.columns
        self.piles.top_rank, self.piles.count = rules.top_rank, FIRST_COLUMN + len(rules.columns)
        self.piles.draw, self.piles.passes = rules.draw, rules.passes or 0

    def deal(self, given: int | list[str]) -> None:
        """Deal a number, or cards."""
        if isinstance(given, int):
            self.pack.cards = self._unshuffled
            deal(self.pack, given, self.piles, self.layout)
        else:
            memmove(self.pack.cards, bytes(map(self._indices.__getitem__, given)), len(given))
            deal(self.pack, AS_IT_LIES, self.piles, self.layout)


@cache
def _any_deal(rules: Rules) -> tuple[dict[str, int], Layout]:
    """Return the numbers of the unshuffled cards, and a layout of them."""
    pack = rules.pack()
    start = Deal.of_cards(rules, pack).start()
    return {str(card): card_index(card) for card in pack}, layout_of(start)


def quick_verdicts(
    rules: Rules, deals: Iterable[PlainDeal], budget: Budget
) -> Iterator[Verdict | None]:
    """Give each deal the whole budget."""
    dealer = Dealer(rules)
    search = Search(dealer.layout, budget.usable_mb << 20)
    for given in deals:
        yield _verdict(dealer, search, given, budget.restarted()) if given else None


def _verdict(dealer: Dealer, search: Search, given: int | list[str], budget: Budget) -> Verdict:
    dealer.deal(given)
    search.forget()
    verdict, nodes, last, _ = search.decide(budget)
    if verdict == "winnable" and not wins(dealer.piles, dealer.layout, nodes, last):
        raise AssertionError(f"The referee refuses the solver's moves in deal {given}.")
    return verdict
