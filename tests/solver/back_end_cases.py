"""What every back end is asked. Run as a module, it prints the plain back end's answers."""

import gc
import json
from dataclasses import replace
from functools import partial
from itertools import count

from harness.tables import (
    DOUBLE_THREE,
    DRAW_ONE,
    DRAW_THREE,
    FREECELL,
    SPIDER,
    THIEVES,
    miniature_of,
)
from kabal.engine.deals import Deal
from kabal.solver.back_end import use_back_end
from kabal.solver.budget import Budget
from kabal.solver.clearing import novice as clearing_novice
from kabal.solver.general.novice import results_of
from kabal.solver.jit import ENTRIES
from kabal.solver.kernels import fair_player, quick_verdicts, searcher
from tests.solver.plain_back_end import PlainBackEnd
from tests.support.clearing import small_peaks, small_pyramid

MINIATURES = (
    miniature_of(DRAW_ONE, top_rank=4, columns=(2, 3, 4)),
    miniature_of(DRAW_THREE, top_rank=5, columns=(3, 4, 5)),
    miniature_of(DOUBLE_THREE, top_rank=4, suits="SH" * 2, columns=(3, 3, 4)),
    miniature_of(SPIDER, top_rank=4, suits="SSH", columns=(3, 2, 2)),
    miniature_of(THIEVES, top_rank=5, suits="SSH", columns=(4, 4)),
    small_pyramid(rows=3, top_rank=5, suits="CDH"),
    small_peaks(top_rank=7, suits="CD"),
)


def questions():
    """Ask every driver a little."""
    for rules in MINIATURES:
        search, fair = searcher(rules).search, fair_player(rules)
        for number in range(1, 9):
            deal = Deal.numbered(rules, number)
            yield partial(search, deal.start(), Budget(nodes=500, memory_mb=2, shortens=number > 5))
        yield partial(fair.plan, deal.start(), rules.redeal)
        yield partial(fair.chance, deal.start(), stock_seen=False, samples=3, seed=1)
        yield partial(clearing_novice.results_of if rules.covered else results_of, deal, tries=2)
    for rules, number, nodes in (DRAW_ONE, 1, 500), (DRAW_THREE, 226, 3000), (SPIDER, 1, 50):
        start = Deal.numbered(rules, number).start()
        yield partial(searcher(rules).search, start, Budget(nodes=nodes, memory_mb=2))
    for rules in MINIATURES[:2]:
        start = Deal.numbered(rules, 1).start()
        yield partial(searcher(rules).search, start, Budget(nodes=1000, memory_mb=2, shortest=True))
    yield from _freecell_questions()
    yield from _questions_with_limited_passes()


def _freecell_questions():
    search, start = searcher(FREECELL).search, Deal.numbered(FREECELL, 1).start()
    yield partial(search, start, Budget(nodes=300, memory_mb=2))
    yield partial(quick_verdicts(FREECELL), FREECELL, [2, 11982], Budget(nodes=100))


def _questions_with_limited_passes():
    for rules in DRAW_ONE, DRAW_THREE:
        start = Deal.numbered(replace(rules, passes=rules.draw), 5).start()
        yield partial(searcher(start.rules).search, start, Budget(nodes=500, memory_mb=2))
    start = Deal.numbered(replace(MINIATURES[1], passes=3), 1).start()
    yield partial(fair_player(start.rules).chance, start, stock_seen=False, samples=5, seed=1)
    # Sending an ace up takes no play-outs, which are slow uncompiled.
    yield partial(fair_player(start.rules).plan, _ace_on_top(start.rules), stock_seen=False)


def _ace_on_top(rules):
    starts = (Deal.numbered(rules, number).start() for number in count(1))
    return next(start for start in starts if start.columns[0][-1].rank == 1)


def answers():
    return [question() for question in questions()]


if __name__ == "__main__":
    gc.disable()
    back_end = use_back_end(PlainBackEnd())
    report = {
        "answers": list(map(repr, answers())),
        "never called": [each.__name__ for each in set(ENTRIES.values()) - back_end.called],
        "never loaded": [each.__name__ for each in set(ENTRIES.values()) - back_end.loaded],
        "bytes held": sum(end - start for start, end in back_end.blocks.items()),
    }
    print(json.dumps(report))
