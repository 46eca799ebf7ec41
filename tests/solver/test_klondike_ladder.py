"""What the ladder learns from some positions of a deal never refutes another that can be won.

KABAL_SOUNDNESS=100 takes a hundred times as many deals.
"""

import os
import random
from collections import Counter

import pytest

from harness.tables import miniature_of
from kabal.engine.deals import Deal
from kabal.games import rules_for
from kabal.solver.back_end import zeroed
from kabal.solver.budget import Budget
from kabal.solver.klondike.dives import EXHAUSTED, NO_RUNG, PAUSED, Task, advance
from kabal.solver.klondike.facts import new_knowledge
from kabal.solver.klondike.frontier import new_frontier
from kabal.solver.klondike.ladder import Ladder
from kabal.solver.klondike.relaxation import Memo
from kabal.solver.klondike.search import Search, decide
from kabal.solver.klondike.state import layout_of

SCALE = int(os.environ.get("KABAL_SOUNDNESS", "1"))
NODES = 500
KEYS = 40


def keys_of(layout, chance):
    """Pick positions from all stages of a game."""
    search = Search(layout, 1 << 26)
    search.run(NODES, NO_RUNG)
    count = search.frontier.queues.size
    return [
        search.frontier.nodes[node].key for node in chance.sample(range(count), min(KEYS, count))
    ]


def outcomes(layout, keys, rung):
    """Search from each key in turn, and keep all that is learned."""
    ladder, memo, knowledge = zeroed(Ladder), zeroed(Memo), new_knowledge(1 << 15)
    for layout.start in keys:
        task = zeroed(Task)
        task.limit, task.rung = NODES, rung
        yield advance(layout, task, memo, ladder, *knowledge, *new_frontier(1 << 14))


@pytest.mark.parametrize(
    ("draw", "passes", "top_rank", "columns"),
    [
        (1, None, 7, (2, 3, 4, 5)),
        (3, None, 7, (1, 2, 3, 4)),
        (3, None, 8, (2, 3, 4, 5)),
        (3, None, 13, (1, 2, 3, 4, 5, 6, 7)),
        (3, 3, 7, (2, 3, 4, 5)),
    ],
)
def test_facts_hold_for_other_positions(draw, passes, top_rank, columns):
    rules = rules_for("klondike", draw=draw, passes=passes)
    rules = miniature_of(rules, top_rank=top_rank, columns=columns)
    chance, tally = random.Random(top_rank), Counter()
    for number in range(1, 40 * SCALE + 1):
        layout = layout_of(Deal.numbered(rules, number).start())
        keys = keys_of(layout, chance)
        rung = 0 if draw == 1 or passes else chance.randint(0, layout.stock_size)
        pairs = zip([*outcomes(layout, keys, NO_RUNG)], outcomes(layout, keys, rung), strict=True)
        for alone, helped in pairs:
            assert alone < 0 or helped != EXHAUSTED, (number, rung)
            tally["won"] += alone >= 0
            tally["lost"] += helped == EXHAUSTED
    print(dict(tally))
    assert min(tally.values()) > 100


def test_the_ladder_decides_what_the_dives_alone_cannot():
    layout = layout_of(Deal.numbered(rules_for("klondike", draw=3), 226).start())
    assert Search(layout, 1 << 26).run(100_000, NO_RUNG) == PAUSED
    assert decide(layout, Budget(nodes=10_000)).verdict == "winnable"
