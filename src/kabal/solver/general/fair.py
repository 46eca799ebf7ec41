"""Plays any game from the seen cards. docs/coach.md has the method."""

import numpy as np

from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.games import rules_for
from kabal.solver.budget import Budget
from kabal.solver.first_pass import first_pass_plan
from kabal.solver.general import search
from kabal.solver.general.board import MOST_CARDS, TALON, board_of
from kabal.solver.general.game import game_of
from kabal.solver.general.lookahead import new_room, play_on
from kabal.solver.general.prospects import prices_of
from kabal.solver.general.spelling import spell_out
from kabal.solver.general.tastes import style_for
from kabal.solver.general.tidying import tidied

_ENDGAME_NODES = 30_000
_MOST_PLANS = MOST_CARDS + 1
"""Each but the last shows a card."""
_WORK_PER_SAMPLE = 2000
"""In boards judged. It keeps the review's chart quick."""


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Return moves that end by showing an unseen card, or in a win. Empty if it finds none."""
    rules = position.rules
    if rules.redeal and not stock_seen:
        return first_pass_plan(position)
    if _is_all_seen(position, stock_seen):
        return search.search(position, Budget(nodes=_ENDGAME_NODES)).moves
    game, style = game_of(rules), style_for(rules)
    prices, room = prices_of(rules, style.taste), new_room(style.hint.width)
    size = play_on(game, prices, board_of(position), room, *style.hint, 1)
    return spell_out(position, tidied(game, board_of(position), room.line[:size]))


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds that a hastier player wins, without peeking.

    Early in a game, where a world takes long to play, there are fewer worlds than `samples`.
    """
    if _is_all_seen(position, stock_seen):
        return float(search.search(position, Budget(nodes=_ENDGAME_NODES)).verdict == "winnable")
    game, style = game_of(position.rules), style_for(position.rules)
    prices, room = prices_of(position.rules, style.taste), new_room(style.play_out.width)
    start, shuffler = board_of(position), np.random.default_rng(seed)
    is_unseen = np.arange(MOST_CARDS) < start["hidden"][:, None]
    is_unseen[TALON, start["waste"] : start["size"][TALON]] = not stock_seen
    unseen = np.sort(start["cards"][is_unseen])
    wins: list[bool] = []
    while len(wins) < samples and room.state["work"] < samples * _WORK_PER_SAMPLE:
        world = start.copy()
        world["cards"][is_unseen] = shuffler.permutation(unseen)
        play_on(game, prices, world, room, *style.play_out, _MOST_PLANS)
        wins.append(not world["size"].any())
    return sum(wins) / len(wins)


def warm_up() -> None:
    """Compile the kernels, or load them from disk."""
    search.warm_up()
    plan(Deal.numbered(rules_for("spider"), 1).start(), stock_seen=False)


def _is_all_seen(position: Position, stock_seen: bool) -> bool:
    return (stock_seen or not position.stock) and not any(position.hidden)
