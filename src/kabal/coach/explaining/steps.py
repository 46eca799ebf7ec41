"""A line of moves as a player counts them: a run of draws through seen cards is one step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kabal.coach.hints import Arrow
from kabal.coach.sight import shows_a_card
from kabal.engine.cards import Card
from kabal.engine.notation import DRAW, STOCK, WASTE, Move
from kabal.engine.position import Position
from kabal.play.assist import makes_a_pair, moved_card
from kabal.play.game import Frame


@dataclass(frozen=True, slots=True)
class Step:
    """One move, or several draws."""

    frame: Frame
    moves: tuple[Move, ...]
    after: Position
    card: Card | None
    """The card that is picked up, or that the draws bring up if it has been seen."""
    shows_a_card: bool
    passes_twin: bool = False
    """Whether the draws go past a card that looks the same as the one they bring up."""

    @property
    def before(self) -> Position:
        """The table before the step."""
        return self.frame.position

    @property
    def move(self) -> Move:
        """The move, which a run of draws repeats."""
        return self.moves[0]

    @property
    def is_draw(self) -> bool:
        """Whether it is a click on the stock, or several."""
        return self.move == DRAW

    @property
    def arrow(self) -> Arrow:
        """The move as the table shows it."""
        return Arrow.of(self.before, self.move)

    @property
    def base(self) -> Card | None:
        """The card that it is put on."""
        return None if self.is_draw else top_of(self.before, self.move.target)

    @property
    def uncovered(self) -> Card | None:
        """The face-up card that it is taken off."""
        source, _, size = self.move
        if self.is_draw or len(self.before.pile(source)) - size <= self.before.face_down(source):
            return None
        return self.before.pile(source)[-size - 1]

    @property
    def zones(self) -> tuple[str, str]:
        """The parts of the table that it goes from and to."""
        if self.is_draw:
            return "", ""
        piles = self.before.rules.pile
        return piles[self.move.source].place.zone, piles[self.move.target].place.zone

    @property
    def goes_up(self) -> bool:
        """Whether it puts a card on a foundation."""
        return self.zones[1] == "goal"

    @property
    def goes_in_cell(self) -> bool:
        """Whether it parks a card in a free cell."""
        return self.move.target in self.before.rules.cells

    @property
    def is_pair(self) -> bool:
        """Whether it takes the card and its base off together."""
        return makes_a_pair(self.before, self.move)

    @property
    def goes_on_waste(self) -> bool:
        """Whether it plays a card onto the waste, to stay."""
        return self.move.target == WASTE and not self.is_pair

    @property
    def taken(self) -> list[Card]:
        """The card that is picked up, and its partner in a pair."""
        cards = [] if self.is_draw else [self.card, self.base if self.is_pair else None]
        return list(filter(None, cards))

    @property
    def freed(self) -> list[str]:
        """The piles that it takes the last cover off."""
        names = (pile.name for pile in self.before.rules.covered if self.after.pile(pile.name))
        return [n for n in names if self.before.is_covered(n) and not self.after.is_covered(n)]

    @property
    def spends_a_pass(self) -> bool:
        """Whether it turns over a stock that has only so many passes."""
        return self.after.turnovers > self.before.turnovers


def steps_of(frame: Frame, moves: Sequence[Move]) -> list[Step]:
    """Play legal moves, and group them."""
    steps: list[Step] = []
    passed: list[Card] = []
    for move in moves:
        before, frame = frame, frame.after([move])
        shows = shows_a_card(before, frame)
        if move != DRAW:
            uses_waste = WASTE in move[:2] and STOCK not in move[:2]
            if uses_waste and steps and steps[-1].is_draw and steps[-1].card:
                # Where the stock's top plays too, the draws were for the card that is used.
                steps[-1] = replace(steps[-1], card=top_of(before.position, WASTE))
            card = moved_card(before.position, move)
            steps.append(Step(before, (move,), frame.position, card, shows))
        elif shows or not (drawn := turned_up(frame.position)):
            steps.append(Step(before, (move,), frame.position, None, shows))
        else:
            if not (steps and steps[-1].is_draw and steps[-1].card):
                steps.append(Step(before, (), before.position, None, shows))
                passed = []
            passed += before.position.waste[-1:]
            steps[-1] = replace(
                steps[-1],
                moves=(*steps[-1].moves, move),
                after=frame.position,
                card=drawn,
                passes_twin=any(card == drawn and not is_same(card, drawn) for card in passed),
            )
    return steps


def top_of(position: Position, pile: str) -> Card | None:
    """Return a pile's top card."""
    return next(reversed(position.pile(pile)), None)


def turned_up(position: Position) -> Card | None:
    """Return the card that the last draw brought into play, on the stock or on the waste."""
    if not position.rules.has_waste:
        return None
    return top_of(position, STOCK if position.liftable(STOCK) else WASTE)


def is_same(card: Card | None, other: Card | None) -> bool:
    """Whether these are one card, and not just two that look the same."""
    return card is not None and other is not None and card.serial == other.serial
