"""Sweeps again after a win, with weights that want few moves, as docs/short-lines.md says."""

from functools import cache

from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.games.weights import shortening_of
from kabal.solver.back_end import zeroed
from kabal.solver.budget import Budget, Finding
from kabal.solver.floor import floor_of
from kabal.solver.general.beam import FULL, PAUSED, Store, advance, line_to, new_sweep
from kabal.solver.general.board import board_of
from kabal.solver.general.finder_costs import finder_costs_of
from kabal.solver.general.game import Game, game_of
from kabal.solver.general.moves import play
from kabal.solver.general.spelling import spell_out
from kabal.solver.general.tidying import tidied
from kabal.solver.jit import copy

_SLICE = 1000
_SHARES_KEPT = (0, 1 / 8, 1 / 4, 1 / 2)
"""A sweep that finds no win is followed by one from further along the win that is known."""
_LEAST_GROWTH, _MOST_GROWTH = 0.5, 3
_WATCHED_SHARES, _WATCHED_NODES = tuple(eighths / 8 for eighths in range(1, 7)), 48_000
"""A win that is watched is swept again from these, unless the search has taken so many nodes."""


def shortened(
    position: Position, line: list[int], store: Store, spent: int, budget: Budget
) -> Finding:
    """Write a win out, or a shorter one if the budget asks for that and allows it."""
    best = _Best(position, line, store, spent, budget)
    if not budget.shortens:
        return Finding("winnable", best.moves, spent)
    floor, width = floor_of(position), shortening_of(position.rules).width
    while len(best.moves) > floor:
        nodes, seconds = best.spent, budget.seconds_spent
        for share in _SHARES_KEPT:
            if best.sweep(share, width) or best.is_final:
                break
        if not budget.shortest or best.is_final:
            break
        growth = budget.times_left(best.spent, best.spent - nodes, budget.seconds_spent - seconds)
        if growth < _LEAST_GROWTH:
            break
        width = int(width * min(growth, _MOST_GROWTH)) + 1
    for share in _WATCHED_SHARES if budget.watched else ():
        if best.is_final or len(best.moves) == floor or best.spent > _WATCHED_NODES:
            break
        best.sweep(share, width // 2)
    return Finding("winnable", best.moves, best.spent, shortest=len(best.moves) == floor)


class _Best:
    """The shortest win so far."""

    def __init__(
        self, position: Position, line: list[int], store: Store, spent: int, budget: Budget
    ) -> None:
        self._position, self._store, self._budget, self.spent = position, store, budget, spent
        self._game, self._sweeps = _counting_draws(position.rules), 0
        self._steps = tidied(self._game, board_of(position), line)
        self.moves = spell_out(position, self._steps)
        self.is_final = False
        """Whether a wider sweep would get no nodes, have no room or see nothing more."""

    def sweep(self, share: float, width: int) -> bool:
        """Look for another way on from a share of this win. Say whether there was one."""
        game, store, rules = self._game, self._store, self._position.rules
        kept = [step.move for step in self._steps[: int(share * len(self._steps))]]
        costs = finder_costs_of(rules, shortening_of(rules).weights)
        board = board_of(self._position)
        for move in kept:
            play(game, board, move)
        progress, seen = new_sweep(store, board, width, self._sweeps, all_moves=False)
        memory = store.nodes, store.boards, store.moves, store.entrants, *store.heaps
        outcome, allowance = PAUSED, self._budget.allowance
        while outcome == PAUSED and (allowed := allowance(self.spent + progress.nodes, _SLICE)):
            outcome = advance(game, costs, progress, seen, *memory, progress.nodes + allowed)
        self.spent, self._sweeps = self.spent + progress.nodes, self._sweeps + 1
        saw_all = not (kept or progress.is_cut)
        self.is_final = outcome in {PAUSED, FULL} or saw_all or width > len(store.nodes)
        if outcome >= 0:
            self._offer(kept + line_to(store, outcome))
        return outcome >= 0

    def _offer(self, line: list[int]) -> None:
        steps = tidied(self._game, board_of(self._position), line)
        if len(moves := spell_out(self._position, steps)) < len(self.moves):
            self._steps, self.moves = steps, moves


@cache
def _counting_draws(rules: Rules) -> Game:
    copy(game_of(rules), game := zeroed(Game))
    game.draws_are_dear = True
    return game
