"""What a move spoils where cards are cleared from where they lie: in pairs, or onto the waste."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from kabal.coach.explaining.steps import Step, is_same, steps_of, top_of
from kabal.coach.partners import stranded_by
from kabal.engine.cards import Card
from kabal.engine.notation import WASTE, Move
from kabal.play.game import Frame


class Clash(NamedTuple):
    """A move keeps the card `needed` from its partner, or from the card to be played on."""

    kind: Literal["stranded", "partner", "link", "place", "drew"]
    needed: Card
    place: Card | None = None
    turns: bool = False


def clashes(frame: Frame, move: Move, better: Sequence[Move]) -> Iterator[Clash]:
    """Yield what the move is in the way of, the plainest first."""
    [played], line = steps_of(frame, [move]), steps_of(frame, better)
    if played.is_pair:
        if card := stranded_by(frame.position, move):
            yield Clash("stranded", card)
        yield from _partners_taken(played, line)
    elif line[0].goes_on_waste:
        yield _on_its_base("drew" if played.is_draw else "place", line[0])
    elif played.goes_on_waste:
        yield from (_on_its_base("link", step) for step in line if is_same(step.base, played.card))
    elif played.is_draw:
        yield from _partners_buried(played, line)


def _on_its_base(kind: Literal["link", "place", "drew"], step: Step) -> Clash:
    return Clash(kind, step.taken[0], step.base, step.after.hidden != step.before.hidden)


def _partners_taken(played: Step, line: Sequence[Step]) -> Iterator[Clash]:
    """A card on the table has to go, so its need is told before that of one in the hand."""
    pairs = [step for step in line if step.is_pair]
    found = [
        (step.before.rules.pile[name].place.zone != "field", Clash("partner", needed, partner))
        for step in pairs
        for name, needed, partner in zip(step.move[:2], step.taken, step.taken[::-1], strict=True)
        if partner in played.taken and needed not in played.taken
    ]
    return (clash for _, clash in sorted(found, key=lambda each: each[0]))


def _partners_buried(played: Step, line: Sequence[Step]) -> Iterator[Clash]:
    buried = top_of(played.before, WASTE)
    for step in line:
        if step.is_draw:
            return
        if step.is_pair and buried and buried in step.taken:
            [partner] = (card for card in step.taken if card != buried)
            yield Clash("drew", buried, partner)
