"""Tells when no series of moves can get the player any further.

Most moves at a dead end hand a run from one card to another that takes it just as well, and the
arrangements multiply. The search forgets them. It cuts the columns into pieces wherever such a swap
can be made, and knows of a loose piece only that it lies on some card that takes it. Every real
move is a move of pieces too, or changes nothing among them, so a dead end that it finds is real.

Where no columns are built, any move but a draw takes a card off the table, and no search is needed.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from kabal.engine.cards import ACE, KING, SUITS, Card
from kabal.engine.legality import draw_refusal, legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.engine.piles import Build
from kabal.engine.position import Position
from kabal.engine.rules import Rules

# The search runs after every move. Past this many tables, the player is left to judge.
MOST_TABLES = 256

# A face is a card as a number: its rank times this, plus its suit. Rank 0 is an empty foundation.
_RANK = len(SUITS)
_FACES = (KING + 2) * _RANK
_ON_HIDDEN, _ON_FLOOR, _LOOSE, _IN_CELL = range(4)

_Faces = tuple[int, ...]
_Piece = tuple[int, _Faces]
"""What it lies on, and its cards from the bottom up."""
_Lift = tuple[int, int]
"""A piece, and how many of its cards are picked up."""


class _Table(NamedTuple):
    pieces: tuple[_Piece, ...]
    foundations: _Faces
    """The top of each, unless whole runs leave."""


def leads_nowhere(start: Position, *, runs_count: bool = True) -> bool:
    """Whether no moves can turn a card, play one from the stock or improve the table.

    Unless `runs_count`, a longer run is no improvement in itself.
    """
    if start.is_won:
        return False
    if not start.rules.builds_down:
        return all(move == DRAW for each in _drawn_through(start) for move in legal_moves(each))
    tops = frozenset(_face(each.waste[-1]) for each in _drawn_through(start) if each.waste)
    return _is_stuck(start.rules, _table_of(start), tops, runs_count)


# Drawing changes no argument, so a pass through the stock costs one search.
@lru_cache(maxsize=1024)
def _is_stuck(rules: Rules, start: _Table, playable: frozenset[int], runs_count: bool) -> bool:
    lowest = min([*playable, *(min(cards) for _, cards in start.pieces)], default=_FACES) // _RANK
    stage = _Stage(rules, start)
    order, queue, met = stage.order(runs_count), deque[_Table](), {start}
    if not rules.takes_back:
        lowest = KING + 1
    while not any(stage.footings(card) or stage.can_go_up(card) for card in playable):
        lifts = stage.loosen()
        if stage.turns_a_card(lifts) or stage.order(runs_count) > order or stage.completes_a_run():
            break
        for table in stage.following(lifts, lowest):
            if table not in met:
                met.add(table)
                queue.append(table)
        if not queue:
            return True
        if len(met) > MOST_TABLES:
            break
        stage = _Stage(rules, queue.popleft())
    return False


class _Stage:
    """All the arrangements of a table's loose pieces at once."""

    def __init__(self, rules: Rules, table: _Table) -> None:
        self.rules, self.pieces, self.foundations = rules, list(table.pieces), table.foundations
        self.offers, self.needs = _places(rules.build)
        self.run_offers, self.run_needs = _places(rules.run)
        self.gaps, self.cells = len(rules.columns), len(rules.cells)
        # How many cards of each kind are uncovered is the same in every arrangement.
        self.free = [0] * _FACES
        for footing, cards in self.pieces:
            if footing == _IN_CELL:
                self.cells -= 1
                continue
            self.free[self.offers[cards[-1]]] += 1
            if footing == _LOOSE:
                self.free[self.needs[cards[0]]] -= 1
            else:
                self.gaps -= 1

    def joins(self, base: int, card: int) -> bool:
        return self.run_offers[base] == self.run_needs[card]

    def is_free(self, top: int) -> bool:
        """Whether the last card of a piece is uncovered in some arrangement."""
        return self.free[self.offers[top]] > 0

    def can_go_up(self, card: int) -> bool:
        return card - _RANK in self.foundations

    def footings(self, card: int) -> list[int]:
        """List what a card could be put on, but for a foundation."""
        found = [_LOOSE] if self.free[self.needs[card]] else []
        if self.gaps and (card // _RANK == self.rules.top_rank or not self.rules.only_king_in_gap):
            found.append(_ON_FLOOR)
        if self.cells:
            found.append(_IN_CELL)
        return found

    def loosen(self) -> list[_Lift]:
        """Cut the pieces wherever a swap can be made, and list what can be picked up."""
        # A run that needs room is shorthand for single moves.
        runs_move = not self.rules.runs_need_room
        carried = {self.run_needs[cards[0]] for on, cards in self.pieces if on == _LOOSE}
        lifts, index = [], 0
        while index < len(self.pieces):
            footing, cards = self.pieces[index]
            size = 0
            is_carried = runs_move and self.run_offers[cards[-1]] in carried
            can_lift = footing == _IN_CELL or self.is_free(cards[-1]) or is_carried
            while can_lift:
                size += 1
                lifts.append((index, size))
                if size == len(cards):
                    break
                base, card = cards[-size - 1], cards[-size]
                if self.offers[base] == self.needs[card] and self.is_free(base):
                    self.pieces[index] = _LOOSE, cards[-size:]
                    self.pieces.append((footing, cards[:-size]))
                    break
                can_lift = runs_move and self.joins(base, card)
            index += 1
        return lifts

    def turns_a_card(self, lifts: list[_Lift]) -> bool:
        for index, size in lifts:
            footing, cards = self.pieces[index]
            bares = footing == _ON_HIDDEN and size == len(cards)
            if bares and (self.footings(cards[0]) or self.may_leave(cards[0], size)):
                return True
        return False

    def may_leave(self, card: int, size: int) -> bool:
        """Whether a card in a column can go up, when it would take so many along."""
        return size == 1 and self.can_go_up(card) and self.is_free(card)

    def order(self, runs_count: bool) -> int:
        """Rate the best arrangement. A card counts more on a foundation than in a run."""
        total = 2 * sum(top // _RANK for top in self.foundations)
        if not runs_count:
            return total
        ends = [0] * _FACES
        for footing, cards in self.pieces:
            total += _joined(self.rules.run, cards)
            ends[self.run_offers[cards[-1]]] += footing != _IN_CELL
        for footing, cards in self.pieces:
            if footing == _LOOSE and ends[place := self.run_needs[cards[0]]]:
                ends[place] -= 1
                total += 1
        return total

    def completes_a_run(self) -> bool:
        """Whether some arrangement has a whole run that leaves."""
        if not self.rules.whole_runs_leave:
            return False
        ends = set()
        # From the high ranks down, note the places at the end of a run from a king.
        for footing, cards in sorted(self.pieces, key=lambda piece: -piece[1][-1]):
            run = cards[-(self.rules.top_rank - cards[-1] // _RANK + 1) :]
            is_from_king = run[0] // _RANK == self.rules.top_rank or (
                footing == _LOOSE and self.run_needs[run[0]] in ends
            )
            if is_from_king and _joined(self.rules.run, run) == len(run) - 1:
                if run[-1] // _RANK == ACE:
                    return True
                ends.add(self.run_offers[run[-1]])
        return False

    def following(self, lifts: list[_Lift], lowest: int) -> Iterator[_Table]:
        """Yield the table after each move that is no swap.

        No card in play can use one of a rank below `lowest`, so those stay on the foundations.
        """
        for index, size in lifts:
            footing, cards = self.pieces[index]
            left = [(footing, cards[:-size])] if size < len(cards) else []
            for target in self.footings(cards[-size]):
                if left or target != footing:
                    yield self._table(index, [*left, (target, cards[-size:])])
            if self.may_leave(cards[-1], size) or (
                footing == _IN_CELL and self.can_go_up(cards[0])
            ):
                yield self._table(index, left, cards[-1] - _RANK, cards[-1])
        for top in self.foundations:
            for target in self.footings(top) if top // _RANK >= lowest else ():
                yield self._table(len(self.pieces), [(target, (top,))], top, top - _RANK)

    def _table(self, index: int, pieces: list[_Piece], old_top: int = 0, top: int = 0) -> _Table:
        """Put pieces in the place of one, and change a foundation's top."""
        tops = list(self.foundations)
        if top != old_top:
            tops[tops.index(old_top)] = top
        others = self.pieces[:index] + self.pieces[index + 1 :]
        return _Table(tuple(sorted(others + pieces)), tuple(sorted(tops)))


@cache
def _places(build: Build) -> tuple[list[int], list[int]]:
    """Say, by face, which kind of place a card is and which it needs. Twins are of one kind."""
    cards = [Card(face // _RANK, SUITS[face % _RANK]) for face in range(_FACES)]
    taken = [[_face(card) for card in cards if build.allows(card, base)] for base in cards]
    offers = [min(faces, default=0) for faces in taken]
    needs = {face: faces[0] for faces in taken for face in faces}
    return offers, [needs.get(face, 0) for face in range(_FACES)]


@lru_cache(maxsize=4096)
def _joined(run: Build, cards: _Faces) -> int:
    offers, needs = _places(run)
    return sum(offers[base] == needs[card] for base, card in pairwise(cards))


def _table_of(position: Position) -> _Table:
    pieces = [
        (_ON_HIDDEN if hidden else _ON_FLOOR, tuple(map(_face, column[hidden:])))
        for column, hidden in zip(position.columns, position.hidden, strict=True)
        if column
    ]
    pieces += [(_IN_CELL, (_face(card),)) for cell in position.cells for card in cell]
    if position.rules.whole_runs_leave:
        return _Table(tuple(pieces), ())
    tops = [_face(pile[-1]) for pile in position.foundations if pile]
    unbegun = list(map(SUITS.index, position.rules.suits))
    for top in tops:
        unbegun.remove(top % _RANK)
    return _Table(tuple(pieces), (*unbegun, *tops))


def _drawn_through(position: Position) -> Iterator[Position]:
    """Yield what drawing alone can bring about, in the passes that are left."""
    sizes_seen = set()
    while len(position.waste) not in sizes_seen:
        yield position
        sizes_seen.add(len(position.waste))
        if not draw_refusal(position):
            position = apply(position, DRAW)


def _face(card: Card) -> int:
    return card.rank * _RANK + SUITS.index(card.suit)
