"""A complete search for a puzzle's goal, over the engine's own moves."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from kabal.engine.cards import ACE, Card
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE, Move
from kabal.engine.position import Pile, Position
from kabal.puzzles.goals import Goal
from kabal.puzzles.judging import card_moves, essence, is_harmless

_NEVER = 99
_LEAST_GROWTH = 4
_serial, _key = attrgetter("serial"), attrgetter("key")


class TooLargeError(Exception):
    """The search has met more positions than it may."""


class Step(NamedTuple):
    """A card's move, with any draws that bring the card up. Draws are not counted as moves."""

    draws: int
    before: Position
    move: Move
    after: Position

    @property
    def is_harmless(self) -> bool:
        """Whether it can be played straight back."""
        return is_harmless(self.before, self.move)

    @property
    def essence(self) -> Hashable:
        """What it has in common with the same move to another gap, or after other draws."""
        return essence(self.before, self.move)


def steps_from(position: Position, *, may_draw: bool) -> Iterator[Step]:
    """Yield every step. Only a card from the waste can need a draw first."""
    for move in card_moves(position):
        yield Step(0, position, move, apply(position, move))
    sizes = {len(position.waste)}
    while may_draw and (position.stock or position.waste):
        position = apply(position, DRAW)
        if len(position.waste) in sizes:
            return
        for move in card_moves(position):
            if move.source == WASTE:
                yield Step(len(sizes), position, move, apply(position, move))
        sizes.add(len(position.waste))


@dataclass(slots=True, eq=False)
class Node:
    """A position, and what is known of the fewest moves from it to the goal."""

    position: Position
    columns: list["_Column"]
    at_least: int
    at_most: int
    estimate: int
    """What `at_least` was before any search."""
    steps: list[tuple[Step, "Node"]] | None = None


class _Column(NamedTuple):
    key: tuple[bytes, int]
    face_up_runs: int
    runs: list[tuple[str, int, int]]
    """Each run's suit, highest rank and lowest rank, among the hidden cards too."""


