"""Fair play with limited passes, where a draw is a choice like any other."""

from functools import reduce
from math import sqrt
from typing import NamedTuple

from kabal.engine.cards import Card
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.play.assist import goes_up, is_safe, moved_card
from kabal.solver.back_end import zeroed
from kabal.solver.klondike.candidates import candidates_of
from kabal.solver.klondike.cardsets import card_index, card_set
from kabal.solver.klondike.haste import Trial, World, play_hastily
from kabal.solver.klondike.line import without_round_trips
from kabal.solver.klondike.moves import Moves, legal, take_first
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import Layout, layout_of, read
from kabal.solver.klondike.turning import Sweep

_PLAY_OUTS_IN_A_PLAN = 60_000
_FIRST_WORLDS = 100
_ENOUGH_CHOICES = 80
_WORLDS_IN_A_SAMPLE = 10
_STANDARD_ERRORS = 1.5
_LEAST_SPREAD = 0.05
"""Two choices that have done alike so far may still differ in a rare world."""
_LEAST_GAIN = 0.0002
# As shares of the score. They settle near ties as a player would.
_COST_OF_A_MOVE = 0.003
_COST_OF_A_DRAW = 0.02


class _Choice(NamedTuple):
    """A line that plays from the stock or turns a card. An empty one is a draw."""

    line: tuple[int, ...]
    key: int
    score: float = 0.0

    @property
    def merit(self) -> float:
        return self.score * (1 - (_COST_OF_A_MOVE * len(self.line) or _COST_OF_A_DRAW))


class _Stop(NamedTuple):
    """A position, and the line that leads to it."""

    position: Position
    line: list[int]

    def after(self, step: list[int]) -> "_Stop":
        moves = spell_out(self.position, step)
        return _Stop(reduce(apply, moves, self.position), self.line + step)

    def with_all_sent_up(self) -> "_Stop":
        """Draw no more, but take a card that a swap of runs uncovers."""
        layout = layout_of(self.position)
        table = read(layout, layout.start)
        buried = table.stock & ~card_set(self.position.waste[-1:])
        if not (rising := legal(layout, layout.start, table).upward & ~buried):
            return self
        return self.after([take_first(Moves(rising, 0))[0]]).with_all_sent_up()


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Play on until a card is shown. If none is, stop where the most cards can be sent up."""
    planner, stops = _Planner(stock_seen), [_Stop(position, [])]
    while step := planner.next_step(stops[-1].position):
        stops.append(stops[-1].after(step))
        if stops[-1].position.hidden != position.hidden:
            return _spelled(position, stops[-1].line)
    if position.stock and not stock_seen:
        return [*_spelled(position, stops[-1].line), DRAW]
    ends = [stop.with_all_sent_up() for stop in stops]
    best = max(ends, key=lambda end: sum(map(len, end.position.foundations)))
    return _spelled(position, best.line)


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds that the hasty player wins."""
    layout, trials, worlds = layout_of(position), zeroed(Trial * 1), samples * _WORLDS_IN_A_SAMPLE
    trials[0].key = layout.start
    play_hastily(layout, zeroed(World), trials, _unseen(position, stock_seen), worlds, seed)
    return float(trials[0].wins / worlds)


class _Planner:
    """Makes the choices of one plan, which share its play-outs."""

    def __init__(self, stock_seen: bool) -> None:
        self._stock_seen, self._play_outs = stock_seen, _PLAY_OUTS_IN_A_PLAN
        self._sweep, self._world = zeroed(Sweep), zeroed(World)

    def next_step(self, position: Position) -> list[int]:
        """Return the best choice's line. It is empty if that is to draw, or if there is none."""
        for card in _rising(position):
            if is_safe(position, card) and card not in position.waste:
                return _sending_up(card)
        layout, may_draw = layout_of(position), position.stock and not self._stock_seen
        offered = card_set(position.waste[-1:] if may_draw else position.waste + position.stock)
        choices = self._following(layout, _Choice((), layout.start), offered)
        if may_draw:
            choices.append(_Choice((), layout_of(apply(position, DRAW)).start))
        elif position.rules.passes != 1:
            self._add_longer(layout, choices, offered)
        if not choices:
            return []
        return list(self._race(layout, _unseen(position, self._stock_seen), choices).line)

    def _following(self, layout: Layout, choice: _Choice, offered: int) -> list[_Choice]:
        """Extend a choice in each way that turns a card, or plays one of those offered."""
        start, layout.start = layout.start, choice.key
        found = candidates_of(layout, self._sweep, offered)
        layout.start = start
        return [_Choice((*choice.line, *each.line[: each.size]), each.key) for each in found]

    def _add_longer(self, layout: Layout, choices: list[_Choice], stock: int) -> None:
        """Add lines that play several seen cards, as the hasty player never passes one by."""
        keys = {choice.key for choice in choices}
        for choice in choices:
            if len(choices) < _ENOUGH_CHOICES and stock >> (choice.line[-1] >> 1) & 1:
                for longer in self._following(layout, choice, stock):
                    if longer.key not in keys:
                        keys.add(longer.key)
                        choices.append(longer)  # The list is its own queue.

    def _race(self, layout: Layout, unseen: int, choices: list[_Choice]) -> _Choice:
        """Double the worlds until no choice is likely to gain on the leader."""
        played, worlds, kept_for_later = 0, _FIRST_WORLDS, self._play_outs // 2
        while len(choices) > 1 and worlds >= _FIRST_WORLDS:
            trials = zeroed(Trial * len(choices))
            for trial, choice in zip(trials, choices, strict=True):
                trial.key = choice.key
            play_hastily(layout, self._world, trials, unseen, worlds, played)
            self._play_outs -= worlds * len(choices)
            played += worlds
            spreads = {
                choice._replace(score=choice.score + trial.score): trial.spread * played / worlds
                for choice, trial in zip(choices, trials, strict=True)
            }
            leader, *rivals = sorted(spreads, key=lambda choice: -choice.merit)
            choices = [leader]
            for rival in rivals:
                error = sqrt(max(spreads[rival], spreads[leader]) + _LEAST_SPREAD)
                if rival.merit + _STANDARD_ERRORS * error > leader.merit + _LEAST_GAIN * played:
                    choices.append(rival)
            worlds = min(played, (self._play_outs - kept_for_later) // len(choices))
        return choices[0]


def _rising(position: Position) -> list[Card]:
    return [moved_card(position, move) for move in legal_moves(position) if goes_up(move)]


def _sending_up(card: Card) -> list[int]:
    return [2 * card_index(card) + 1]


def _spelled(position: Position, line: list[int]) -> list[Move]:
    """Each step was chosen alone, so the next may have moved the same card on."""
    return spell_out(position, without_round_trips(layout_of(position), line)) if line else []


def _unseen(position: Position, stock_seen: bool) -> int:
    cards = [] if stock_seen else list(position.stock)
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        cards += column[:hidden]
    return card_set(cards)
