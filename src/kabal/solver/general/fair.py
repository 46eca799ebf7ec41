"""Plays any game from the seen cards. docs/coach.md has the method."""

from itertools import islice
from random import Random

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.games.weights import Beam, weights_of
from kabal.solver.back_end import reserved
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.fillers import without_fillers
from kabal.solver.first_pass import first_pass_plan
from kabal.solver.general import search
from kabal.solver.general.board import MOST_CARDS, STOCK, Board, board_of
from kabal.solver.general.game import game_of
from kabal.solver.general.hint_costs import hint_costs_of
from kabal.solver.general.lookahead import new_room, play_on
from kabal.solver.general.network import network_of, no_network, steering_of
from kabal.solver.general.spelling import spell_out
from kabal.solver.general.tidying import tidied
from kabal.solver.jit import copy

ENTRIES = (*search.ENTRIES, play_on)

_ENDGAME = Budget(nodes=30_000, memory_mb=SMALL_MEMORY_MB, shortens=False)
_GLANCE = Beam(12, 4)
_AS_GOOD_AS_WON = 3.5
"""The log-odds above which a glance will do. Such tables have gaps, and are dear to search."""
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
        return search.search(position, _ENDGAME).moves
    game, network, widest = game_of(rules), network_of(rules), weights_of(rules).hint_beam
    costs = hint_costs_of(rules, steering_of(rules))
    for beam in (_GLANCE, widest) if network.trust else (widest,):
        room = new_room(beam.width)
        size = play_on(game, costs, network, board_of(position), *room, *beam, 1)
        if size and room.state.choice_log_odds > _AS_GOOD_AS_WON:
            break
    moves = spell_out(position, tidied(game, board_of(position), room.line[:size]))
    return without_fillers(position, moves) if rules.deals_onto_gaps else moves


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds that a hastier player wins, without peeking.

    Early in a game, where a world takes long to play, there are fewer worlds than `samples`.
    """
    if _is_all_seen(position, stock_seen):
        return float(search.search(position, _ENDGAME).verdict == "winnable")
    rules, shuffler = position.rules, Random(seed)
    game, weights = game_of(rules), weights_of(rules)
    costs, beam = hint_costs_of(rules, weights.hint), weights.play_out_beam
    room, start, world = new_room(beam.width), board_of(position), reserved(Board)
    places = {pile: slice(0, count) for pile, count in enumerate(position.hidden) if count}
    if not stock_seen:
        places[STOCK] = slice(start.waste, start.size[STOCK])
    unseen = sorted(card for pile, part in places.items() for card in start.cards[pile][part])
    wins: list[bool] = []
    while len(wins) < samples and room.state.work < samples * _WORK_PER_SAMPLE:
        copy(start, world)
        shuffler.shuffle(unseen)
        cards = iter(unseen)
        for pile, part in places.items():
            world.cards[pile][part] = list(islice(cards, part.stop - part.start))
        play_on(game, costs, no_network(), world, *room, *beam, _MOST_PLANS)
        wins.append(not any(world.size))
    return sum(wins) / len(wins)


def _is_all_seen(position: Position, stock_seen: bool) -> bool:
    return (stock_seen or not position.stock) and not any(position.hidden)
