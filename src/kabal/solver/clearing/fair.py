"""Plays from the seen cards, by comparing moves in sampled worlds. docs/clearing.md has more."""

from ctypes import c_double, c_int64

from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, STOCK, WASTE, Move, pile_index
from kabal.engine.position import Position
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.clearing import search
from kabal.solver.clearing.descent import STACK_SIZE, Descent
from kabal.solver.clearing.layout import (
    MOST_PLACES,
    is_played_in_pairs,
    layout_of,
    stock_of,
)
from kabal.solver.clearing.relaxation import Memo
from kabal.solver.clearing.sampling import NO_STEP, play_worlds
from kabal.solver.clearing.steps import DRAWS, stock_top, waste_top
from kabal.solver.jit import Numbers

ENTRIES = (*search.ENTRIES, play_worlds)

_ENDGAME = Budget(nodes=1_000_000, memory_mb=SMALL_MEMORY_MB)
_LAST_LINE = Budget(nodes=20_000, memory_mb=SMALL_MEMORY_MB)
_SLOTS = 512
WORLDS = {True: 100, False: 500}
SOFT = 2.0
DRAW_COST = 0.01


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Return moves that end by showing an unseen card, or in a win, or else that clear the most."""
    if _is_all_seen(position, stock_seen):
        return search.search(position, _ENDGAME).moves or search.furthest_line(position, _LAST_LINE)
    moves: list[Move] = []
    while options := _options(position):
        moves.append(_best(position, stock_seen, options) if options[1:] else options[0])
        before, position = position, apply(position, moves[-1])
        if position.is_won or _shows_a_card(before, position, stock_seen):
            break
    return moves


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds that a hastier player wins, without peeking."""
    if _is_all_seen(position, stock_seen):
        return float(search.search(position, _ENDGAME).verdict == "winnable")
    return _Worlds(position, stock_seen).scores([NO_STEP], seed << 20, samples, 0.0)[0] / samples


def _is_all_seen(position: Position, stock_seen: bool) -> bool:
    return (stock_seen or not position.face_down(STOCK)) and not any(position.hidden)


def _shows_a_card(before: Position, after: Position, stock_seen: bool) -> bool:
    return before.hidden != after.hidden or (not stock_seen and before.stock != after.stock)


def _options(position: Position) -> list[Move]:
    """List the moves that are worth comparing, with a draw last."""
    moves = legal_moves(position)
    if is_played_in_pairs(position.rules):
        goal = position.rules.pile[WASTE].takes.pairs_to
        # A king is never better left, and the one on the stock goes last, as it shows a card.
        kings = [move for move in moves if move.target == goal]
        moves = (
            kings[-1:] or [*{frozenset(move[:2]): move for move in reversed(moves)}.values()][::-1]
        )
    elif not position.stock:
        # However small the chance is, it lies in turning a card.
        moves = [move for move in moves if _leads_to_a_card(position, move)] or moves
    return sorted(moves, key=lambda move: move == DRAW)


def _leads_to_a_card(position: Position, move: Move) -> bool:
    after = apply(position, move)
    return after.hidden != position.hidden or any(
        _leads_to_a_card(after, following) for following in legal_moves(after)
    )


def _best(position: Position, stock_seen: bool, options: list[Move]) -> Move:
    worlds = _Worlds(position, stock_seen)
    count = WORLDS[bool(worlds.layout.in_pairs)]
    scores = worlds.scores([worlds.step_of(move) for move in options], 0, count, SOFT)
    return max(
        options, key=lambda move: scores[options.index(move)] / count - DRAW_COST * (move == DRAW)
    )


class _Worlds:
    """The ways in which a position's unseen cards may lie."""

    def __init__(self, position: Position, stock_seen: bool) -> None:
        self.layout = layout = layout_of(position)
        hidden = () if stock_seen else position.stock[: position.face_down(STOCK)]
        size = len(stock_of(position._replace(stock=hidden, waste=())))
        unseen = [place for place, count in enumerate(position.hidden) if count]
        unseen += range(MOST_PLACES + layout.stock_size - size, MOST_PLACES + layout.stock_size)
        # Where the cards really lie must not matter, even as the order that a shuffle starts from.
        for card, rank in zip(unseen, sorted(layout.rank[card] for card in unseen), strict=True):
            layout.rank[card] = rank
        descent = zeroed(Descent)
        descent.wants_a_win = True
        tables = reserved(c_int64 * _SLOTS), reserved(c_int64 * STACK_SIZE)
        self._room = descent, zeroed(Memo), *tables, _placed(unseen)

    def step_of(self, move: Move) -> int:
        """Return the set of cards that a move clears."""
        if move == DRAW:
            return DRAWS
        start = self.layout.start
        in_hand = {STOCK: stock_top(start), WASTE: waste_top(start)} if self.layout.in_pairs else {}
        return sum(
            1 << pile_index(name) if name[0] == COLUMN else in_hand.get(name, 0)
            for name in move[:2]
        )

    def scores(self, steps: list[int], first: int, count: int, softness: float) -> list[float]:
        """Play each step out in the same worlds."""
        scores = zeroed(c_double * len(steps))
        play_worlds(
            self.layout, *self._room, _placed(steps), scores, first, first + count, softness
        )
        return list(scores)


def _placed(numbers: list[int]) -> Numbers:
    placed = reserved(c_int64 * len(numbers))
    placed[:] = [*numbers]
    return placed