class Search:
    """All that has been found out about one goal from one start."""

    def __init__(self, goal: Goal, most_expanded: int) -> None:
        assert not goal.start.rules.covered, "The search takes all columns to be alike."
        self.goal, self.start, self.expanded = goal, goal.start, 0
        self._most_expanded, self.may_draw = most_expanded, goal.may_draw
        self._nodes: dict[Hashable, Node] = {}
        self._columns: dict[Hashable, _Column] = {}
        self.root = self.node(goal.start)

    def node(self, position: Position, parent: Node | None = None) -> Node:
        """Look a position up. The order of columns, cells and foundations is forgotten."""
        columns = [
            parent.columns[index]
            if parent and cards is parent.position.columns[index]
            else self._column(cards, position.hidden[index])
            for index, cards in enumerate(position.columns)
        ]
        hand = position.waste + position.stock if self.may_draw else ()
        held = frozenset(cards[0].serial for cards in position.cells if cards)
        key = frozenset(map(_key, columns)), held, len(position.waste), bytes(map(_serial, hand))
        node = self._nodes.get(key)
        if node is None:
            if self.goal.is_met(position):
                node = Node(position, columns, 0, 0, 0)
            else:
                estimate = max(1, self._estimate(position, columns))
                node = Node(position, columns, estimate, _NEVER, estimate)
            self._nodes[key] = node
        return node

    def steps(self, node: Node) -> list[tuple[Step, Node]]:
        """List every step from a node, with where it leads."""
        if node.steps is None:
            self.expanded += 1
            if self.expanded > self._most_expanded:
                raise TooLargeError
            steps = steps_from(node.position, may_draw=self.may_draw)
            node.steps = [(step, self.node(step.after, node)) for step in steps]
        return node.steps

    def reaches(self, node: Node, moves: int) -> bool:
        """Whether so many moves, or fewer, can reach the goal."""
        if node.at_least <= moves < node.at_most:
            if moves == 1 and not self.may_draw:
                is_found = any(self._last_steps(node.position))
            else:
                is_found = any(self.reaches(to, moves - 1) for _, to in self.steps(node))
            if is_found:
                node.at_most = moves
            else:
                node.at_least = moves + 1
        return node.at_most <= moves

    def fewest(self, most: int) -> int | None:
        """Count the moves of the shortest answer, if there is one of at most so many."""
        for moves in range(most + 1):
            # The next round would only run into the limit.
            if self.expanded * _LEAST_GROWTH > self._most_expanded:
                raise TooLargeError
            if self.reaches(self.root, moves):
                return moves
        return None

    def is_lost(self, node: Node) -> bool:
        """Whether no number of moves can reach the goal."""
        waiting, seen = [node], {node}
        for each in waiting:
            if each.at_most < _NEVER:
                return False
            if each.at_least < _NEVER:
                fresh = dict.fromkeys(to for _, to in self.steps(each) if to not in seen)
                seen.update(fresh)
                waiting += fresh
        for each in waiting:
            each.at_least = _NEVER
        return True

    def answer_steps(self, moves: int) -> Iterator[Step]:
        """Yield each step that is part of any answer, given the length of the shortest."""
        layer = [self.root]
        for left in reversed(range(1, moves)):
            following: dict[Node, None] = {}
            for node in layer:
                for step, to in self.steps(node):
                    if self.reaches(to, left):
                        following[to] = None
                        yield step
            layer = list(following)
        for node in layer:
            yield from self._last_steps(node.position)

    def line(self, position: Position, moves: int) -> list[Move]:
        """Spell one shortest answer from a position, given its length."""
        line = []
        for left in reversed(range(moves)):
            steps = steps_from(position, may_draw=self.may_draw)
            step = next(each for each in steps if self.reaches(self.node(each.after), left))
            line += [*[DRAW] * step.draws, step.move]
            position = step.after
        return line

    def _last_steps(self, position: Position) -> Iterator[Step]:
        """Yield the steps that reach the goal. Most of a search's time goes here."""
        for move in card_moves(position):
            left = len(position.pile(move.source)) - move.size
            bares = left == position.face_down(move.source)
            is_long = len(position.pile(move.target)) + move.size >= position.rules.top_rank
            is_named = position.pile(move.source)[-1] == self.goal.card
            if (bares or is_long or is_named) and self.goal.is_met(to := apply(position, move)):
                yield Step(0, position, move, to)

    def _column(self, cards: Pile, hidden: int) -> _Column:
        key = bytes(map(_serial, cards)), hidden
        if key not in self._columns:
            joined = self.start.rules.run.allows
            breaks = [n for n in range(1, len(cards)) if not joined(cards[n], cards[n - 1])]
            spans = list(pairwise([0, *breaks, len(cards)])) if cards else []
            runs = [(cards[at].suit, cards[at].rank, cards[end - 1].rank) for at, end in spans]
            self._columns[key] = _Column(key, sum(end > hidden for _, end in spans), runs)
        return self._columns[key]

    def _estimate(self, position: Position, columns: list[_Column]) -> int:
        """Count moves that no answer can do without. It is the only pruning there is."""
        if self.goal.card:
            return _moves_to_send_up(position, self.goal.card)
        if self.goal.theme == "run":
            return self._joins_needed(columns)
        # A move takes at most one run off a column.
        face_up = [
            (column.face_up_runs, hidden)
            for column, hidden in zip(columns, position.hidden, strict=True)
        ]
        if self.goal.theme != "gap":
            return min((runs for runs, hidden in face_up if hidden), default=_NEVER)
        costs = sorted(runs + hidden for runs, hidden in face_up)
        # The move that finishes a run takes cards off two columns at once.
        total = max if position.rules.whole_runs_leave else sum
        return total(costs[: self.start.columns.count(()) + 1])

    def _joins_needed(self, columns: list[_Column]) -> int:
        """A move joins at most two pieces, so count the fewest pieces that hold a whole suit."""
        top = self.start.rules.top_rank
        lowest = {suit: [_NEVER] * (top + 1) for suit in self.start.rules.suits}
        for column in columns:
            for suit, high, low in column.runs:
                lowest[suit][high] = min(lowest[suit][high], low)
        fewest = _NEVER
        for from_rank in lowest.values():
            wanted, pieces = top, 0
            while wanted >= ACE and (low := min(from_rank[wanted:])) <= wanted:
                wanted, pieces = low - 1, pieces + 1
            if wanted < ACE:
                fewest = min(fewest, pieces - 1)
        return fewest


def _moves_to_send_up(position: Position, last: Card) -> int:
    """Count a move up for each card of the suit so far, and one for each run that lies on any."""

    def is_wanted(card: Card) -> bool:
        return card.suit == last.suit and card.rank <= last.rank

    moves = last.rank - sum(is_wanted(card) for cards in position.foundations for card in cards)
    for cards in position.columns:
        lowest = _NEVER
        for base, card in pairwise(cards):
            lowest = min(lowest, base.rank) if is_wanted(base) else lowest
            if lowest < (card.rank if is_wanted(card) else _NEVER):
                moves += is_wanted(base) or not position.rules.run.allows(card, base)
    return moves
